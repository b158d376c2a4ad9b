package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Where each value is live: ascending ranges of positions, found by walking back from its uses to its definition.
 * A value's ranges have consecutive numbers.
 *
 * <p>Many values that are live in many blocks would make that quadratic. Once the budget is spent, such a value is
 * <i>sketched</i>: it gets one range, to the end of the function, and is spilled except around its uses.
 */
final class LiveRanges {
    /** Live blocks that are this sparse on the line are sorted; denser ones are found by a sweep. */
    private static final int SPARSE = 8;

    /** The edges that any value may follow, and those that each instruction adds to the budget of all. */
    static final int ALLOWANCE = 128;

    private final int allowance;
    private final VirtualRegisters values;
    private final SlotIndexes positions;
    private final Blocks blocks;
    private final Uses uses;
    private final InterferenceMatrix interference;

    private final IntList starts = new IntList();
    private final IntList ends = new IntList();
    private final IntList firsts = new IntList();

    // By block, for the value in hand.
    private final IntList markedBy = new IntList();
    private final IntList liveUntil = new IntList();
    private final IntList live = new IntList();

    private final BitSet sketched = new BitSet();
    private long budget;

    LiveRanges(
            VirtualRegisters values, SlotIndexes positions, Uses uses, InterferenceMatrix interference, int allowance) {
        this.allowance = allowance;
        this.values = values;
        this.positions = positions;
        this.blocks = positions.blocks();
        this.uses = uses;
        this.interference = interference;
    }

    void compute() {
        budget = (long) (allowance / SlotIndexes.STEP) * positions.limit();
        sketched.clear();
        starts.clear();
        ends.clear();
        firsts.reset(Register.FIRST_VIRTUAL, 0);
        markedBy.reset(blocks.count(), Register.NONE);
        liveUntil.reset(blocks.count(), 0);
        for (int value = Register.FIRST_VIRTUAL; value < values.limit(); value++) {
            firsts.add(count());
            int latest = uses.latest(value);
            boolean isUnreadConstant = values.isConstant(value) && uses.earlier(latest) == Uses.NONE;
            if (latest != Uses.NONE && !isUnreadConstant) {
                trace(value);
            }
        }
        firsts.add(count());
    }

    private void trace(int value) {
        live.clear();
        int birth = -1;
        boolean lends = false;
        for (int use = uses.latest(value); use != Uses.NONE; use = uses.earlier(use)) {
            mark(value, positions.block(uses.position(use)), uses.end(use));
            birth = uses.has(use, Uses.DEFINES) ? uses.position(use) : birth;
            lends |= uses.has(use, Uses.LENDS);
        }
        int origin = birth < 0 ? Blocks.NONE : positions.block(birth);
        if (!markBackTo(origin, value)) {
            sketched.set(value);
            starts.add(birth);
            ends.add(positions.limit());
            return;
        }
        if (live.size() == 1) {
            starts.add(birth);
            ends.add(liveUntil.get(origin));
        } else {
            addInOrder(value, birth);
        }
        if (lends) {
            lend(value);
        }
    }

    /** Says whether the budget sufficed. */
    private boolean markBackTo(int origin, int value) {
        int free = allowance;
        for (int next = 0; next < live.size(); next++) {
            int block = live.get(next);
            if (block != origin) {
                free -= blocks.predecessorCount(block);
                if (free < 0 && (budget -= blocks.predecessorCount(block)) < 0 && origin != Blocks.NONE) {
                    return false;
                }
                markPredecessors(value, block);
            }
        }
        return true;
    }

    private void markPredecessors(int value, int block) {
        if (block == Blocks.ENTRY) {
            throw new IllegalStateException(
                    VirtualRegisters.name(value) + " is read on a path that does not define it");
        }
        for (int index = blocks.predecessorCount(block) - 1; index >= 0; index--) {
            int predecessor = blocks.predecessor(block, index);
            if (positions.isReachable(predecessor)) {
                mark(value, predecessor, positions.end(predecessor));
            }
        }
    }

    private void mark(int value, int block, int until) {
        if (markedBy.get(block) != value) {
            markedBy.set(block, value);
            liveUntil.set(block, until);
            live.add(block);
        } else if (until > liveUntil.get(block)) {
            liveUntil.set(block, until);
        }
    }

    private void addInOrder(int value, int birth) {
        int last = 0;
        for (int index = 0; index < live.size(); index++) {
            live.set(index, positions.start(live.get(index)));
            last = Math.max(last, live.get(index));
        }
        starts.add(birth);
        ends.add(liveUntil.get(positions.block(birth)));
        if (live.size() * SPARSE > blocks.count()) {
            for (int at = positions.end(positions.block(birth)); at <= last; at = positions.end(positions.block(at))) {
                if (markedBy.get(positions.block(at)) == value) {
                    extend(at);
                }
            }
            return;
        }
        live.sort();
        for (int index = 1; index < live.size(); index++) {
            extend(live.get(index));
        }
    }

    private void extend(int blockStart) {
        if (ends.last() == blockStart) {
            ends.removeLast();
        } else {
            starts.add(blockStart);
        }
        ends.add(liveUntil.get(positions.block(blockStart)));
    }

    /** A value that outlives its use as a fixed input may stay in that register. */
    private void lend(int value) {
        for (int use = uses.latest(value); use != Uses.NONE; use = uses.earlier(use)) {
            int position = uses.position(use);
            if (uses.has(use, Uses.LENDS) && liveUntil.get(positions.block(position)) > position + SlotIndexes.WRITE) {
                interference.lend(uses.partner(use), position + SlotIndexes.READ, value);
            }
        }
    }

    int count() {
        return starts.size();
    }

    int first(int value) {
        return firsts.get(value);
    }

    /** The number after that of a value's last range. */
    int limit(int value) {
        return firsts.get(value + 1);
    }

    boolean isLive(int value) {
        return first(value) < limit(value);
    }

    boolean isSketched(int value) {
        return sketched.get(value);
    }

    /** The position of a live value's definition. */
    int birth(int value) {
        return start(first(value));
    }

    int start(int range) {
        return starts.get(range);
    }

    int end(int range) {
        return ends.get(range);
    }
}
