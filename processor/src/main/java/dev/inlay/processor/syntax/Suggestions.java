package dev.inlay.processor.syntax;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a misspelled name may have meant. */
public final class Suggestions {
    private static final int MOST_LISTED = 8;

    private Suggestions() {}

    /** The message for an unknown name, with the nearest known one, or with all of them if they are few. */
    public static String unknown(String what, String name, Collection<String> known) {
        String message = "unknown " + what + " '" + name + "'";
        Optional<String> nearest = known.stream()
                .sorted()
                .min(Comparator.comparingInt(each -> distance(name, each)))
                .filter(each -> distance(name, each) <= (name.length() + 1) / 3 + (name.length() > 2 ? 1 : 0));
        if (nearest.isPresent()) {
            return message + "; did you mean '" + nearest.get() + "'?";
        }
        return known.isEmpty() || known.size() > MOST_LISTED
                ? message
                : message + "; expected one of " + String.join(", ", known);
    }

    private static int distance(String first, String second) {
        int[] costs = IntStream.rangeClosed(0, second.length()).toArray();
        for (int row = 1; row <= first.length(); row++) {
            int diagonal = costs[0];
            costs[0] = row;
            for (int column = 1; column <= second.length(); column++) {
                boolean same = first.regionMatches(true, row - 1, second, column - 1, 1);
                int cost = Math.min(diagonal + (same ? 0 : 1), Math.min(costs[column], costs[column - 1]) + 1);
                diagonal = costs[column];
                costs[column] = cost;
            }
        }
        return costs[second.length()];
    }
}
