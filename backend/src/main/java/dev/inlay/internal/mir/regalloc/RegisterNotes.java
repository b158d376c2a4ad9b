package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.support.IntList;

/** A map from a register and a position to an int. Each instruction has a short list, with the latest note first. */
final class RegisterNotes {
    private static final int NONE = -1;

    // A note is three ints.
    private static final int KEY = 0;
    private static final int VALUE = 1;
    private static final int NEXT = 2;

    private final IntList firsts = new IntList();
    private final IntList notes = new IntList();

    void reset(int positions) {
        firsts.reset(positions / SlotIndexes.STEP + 1, NONE);
        notes.clear();
    }

    void put(int register, int position, int value) {
        int note = find(register, position);
        if (note != NONE) {
            notes.set(note + VALUE, value);
            return;
        }
        int next = firsts.get(position / SlotIndexes.STEP);
        firsts.set(position / SlotIndexes.STEP, notes.size());
        notes.add(key(register, position));
        notes.add(value);
        notes.add(next);
    }

    int get(int register, int position, int absent) {
        int note = find(register, position);
        return note == NONE ? absent : notes.get(note + VALUE);
    }

    private int find(int register, int position) {
        int note = firsts.get(position / SlotIndexes.STEP);
        while (note != NONE && notes.get(note + KEY) != key(register, position)) {
            note = notes.get(note + NEXT);
        }
        return note;
    }

    private static int key(int register, int position) {
        return register * SlotIndexes.STEP + SlotIndexes.phase(position);
    }
}
