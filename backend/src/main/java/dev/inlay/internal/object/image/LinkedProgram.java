package dev.inlay.internal.object.image;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sections at their addresses, with every fixup applied.
 *
 * @param sections those that are loaded, by address; then those that only debuggers read
 * @param threadPointer where the thread pointer points if the thread-locals are used where they lie
 */
public record LinkedProgram(List<Placed> sections, List<Located> symbols, long threadPointer) {
    /**
     * A section of the program.
     *
     * @param bytes empty if it holds only zeros
     */
    public record Placed(Section section, long address, long size, long alignment, byte[] bytes, List<Part> parts) {}

    /** What one section of one input adds. */
    public record Part(String input, String section, long address, long size) {}

    /** A symbol that is no label. It has no section if its address came from outside. */
    public record Located(
            Symbol symbol, long address, @Nullable Placed section) {}

    public @Nullable Placed section(String name) {
        for (Placed each : sections) {
            if (each.section.name().equals(name)) {
                return each;
            }
        }
        return null;
    }

    /** The symbol with this name that is not local, or null. */
    public @Nullable Located global(String name) {
        for (Located each : symbols) {
            if (!each.symbol.isLocal() && each.symbol.name.equals(name)) {
                return each;
            }
        }
        return null;
    }
}
