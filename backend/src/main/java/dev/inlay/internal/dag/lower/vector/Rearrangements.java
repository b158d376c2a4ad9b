package dev.inlay.internal.dag.lower.vector;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;

/** The intrinsics that are shuffles under another name, and those that number the lanes. */
final class Rearrangements {
    private final LoweringContext context;
    private final Integers integers;
    private final Shuffles shuffles;

    Rearrangements(LoweringContext context, Integers integers, Shuffles shuffles) {
        this.context = context;
        this.integers = integers;
        this.shuffles = shuffles;
    }

    int lower(Application call) {
        Type result = call.result();
        int lanes = call.type(0).lanes();
        return switch (call.intrinsic()) {
            case VECTOR_REVERSE -> shuffle(call, result, 0, Shuffles.run(lanes - 1, lanes, -1));
            case VECTOR_SPLICE -> {
                long start = call.immediate(2);
                yield shuffle(call, result, 1, Shuffles.run(checked(start < 0 ? lanes + start : start, lanes), lanes));
            }
            case VECTOR_SPLICE_LEFT -> shuffle(call, result, 1, Shuffles.run((int) call.immediate(2), lanes));
            case VECTOR_SPLICE_RIGHT -> shuffle(call, result, 1, Shuffles.run(lanes - (int) call.immediate(2), lanes));
            case VECTOR_EXTRACT -> {
                int start = checked(call.immediate(1), lanes - subvectorLanes(result, call.type(0)));
                yield shuffle(call, result, 0, Shuffles.run(start, result.lanes()));
            }
            case VECTOR_INSERT -> {
                int inserted = subvectorLanes(call.type(1), result);
                int[] order = Shuffles.run(0, lanes);
                System.arraycopy(
                        Shuffles.run(lanes, inserted),
                        0,
                        order,
                        checked(call.immediate(2), lanes - inserted),
                        inserted);
                yield shuffle(call, result, 1, order);
            }
            case VECTOR_INTERLEAVE2 -> {
                checkDoubled(result, call.type(0));
                int[] order = new int[2 * lanes];
                for (int lane = 0; lane < order.length; lane++) {
                    order[lane] = lane % 2 * lanes + lane / 2;
                }
                yield shuffle(call, result, 1, order);
            }
            default -> {
                Type half = result.field(0);
                checkDoubled(call.type(0), half);
                int even = shuffle(call, half, 0, Shuffles.run(0, half.lanes(), 2));
                yield context.packs.join(even, shuffle(call, half, 0, Shuffles.run(1, half.lanes(), 2)));
            }
        };
    }

    /** Each lane's own number. */
    int steps(Type type) {
        int mark = context.packs.mark();
        for (int lane = 0; lane < type.lanes(); lane++) {
            context.packs.push(integers.constant(type.element().bits(), lane));
        }
        return context.lanes.assemble(type, context.packs.finish(mark));
    }

    /** Whether the first argument plus each lane's number is below the second, without wrapping. */
    int activeLanes(Application call) {
        int bits = call.bits(0);
        int limit = integers.resize(call.get(1), call.bits(1), bits, false);
        int start = integers.binary(Op.UMIN, bits, call.get(0), limit);
        int wide = Math.max(bits, Integer.SIZE);
        int active = integers.resize(integers.binary(Op.SUB, bits, limit, start), bits, wide, false);
        int mark = context.packs.mark();
        for (int lane = 0; lane < call.result().lanes(); lane++) {
            context.packs.push(
                    integers.resize(integers.withConstant(Op.UGT, wide, active, lane), 1, call.resultBits(), false));
        }
        return context.lanes.assemble(call.result(), context.packs.finish(mark));
    }

    private int shuffle(Application call, Type result, int second, int[] order) {
        return shuffles.shuffle(result, call.type(0), call.get(0), call.type(second), call.get(second), order);
    }

    private int subvectorLanes(Type part, Type whole) {
        if (!part.isVector() || part.element() != whole.element()) {
            throw context.error(part + " is not a part of " + whole);
        }
        return part.lanes();
    }

    private void checkDoubled(Type whole, Type half) {
        if (!whole.isVector() || whole.lanes() != 2 * subvectorLanes(half, whole)) {
            throw context.error(whole + " is not twice as long as " + half);
        }
    }

    private int checked(long lane, int greatest) {
        if (lane < 0 || lane > greatest) {
            throw context.error("the lane number is out of range");
        }
        return (int) lane;
    }
}
