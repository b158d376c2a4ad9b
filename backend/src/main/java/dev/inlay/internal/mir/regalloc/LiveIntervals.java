package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.FloatList;
import dev.inlay.internal.support.IntList;

/** The parts of bundles that compete for registers. Each is a run of ascending spans of positions. */
final class LiveIntervals {
    static final int NONE = -1;

    /** How an interval came to be, which decides what is tried if it finds no register. */
    enum Stage {
        /** A whole bundle, or a region of one. */
        GLOBAL,
        /** What is left around a region. It evicts nothing. */
        REMAINDER,
        /** Uses in one block with no call between them. */
        STRETCH,
        /** Uses between which some register was free. It evicts only if it is a single use. */
        CLUSTER,
        /** Replaced by smaller intervals. */
        SPLIT
    }

    /** The weight of an interval that is one use in need of a register, for each position that it covers. */
    static final float ESSENTIAL = 1e30f;

    /** The weight of an interval so short that splitting it would free nothing. */
    private static final float TINY = 1e20f;

    /** Keeps short intervals from seeming much denser than they are worth. */
    private static final int LENGTH_BIAS = 25 * SlotIndexes.STEP;

    private static final Stage[] STAGES = Stage.values();

    private final LiveBundles bundles;
    private final VirtualRegisters values;
    private final SlotIndexes positions;

    private final IntList spanStarts = new IntList();
    private final IntList spanEnds = new IntList();
    private final IntList spanLimits = new IntList();
    private final IntList owners = new IntList();
    private final IntList stages = new IntList();
    private final IntList rounds = new IntList();
    private final IntList lengths = new IntList();
    private final IntList registers = new IntList();
    private final FloatList benefits = new FloatList();
    private final FloatList weights = new FloatList();

    /** The uses of each interval that have a partner. */
    private final IntList hints = new IntList();

    private final IntList hintLimits = new IntList();

    LiveIntervals(LiveBundles bundles, VirtualRegisters values, SlotIndexes positions) {
        this.bundles = bundles;
        this.values = values;
        this.positions = positions;
    }

    void clear() {
        spanStarts.clear();
        spanEnds.clear();
        spanLimits.reset(1, 0);
        owners.clear();
        stages.clear();
        rounds.clear();
        lengths.clear();
        registers.clear();
        benefits.clear();
        weights.clear();
        hints.clear();
        hintLimits.reset(1, 0);
    }

    /** Adds a span, which may be empty, to the interval in the making. */
    void cover(int from, int to) {
        if (from >= to) {
            return;
        }
        if (spanEnds.size() > spanLimits.last() && spanEnds.last() == from) {
            spanEnds.removeLast();
        } else {
            spanStarts.add(from);
        }
        spanEnds.add(to);
    }

    /**
     * Makes an interval of the spans covered since the last one; {@link #NONE} if there are none.
     *
     * @param round how many times the bundle was split by region on the way to it
     */
    int finish(int bundle, Stage stage, int round) {
        if (spanEnds.size() == spanLimits.last()) {
            return NONE;
        }
        int interval = count();
        spanLimits.add(spanEnds.size());
        owners.add(bundle);
        stages.add(stage.ordinal());
        rounds.add(round);
        registers.add(Register.NONE);
        weigh(interval, bundle);
        return interval;
    }

    private void weigh(int interval, int bundle) {
        Uses uses = bundles.uses();
        int length = 0;
        int needed = 0;
        int neededLength = 0;
        float benefit = 0;
        int limit = bundles.entryLimit(bundle);
        int entry = bundles.firstEntry(bundle);
        for (int span = firstSpan(interval); span < spanLimit(interval); span++) {
            length += end(span) - start(span);
            if (entry < limit && bundles.position(entry) < start(span)) {
                entry = bundles.entryFrom(bundle, start(span));
            }
            for (; entry < limit && bundles.position(entry) < end(span); entry++) {
                int use = bundles.use(entry);
                benefit += uses.weight(use);
                if (uses.has(use, Uses.NEEDS_REGISTER)) {
                    needed++;
                    neededLength += uses.end(use) - uses.position(use);
                }
                if (uses.partner(use) != Register.NONE && bundles.of(uses.partner(use)) != bundle) {
                    hints.add(use);
                }
            }
        }
        hintLimits.add(hints.size());
        lengths.add(length);
        benefits.add(benefit);
        if (needed == 1 && neededLength == length) {
            weights.add(ESSENTIAL * length);
        } else if (needed == 2 && length <= SlotIndexes.STEP) {
            weights.add(TINY);
        } else {
            weights.add((values.isConstant(bundle) ? benefit / 2 : benefit) / (length + LENGTH_BIAS));
        }
    }

    int count() {
        return owners.size();
    }

    int bundle(int interval) {
        return owners.get(interval);
    }

    int firstSpan(int interval) {
        return spanLimits.get(interval);
    }

    int spanLimit(int interval) {
        return spanLimits.get(interval + 1);
    }

    int start(int span) {
        return spanStarts.get(span);
    }

    int end(int span) {
        return spanEnds.get(span);
    }

    /** The number of positions that it covers. */
    int length(int interval) {
        return lengths.get(interval);
    }

    boolean isWithinBlock(int interval) {
        return end(spanLimit(interval) - 1) <= positions.end(positions.block(start(firstSpan(interval))));
    }

    Stage stage(int interval) {
        return STAGES[stages.get(interval)];
    }

    void retire(int interval) {
        stages.set(interval, Stage.SPLIT.ordinal());
    }

    int round(int interval) {
        return rounds.get(interval);
    }

    /** What its uses cost if it gets no register. */
    float benefit(int interval) {
        return benefits.get(interval);
    }

    /** Its benefit for each position, which decides evictions. */
    float weight(int interval) {
        return weights.get(interval);
    }

    int firstHint(int interval) {
        return hintLimits.get(interval);
    }

    int hintLimit(int interval) {
        return hintLimits.get(interval + 1);
    }

    /** The use behind a hint. */
    int hint(int index) {
        return hints.get(index);
    }

    int register(int interval) {
        return registers.get(interval);
    }

    void setRegister(int interval, int register) {
        registers.set(interval, register);
    }
}
