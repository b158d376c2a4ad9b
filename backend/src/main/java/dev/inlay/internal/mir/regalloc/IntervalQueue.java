package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;

/**
 * The intervals that wait for a register. Those that want a certain one go first; then those that span blocks, the longest
 * first; then the others in the order of the line, in which first fit wastes no register; last those put off.
 */
final class IntervalQueue {
    private static final int RANK_SHIFT = 28;
    private static final int RANK_MASK = (1 << RANK_SHIFT) - 1;
    private static final int PUT_OFF = 0;
    private static final int LOCAL = 1;
    private static final int GLOBAL = 2;
    private static final int HINTED = 2;

    private final LiveIntervals intervals;
    private final Uses uses;
    private final LongList heap = new LongList();

    IntervalQueue(LiveIntervals intervals, Uses uses) {
        this.intervals = intervals;
        this.uses = uses;
    }

    void clear() {
        heap.clear();
    }

    boolean isEmpty() {
        return heap.isEmpty();
    }

    /** Adds an interval, unless it is {@link LiveIntervals#NONE}. */
    void add(int interval) {
        if (interval == LiveIntervals.NONE) {
            return;
        }
        int boost = wantsPhysical(interval) ? HINTED : 0;
        if (intervals.stage(interval) == LiveIntervals.Stage.REMAINDER) {
            putOff(interval);
        } else if (intervals.isWithinBlock(interval)) {
            push(LOCAL + boost, RANK_MASK - intervals.start(intervals.firstSpan(interval)), interval);
        } else {
            push(GLOBAL + boost, intervals.length(interval), interval);
        }
    }

    /** Adds an interval behind all that have not been tried yet. */
    void putOff(int interval) {
        push(PUT_OFF, intervals.length(interval), interval);
    }

    int remove() {
        long top = heap.get(0);
        long moved = heap.removeLast();
        int at = 0;
        for (int child = 1; child < heap.size(); child = 2 * at + 1) {
            if (child + 1 < heap.size() && heap.get(child + 1) > heap.get(child)) {
                child++;
            }
            if (heap.get(child) < moved) {
                break;
            }
            heap.set(at, heap.get(child));
            at = child;
        }
        if (!heap.isEmpty()) {
            heap.set(at, moved);
        }
        return (int) top;
    }

    private boolean wantsPhysical(int interval) {
        for (int hint = intervals.firstHint(interval); hint < intervals.hintLimit(interval); hint++) {
            if (!Register.isVirtual(uses.partner(intervals.hint(hint)))) {
                return true;
            }
        }
        return false;
    }

    private void push(int group, int rank, int interval) {
        long key = LongIntMap.pair(group << RANK_SHIFT | rank & RANK_MASK, interval);
        int at = heap.size();
        heap.add(key);
        for (; at > 0 && heap.get((at - 1) / 2) < key; at = (at - 1) / 2) {
            heap.set(at, heap.get((at - 1) / 2));
        }
        heap.set(at, key);
    }
}
