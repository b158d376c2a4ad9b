package dev.inlay.internal.ir.bitcode;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;

/** Turns one record of a function into an instruction. */
final class InstructionDecoder {
    private static final int BINARY = 2;
    private static final int CAST = 3;
    private static final int EXTRACT_ELEMENT = 6;
    private static final int INSERT_ELEMENT = 7;
    private static final int SHUFFLE = 8;
    private static final int RETURN = 10;
    private static final int BRANCH = 11;
    private static final int SWITCH = 12;
    private static final int INVOKE = 13;
    private static final int UNREACHABLE = 15;
    private static final int PHI = 16;
    private static final int ALLOCA = 19;
    private static final int LOAD = 20;
    private static final int VARIADIC_ARGUMENT = 23;
    private static final int EXTRACT_VALUE = 26;
    private static final int INSERT_VALUE = 27;
    private static final int COMPARISON = 28;
    private static final int SELECT = 29;
    private static final int INDIRECT_BRANCH = 31;
    private static final int CALL = 34;
    private static final int FENCE = 36;
    private static final int RESUME = 39;
    private static final int ATOMIC_LOAD = 41;
    private static final int ADDRESS = 43;
    private static final int STORE = 44;
    private static final int ATOMIC_STORE = 45;
    private static final int COMPARE_EXCHANGE = 46;
    private static final int LANDING_PAD = 47;
    private static final int FIRST_FUNCLET = 48;
    private static final int LAST_FUNCLET = 52;
    private static final int NEGATION = 56;
    private static final int CALL_AND_BRANCH = 57;
    private static final int FREEZE = 58;
    private static final int READ_MODIFY_WRITE = 59;

    final CallDecoder calls;

    private final ModuleTables tables;
    private final FunctionValues values;
    private final BitRecord record;
    private final Body body;
    private final MemoryDecoder memory;

    InstructionDecoder(ModuleTables tables, FunctionValues values) {
        this.tables = tables;
        this.values = values;
        this.record = values.record;
        this.body = values.body;
        this.memory = new MemoryDecoder(tables, values);
        this.calls = new CallDecoder(tables, values);
    }

    /** The new instruction, or {@link Body#NONE} for the call of a debug intrinsic. */
    int decode() {
        values.operands.clear();
        values.targets.clear();
        return switch (record.code) {
            case LOAD, ATOMIC_LOAD -> memory.load(record.code == ATOMIC_LOAD);
            case STORE, ATOMIC_STORE -> memory.store(record.code == ATOMIC_STORE);
            case ADDRESS -> memory.address();
            case ALLOCA -> memory.alloca();
            case FENCE -> memory.fence();
            case COMPARE_EXCHANGE -> memory.compareExchange();
            case READ_MODIFY_WRITE -> memory.readModifyWrite();
            case CALL -> calls.call();
            case INVOKE -> calls.invoke();
            case CALL_AND_BRANCH -> calls.callAndBranch();
            case RETURN -> ret();
            case BRANCH -> branch();
            case SWITCH, INDIRECT_BRANCH -> multiway(record.code == SWITCH ? Opcode.SWITCH : Opcode.INDIRECTBR);
            case RESUME -> {
                typed();
                yield values.create(Opcode.RESUME, Type.VOID, 0);
            }
            case UNREACHABLE -> values.create(Opcode.UNREACHABLE, Type.VOID, 0);
            case BINARY -> binary();
            case NEGATION -> negation();
            case FREEZE -> values.create(Opcode.FREEZE, typed(), 0);
            case CAST -> cast();
            case COMPARISON -> comparison();
            case SELECT -> select();
            case PHI -> phi();
            case EXTRACT_ELEMENT, INSERT_ELEMENT -> element(record.code == INSERT_ELEMENT);
            case SHUFFLE -> shuffle();
            case EXTRACT_VALUE, INSERT_VALUE -> member(record.code == INSERT_VALUE);
            case VARIADIC_ARGUMENT -> {
                values.add(values.of(type()));
                yield values.create(Opcode.VA_ARG, tables.sized(record.next(), record), 0);
            }
            case LANDING_PAD -> landingPad();
            default ->
                throw record.code >= FIRST_FUNCLET && record.code <= LAST_FUNCLET
                        ? record.error("this instruction belongs to Windows funclets, which are not supported")
                        : record.damaged("there is no instruction with the code " + record.code);
        };
    }

    private Type type() {
        return tables.types.value(record.next(), record);
    }

    private Type typed() {
        return values.add(values.typed());
    }

    private Type pair() {
        return values.add(values.of(typed()));
    }

    /** Ends an instruction whose record may end with flags. */
    private int flagged(Opcode opcode, Type type) {
        return values.create(opcode, type, OperationCodes.flags(opcode, record.nextOptional()));
    }

    private int ret() {
        TypeRules.requireType(
                record.size() == 0 ? Type.VOID : typed(),
                body.function().valueType().returnType(),
                record.position);
        return values.create(Opcode.RET, Type.VOID, 0);
    }

    private int branch() {
        values.addTarget(record.next());
        if (record.remaining() == 0) {
            return values.create(Opcode.BR, Type.VOID, 0);
        }
        values.addTarget(record.next());
        values.add(values.of(Type.I1));
        return values.create(Opcode.COND_BR, Type.VOID, 0);
    }

    private int multiway(Opcode opcode) {
        Type type = values.add(values.of(type()));
        if (opcode == Opcode.SWITCH) {
            values.addTarget(record.next());
        }
        while (record.remaining() > 0) {
            if (opcode == Opcode.SWITCH) {
                values.add(values.value(record.next(), type));
            }
            values.addTarget(record.next());
        }
        return values.create(opcode, Type.VOID, 0);
    }

    private int binary() {
        Type type = pair();
        return flagged(OperationCodes.binary(record.next(), type, record), type);
    }

    private int negation() {
        Type type = typed();
        record.below(record.next(), 1, "unary operation");
        return flagged(Opcode.FNEG, type);
    }

    private int cast() {
        typed();
        Type type = type();
        return flagged(OperationCodes.cast(record.next(), record), type);
    }

    private int comparison() {
        Type type = tables.module.types().withShapeOf(pair(), Type.I1);
        Predicate predicate = OperationCodes.predicate(record.next(), record);
        int comparison = flagged(predicate.isFloat() ? Opcode.FCMP : Opcode.ICMP, type);
        body.setPayload(comparison, predicate);
        return comparison;
    }

    /** The condition comes last in the record. */
    private int select() {
        values.operands.add(Body.NONE);
        Type type = pair();
        values.operands.set(0, values.typed());
        return flagged(Opcode.SELECT, type);
    }

    private int phi() {
        Type type = type();
        while (record.remaining() > 1) {
            values.add(values.value(values.numberAt(BitRecord.signed(record.next())), type));
            values.addTarget(record.next());
        }
        return flagged(Opcode.PHI, type);
    }

    private Type vector() {
        Type type = typed();
        if (!type.isVector()) {
            throw record.error("expected a vector, but found a value of type " + type);
        }
        return type;
    }

    private int element(boolean inserts) {
        Type vector = vector();
        if (inserts) {
            values.add(values.of(vector.element()));
        }
        typed();
        return inserts
                ? values.create(Opcode.INSERTELEMENT, vector, 0)
                : values.create(Opcode.EXTRACTELEMENT, vector.element(), 0);
    }

    private int shuffle() {
        Type vector = values.add(values.of(vector()));
        int[] lanes = TypeRules.shuffleMask(values.constant(), vector, record.position);
        return values.create(
                Opcode.SHUFFLEVECTOR, tables.module.types().vector(vector.element(), lanes.length), 0, lanes);
    }

    private int member(boolean inserts) {
        Type aggregate = typed();
        if (inserts) {
            typed();
        }
        int[] path = new int[Math.max(record.remaining(), 1)];
        for (int index = 0; index < path.length; index++) {
            path[index] = record.below(record.next(), Integer.MAX_VALUE, "member");
        }
        Type member = TypeRules.member(aggregate, path, record.position);
        return inserts
                ? values.create(Opcode.INSERTVALUE, aggregate, 0, path)
                : values.create(Opcode.EXTRACTVALUE, member, 0, path);
    }

    private int landingPad() {
        Type type = type();
        int flags = record.next() != 0 ? Flags.CLEANUP : 0;
        for (long clauses = record.next(); clauses > 0; clauses--) {
            boolean filter = record.next() != 0;
            if (values.add(body.valueOf(values.constant())).isArray() != filter) {
                throw record.damaged("a filter must be an array, and nothing else may be");
            }
        }
        return values.create(Opcode.LANDINGPAD, type, flags);
    }
}
