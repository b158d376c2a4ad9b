package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;

/**
 * Joins the two ends of each move into one bundle unless they are live together, the most frequent move first.
 *
 * <pre>
 * i = phi(0, next)   ->   {i, next} = 0
 * next = i + 1            {i, next} += 1
 * </pre>
 */
final class Coalescer {
    private final Uses uses;
    private final LiveRanges ranges;
    private final VirtualRegisters values;
    private final LiveBundles bundles;
    private final LocationMap locations;
    private final LongList moves = new LongList();

    Coalescer(Allocation allocation) {
        uses = allocation.uses;
        ranges = allocation.ranges;
        values = allocation.values;
        bundles = allocation.bundles;
        locations = allocation.locations;
    }

    void run() {
        bundles.reset(values.limit());
        moves.clear();
        for (int use = 0; use < uses.count(); use++) {
            if (uses.has(use, Uses.JOINS)) {
                // The bits of positive floats sort as the floats do.
                moves.add(LongIntMap.pair(-Float.floatToRawIntBits(uses.weight(use)), use));
            }
        }
        moves.sort();
        for (int index = 0; index < moves.size(); index++) {
            int use = (int) moves.get(index);
            int from = uses.value(use);
            int to = uses.partner(use);
            if (Register.isVirtual(to) && mayJoin(from) && mayJoin(to)) {
                bundles.join(from, to);
            }
        }
    }

    private boolean mayJoin(int value) {
        return !ranges.isSketched(value) && !mustKeepItsSlot(value);
    }

    /** A value that is live where a call returns twice is read again after others have taken over from it. */
    private boolean mustKeepItsSlot(int value) {
        for (int range = ranges.first(value); !locations.sharesSlots() && range < ranges.limit(value); range++) {
            if (locations.returnsTwiceIn(ranges.start(range), ranges.end(range))) {
                return true;
            }
        }
        return false;
    }
}
