package dev.inlay.internal.mir.regalloc;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;

/**
 * Sets of values that are never live together, each named by one of its values. A bundle has a sorted list of its
 * values' ranges and, after {@link #gather}, a sorted run of <i>entries</i>, one for each position where it is used.
 */
final class LiveBundles {
    static final int NONE = -1;

    /** The ranges that joining may step over, for each range in the function. */
    private static final int BUDGET = 200;

    private static final int HALF_REGISTER_BYTES = 8;

    private final MachineCode code;
    private final RegisterFile registers;
    private final Uses uses;
    private final LiveRanges ranges;

    private final IntList parents = new IntList();
    private final IntList widest = new IntList();
    private final IntList heads = new IntList();

    /** Where the last join stopped. Moves of equal weight come in order, so the next one mostly goes on from there. */
    private final IntList cursors = new IntList();

    private final IntList nexts = new IntList();
    private final IntList entries = new IntList();
    private final IntList firstEntries = new IntList();
    private final IntList entryLimits = new IntList();
    private final IntList stacked = new IntList();
    private long budget;

    LiveBundles(MachineCode code, RegisterFile registers, Uses uses, LiveRanges ranges) {
        this.code = code;
        this.registers = registers;
        this.uses = uses;
        this.ranges = ranges;
    }

    /** Makes each value a bundle of its own. */
    void reset(int limit) {
        parents.reset(limit, NONE);
        widest.reset(limit, NONE);
        heads.reset(limit, NONE);
        cursors.reset(limit, NONE);
        nexts.reset(ranges.count(), NONE);
        budget = (long) BUDGET * ranges.count();
        for (int value = Register.FIRST_VIRTUAL; value < limit; value++) {
            widest.set(value, value);
            if (ranges.isLive(value)) {
                heads.set(value, ranges.first(value));
                cursors.set(value, ranges.first(value));
                for (int range = ranges.first(value) + 1; range < ranges.limit(value); range++) {
                    nexts.set(range - 1, range);
                }
            }
        }
    }

    int of(int value) {
        int bundle = value;
        while (parents.get(bundle) != NONE) {
            int parent = parents.get(bundle);
            if (parents.get(parent) != NONE) {
                parents.set(bundle, parents.get(parent));
            }
            bundle = parent;
        }
        return bundle;
    }

    /** Joins the bundles of two live values, if it can. */
    void join(int one, int other) {
        int early = of(one);
        int late = of(other);
        if (ranges.start(heads.get(late)) < ranges.start(heads.get(early))) {
            late = early;
            early = of(other);
        }
        if (early == late || bank(early) != bank(late)) {
            return;
        }
        int from = ranges.start(cursors.get(early)) <= ranges.start(heads.get(late))
                ? cursors.get(early)
                : heads.get(early);
        if (mayOverlap(from, heads.get(late))) {
            return;
        }
        cursors.set(early, weave(from, heads.get(late)));
        heads.set(late, NONE);
        parents.set(late, early);
        if (type(late).bytes() > type(early).bytes()) {
            widest.set(early, widest.get(late));
        }
    }

    private boolean mayOverlap(int oneHead, int otherHead) {
        int one = oneHead;
        int other = otherHead;
        for (int free = 8; one != NONE && other != NONE; free--) {
            if (free < 0 && --budget < 0) {
                return true;
            } else if (ranges.end(one) <= ranges.start(other)) {
                one = nexts.get(one);
            } else if (ranges.end(other) <= ranges.start(one)) {
                other = nexts.get(other);
            } else {
                return true;
            }
        }
        return false;
    }

    /** Merges a list into one that starts earlier, and gives the range at which they last cross. */
    private int weave(int into, int head) {
        int at = into;
        for (int waiting = head; waiting != NONE; at = nexts.get(at)) {
            int next = nexts.get(at);
            if (next == NONE || ranges.start(waiting) < ranges.start(next)) {
                nexts.set(at, waiting);
                if (next == NONE || nexts.get(waiting) == NONE) {
                    appendRest(waiting, next);
                    return waiting;
                }
                waiting = next;
            }
        }
        return at;
    }

    private void appendRest(int last, int rest) {
        if (rest != NONE) {
            nexts.set(last, rest);
        }
    }

    /** Sorts the uses by bundle and position, leaving out the moves that joining has removed. */
    void gather() {
        int limit = parents.size();
        firstEntries.reset(limit, 0);
        entryLimits.reset(limit, 0);
        stacked.reset(limit, 0);
        entries.reset(uses.count(), Uses.NONE);
        for (int use = 0; use < uses.count(); use++) {
            int bundle = of(uses.value(use));
            entryLimits.set(bundle, entryLimits.get(bundle) + 1);
        }
        for (int bundle = Register.FIRST_VIRTUAL, total = 0; bundle < limit; bundle++) {
            firstEntries.set(bundle, total);
            total += entryLimits.get(bundle);
            entryLimits.set(bundle, firstEntries.get(bundle));
        }
        for (int use = 0; use < uses.count(); use++) {
            int bundle = of(uses.value(use));
            if (!uses.has(use, Uses.JOINS) || of(uses.partner(use)) != bundle) {
                insert(bundle, use);
            }
        }
    }

    private void insert(int bundle, int use) {
        if (uses.has(use, Uses.NEEDS_STACK)) {
            stacked.set(bundle, 1);
        }
        int limit = entryLimits.get(bundle);
        int at = limit;
        while (at > firstEntries.get(bundle) && position(at - 1) > uses.position(use)) {
            at--;
        }
        if (at > firstEntries.get(bundle) && position(at - 1) == uses.position(use)) {
            uses.absorb(use(at - 1), use);
            return;
        }
        for (int entry = limit; entry > at; entry--) {
            entries.set(entry, entries.get(entry - 1));
        }
        entries.set(at, use);
        entryLimits.set(bundle, limit + 1);
    }

    Uses uses() {
        return uses;
    }

    LiveRanges ranges() {
        return ranges;
    }

    /** A bundle's first range; {@link #NONE} if the number names no bundle, or one that is never live. */
    int firstRange(int bundle) {
        return heads.get(bundle);
    }

    int nextRange(int range) {
        return nexts.get(range);
    }

    /** The widest of its values' types. */
    ValueType type(int bundle) {
        return code.type(widest.get(bundle));
    }

    int bank(int bundle) {
        return registers.bank(type(bundle));
    }

    /** Whether it is lost by a call that keeps only the low halves of registers. */
    boolean isWide(int bundle) {
        return type(bundle).bytes() > HALF_REGISTER_BYTES;
    }

    /** Whether some instruction needs it in a slot. */
    boolean isStacked(int bundle) {
        return stacked.get(bundle) != 0;
    }

    int firstEntry(int bundle) {
        return firstEntries.get(bundle);
    }

    int entryLimit(int bundle) {
        return entryLimits.get(bundle);
    }

    /** A bundle's first entry at or after a position. */
    int entryFrom(int bundle, int position) {
        int low = firstEntry(bundle);
        int high = entryLimit(bundle);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (position(middle) < position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    int use(int entry) {
        return entries.get(entry);
    }

    int position(int entry) {
        return uses.position(entries.get(entry));
    }

    int end(int entry) {
        return uses.end(entries.get(entry));
    }

    boolean has(int entry, int anyOf) {
        return uses.has(entries.get(entry), anyOf);
    }
}
