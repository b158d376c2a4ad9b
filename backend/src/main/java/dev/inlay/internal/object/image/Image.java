package dev.inlay.internal.object.image;

import java.util.List;

/**
 * One module's sections and symbols.
 *
 * @param sourceName the file that it was compiled from, or the empty string
 * @param symbols every symbol that is not a label, defined or not
 */
public record Image(String sourceName, List<ImageSection> sections, List<Symbol> symbols) {}
