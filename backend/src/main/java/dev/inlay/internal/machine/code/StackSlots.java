package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;

/**
 * The function's stack slots. No slot is aligned beyond the stack: lowering gives an over-aligned object a larger
 * slot and rounds its address, so a frame is never realigned and its size is a constant.
 */
public final class StackSlots {
    /** Where a slot lies. */
    public enum Kind {
        /** An object of the program, placed by frame layout. */
        LOCAL,
        /** The stack protector's word, above every local. */
        GUARD,
        SPILL,
        /** At a fixed offset from the stack pointer's value before the call that entered this function. */
        INCOMING,
        /** At a fixed offset from the stack pointer, where a callee finds its arguments. */
        OUTGOING
    }

    /** How likely a write is to run over a local's end. The likelier, the nearer it lies to the guard. */
    public enum Exposure {
        NONE,
        ADDRESS_TAKEN,
        SMALL_ARRAY,
        LARGE_ARRAY,
        /** A large array of bytes. */
        BUFFER;

        /** The worse of the two. */
        public Exposure or(Exposure other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    private static final Kind[] KINDS = Kind.values();
    private static final Exposure[] EXPOSURES = Exposure.values();

    private final IntList kinds = new IntList();
    private final IntList exposures = new IntList();
    private final IntList alignments = new IntList();
    private final LongList sizes = new LongList();
    private final LongList offsets = new LongList();

    public void clear() {
        kinds.clear();
        exposures.clear();
        alignments.clear();
        sizes.clear();
        offsets.clear();
    }

    public int count() {
        return kinds.size();
    }

    public int add(Kind kind, long size, int alignment) {
        kinds.add(kind.ordinal());
        exposures.add(Exposure.NONE.ordinal());
        alignments.add(alignment);
        sizes.add(size);
        offsets.add(0);
        return count() - 1;
    }

    /** Adds an incoming or outgoing slot. An incoming one at a negative offset is part of this function's frame. */
    public int addFixed(Kind kind, long size, long offset) {
        int slot = add(kind, size, 1);
        offsets.set(slot, offset);
        return slot;
    }

    public Kind kind(int slot) {
        return KINDS[kinds.get(slot)];
    }

    public Exposure exposure(int slot) {
        return EXPOSURES[exposures.get(slot)];
    }

    /** A slot that several objects share is as exposed as the worst of them. */
    public void expose(int slot, Exposure exposure) {
        exposures.set(slot, exposure(slot).or(exposure).ordinal());
    }

    public long size(int slot) {
        return sizes.get(slot);
    }

    public int alignment(int slot) {
        return alignments.get(slot);
    }

    /** A fixed slot's offset; for the others, after frame layout, the offset that an incoming slot there would have. */
    public long offset(int slot) {
        return offsets.get(slot);
    }

    public void place(int slot, long offset) {
        offsets.set(slot, offset);
    }
}
