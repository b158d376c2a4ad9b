package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.support.IntList;

/** The spans of one interval, cut at the ends of blocks, each with the entries of the uses in it. */
final class IntervalSegments {
    private final SlotIndexes positions;
    private final LiveBundles bundles;
    private final LiveIntervals intervals;
    private final IntList starts = new IntList();
    private final IntList ends = new IntList();
    private final IntList firstEntries = new IntList();
    private final IntList entryLimits = new IntList();

    IntervalSegments(Allocation allocation) {
        positions = allocation.positions;
        bundles = allocation.bundles;
        intervals = allocation.intervals;
    }

    void load(int interval) {
        load(interval, false);
    }

    /** Leaves out the fragments without uses, and takes no time for them. */
    void loadUsed(int interval) {
        load(interval, true);
    }

    private void load(int interval, boolean onlyUsed) {
        starts.clear();
        ends.clear();
        firstEntries.clear();
        entryLimits.clear();
        int bundle = intervals.bundle(interval);
        for (int span = intervals.firstSpan(interval); span < intervals.spanLimit(interval); span++) {
            int entry = bundles.entryFrom(bundle, intervals.start(span));
            for (int from = intervals.start(span); from < intervals.end(span); from = ends.last()) {
                if (onlyUsed) {
                    if (entry == bundles.entryLimit(bundle) || bundles.position(entry) >= intervals.end(span)) {
                        break;
                    }
                    from = Math.max(from, positions.start(positions.block(bundles.position(entry))));
                }
                starts.add(from);
                ends.add(Math.min(intervals.end(span), positions.end(positions.block(from))));
                firstEntries.add(entry);
                while (entry < bundles.entryLimit(bundle) && bundles.position(entry) < ends.last()) {
                    entry++;
                }
                entryLimits.add(entry);
            }
        }
    }

    int count() {
        return starts.size();
    }

    int start(int fragment) {
        return starts.get(fragment);
    }

    int end(int fragment) {
        return ends.get(fragment);
    }

    int block(int fragment) {
        return positions.block(start(fragment));
    }

    float frequency(int fragment) {
        return positions.frequency(start(fragment));
    }

    boolean opensBlock(int fragment) {
        return start(fragment) == positions.start(block(fragment));
    }

    boolean closesBlock(int fragment) {
        return end(fragment) == positions.end(block(fragment));
    }

    int firstEntry(int fragment) {
        return firstEntries.get(fragment);
    }

    int entryLimit(int fragment) {
        return entryLimits.get(fragment);
    }
}
