package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the operations that rearrange the lanes of two integer vector registers. An <em>order</em> has an entry for
 * each lane of the result: a lane of the first register, a lane of the second counted on from there, or {@link #ANY}.
 */
final class Permutations {
    static final int ANY = -1;

    static final List<Op> FIXED = List.of(Op.ZIP_LOW, Op.ZIP_HIGH, Op.UNZIP_EVEN, Op.UNZIP_ODD);

    /** So many lanes are still best moved one by one. */
    private static final int MOST_SINGLE_LANES = 3;

    /** The index that makes {@link Op#LOOKUP} give zero. */
    private static final byte NO_BYTE = Byte.MIN_VALUE;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Dag dag;

    Permutations(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.dag = context.dag;
    }

    /** Zips or unzips, whether or not the target has the operation. */
    int apply(Op op, int first, int second) {
        ValueType type = dag.type(first);
        if (context.covers(op, type)) {
            return build.binary(op, first, second);
        }
        int[] order = new int[type.lanes()];
        for (int lane = 0; lane < order.length; lane++) {
            order[lane] = source(op, lane, order.length);
        }
        return permute(first, second, order);
    }

    static int[] anyOrder(int lanes) {
        int[] order = new int[lanes];
        Arrays.fill(order, ANY);
        return order;
    }

    /** What one operand of a zip or an unzip must hold for the result to hold {@code wanted}. */
    static int[] operandOrder(Op op, int[] wanted, int operand) {
        int[] order = anyOrder(wanted.length);
        for (int lane = 0; lane < wanted.length; lane++) {
            int source = source(op, lane, wanted.length);
            if (source / wanted.length == operand) {
                order[source % wanted.length] = wanted[lane];
            }
        }
        return order;
    }

    /** Whether one of the target's zips or unzips gives the order. */
    boolean isFixed(int[] order, ValueType type) {
        for (Op op : FIXED) {
            if (context.covers(op, type) && sidesFor(op, 0, order) != NONE) {
                return true;
            }
        }
        return false;
    }

    /** Rearranges two registers of one integer type. */
    int permute(int first, int second, int[] order) {
        int lanes = order.length;
        if (differences(order, 0) == 0 || differences(order, lanes) == 0) {
            return differences(order, 0) == 0 ? first : second;
        }
        int result = inOneStep(first, second, order);
        if (result == NONE) {
            result = inSeveralSteps(first, second, order);
        }
        return context.cast(result, dag.type(first));
    }

    /** Tries the widest lanes that the order keeps together, then narrower ones. */
    private int inOneStep(int first, int second, int[] order) {
        int[] wider = widened(order);
        int result = wider == null ? NONE : inOneStep(first, second, wider);
        if (result != NONE) {
            return result;
        }
        ValueType type = Parts.integerVector(Parts.VECTOR_BITS / order.length);
        for (Op op : FIXED) {
            int sides = context.covers(op, type) ? sidesFor(op, 0, order) : NONE;
            if (sides != NONE) {
                return build.binary(op, side(sides, first, second, type), side(sides >> 1, first, second, type));
            }
        }
        if (order.length <= ValueType.V4I32.lanes() && context.covers(Op.PICK, ValueType.V4I32)) {
            int[] words = narrowed(order, ValueType.V4I32.lanes());
            if (!isMixed(words, 0) && !isMixed(words, 2)) {
                return pick(first, second, words);
            }
        }
        return slide(first, second, narrowed(order, ValueType.V16I8.lanes()));
    }

    private int inSeveralSteps(int first, int second, int[] order) {
        int[] wider = widened(order);
        if (wider != null) {
            return inSeveralSteps(first, second, wider);
        }
        int lanes = order.length;
        ValueType type = Parts.integerVector(Parts.VECTOR_BITS / lanes);
        if (lanes == ValueType.V4I32.lanes() && context.covers(Op.PICK, type)) {
            return isMixed(order, 0) && isMixed(order, 2) ? deal(first, second, order) : pick(first, second, order);
        }
        int left = context.cast(first, type);
        int right = context.cast(second, type);
        int base = differences(order, 0) <= differences(order, lanes) ? 0 : lanes;
        if (differences(order, base) > 1 && isBlend(order)) {
            return build.apply(Op.BLEND, type, context.cast(blendMask(order), type), left, right);
        }
        if (differences(order, base) > 1 && context.covers(Op.LOOKUP, ValueType.V16I8)) {
            return lookUp(first, second, narrowed(order, ValueType.V16I8.lanes()));
        }
        ValueType wide = Parts.integerVector(Math.min(2 * type.laneBits(), Long.SIZE));
        boolean shifts = lanes > ValueType.V4I32.lanes()
                && context.covers(Op.SHL_ALL, wide)
                && context.covers(Op.LSHR_ALL, wide);
        if (shifts && differences(order, base) > MOST_SINGLE_LANES) {
            return byPairs(context.cast(first, wide), context.cast(second, wide), order);
        }
        int result = base == 0 ? left : right;
        for (int lane = 0; lane < lanes; lane++) {
            if (order[lane] != ANY && order[lane] != base + lane) {
                int scalar = context.lanes.extract(order[lane] < lanes ? left : right, order[lane] % lanes);
                result = context.lanes.insert(result, lane, scalar);
            }
        }
        return result;
    }

    /** Moves pairs of lanes, once for each of the four ways from a place in a pair to a place in a pair. */
    private int byPairs(int first, int second, int[] order) {
        ValueType wide = dag.type(first);
        int result = NONE;
        for (int way = 0; way < 4; way++) {
            int from = way / 2;
            int to = way % 2;
            int[] pairs = anyOrder(wide.lanes());
            boolean[] kept = new boolean[order.length];
            boolean used = false;
            boolean masked = false;
            for (int lane = 0; lane < order.length; lane++) {
                kept[lane] = order[lane] != ANY && order[lane] % 2 == from && lane % 2 == to;
                pairs[lane / 2] = kept[lane] ? order[lane] / 2 : pairs[lane / 2];
                used |= kept[lane];
                // A shift clears the place that it leaves.
                masked |= !kept[lane] && order[lane] != ANY && (from == to || lane % 2 == to);
            }
            if (used) {
                int part = permute(first, second, pairs);
                if (from != to) {
                    part = build.apply(
                            to > from ? Op.SHL_ALL : Op.LSHR_ALL, wide, part, immediate(wide.laneBits() / 2), NONE);
                }
                part = masked ? build.binary(Op.AND, part, context.cast(mask(kept), wide)) : part;
                result = result == NONE ? part : build.binary(Op.OR, result, part);
            }
        }
        return result;
    }

    /** The lane that a zip or an unzip puts in {@code lane}. */
    private static int source(Op op, int lane, int lanes) {
        return switch (op) {
            case ZIP_LOW -> lane % 2 * lanes + lane / 2;
            case ZIP_HIGH -> lane % 2 * lanes + lane / 2 + lanes / 2;
            case UNZIP_EVEN -> 2 * lane;
            default -> 2 * lane + 1;
        };
    }

    /**
     * Which register each operand must be for an operation to give the order, a bit for each; or {@link Dag#NONE}.
     * An operand that does not matter is the same as the other.
     */
    private static int sidesFor(Op op, int slide, int[] order) {
        int lanes = order.length;
        int fromFirst = 0;
        int fromSecond = 0;
        for (int lane = 0; lane < lanes; lane++) {
            if (order[lane] == ANY) {
                continue;
            }
            int source = op == Op.SLIDE ? lane + slide : source(op, lane, lanes);
            if (source % lanes != order[lane] % lanes) {
                return NONE;
            }
            fromFirst |= order[lane] < lanes ? 1 << (source / lanes) : 0;
            fromSecond |= order[lane] < lanes ? 0 : 1 << (source / lanes);
        }
        return (fromFirst & fromSecond) != 0 ? NONE : fromFirst == 0 ? 0b11 : fromSecond;
    }

    private int side(int sides, int first, int second, ValueType type) {
        return context.cast((sides & 1) == 0 ? first : second, type);
    }

    private int slide(int first, int second, int[] bytes) {
        ValueType type = ValueType.V16I8;
        for (int distance = 1; distance < bytes.length && context.covers(Op.SLIDE, type); distance++) {
            int sides = sidesFor(Op.SLIDE, distance, bytes);
            if (sides != NONE) {
                int low = side(sides, first, second, type);
                return build.apply(Op.SLIDE, type, low, side(sides >> 1, first, second, type), immediate(distance));
            }
        }
        return NONE;
    }

    /** Any order of four lanes. A half that draws on both registers is gathered into one first. */
    private int pick(int first, int second, int[] order) {
        ValueType type = ValueType.V4I32;
        int[] halves = new int[2];
        int control = 0;
        for (int lane = 0; lane < order.length; lane += 2) {
            int one = order[lane] == ANY ? Math.max(order[lane + 1], 0) : order[lane];
            int other = order[lane + 1] == ANY ? one : order[lane + 1];
            if (isMixed(order, lane)) {
                halves[lane / 2] = pick(first, second, new int[] {one, one, other, other});
                one = 0;
                other = 2;
            } else {
                halves[lane / 2] = side(one / type.lanes(), first, second, type);
            }
            control |= (one % type.lanes() | other % type.lanes() << 2) << 2 * lane;
        }
        return build.apply(Op.PICK, type, halves[0], halves[1], immediate(control));
    }

    /** An order in which each half takes one lane from each register: gathers the four, then puts them in place. */
    private int deal(int first, int second, int[] order) {
        int lanes = order.length;
        int[] gathered = new int[lanes];
        int[] places = new int[lanes];
        for (int lane = 0; lane < lanes; lane++) {
            places[lane] = order[lane] / lanes * 2 + lane / 2;
            gathered[places[lane]] = order[lane];
        }
        int all = pick(first, second, gathered);
        return pick(all, all, places);
    }

    private static boolean isMixed(int[] order, int pair) {
        return order[pair] != ANY
                && order[pair + 1] != ANY
                && order[pair] / order.length != order[pair + 1] / order.length;
    }

    private int lookUp(int first, int second, int[] order) {
        ValueType type = ValueType.V16I8;
        int result = NONE;
        for (int side = 0; side < 2; side++) {
            byte[] indices = new byte[order.length];
            boolean used = false;
            for (int lane = 0; lane < order.length; lane++) {
                boolean here = order[lane] != ANY && order[lane] / order.length == side;
                indices[lane] = here ? (byte) (order[lane] % order.length) : NO_BYTE;
                used |= here;
            }
            if (used) {
                int found = build.binary(Op.LOOKUP, side(side, first, second, type), build.pooled(type, indices));
                result = result == NONE ? found : build.binary(Op.OR, result, found);
            }
        }
        return result;
    }

    private static boolean isBlend(int[] order) {
        for (int lane = 0; lane < order.length; lane++) {
            if (order[lane] != ANY && order[lane] % order.length != lane) {
                return false;
            }
        }
        return true;
    }

    private int blendMask(int[] order) {
        boolean[] fromFirst = new boolean[order.length];
        for (int lane = 0; lane < order.length; lane++) {
            fromFirst[lane] = order[lane] < order.length;
        }
        return mask(fromFirst);
    }

    private int mask(boolean[] lanes) {
        byte[] mask = new byte[ValueType.V16I8.lanes()];
        for (int index = 0; index < mask.length; index++) {
            mask[index] = (byte) (lanes[index * lanes.length / mask.length] ? -1 : 0);
        }
        return build.pooled(ValueType.V16I8, mask);
    }

    /** How many lanes keep the order from being a copy of the register that starts at {@code base}. */
    private static int differences(int[] order, int base) {
        int count = 0;
        for (int lane = 0; lane < order.length; lane++) {
            count += order[lane] == ANY || order[lane] == base + lane ? 0 : 1;
        }
        return count;
    }

    /** The same order for lanes twice as wide, or null if it parts a pair. */
    private static int @Nullable [] widened(int[] order) {
        if (order.length == 2) {
            return null;
        }
        int[] wider = new int[order.length / 2];
        for (int lane = 0; lane < wider.length; lane++) {
            int low = order[2 * lane];
            int high = order[2 * lane + 1];
            if ((low != ANY && low % 2 != 0) || (high != ANY && (high % 2 == 0 || (low != ANY && high != low + 1)))) {
                return null;
            }
            wider[lane] = Math.max(low, high) >> 1;
        }
        return wider;
    }

    private static int[] narrowed(int[] order, int lanes) {
        int factor = lanes / order.length;
        int[] narrower = new int[lanes];
        for (int lane = 0; lane < lanes; lane++) {
            narrower[lane] = order[lane / factor] == ANY ? ANY : order[lane / factor] * factor + lane % factor;
        }
        return narrower;
    }

    private int immediate(int value) {
        return build.constant(ValueType.I32, value);
    }
}
