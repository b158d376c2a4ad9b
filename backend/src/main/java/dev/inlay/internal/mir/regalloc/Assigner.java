package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.FunctionOptions;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.mir.regalloc.LiveIntervals.Stage;
import dev.inlay.internal.support.IntList;

/** Takes intervals from the queue, and assigns each a free register or that of lighter intervals; failing both, splits it. */
final class Assigner {
    /** How many times one interval may evict others. Without a bound, two could evict each other for ever. */
    private static final int MAX_ATTEMPTS = 4;

    /** The budget: the total length of the intervals taken from the queue, as a multiple of the function's length. */
    private static final int BUDGET = 500;

    /** Once the budget is spent, an interval that is longer than this is spilled at once. */
    private static final int LONG = 4096;

    private final FunctionOptions options;
    private final SlotIndexes positions;
    private final RegisterFile registers;
    private final VirtualRegisters values;
    private final LiveRanges ranges;
    private final LiveBundles bundles;
    private final LiveIntervals intervals;
    private final IntervalQueue queue;
    private final Eviction eviction;
    private final RegionSplitter regions;
    private final LocalSplitter locals;
    private final IntList attempts = new IntList();
    private final IntList putOff = new IntList();

    Assigner(Allocation allocation) {
        options = allocation.code.function.options;
        positions = allocation.positions;
        registers = allocation.registers;
        values = allocation.values;
        ranges = allocation.ranges;
        bundles = allocation.bundles;
        intervals = allocation.intervals;
        queue = new IntervalQueue(intervals, allocation.uses);
        eviction = new Eviction(allocation, queue);
        regions = new RegionSplitter(allocation, eviction, queue);
        locals = new LocalSplitter(allocation, eviction, queue);
    }

    void run() {
        queue.clear();
        attempts.clear();
        putOff.clear();
        eviction.reset(values.limit());
        regions.reset();
        locals.reset();
        for (int bundle = Register.FIRST_VIRTUAL; bundle < values.limit(); bundle++) {
            if (bundles.firstRange(bundle) != LiveBundles.NONE) {
                queue.add(whole(bundle));
            }
        }
        long budget = (long) BUDGET * positions.limit();
        while (!queue.isEmpty()) {
            int interval = queue.remove();
            attempts.growTo(intervals.count(), 0);
            putOff.growTo(intervals.count(), 0);
            attempts.set(interval, attempts.get(interval) + 1);
            budget -= intervals.length(interval);
            if ((budget < 0 && intervals.length(interval) > LONG) || isSketch(interval)) {
                locals.split(interval);
                intervals.retire(interval);
            } else if (!tryToSeat(interval)) {
                split(interval);
            }
        }
        if (options.optimize) {
            followHints();
        }
    }

    private boolean isSketch(int interval) {
        Stage stage = intervals.stage(interval);
        return ranges.isSketched(intervals.bundle(interval)) && (stage == Stage.GLOBAL || stage == Stage.REMAINDER);
    }

    /** All of a bundle, but for the places where it has to be in its slot. */
    private int whole(int bundle) {
        boolean stacked = bundles.isStacked(bundle);
        int entry = bundles.firstEntry(bundle);
        for (int range = bundles.firstRange(bundle); range != LiveBundles.NONE; range = bundles.nextRange(range)) {
            int from = ranges.start(range);
            for (;
                    stacked && entry < bundles.entryLimit(bundle) && bundles.position(entry) < ranges.end(range);
                    entry++) {
                if (bundles.has(entry, Uses.NEEDS_STACK) && !bundles.has(entry, Uses.NEEDS_REGISTER)) {
                    intervals.cover(from, bundles.position(entry));
                    from = bundles.end(entry);
                }
            }
            intervals.cover(from, ranges.end(range));
        }
        return intervals.finish(bundle, stacked ? Stage.REMAINDER : Stage.GLOBAL, 0);
    }

    private boolean tryToSeat(int interval) {
        int bundle = intervals.bundle(interval);
        Stage stage = intervals.stage(interval);
        if (stage == Stage.REMAINDER && (values.isConstant(bundle) || bundles.isStacked(bundle))) {
            // The bundle is spilled between its uses anyway, so it is reloaded only around them.
            return false;
        }
        int register = eviction.findFree(interval);
        if (register != Register.NONE && registers.needsSaving(register) && !isWorthSaving(interval)) {
            return false;
        }
        if (register == Register.NONE
                && (stage == Stage.GLOBAL || stage == Stage.STRETCH)
                && attempts.get(interval) <= MAX_ATTEMPTS) {
            register = eviction.evictFor(
                    bundle, intervals.firstSpan(interval), intervals.spanLimit(interval), intervals.weight(interval));
        }
        if (register != Register.NONE) {
            eviction.assign(interval, register);
        }
        return register != Register.NONE;
    }

    /** Whether an interval gains more than it costs the prologue to save a register for it. */
    private boolean isWorthSaving(int interval) {
        if (values.isConstant(intervals.bundle(interval))) {
            return intervals.benefit(interval) > 4 * RegisterFile.SAVE_COST
                    || intervals.stage(interval) != Stage.GLOBAL;
        }
        return intervals.stage(interval) != Stage.REMAINDER || intervals.benefit(interval) > RegisterFile.SAVE_COST;
    }

    private void split(int interval) {
        if (options.optimize && intervals.stage(interval) == Stage.GLOBAL && putOff.get(interval) == 0) {
            // Splitting works best once it is known what all the others take.
            putOff.set(interval, 1);
            queue.putOff(interval);
            return;
        }
        if (!options.optimize || intervals.isWithinBlock(interval) || !regions.split(interval)) {
            locals.split(interval);
        }
        intervals.retire(interval);
    }

    /** Moves intervals to the register at the other end of their moves, if that is free. */
    private void followHints() {
        for (int interval = 0; interval < intervals.count(); interval++) {
            int current = intervals.register(interval);
            if (current == Register.NONE || intervals.firstHint(interval) == intervals.hintLimit(interval)) {
                continue;
            }
            int bank = Register.bank(current);
            int best = current;
            for (long rest = eviction.weighHints(interval, bank); rest != 0; rest &= rest - 1) {
                int register = Register.physical(bank, Long.numberOfTrailingZeros(rest));
                if (eviction.savings(register) > eviction.savings(best)
                        && !registers.needsSaving(register)
                        && eviction.fits(interval, register)) {
                    best = register;
                }
            }
            if (best != current) {
                eviction.unassign(interval);
                eviction.assign(interval, best);
            }
        }
    }
}
