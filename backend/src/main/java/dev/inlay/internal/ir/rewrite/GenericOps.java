package dev.inlay.internal.ir.rewrite;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import java.util.HashMap;
import java.util.Map;

/** Translates between instructions and the generic operations in which rewrites and {@link Semantics} speak. */
final class GenericOps {
    private static final Op[] BY_OPCODE = new Op[Opcode.values().length];
    private static final Op[] BY_PREDICATE = new Op[Predicate.values().length];
    private static final Opcode[] OPCODES = new Opcode[Op.values().length];
    private static final Predicate[] PREDICATES = new Predicate[OPCODES.length];

    static {
        Map<String, Op> ops = new HashMap<>();
        for (Op op : Op.values()) {
            ops.put(op.name(), op);
        }
        for (Opcode opcode : Opcode.values()) {
            Op op = ops.getOrDefault(opcode.isPure() ? opcode.name() : "", Op.UNDEF);
            BY_OPCODE[opcode.ordinal()] = op;
            OPCODES[op.ordinal()] = opcode;
        }
        for (Predicate predicate : Predicate.values()) {
            Op op = ops.getOrDefault(predicate.name().replace("_", ""), Op.UNDEF);
            BY_PREDICATE[predicate.ordinal()] = op;
            PREDICATES[op.ordinal()] = predicate;
        }
    }

    private GenericOps() {}

    /** The operation of an instruction that rewrites may see; {@code UNDEF} for any other value. */
    static Op of(Body body, int value) {
        Opcode opcode = body.opcode(value);
        boolean seen = opcode.isPure()
                && opcode != Opcode.PHI
                && Ranges.covers(body.type(value))
                && Ranges.covers(body.operandType(value, 0));
        return seen ? namesake(body, value) : Op.UNDEF;
    }

    /** The operation that has an instruction's name, whatever its types; or {@code UNDEF}. */
    static Op namesake(Body body, int instruction) {
        Opcode opcode = body.opcode(instruction);
        return opcode == Opcode.ICMP || opcode == Opcode.FCMP
                ? BY_PREDICATE[body.predicate(instruction).ordinal()]
                : BY_OPCODE[opcode.ordinal()];
    }

    static Opcode opcode(Op op) {
        return OPCODES[op.ordinal()];
    }

    static Predicate predicate(Op comparison) {
        return PREDICATES[comparison.ordinal()];
    }
}
