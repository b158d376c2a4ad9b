package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.legal.Plan;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.UniformShifts;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import org.jspecify.annotations.Nullable;

/** Applies operations to packs of vector registers, and knows which ones the target does well. */
final class VectorRegisters {
    /** About what it takes to fetch a lane's operands and to put its result back. */
    private static final int MOVES_PER_LANE = 4;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Dag dag;
    private final Packs packs;
    private @Nullable Legality legality;

    VectorRegisters(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.dag = context.dag;
        this.packs = context.packs;
    }

    ValueType type(int registers) {
        return dag.type(packs.get(registers, 0));
    }

    boolean supports(Op op, ValueType type) {
        return supports(op, op.isCompare() ? Op.truthOf(type) : type, type);
    }

    /** Whether an operation stays within vector registers. */
    boolean supports(Op op, ValueType type, ValueType source) {
        NativeOps natives = context.natives();
        if (!op.accepts(type, source)) {
            return false;
        }
        if (natives.covers(op, type, source)) {
            return true;
        }
        if (op.isOptional()) {
            return false;
        }
        if (legality == null || legality.target() != natives) {
            legality = new Legality(natives);
        }
        ValueType lane = op.isCompare() ? ValueType.I32 : type.scalar();
        int perLane = MOVES_PER_LANE + legality.instructions(op, lane, source.scalar());
        return legality.plan(op, type, source) instanceof Plan.Expand
                && legality.instructions(op, type, source) <= perLane * type.lanes();
    }

    /** Applies an operation to corresponding registers; absent operands are {@link Dag#NONE}. */
    int map(Op op, ValueType type, int first, int second, int third) {
        int mark = packs.mark();
        for (int index = 0; index < packs.count(first); index++) {
            packs.push(build.apply(op, type, packs.get(first, index), at(second, index), at(third, index)));
        }
        return packs.finish(mark);
    }

    int binary(Op op, int left, int right) {
        return map(op, op.isCompare() ? Op.truthOf(type(left)) : type(left), left, right, NONE);
    }

    int withConstant(Op op, int left, long right) {
        return binary(op, left, packs.repeat(build.constant(type(left), right), packs.count(left)));
    }

    /** Applies an operation if the target {@linkplain #supports supports} it. */
    int attempt(Op op, int first, int second, int third) {
        ValueType source = type(first);
        return supports(op, source)
                ? map(op, op.isCompare() ? Op.truthOf(source) : source, first, second, third)
                : NONE;
    }

    /** The scalar that fills every lane of every register, or {@link Dag#NONE}. */
    int splatted(int registers) {
        int first = packs.get(registers, 0);
        for (int index = 1; index < packs.count(registers); index++) {
            if (packs.get(registers, index) != first) {
                return NONE;
            }
        }
        return dag.op(first) == Op.SPLAT ? dag.operand(first, 0) : NONE;
    }

    /** Shifts every lane by one {@code i32} count, or gives {@link Dag#NONE}. */
    int shiftAll(Op op, int registers, int count) {
        ValueType type = type(registers);
        if (UniformShifts.takeScalar(context.natives(), op, type) || context.covers(op, type)) {
            int mark = packs.mark();
            for (int index = 0; index < packs.count(registers); index++) {
                packs.push(UniformShifts.build(build, context.natives(), op, packs.get(registers, index), count));
            }
            return packs.finish(mark);
        }
        if (!dag.isConstant(count)) {
            return NONE;
        }
        int distance = (int) dag.payload(count) & (type.laneBits() - 1);
        if (op == Op.ASHR) {
            // Flipping the moved sign bit and subtracting it again spreads it upwards.
            int moved = shiftAll(Op.LSHR, registers, count);
            long sign = 1L << (type.laneBits() - 1 - distance);
            return moved == NONE ? NONE : withConstant(Op.ADD, withConstant(Op.XOR, moved, sign), -sign);
        }
        if (type != ValueType.V16I8 || !UniformShifts.takeScalar(context.natives(), op, ValueType.V8I16)) {
            return NONE;
        }
        int pairs = shiftAll(op, map(Op.BITCAST, ValueType.V8I16, registers, NONE, NONE), count);
        return withConstant(
                Op.AND, map(Op.BITCAST, type, pairs, NONE, NONE), op == Op.SHL ? 0xFF << distance : 0xFF >> distance);
    }

    int shiftBy(Op op, int registers, int distance) {
        return shiftAll(op, registers, build.constant(ValueType.I32, distance));
    }

    private int at(int registers, int index) {
        return registers == NONE ? NONE : packs.get(registers, index);
    }
}
