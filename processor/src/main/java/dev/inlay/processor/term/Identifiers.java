package dev.inlay.processor.term;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Makes Java identifiers of any text, no two of them alike. */
public final class Identifiers {
    private final Set<String> taken;
    /** The last number that told a name from its namesakes. */
    private final Map<String, Integer> repeats = new HashMap<>();

    public Identifiers(String... reserved) {
        taken = new HashSet<>(List.of(reserved));
    }

    /** The first of some names that is free, or else the last with a number. */
    public String take(String... wanted) {
        for (String name : wanted) {
            if (SourceVersion.isName(name) && taken.add(name)) {
                return name;
            }
        }
        String last = wanted[wanted.length - 1];
        String stem = last.equals(last.toUpperCase(Locale.ROOT)) ? last + "_" : last;
        String name;
        do {
            name = stem + (repeats.merge(stem, 1, Integer::sum) + 1);
        } while (!taken.add(name));
        return name;
    }

    /** {@code LoadPair(add.i32)} as {@code LOAD_PAIR_ADD_I32}. */
    public static String upper(String text) {
        StringBuilder name = new StringBuilder();
        int previous = ' ';
        for (int letter : text.codePoints().toArray()) {
            if (Character.isLetterOrDigit(letter)) {
                boolean starts = !Character.isLetterOrDigit(previous)
                        || Character.isLowerCase(previous) && Character.isUpperCase(letter);
                name.append(starts && (!name.isEmpty() || Character.isDigit(letter)) ? "_" : "");
                name.appendCodePoint(Character.toUpperCase(letter));
            }
            previous = letter;
        }
        return name.isEmpty() ? "UNNAMED" : name.toString();
    }

    /** {@code LoadPair(add.i32)} as {@code loadPairAddI32}. */
    public static String camel(String text) {
        StringBuilder name = new StringBuilder();
        for (String word : upper(text).split("_")) {
            int kept = name.isEmpty() && !word.isEmpty() ? 0 : Math.min(1, word.length());
            name.append(
                    word.isEmpty()
                            ? "_"
                            : word.substring(0, kept) + word.substring(kept).toLowerCase(Locale.ROOT));
        }
        return name.toString();
    }
}
