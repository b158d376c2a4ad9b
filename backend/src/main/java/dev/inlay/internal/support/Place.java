package dev.inlay.internal.support;

import org.jspecify.annotations.Nullable;

/**
 * A position in the user's terms.
 *
 * @param line counted from 1; 0 for the whole file
 * @param column in characters, counted from 1; 0 if it is not known
 * @param lineText the line without its ending; null if it is not at hand. Where there are no lines, words that
 *     tell the place
 */
public record Place(
        String file, int line, int column, @Nullable String lineText) {
    public static Place wholeFile(String file) {
        return new Place(file, 0, 0, null);
    }
}
