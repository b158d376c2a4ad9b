package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Semantics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds constants that pass a pattern's conditions, which are opaque: they may call the target's own methods. */
final class ConstantSearch {
    private static final int ATTEMPTS = 20_000;
    private static final int STARTS = 3;

    private final List<ValueType> types;
    private final Predicate<long[]> accepts;
    private final Random random = new Random(0);

    private ConstantSearch(List<ValueType> types, Predicate<long[]> accepts) {
        this.types = types;
        this.accepts = accepts;
    }

    /** Accepted choices for constants of these types: the extremes, then others next to a refused one, then the rest. */
    static List<long[]> find(List<ValueType> types, Predicate<long[]> accepts) {
        if (types.isEmpty()) {
            return accepts.test(new long[0]) ? List.of(new long[0]) : List.of();
        }
        return new ConstantSearch(types, accepts).run();
    }

    private List<long[]> run() {
        List<long[]> extremes = new ArrayList<>();
        List<long[]> edges = new ArrayList<>();
        List<long[]> others = new ArrayList<>();
        for (long[] start : starts()) {
            for (int index = 0; index < start.length; index++) {
                NavigableSet<Long> values = vary(start, index);
                for (long value : values) {
                    boolean inner =
                            accepts.test(with(start, index, value - 1)) && accepts.test(with(start, index, value + 1));
                    boolean extreme = value == values.first() || value == values.last();
                    (extreme ? extremes : inner ? others : edges).add(with(start, index, value));
                }
            }
        }
        Collections.shuffle(edges, random);
        Collections.shuffle(others, random);
        return Stream.of(extremes, edges, others).flatMap(List::stream).toList();
    }

    private List<long[]> starts() {
        if (types.size() == 1) {
            return List.of(new long[1]);
        }
        List<long[]> found = new ArrayList<>();
        for (int attempt = 0; attempt < ATTEMPTS && found.size() < STARTS; attempt++) {
            long[] choice = new long[types.size()];
            for (int index = 0; index < choice.length; index++) {
                long before = index == 0 ? 0 : choice[random.nextInt(index)];
                choice[index] = Semantics.wrap(anyConstant(before), types.get(index));
            }
            if (accepts.test(choice)) {
                found.add(choice);
            }
        }
        return found;
    }

    /** Conditions often relate one constant to another. */
    private long anyConstant(long other) {
        return switch (random.nextInt(7)) {
            case 3 -> ~other;
            case 4 -> other;
            case 5 -> (-1L >>> random.nextInt(Long.SIZE)) << other;
            case 0 -> random.nextInt(5);
            case 1 -> random.nextInt(Long.SIZE);
            case 2 -> -1L >>> Byte.SIZE * random.nextInt(Long.BYTES);
            default -> Samples.CONSTANTS[random.nextInt(Samples.CONSTANTS.length)];
        };
    }

    /** The accepted values of one constant while the others stay, with the exact ends of their ranges. */
    private NavigableSet<Long> vary(long[] start, int index) {
        LongPredicate holds = value -> accepts.test(with(start, index, value));
        long[] values = Arrays.stream(Samples.CONSTANTS)
                .map(value -> Semantics.wrap(value, types.get(index)))
                .sorted()
                .toArray();
        NavigableSet<Long> found = new TreeSet<>();
        boolean held = false;
        for (int place = 0; place < values.length; place++) {
            boolean holdsHere = holds.test(values[place]);
            if (holdsHere) {
                found.add(values[place]);
            }
            if (place > 0 && holdsHere != held) {
                found.add(edge(holds, values[held ? place - 1 : place], values[held ? place : place - 1]));
            }
            held = holdsHere;
        }
        return found;
    }

    private static long edge(LongPredicate holds, long accepted, long refused) {
        long inside = accepted;
        long outside = refused;
        while (Math.abs(outside - inside) > 1) {
            long middle = inside + (outside - inside) / 2;
            if (holds.test(middle)) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return inside;
    }

    private long[] with(long[] choice, int index, long value) {
        long[] changed = choice.clone();
        changed[index] = Semantics.wrap(value, types.get(index));
        return changed;
    }
}
