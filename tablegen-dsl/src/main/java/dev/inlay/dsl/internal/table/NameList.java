package dev.inlay.dsl.internal.table;

import java.util.ArrayList;
import java.util.List;

/** A list of names separated by spaces, in which {@code t0..t2} stands for {@code t0 t1 t2}. */
public final class NameList {
    private static final int MOST_DIGITS = 4;

    private NameList() {}

    /** The names, in order. A malformed range stays as it is written. */
    public static List<String> expand(String text) {
        List<String> names = new ArrayList<>();
        // Long lists are read at start-up, where each call in this loop would be interpreted.
        char[] letters = text.toCharArray();
        boolean hasRanges = text.contains("..");
        int start = 0;
        for (int end = 0; end <= letters.length; end++) {
            if (end == letters.length || letters[end] <= ' ') {
                if (end > start && hasRanges) {
                    add(text.substring(start, end), names);
                } else if (end > start) {
                    names.add(text.substring(start, end));
                }
                start = end + 1;
            }
        }
        return names;
    }

    private static void add(String word, List<String> names) {
        int dots = word.indexOf("..");
        if (dots < 0 || !addRange(word.substring(0, dots), word.substring(dots + 2), names)) {
            names.add(word);
        }
    }

    private static boolean addRange(String first, String last, List<String> names) {
        int start = 0;
        while (start < first.length() && !isDigit(first.charAt(start))) {
            start++;
        }
        int firstEnd = digitsEnd(first, start);
        int lastEnd = digitsEnd(last, start);
        String prefix = first.substring(0, start);
        String suffix = first.substring(firstEnd);
        if (firstEnd == start
                || lastEnd == start
                || !last.startsWith(prefix)
                || !suffix.equals(last.substring(lastEnd))) {
            return false;
        }
        int from = Integer.parseInt(first.substring(start, firstEnd));
        int to = Integer.parseInt(last.substring(start, lastEnd));
        int step = from <= to ? 1 : -1;
        for (int number = from; number != to + step; number += step) {
            names.add(prefix.concat(Integer.toString(number)).concat(suffix));
        }
        return true;
    }

    private static int digitsEnd(String name, int start) {
        int end = start;
        while (end < name.length() && end < start + MOST_DIGITS && isDigit(name.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isDigit(char letter) {
        return letter >= '0' && letter <= '9';
    }
}
