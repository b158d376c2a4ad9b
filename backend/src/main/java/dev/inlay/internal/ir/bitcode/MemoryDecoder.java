package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.AtomicOperation;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Ordering;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import java.util.List;

/** Decodes the instructions that address and access memory. */
final class MemoryDecoder {
    private static final List<Ordering> ORDERINGS = List.of(Ordering.values());
    private static final List<AtomicOperation> OPERATIONS = List.of(
            AtomicOperation.XCHG,
            AtomicOperation.ADD,
            AtomicOperation.SUB,
            AtomicOperation.AND,
            AtomicOperation.NAND,
            AtomicOperation.OR,
            AtomicOperation.XOR,
            AtomicOperation.MAX,
            AtomicOperation.MIN,
            AtomicOperation.UMAX,
            AtomicOperation.UMIN,
            AtomicOperation.FADD,
            AtomicOperation.FSUB,
            AtomicOperation.FMAX,
            AtomicOperation.FMIN,
            AtomicOperation.UINC_WRAP,
            AtomicOperation.UDEC_WRAP,
            AtomicOperation.USUB_COND,
            AtomicOperation.USUB_SAT,
            AtomicOperation.FMAXIMUM,
            AtomicOperation.FMINIMUM);

    // An alloca's flags, which lie between the low five bits of its alignment and the rest.
    private static final int IN_ALLOCA = 1 << 5;
    private static final int SWIFT_ERROR = 1 << 7;

    private final ModuleTables tables;
    private final FunctionValues values;
    private final BitRecord record;
    private final Body body;

    MemoryDecoder(ModuleTables tables, FunctionValues values) {
        this.tables = tables;
        this.values = values;
        this.record = values.record;
        this.body = values.body;
    }

    int load(boolean atomic) {
        values.add(values.typed());
        return access(Opcode.LOAD, tables.sized(record.next(), record), atomic);
    }

    int store(boolean atomic) {
        int address = values.typed();
        sizedOperand();
        values.add(address);
        return access(Opcode.STORE, Type.VOID, atomic);
    }

    private int access(Opcode opcode, Type type, boolean atomic) {
        long alignment = record.next();
        int access = values.create(opcode, type, flag(Flags.VOLATILE));
        if (atomic) {
            order(access);
        }
        return aligned(access, alignment, Limits.PROMISED_ALIGNMENT);
    }

    int fence() {
        return order(values.create(Opcode.FENCE, Type.VOID, 0));
    }

    int compareExchange() {
        values.add(values.typed());
        Type type = values.add(values.of(sizedOperand()));
        Type result = tables.module.types().struct(List.of(type, Type.I1), false);
        int exchange = order(values.create(Opcode.CMPXCHG, result, flag(Flags.VOLATILE)));
        body.setOrdering(exchange, body.ordering(exchange), ordering());
        body.setFlags(exchange, body.flags(exchange) | flag(Flags.WEAK));
        return aligned(exchange, record.nextOptional(), Limits.PROMISED_ALIGNMENT);
    }

    int readModifyWrite() {
        values.add(values.typed());
        Type type = sizedOperand();
        AtomicOperation operation = record.choose(record.next(), OPERATIONS, "atomic operation");
        int update = order(values.create(Opcode.ATOMICRMW, type, flag(Flags.VOLATILE), operation));
        return aligned(update, record.nextOptional(), Limits.PROMISED_ALIGNMENT);
    }

    int alloca() {
        Type type = tables.sized(record.get(0), record);
        values.add(values.value(record.get(2), tables.types.value(record.get(1), record)));
        long bits = record.get(3);
        if ((bits & IN_ALLOCA) != 0) {
            throw record.error("inalloca is not supported");
        }
        int flags = (bits & SWIFT_ERROR) != 0 ? Flags.SWIFTERROR : 0;
        int alloca = values.create(Opcode.ALLOCA, tables.types.pointer(record.optional(4), record), flags, type);
        return aligned(alloca, bits & 0x1F | (bits >>> 8 & 7) << 5, Limits.ALIGNMENT);
    }

    int address() {
        int flags = OperationCodes.flags(Opcode.GETELEMENTPTR, record.next());
        Type element = tables.sized(record.next(), record);
        Type result = values.add(values.typed());
        TypeRules.requireAddress(result, record.position);
        Type current = element;
        while (record.remaining() > 0) {
            int index = values.typed();
            result = TypeRules.addressAfterIndex(tables.module.types(), result, values.add(index), record.position);
            if (values.operands.size() > 2) {
                current = TypeRules.indexed(
                        current, body.isConstant(index) ? body.constant(index) : null, record.position);
            }
        }
        return values.create(Opcode.GETELEMENTPTR, result, flags, element);
    }

    private Type sizedOperand() {
        Type type = values.add(values.typed());
        TypeRules.requireSized(type, body.layout(), record.position);
        return type;
    }

    private int flag(int flag) {
        return record.next() != 0 ? flag : 0;
    }

    /** Takes an ordering and a scope. Scope 0 is one thread, and any wider one is served by the whole system's. */
    private int order(int instruction) {
        body.setOrdering(instruction, ordering(), Ordering.NOT_ATOMIC);
        body.setFlags(instruction, body.flags(instruction) | (record.next() == 0 ? Flags.SINGLE_THREAD : 0));
        return instruction;
    }

    private Ordering ordering() {
        return ORDERINGS.get(1 + record.below(record.next() - 1, ORDERINGS.size() - 1, "atomic ordering"));
    }

    private int aligned(int instruction, long encoded, long most) {
        long stated = record.alignment(encoded, most);
        body.setAlignment(instruction, stated != 0 ? stated : body.defaultAlignment(instruction));
        return instruction;
    }
}
