package dev.inlay.internal.mir.regalloc;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.util.Arrays;

/**
 * Where each value is at each position, once the intervals are assigned. A location is a physical register, a spill slot
 * counted from {@link #FIRST_SLOT}, or the complement of a constant's virtual register.
 */
final class LocationMap {
    static final int FIRST_SLOT = Register.FIRST_VIRTUAL;

    private static final int NONE = -1;
    private static final ValueType[] TYPES = ValueType.values();

    private final StackSlots slots;
    private final VirtualRegisters values;
    private final LiveBundles bundles;
    private final LiveIntervals intervals;

    // By bundle.
    private final IntList wholeRegisters = new IntList();
    private final IntList spillSlots = new IntList();
    private final IntList segmentLimits = new IntList();

    /** The assigned spans of the split bundles, as a start and a number, sorted by bundle and start. */
    private long[] segments = new long[64];

    private final IntList spanRegisters = new IntList();
    private final IntList slotTypes = new IntList();
    private final LongList events = new LongList();
    private final IntList[] freeSlots = new IntList[TYPES.length];
    private final IntList secondReturns = new IntList();

    LocationMap(StackSlots slots, VirtualRegisters values, LiveBundles bundles, LiveIntervals intervals) {
        this.slots = slots;
        this.values = values;
        this.bundles = bundles;
        this.intervals = intervals;
        for (int type = 0; type < TYPES.length; type++) {
            freeSlots[type] = new IntList();
        }
    }

    static boolean isRegister(int location) {
        return location >= 0 && location < FIRST_SLOT;
    }

    static boolean isSlot(int location) {
        return location >= FIRST_SLOT;
    }

    static boolean isConstant(int location) {
        return location < 0;
    }

    void clear() {
        secondReturns.clear();
        slotTypes.clear();
    }

    void noteSecondReturn(int position) {
        secondReturns.add(position);
    }

    boolean sharesSlots() {
        return secondReturns.isEmpty();
    }

    boolean returnsTwiceIn(int from, int to) {
        int low = 0;
        for (int high = secondReturns.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (secondReturns.get(middle) < from) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < secondReturns.size() && secondReturns.get(low) < to;
    }

    void settle() {
        wholeRegisters.reset(values.limit(), Register.NONE);
        spillSlots.reset(values.limit(), NONE);
        segmentLimits.reset(values.limit(), 0);
        int total = 0;
        for (int interval = 0; interval < intervals.count(); interval++) {
            int bundle = intervals.bundle(interval);
            if (isWhole(interval)) {
                wholeRegisters.set(bundle, intervals.register(interval));
            } else if (intervals.register(interval) != Register.NONE) {
                int count = intervals.spanLimit(interval) - intervals.firstSpan(interval);
                segmentLimits.set(bundle, segmentLimits.get(bundle) + count);
                total += count;
            }
        }
        sortSegments(total);
        assignSlots();
    }

    private boolean isWhole(int interval) {
        return intervals.stage(interval) == LiveIntervals.Stage.GLOBAL && intervals.round(interval) == 0;
    }

    private void sortSegments(int total) {
        if (total == 0) {
            return;
        }
        if (total > segments.length) {
            segments = new long[total * 2];
        }
        for (int bundle = 0, first = 0; bundle < values.limit(); bundle++) {
            int count = segmentLimits.get(bundle);
            segmentLimits.set(bundle, first);
            first += count;
        }
        spanRegisters.reset(intervals.spanLimit(intervals.count() - 1), Register.NONE);
        for (int interval = 0; interval < intervals.count(); interval++) {
            if (!isWhole(interval) && intervals.register(interval) != Register.NONE) {
                int bundle = intervals.bundle(interval);
                for (int span = intervals.firstSpan(interval); span < intervals.spanLimit(interval); span++) {
                    spanRegisters.set(span, intervals.register(interval));
                    segments[segmentLimits.get(bundle)] = LongIntMap.pair(intervals.start(span), span);
                    segmentLimits.set(bundle, segmentLimits.get(bundle) + 1);
                }
            }
        }
        for (int bundle = Register.FIRST_VIRTUAL; bundle < values.limit(); bundle++) {
            if (segmentLimits.get(bundle) - segmentLimits.get(bundle - 1) > 1) {
                Arrays.sort(segments, segmentLimits.get(bundle - 1), segmentLimits.get(bundle));
            }
        }
    }

    /** Sweeps the line. A bundle that is ever spilled has a slot from its first position to its last. */
    private void assignSlots() {
        events.clear();
        for (int bundle = Register.FIRST_VIRTUAL; bundle < values.limit(); bundle++) {
            if (isSplit(bundle) && bundles.firstRange(bundle) != LiveBundles.NONE && !values.isConstant(bundle)) {
                requestSlot(bundle);
            }
        }
        events.sort();
        for (IntList free : freeSlots) {
            free.clear();
        }
        for (int index = 0; index < events.size(); index++) {
            int bundle = (int) events.get(index);
            IntList free = freeSlots[bundles.type(bundle).ordinal()];
            if (spillSlots.get(bundle) == NONE) {
                spillSlots.set(bundle, free.isEmpty() ? newSlot(bundles.type(bundle)) : free.removeLast());
            } else if (sharesSlots()) {
                free.add(spillSlots.get(bundle));
            }
        }
    }

    private void requestSlot(int bundle) {
        LiveRanges ranges = bundles.ranges();
        int spilledLength = 0;
        int end = 0;
        for (int range = bundles.firstRange(bundle); range != LiveBundles.NONE; range = bundles.nextRange(range)) {
            end = ranges.end(range);
            spilledLength += end - ranges.start(range);
        }
        for (int segment = segmentLimits.get(bundle - 1); segment < segmentLimits.get(bundle); segment++) {
            spilledLength -= intervals.end(span(segment)) - intervals.start(span(segment));
        }
        if (spilledLength > 0 || bundles.isStacked(bundle)) {
            // At one position, slots are given back before others are taken.
            events.add(LongIntMap.pair(2 * ranges.start(bundles.firstRange(bundle)) + 1, bundle));
            events.add(LongIntMap.pair(2 * end, bundle));
        }
    }

    /** The location of a new spill slot. */
    int newSlot(ValueType type) {
        int slot = slots.add(StackSlots.Kind.SPILL, type.bytes(), type.narrow().bytes());
        slotTypes.growTo(slot, 0);
        slotTypes.add(type.ordinal());
        return FIRST_SLOT + slot;
    }

    /** The type as which a slot is always written and read. */
    ValueType slotType(int location) {
        return TYPES[slotTypes.get(location - FIRST_SLOT)];
    }

    /** Whether a bundle is anywhere but in one register throughout. */
    boolean isSplit(int bundle) {
        return wholeRegisters.get(bundle) == Register.NONE;
    }

    int spillLocation(int value) {
        return values.isConstant(value) ? ~value : spillSlots.get(bundles.of(value));
    }

    /** The location of a value at a position where it is live. */
    int at(int value, int position) {
        int bundle = bundles.of(value);
        if (!isSplit(bundle)) {
            return wholeRegisters.get(bundle);
        }
        int segment = segmentFrom(bundle, position);
        boolean assigned = segment < segmentLimits.get(bundle) && intervals.start(span(segment)) <= position;
        return assigned ? spanRegisters.get(span(segment)) : spillLocation(value);
    }

    /** The next position at which a split bundle may change its location, or {@link InterferenceMatrix#NEVER}. */
    int nextChange(int bundle, int position) {
        int segment = segmentFrom(bundle, position);
        if (segment == segmentLimits.get(bundle)) {
            return InterferenceMatrix.NEVER;
        }
        int span = span(segment);
        return intervals.start(span) > position ? intervals.start(span) : intervals.end(span);
    }

    /** A bundle's first segment that ends after a position. */
    private int segmentFrom(int bundle, int position) {
        int low = segmentLimits.get(bundle - 1);
        for (int high = segmentLimits.get(bundle); low < high; ) {
            int middle = (low + high) >>> 1;
            if (intervals.end(span(middle)) <= position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int span(int segment) {
        return (int) segments[segment];
    }
}
