package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;

/** Truncates lanes that a minimum and a maximum have made to fit, by the packs that do all three. */
final class Clamps {
    private final LoweringContext context;
    private final Dag dag;
    private final Packs packs;

    Clamps(LoweringContext context) {
        this.context = context;
        this.dag = context.dag;
        this.packs = context.packs;
    }

    /** The vector with lanes of {@code bits}, or {@code NONE} if it is not such a truncation. */
    int narrow(int vector, int bits) {
        int from = dag.type(packs.get(vector, 0)).laneBits();
        boolean packable = context.natives().covers(Op.PACK_SAT16, ValueType.V8I16, ValueType.V4I32)
                && context.natives().covers(Op.PACK_SAT, ValueType.V16I8, ValueType.V8I16)
                && context.natives().covers(Op.PACK_USAT, ValueType.V16I8, ValueType.V8I16);
        if (bits >= from || from > Integer.SIZE || !packable) {
            return NONE;
        }
        int signed = unclamped(vector, -(1 << bits - 1), (1 << bits - 1) - 1);
        int result = signed != NONE || bits != Byte.SIZE ? signed : unclamped(vector, 0, 0xFF);
        if (result != NONE && from == Integer.SIZE) {
            result = pack(Op.PACK_SAT16, ValueType.V8I16, result);
        }
        if (result != NONE && bits == Byte.SIZE) {
            result = pack(signed != NONE ? Op.PACK_SAT : Op.PACK_USAT, ValueType.V16I8, result);
        }
        return result;
    }

    private int pack(Op op, ValueType type, int vector) {
        int mark = packs.mark();
        for (int index = 0; index < packs.count(vector); index += 2) {
            int high = packs.get(vector, Math.min(index + 1, packs.count(vector) - 1));
            packs.push(context.build.apply(op, type, packs.get(vector, index), high, NONE));
        }
        return packs.finish(mark);
    }

    /** The vector before it was clamped to exactly this range, or {@code NONE}. */
    private int unclamped(int vector, int least, int greatest) {
        int mark = packs.mark();
        for (int index = 0; index < packs.count(vector); index++) {
            int register = packs.get(vector, index);
            Op minimum = least == 0 && dag.op(register) == Op.UMIN ? Op.UMIN : Op.SMIN;
            int inner = dag.op(register) == Op.SMAX
                    ? before(Op.SMIN, greatest, before(Op.SMAX, least, register))
                    : before(Op.SMAX, least, before(minimum, greatest, register));
            if (!packs.tryPush(mark, inner)) {
                return NONE;
            }
        }
        return packs.finish(mark);
    }

    private int before(Op op, int bound, int register) {
        if (register == NONE || dag.op(register) != op) {
            return NONE;
        }
        int limit = dag.operand(register, 1);
        return dag.op(limit) == Op.SPLAT && dag.isConstant(dag.operand(limit, 0), bound)
                ? dag.operand(register, 0)
                : NONE;
    }
}
