package dev.inlay.processor.syntax;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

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

    /** How many letters must be added, dropped, changed or exchanged with a neighbour, whatever their case. */
    private static int distance(String first, String second) {
        int[][] costs = new int[first.length() + 1][second.length() + 1];
        for (int row = 0; row <= first.length(); row++) {
            for (int column = 0; column <= second.length(); column++) {
                int cost = Math.max(row, column);
                if (row > 0 && column > 0) {
                    cost = costs[row - 1][column - 1] + (same(first, row - 1, second, column - 1) ? 0 : 1);
                    cost = Math.min(cost, Math.min(costs[row - 1][column], costs[row][column - 1]) + 1);
                }
                if (same(first, row - 1, second, column - 2) && same(first, row - 2, second, column - 1)) {
                    cost = Math.min(cost, costs[row - 2][column - 2] + 1);
                }
                costs[row][column] = cost;
            }
        }
        return costs[first.length()][second.length()];
    }

    private static boolean same(String first, int inFirst, String second, int inSecond) {
        return first.regionMatches(true, inFirst, second, inSecond, 1);
    }
}
