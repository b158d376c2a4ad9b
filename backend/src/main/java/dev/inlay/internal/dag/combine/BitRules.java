package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;

/** Rules for masks, shifts and extensions. */
final class BitRules extends Rules {
    private static final long WORD = 0xFFFFFFFFL;

    private final Legality legality;
    private final boolean signExtendsWords;
    private final DemandedBits demands;

    BitRules(DagBuilder build, Legality legality, boolean signExtendsWords) {
        super(build);
        this.legality = legality;
        this.signExtendsWords = signExtendsWords;
        this.demands = new DemandedBits(build);
    }

    int and(int a, int b) {
        if (!isConstant(b)) {
            return NONE;
        }
        long mask = value(b);
        if (hasConstant(a, Op.AND)) {
            return build.withConstant(Op.AND, left(a), value(right(a)) & mask);
        }
        int count = shiftCount(a, Op.ASHR);
        if (count > 0 && Semantics.unsigned(mask, dag.type(a)) >>> width(a) - count == 0) {
            return build.binary(Op.AND, build.binary(Op.LSHR, left(a), right(a)), b);
        }
        if (mask == WORD && dag.op(a) == Op.SEXT) {
            return build.convert(Op.ZEXT, ValueType.I64, left(a));
        }
        int plain = demands.strip(a, mask);
        return plain == a ? NONE : build.binary(Op.AND, plain, b);
    }

    int orOrXor(Op op, int a, int b) {
        if (!isConstant(b)) {
            return NONE;
        }
        if (hasConstant(a, op)) {
            return build.withConstant(
                    op, left(a), op == Op.OR ? value(right(a)) | value(b) : value(right(a)) ^ value(b));
        }
        if (op == Op.XOR && dag.op(a).hasNegation() && dag.isConstant(b, 1)) {
            return build.binary(dag.op(a).negated(), left(a), right(a));
        }
        return NONE;
    }

    int shift(Op op, int a, int b) {
        if (op == Op.ASHR && isNonNegative(a)) {
            return build.binary(Op.LSHR, a, b);
        }
        int width = width(a);
        if (!isConstant(b) || value(b) < 0 || value(b) >= width) {
            return NONE;
        }
        int count = (int) value(b);
        int earlier = shiftCount(a, op);
        if (earlier >= 0) {
            return earlier + count < width || op == Op.ASHR
                    ? build.withConstant(op, left(a), Math.min(width - 1, earlier + count))
                    : build.constant(dag.type(a), 0);
        }
        long all = Semantics.unsigned(-1, dag.type(a));
        if (op == Op.SHL) {
            if (shiftCount(a, Op.LSHR) == count || shiftCount(a, Op.ASHR) == count) {
                return build.withConstant(Op.AND, left(a), -1L << count);
            }
            int plain = demands.strip(a, all >>> count);
            return plain == a ? NONE : build.binary(op, plain, b);
        }
        if (ones(a) >>> count == 0) {
            return build.constant(dag.type(a), 0);
        }
        if (shiftCount(a, Op.SHL) == count) {
            return op == Op.LSHR
                    ? build.withConstant(Op.AND, left(a), all >>> count)
                    : signExtension(left(a), width - count);
        }
        return op == Op.ASHR && dag.signBits(a) == width ? a : NONE;
    }

    private int signExtension(int value, int bits) {
        ValueType type = dag.type(value);
        if (type.isVector()) {
            return NONE;
        }
        if (dag.signBits(value) > type.bits() - bits) {
            return value;
        }
        if (bits == 1 && isBoolean(value)) {
            return negate(value);
        }
        if (bits == Integer.SIZE) {
            return build.convert(Op.SEXT, type, build.convert(Op.TRUNC, ValueType.I32, value));
        }
        return bits == Byte.SIZE
                ? build.unary(Op.SEXT8, value)
                : bits == Short.SIZE ? build.unary(Op.SEXT16, value) : NONE;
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

    int resize(Op op, int a) {
        if (op == Op.SEXT || op == Op.ZEXT) {
            return widen(op == Op.SEXT, a);
        }
        int bits = op == Op.SEXT8 ? Byte.SIZE : op == Op.SEXT16 ? Short.SIZE : Integer.SIZE;
        if (op != Op.TRUNC && dag.signBits(a) > width(a) - bits) {
            return a;
        }
        int plain = demands.strip(a, (1L << bits) - 1);
        return plain == a ? NONE : build.convert(op, op == Op.TRUNC ? ValueType.I32 : dag.type(a), plain);
    }

    private int widen(boolean signed, int a) {
        if (dag.op(a) == Op.TRUNC && (signed ? dag.signBits(left(a)) > Integer.SIZE : (ones(left(a)) & ~WORD) == 0)) {
            return left(a);
        }
        // Where both extensions give the same, take the one that costs the target nothing.
        if (signed != signExtendsWords && isNonNegative(a)) {
            return build.resize(a, ValueType.I64, signExtendsWords);
        }
        return NONE;
    }
}
