package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;

/** What the rewrites leave to Java for masks, shifts and extensions: the search for demanded bits, and legality. */
final class BitRules extends Rules {
    private final Legality legality;
    private final DemandedBits demands;

    BitRules(DagBuilder build, Legality legality) {
        super(build);
        this.legality = legality;
        this.demands = new DemandedBits(build);
    }

    /** Looks through whatever changes only those bits of the first operand that the operation ignores. */
    int strip(Op op, ValueType type, int a, int b) {
        long demanded = switch (op) {
            case AND -> isConstant(b) ? value(b) : 0;
            case SHL ->
                isConstant(b) && value(b) >= 0 && value(b) < width(a) ? Semantics.unsigned(-1, type) >>> value(b) : 0;
            case SEXT8 -> 0xFF;
            case SEXT16 -> 0xFFFF;
            default -> 0xFFFFFFFFL;
        };
        int plain = demanded == 0 ? a : demands.strip(a, demanded);
        return plain == a ? NONE : build.apply(op, type, plain, b, NONE);
    }

    int rotate(Op op, int a, int b) {
        ValueType type = dag.type(a);
        Op opposite = op == Op.ROTL ? Op.ROTR : Op.ROTL;
        if (!isConstant(b)) {
            int plain = demands.strip(b, width(a) - 1);
            return plain == b ? NONE : build.binary(op, a, plain);
        }
        if (!legality.isNative(op, type, type) && legality.isNative(opposite, type, type)) {
            return build.withConstant(opposite, a, -value(b) & width(a) - 1);
        }
        long count = value(b) & width(a) - 1;
        return count == value(b) ? NONE : build.withConstant(op, a, count);
    }
}
