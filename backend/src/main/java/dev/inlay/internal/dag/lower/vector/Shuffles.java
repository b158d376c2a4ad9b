package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.lower.value.Lanes;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/** Rearranges the lanes of vectors of any type and length. */
final class Shuffles {
    private final LoweringContext context;
    private final Dag dag;
    private final Packs packs;
    private final Parts parts;
    private final Lanes lanes;
    private final Permutations permutations;

    Shuffles(LoweringContext context, Permutations permutations) {
        this.context = context;
        this.dag = context.dag;
        this.packs = context.packs;
        this.parts = context.parts;
        this.lanes = context.lanes;
        this.permutations = permutations;
    }

    /** The vector whose lanes {@code order} numbers: those of the first vector, then those of the second. */
    int shuffle(Type result, Type firstType, int first, Type secondType, int second, int[] order) {
        boolean inRegisters =
                parts.isPacked(result) && isPackedLike(firstType, result) && isPackedLike(secondType, result);
        if (inRegisters) {
            return ofRegisters(first, firstType.lanes(), second, order);
        }
        int mark = packs.mark();
        for (int source : order) {
            if (source == Permutations.ANY) {
                packs.push(context.constants.undefined(result.element()));
            } else if (source < firstType.lanes()) {
                packs.push(lanes.get(firstType, first, source));
            } else {
                packs.push(lanes.get(secondType, second, source - firstType.lanes()));
            }
        }
        return lanes.assemble(result, packs.finish(mark));
    }

    /** The same for two packs of registers of one type, of which the first has {@code firstLanes} in use. */
    int ofRegisters(int first, int firstLanes, int second, int[] order) {
        int sources = packs.join(first, second);
        int perRegister = dag.type(packs.get(first, 0)).lanes();
        int unused = packs.count(first) * perRegister - firstLanes;
        int mark = packs.mark();
        for (int start = 0; start < order.length; start += perRegister) {
            int[] wanted = new int[perRegister];
            for (int lane = 0; lane < perRegister; lane++) {
                int source = start + lane < order.length ? order[start + lane] : Permutations.ANY;
                source += source >= firstLanes ? unused : 0;
                boolean matters =
                        source != Permutations.ANY && dag.op(packs.get(sources, source / perRegister)) != Op.UNDEF;
                wanted[lane] = matters ? source : Permutations.ANY;
            }
            packs.push(gather(sources, wanted));
        }
        return packs.finish(mark);
    }

    /** The order of {@code count} neighbouring lanes. */
    static int[] run(int first, int count) {
        return run(first, count, 1);
    }

    static int[] run(int first, int count, int step) {
        int[] order = new int[count];
        for (int lane = 0; lane < count; lane++) {
            order[lane] = first + lane * step;
        }
        return order;
    }

    private boolean isPackedLike(Type type, Type other) {
        return parts.isPacked(type) && parts.register(type) == parts.register(other);
    }

    /** One register with lanes from any of the sources. It takes them in two at first, then one at a time. */
    private int gather(int sources, int[] wanted) {
        ValueType type = dag.type(packs.get(sources, 0));
        int count = wanted.length;
        int repeated = repeatedLane(wanted);
        if (repeated != Permutations.ANY) {
            int source = packs.get(sources, repeated / count);
            if (dag.op(source) == Op.INSERT
                    || dag.op(source) == Op.SPLAT
                    || !context.covers(Op.PICK, type.asInteger())) {
                return context.build.convert(Op.SPLAT, type, lanes.extract(source, repeated % count));
            }
        }
        int woven = weave(sources, wanted, type.asInteger());
        if (woven != NONE) {
            return context.cast(woven, type);
        }
        int[] order = Permutations.anyOrder(count);
        int result = takeNext(sources, wanted, order, 0);
        if (result == NONE) {
            return context.build.undefined(type);
        }
        int next = takeNext(sources, wanted, order, count);
        do {
            int left = context.cast(result, type.asInteger());
            result = permutations.permute(left, next == NONE ? left : context.cast(next, type.asInteger()), order);
            for (int lane = 0; lane < count; lane++) {
                order[lane] = order[lane] == Permutations.ANY ? Permutations.ANY : lane;
            }
            next = takeNext(sources, wanted, order, count);
        } while (next != NONE);
        return context.cast(result, type);
    }

    /** Three or four sources by two levels of zips or unzips, as the fields of an array of structures need. */
    private int weave(int sources, int[] wanted, ValueType type) {
        if (orderOfTwo(sources, wanted) != null) {
            return NONE;
        }
        for (Op op : Permutations.FIXED) {
            int[] first = Permutations.operandOrder(op, wanted, 0);
            int[] second = Permutations.operandOrder(op, wanted, 1);
            if (context.covers(op, type) && isOneStep(sources, first, type) && isOneStep(sources, second, type)) {
                int left = context.cast(gather(sources, first), type);
                return context.build.binary(op, left, context.cast(gather(sources, second), type));
            }
        }
        return NONE;
    }

    private boolean isOneStep(int sources, int[] wanted, ValueType type) {
        int[] order = orderOfTwo(sources, wanted);
        return order != null && permutations.isFixed(order, type);
    }

    /** The wanted lanes as an order of two registers, or null if they lie in more. */
    private int @Nullable [] orderOfTwo(int sources, int[] wanted) {
        int[] order = Permutations.anyOrder(wanted.length);
        takeNext(sources, wanted, order, 0);
        takeNext(sources, wanted, order, wanted.length);
        return takeNext(sources, wanted, order, 0) == NONE ? order : null;
    }

    /** Enters the lanes of the next source that is needed into an order, counted from {@code base}, and gives it. */
    private int takeNext(int sources, int[] wanted, int[] order, int base) {
        int taken = NONE;
        for (int lane = 0; lane < wanted.length; lane++) {
            if (wanted[lane] != Permutations.ANY && order[lane] == Permutations.ANY) {
                int source = packs.get(sources, wanted[lane] / wanted.length);
                taken = taken == NONE ? source : taken;
                order[lane] = source == taken ? base + wanted[lane] % wanted.length : Permutations.ANY;
            }
        }
        return taken;
    }

    /** The one lane that is wanted, if it is wanted several times. */
    private static int repeatedLane(int[] wanted) {
        int common = Permutations.ANY;
        int count = 0;
        for (int source : wanted) {
            if (source != Permutations.ANY) {
                if (count++ > 0 && source != common) {
                    return Permutations.ANY;
                }
                common = source;
            }
        }
        return count > 1 ? common : Permutations.ANY;
    }
}
