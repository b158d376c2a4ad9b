package dev.inlay.internal.machine.code;

import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;

/** The bytes that layout made to measure instructions, kept so that an object's writer need not make them again. */
public final class EncodingCache {
    public final ByteSink bytes = new ByteSink();

    private final IntList starts = new IntList();
    private final IntList lengths = new IntList();

    void clear() {
        bytes.clear();
        starts.clear();
        lengths.clear();
    }

    /** Notes that the bytes from {@code start} on are those of an instruction, wherever it comes to lie. */
    public void keep(MachineCode code, int instruction, int start) {
        starts.growTo(code.count(), 0);
        lengths.growTo(code.count(), 0);
        starts.set(instruction, start);
        lengths.set(instruction, bytes.size() - start);
    }

    /** Appends an instruction's bytes, and tells whether they were kept. */
    public boolean copy(int instruction, ByteSink out) {
        boolean kept = instruction < lengths.size() && lengths.get(instruction) > 0;
        if (kept) {
            out.put(bytes, starts.get(instruction), lengths.get(instruction));
        }
        return kept;
    }
}
