package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Ops;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;

/** Arithmetic, comparisons and selects on packed vectors. */
final class PackedArithmetic {

    private final LoweringContext context;
    private final Dag dag;
    private final Packs packs;
    private final VectorRegisters registers;
    private final Masks masks;
    private final Products products;

    PackedArithmetic(LoweringContext context, VectorRegisters registers, Masks masks) {
        this.context = context;
        this.dag = context.dag;
        this.packs = context.packs;
        this.registers = registers;
        this.masks = masks;
        this.products = new Products(context, registers);
    }

    /** A binary instruction or a negation. */
    int arithmetic(Application application) {
        Op op = Ops.of(application.opcode());
        if (context.parts.isMask(application.result())) {
            if (op != Op.AND && op != Op.OR && op != Op.XOR) {
                return NONE;
            }
            int left = masks.operand(application, 0);
            int right = masks.operand(application, 1, registers.type(left).laneBits());
            return masks.result(application, registers.binary(op, left, right));
        }
        int first = application.get(0);
        if (isOnHalves(application)) {
            return halves().attempt(op, first, op == Op.FNEG ? NONE : application.get(1));
        }
        return op == Op.FNEG ? registers.attempt(op, first, NONE, NONE) : binary(op, first, application.get(1));
    }

    int binary(Op op, int left, int right) {
        return switch (op) {
            case SDIV, SREM -> divide(op, Op.MULHS, left, right);
            case UDIV, UREM -> divide(op, Op.MULHU, left, right);
            case SHL, LSHR, ASHR -> shift(op, left, right);
            case MUL -> products.multiply(left, right);
            default -> registers.attempt(op, left, right, NONE);
        };
    }

    int compare(Application comparison) {
        Predicate predicate = context.body().predicate(comparison.instruction());
        if (predicate == Predicate.F_FALSE
                || predicate == Predicate.F_TRUE
                || context.parts.isMask(comparison.type(0))) {
            return NONE;
        }
        int mask = isOnHalves(comparison)
                ? halves().compare(Ops.of(predicate), comparison.get(0), comparison.get(1))
                : registers.attempt(Ops.of(predicate), comparison.get(0), comparison.get(1), NONE);
        return mask == NONE ? NONE : masks.result(comparison, mask);
    }

    /** A select by a mask. */
    int blend(Application select) {
        if (context.parts.isMask(select.result())) {
            int condition = masks.operand(select, 0);
            int bits = registers.type(condition).laneBits();
            int ifTrue = registers.binary(Op.AND, masks.operand(select, 1, bits), condition);
            int ifFalse = registers.binary(
                    Op.AND, masks.operand(select, 2, bits), registers.withConstant(Op.XOR, condition, -1));
            return masks.result(select, registers.binary(Op.OR, ifTrue, ifFalse));
        }
        ValueType type = context.parts.register(select.result());
        return registers.map(Op.BLEND, type, masks.operand(select, 0, type.laneBits()), select.get(1), select.get(2));
    }

    /** An intrinsic that works lane by lane and whose result has the type of its first argument. */
    int intrinsic(Application call) {
        if (isOnHalves(call)) {
            return intrinsicOnHalves(call);
        }
        int first = call.get(0);
        return switch (call.intrinsic()) {
            case FMULADD -> multiplyAdd(first, call.get(1), call.get(2));
            case FSHL -> funnel(true, first, call.get(1), call.get(2));
            case FSHR -> funnel(false, first, call.get(1), call.get(2));
            case UADD_SAT, USUB_SAT -> saturateUnsigned(call.intrinsic() == Intrinsic.UADD_SAT, first, call.get(1));
            default -> {
                Op op = Ops.of(call.intrinsic());
                int arity = op == null ? 0 : op.shape().arity();
                yield op == null
                        ? NONE
                        : registers.attempt(op, first, arity > 1 ? call.get(1) : NONE, arity > 2 ? call.get(2) : NONE);
            }
        };
    }

    private int intrinsicOnHalves(Application call) {
        Op op = call.intrinsic() == Intrinsic.FMULADD && context.mayFuse() ? Op.FMA : Ops.of(call.intrinsic());
        int[] operands = new int[call.count()];
        for (int index = 0; index < operands.length; index++) {
            operands[index] = call.get(index);
        }
        return op == null ? NONE : halves().attempt(op, operands);
    }

    private static boolean isOnHalves(Application application) {
        return application.type(0).element() == Type.HALF;
    }

    private PackedHalves halves() {
        return new PackedHalves(context, registers);
    }

    /** Only where a constant makes it a product or a shift: the lanes beyond a vector's length must not be divided. */
    private int divide(Op op, Op highProduct, int dividend, int divisors) {
        int divisor = registers.splatted(divisors);
        ValueType type = registers.type(dividend);
        if (divisor == NONE
                || !dag.isConstant(divisor)
                || (Long.bitCount(dag.payload(divisor)) != 1 && !registers.supports(highProduct, type))) {
            return NONE;
        }
        int mark = packs.mark();
        for (int index = 0; index < packs.count(dividend); index++) {
            int part = context.build.simplified(op, type, packs.get(dividend, index), packs.get(divisors, 0), NONE);
            if (!packs.tryPush(mark, part)) {
                return NONE;
            }
        }
        return packs.finish(mark);
    }

    private int shift(Op op, int value, int counts) {
        int count = registers.splatted(counts);
        if (count == NONE) {
            return registers.attempt(op, value, counts, NONE);
        }
        int clean = context.build.extendInPlace(count, registers.type(value).laneBits(), false);
        return registers.shiftAll(op, value, context.build.resize(clean, ValueType.I32, false));
    }

    private int funnel(boolean left, int high, int low, int counts) {
        int count = registers.splatted(counts);
        if (count == NONE || !dag.isConstant(count)) {
            return NONE;
        }
        int bits = registers.type(high).laneBits();
        int distance = (int) dag.payload(count) & (bits - 1);
        if (distance == 0) {
            return left ? high : low;
        }
        int up = registers.shiftBy(Op.SHL, high, left ? distance : bits - distance);
        int down = registers.shiftBy(Op.LSHR, low, left ? bits - distance : distance);
        return up == NONE || down == NONE ? NONE : registers.binary(Op.OR, up, down);
    }

    private int multiplyAdd(int left, int right, int addend) {
        ValueType type = registers.type(left);
        return context.mayFuse() && context.covers(Op.FMA, type)
                ? registers.map(Op.FMA, type, left, right, addend)
                : registers.binary(Op.FADD, registers.binary(Op.FMUL, left, right), addend);
    }

    private int saturateUnsigned(boolean adds, int left, int right) {
        int direct = registers.attempt(adds ? Op.UADD_SAT : Op.USUB_SAT, left, right, NONE);
        if (direct != NONE) {
            return direct;
        }
        int room = registers.attempt(Op.UMIN, right, adds ? registers.withConstant(Op.XOR, left, -1) : left, NONE);
        return room == NONE ? NONE : registers.binary(adds ? Op.ADD : Op.SUB, left, room);
    }
}
