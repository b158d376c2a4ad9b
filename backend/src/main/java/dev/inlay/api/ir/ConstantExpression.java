package dev.inlay.api.ir;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.built.Draft;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;

/**
 * Constants that are computed from addresses or from the target's layout, for the first values of variables. A pointer
 * that is relative to its own place is {@code convert(TRUNC, apply(SUB, integer(target), integer(place)), I32)}.
 */
public final class ConstantExpression {
    private static final int NOWHERE = CompileError.NO_POSITION;

    private ConstantExpression() {}

    /** As {@link Block#address}: the first index counts values of {@code type}, and each later one selects a member. */
    public static Value address(IrType type, Value base, long... indices) {
        Checks.require(base.type.isPointer(), "expected a pointer", base.type);
        List<Constant> operands = new ArrayList<>(List.of(base.constant()));
        Type member = type.sized();
        for (long index : indices) {
            boolean first = operands.size() == 1;
            Checks.require(first || !member.isStruct() || index == (int) index, "expected a field of " + member, index);
            Constant step = Constant.Int.of(!first && member.isStruct() ? Type.I32 : Type.I64, index);
            try {
                member = first ? member : TypeRules.indexed(member, step, NOWHERE);
            } catch (CompileError error) {
                throw Draft.mistake(error);
            }
            operands.add(step);
        }
        return new Value(new Constant.Expr(base.type, Opcode.GETELEMENTPTR, operands, null, type.type, NOWHERE), base);
    }

    /** The distance between the elements of an array of {@code type}, as an {@link IrType#I64}. */
    public static Value sizeOf(IrType type) {
        return integer(address(type, Value.zero(IrType.PTR), 1));
    }

    /** An address as an {@link IrType#I64}. */
    public static Value integer(Value address) {
        return convert(Conversion.PTRTOINT, address, IrType.I64);
    }

    /** A pointer to a fixed address, such as that of something in the process that runs the code. */
    public static Value pointer(long address) {
        return convert(Conversion.INTTOPTR, Value.of(IrType.I64, address), IrType.PTR);
    }

    /** A constant as another type. LLVM allows truncation, and the conversions of pointers and bits. */
    public static Value convert(Conversion conversion, Value value, IrType to) {
        Opcode opcode = Opcode.valueOf(conversion.name());
        Checks.require(
                conversion == Conversion.TRUNC || conversion.compareTo(Conversion.PTRTOINT) >= 0,
                "expected TRUNC, PTRTOINT, INTTOPTR, BITCAST or ADDRSPACECAST",
                conversion);
        try {
            TypeRules.requireCast(opcode, value.type, to.sized(), Draft.ANY_TARGET, NOWHERE);
        } catch (CompileError error) {
            throw Draft.mistake(error);
        }
        return new Value(new Constant.Expr(to.type, opcode, List.of(value.constant()), null, null, NOWHERE), value);
    }

    /** Arithmetic on two integer constants. LLVM allows sums, differences and exclusive or. */
    public static Value apply(Operator operator, Value left, Value right) {
        Checks.require(
                operator == Operator.ADD || operator == Operator.SUB || operator == Operator.XOR,
                "expected ADD, SUB or XOR",
                operator);
        Checks.require(left.type.scalar().isInteger(), "expected an integer", left.type);
        Checks.requireType(right, left.type);
        List<Constant> operands = List.of(left.constant(), right.constant());
        return new Value(
                new Constant.Expr(left.type, Opcode.valueOf(operator.name()), operands, null, null, NOWHERE),
                left,
                right);
    }

    /** {@code dso_local_equivalent}: an address in the same program or library that calls the function. */
    public static Value localEquivalent(Procedure procedure) {
        return new Value(new Constant.DsoLocalEquivalent(Type.PTR, procedure.function), procedure);
    }
}
