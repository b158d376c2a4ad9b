package dev.inlay.api.ir;

import dev.inlay.internal.ir.AtomicOperation;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.built.Draft;
import dev.inlay.internal.support.CompileError;
import java.util.List;
import java.util.Set;

/** The instructions of a {@link Block} that address and access memory. */
abstract sealed class MemoryInstructions extends ValueInstructions permits CallInstructions {
    MemoryInstructions(Procedure procedure) {
        super(procedure);
    }

    /** Reads memory. Unless an option says otherwise, the address is aligned for the type. */
    public Value load(IrType type, Value address, MemoryOption... options) {
        return append(opted(create(Opcode.LOAD, type.sized(), address), options));
    }

    /** Writes memory. Unless an option says otherwise, the address is aligned for the value's type. */
    public void store(Value value, Value address, MemoryOption... options) {
        value.type().sized();
        append(opted(create(Opcode.STORE, Type.VOID, value, address), options));
    }

    /** LLVM's {@code getelementptr}: the first index counts values of {@code type}, and each later one selects a member. */
    public Value address(IrType type, Value base, Value... indices) {
        return address(Set.of(), type, base, indices);
    }

    /** An address with promises, such as {@link IrFlag#INBOUNDS}. */
    public Value address(Set<IrFlag> flags, IrType type, Value base, Value... indices) {
        Checks.require(base.type.scalar().isPointer(), "expected a pointer", base.type);
        Type result = base.type;
        Type member = type.sized();
        try {
            for (int index = 0; index < indices.length; index++) {
                Value step = indices[index];
                result = TypeRules.addressAfterIndex(types, result, step.type, CompileError.NO_POSITION);
                member = index == 0
                        ? member
                        : TypeRules.indexed(member, step.constantOrNull(), CompileError.NO_POSITION);
            }
        } catch (CompileError error) {
            throw Draft.mistake(error);
        }
        int address = create(Opcode.GETELEMENTPTR, result, prefixed(base, indices));
        return append(with(type.type, flagged(address, flags.toArray(new IrFlag[0]))));
    }

    /** The address of a field of the struct that {@code base} points to. */
    public Value field(IrType struct, Value base, int index) {
        return address(struct, base, Value.zero(IrType.I32), Value.of(IrType.I32, index));
    }

    /** Reserves stack space for {@code count} values each time that it runs, until the function returns. */
    public Value allocate(IrType type, Value count, MemoryOption... options) {
        return append(alloca(type, count, options));
    }

    /** LLVM's {@code atomicrmw}: changes memory in one step, and yields the old value. */
    public Value update(
            AtomicOperator operator, Value address, Value operand, MemoryOrder order, MemoryOption... options) {
        int update = create(Opcode.ATOMICRMW, operand.type().sized(), address, operand);
        body.setOrdering(update, order.model(), Ordering.NOT_ATOMIC);
        return append(with(AtomicOperation.valueOf(operator.name()), opted(update, options)));
    }

    /** Writes {@code replacement} if memory holds {@code expected}. Yields a struct: the old value, and whether it did. */
    public Value compareExchange(
            Value address,
            Value expected,
            Value replacement,
            MemoryOrder onSuccess,
            MemoryOrder onFailure,
            MemoryOption... options) {
        Type result = types.struct(List.of(expected.type().sized(), Type.I1), false);
        int exchange = create(Opcode.CMPXCHG, result, address, expected, replacement);
        body.setOrdering(exchange, onSuccess.model(), onFailure.model());
        return append(opted(exchange, options));
    }

    /** Orders the accesses around it. */
    public void fence(MemoryOrder order, MemoryOption... options) {
        int fence = create(Opcode.FENCE, Type.VOID);
        body.setOrdering(fence, order.model(), Ordering.NOT_ATOMIC);
        append(opted(fence, options));
    }

    /** LLVM's {@code va_arg}: the next argument of a list that {@code llvm.va_start} has begun. */
    public Value nextArgument(IrType type, Value list) {
        return append(create(Opcode.VA_ARG, type.sized(), list));
    }

    Value prependAlloca(IrType type, MemoryOption[] options) {
        return new Value(body, prepend(alloca(type, Value.of(IrType.I32, 1), options)));
    }

    private int alloca(IrType type, Value count, MemoryOption[] options) {
        return with(type.sized(), opted(create(Opcode.ALLOCA, Type.PTR, count), options));
    }

    private int opted(int instruction, MemoryOption[] options) {
        MemoryOption.apply(options, draftBody, instruction);
        return instruction;
    }
}
