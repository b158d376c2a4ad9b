package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.FloatList;
import dev.inlay.internal.support.IntList;

/** The parts of bundles that compete for registers. Each is a run of ascending spans of positions. */
final class LiveIntervals {
    static final int NONE = -1;

    /** How a piece came to be, which decides what is tried if it finds no register. */
    enum Stage {
        /** A whole bundle, or a region of one. */
        GLOBAL,
        /** What is left around a region. It evicts nothing. */
        REMAINDER,
        /** Uses in one block with no call between them. */
        STRETCH,
        /** Uses between which some register was free. It evicts only if it is a single use. */
        CLUSTER,
        /** Replaced by smaller pieces. */
        SPLIT
    }

    /** The weight of a piece that is one use in need of a register, for each position that it covers. */
    static final float ESSENTIAL = 1e30f;

    /** The weight of a piece so short that splitting it would free nothing. */
    private static final float TINY = 1e20f;

    /** Keeps short pieces from seeming much denser than they are worth. */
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

    /** The uses of each piece that have a partner. */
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

    /** Adds a span, which may be empty, to the piece in the making. */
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
     * Makes a piece of the spans covered since the last one; {@link #NONE} if there are none.
     *
     * @param round how many times the bundle was split by region on the way to it
     */
    int finish(int bundle, Stage stage, int round) {
        if (spanEnds.size() == spanLimits.last()) {
            return NONE;
        }
        int piece = count();
        spanLimits.add(spanEnds.size());
        owners.add(bundle);
        stages.add(stage.ordinal());
        rounds.add(round);
        registers.add(Register.NONE);
        weigh(piece, bundle);
        return piece;
    }

    private void weigh(int piece, int bundle) {
        Uses uses = bundles.uses();
        int length = 0;
        int needed = 0;
        int neededLength = 0;
        float benefit = 0;
        int limit = bundles.entryLimit(bundle);
        int entry = bundles.firstEntry(bundle);
        for (int span = firstSpan(piece); span < spanLimit(piece); span++) {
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

    int bundle(int piece) {
        return owners.get(piece);
    }

    int firstSpan(int piece) {
        return spanLimits.get(piece);
    }

    int spanLimit(int piece) {
        return spanLimits.get(piece + 1);
    }

    int start(int span) {
        return spanStarts.get(span);
    }

    int end(int span) {
        return spanEnds.get(span);
    }

    /** The number of positions that it covers. */
    int length(int piece) {
        return lengths.get(piece);
    }

    boolean isWithinBlock(int piece) {
        return end(spanLimit(piece) - 1) <= positions.end(positions.block(start(firstSpan(piece))));
    }

    Stage stage(int piece) {
        return STAGES[stages.get(piece)];
    }

    void retire(int piece) {
        stages.set(piece, Stage.SPLIT.ordinal());
    }

    int round(int piece) {
        return rounds.get(piece);
    }

    /** What its uses cost if it gets no register. */
    float benefit(int piece) {
        return benefits.get(piece);
    }

    /** Its benefit for each position, which decides evictions. */
    float weight(int piece) {
        return weights.get(piece);
    }

    int firstHint(int piece) {
        return hintLimits.get(piece);
    }

    int hintLimit(int piece) {
        return hintLimits.get(piece + 1);
    }

    /** The use behind a hint. */
    int hint(int index) {
        return hints.get(index);
    }

    int register(int piece) {
        return registers.get(piece);
    }

    void setRegister(int piece, int register) {
        registers.set(piece, register);
    }
}
