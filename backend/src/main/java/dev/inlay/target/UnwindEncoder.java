package dev.inlay.target;

import java.util.List;

/** Describes frames in the words of an {@code @UnwindIndex}. The record that carries the annotation implements it. */
public interface UnwindEncoder {
    /** A register, by its DWARF number, that is saved so many bytes below the caller's stack pointer. */
    record Saved(int register, long depth) {}

    /**
     * A frame as it is at each of its function's calls.
     *
     * @param baseRegister the DWARF number of the frame pointer if that is set up, and otherwise of the stack pointer
     * @param baseDepth how far below the caller's stack pointer that register points
     * @param saved from the lowest address up
     */
    record Frame(int baseRegister, long baseDepth, List<Saved> saved) {}

    /**
     * The words that undo a frame. With a personality routine they follow its address in the table. Without one, a
     * single word stands in the index itself.
     */
    int[] encode(Frame frame, boolean hasPersonality);
}
