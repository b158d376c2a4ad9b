package dev.inlay.internal.dag.lower.control;

import java.util.ArrayList;
import java.util.List;

/**
 * A switch's cases in ascending order, with neighbours that share a destination joined into ranges, and the ranges
 * gathered into <em>clusters</em> that one test or one jump decides.
 */
final class Cases {
    /** How a cluster is decided. */
    enum Method {
        RANGE,
        TABLE,
        BITS
    }

    /** The values from {@code low} to {@code high} go to {@code target}. */
    record Range(long low, long high, int target, long weight) implements Comparable<Range> {
        @Override
        public int compareTo(Range other) {
            return Long.compare(low, other.low);
        }
    }

    record Cluster(Method method, List<Range> ranges, long weight) {
        long low() {
            return ranges.get(0).low();
        }

        long high() {
            return ranges.get(ranges.size() - 1).high();
        }
    }

    private static final int FEWEST_FOR_TABLE = 4;
    private static final int MOST_BIT_TESTS = 3;
    private static final int LARGEST_TABLE = 1 << 20;

    /** How many ranges past the last that fitted may still make a table dense enough. */
    private static final int LOOKAHEAD = 16;

    private final List<Range> ranges = new ArrayList<>();
    private final int wordBits;
    private final int entriesPerRange;

    /** @param entriesPerRange the most table entries that one range may pay for; 0 forbids tables */
    Cases(List<Range> single, int wordBits, int entriesPerRange) {
        this.wordBits = wordBits;
        this.entriesPerRange = entriesPerRange;
        single.sort(null);
        for (Range next : single) {
            Range last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
            if (last != null && last.target() == next.target() && last.high() + 1 == next.low()) {
                ranges.set(
                        ranges.size() - 1,
                        new Range(last.low(), next.high(), last.target(), last.weight() + next.weight()));
            } else {
                ranges.add(next);
            }
        }
    }

    /** Takes the longest cluster that starts at each point in turn. */
    List<Cluster> cluster() {
        List<Cluster> clusters = new ArrayList<>();
        for (int first = 0; first < ranges.size(); ) {
            int tableEnd = tableEnd(first);
            int bitsEnd = bitsEnd(first);
            int end = Math.max(tableEnd, bitsEnd);
            long weight = 0;
            for (int index = first; index < end; index++) {
                weight += ranges.get(index).weight();
            }
            Method method = end == first + 1 ? Method.RANGE : end == bitsEnd ? Method.BITS : Method.TABLE;
            clusters.add(new Cluster(method, ranges.subList(first, end), weight));
            first = end;
        }
        return clusters;
    }

    private int tableEnd(int first) {
        int end = first + 1;
        for (int last = first + 1; last < ranges.size() && last < end + LOOKAHEAD; last++) {
            if (spans(first, last, Math.min(LARGEST_TABLE, (long) (last - first + 1) * entriesPerRange))) {
                end = last + 1;
            }
        }
        return end - first >= FEWEST_FOR_TABLE ? end : first + 1;
    }

    private int bitsEnd(int first) {
        int[] targets = new int[MOST_BIT_TESTS];
        int targetCount = 0;
        int end = first + 1;
        for (int last = first; last < ranges.size() && spans(first, last, wordBits); last++) {
            int place = 0;
            while (place < targetCount && targets[place] != ranges.get(last).target()) {
                place++;
            }
            if (place == MOST_BIT_TESTS) {
                break;
            }
            targets[place] = ranges.get(last).target();
            targetCount = Math.max(targetCount, place + 1);
            // A test for each destination, and one for the bounds, must replace more than as many comparisons.
            end = last - first + 1 > targetCount + 1 ? last + 1 : end;
        }
        return end;
    }

    /** Whether the ranges from one to another lie within {@code count} consecutive values. */
    private boolean spans(int first, int last, long count) {
        return Long.compareUnsigned(ranges.get(last).high() - ranges.get(first).low(), count) < 0;
    }
}
