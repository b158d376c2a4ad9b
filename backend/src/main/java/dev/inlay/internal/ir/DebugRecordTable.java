package dev.inlay.internal.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The debug records of a {@link Body}, each before an instruction. They lie outside the instruction lists, so no pass
 * that ignores them can be swayed by them. They keep their place in the block when instructions come and go.
 */
public final class DebugRecordTable {
    /** By instruction, the last of a ring of records. */
    private @Nullable DebugRecord[] lasts = new DebugRecord[0];

    /** By block, those that wait for an instruction to be appended. */
    private final Map<Integer, DebugRecord> trailing = new HashMap<>();

    private final List<DebugRecord> all = new ArrayList<>();
    private int limit;

    public boolean isEmpty() {
        return all.isEmpty();
    }

    /** Every record that was added, even if its block is gone. */
    public List<DebugRecord> all() {
        return all;
    }

    public @Nullable DebugRecord first(int instruction) {
        DebugRecord last = instruction < limit ? lasts[instruction] : null;
        return last == null ? null : last.next;
    }

    public @Nullable DebugRecord next(int instruction, DebugRecord record) {
        return record == lasts[instruction] ? null : record.next;
    }

    /** Adds a record directly before an instruction, after the others there. */
    public void add(int instruction, DebugRecord record) {
        all.add(record);
        put(instruction, join(take(instruction), record));
    }

    /** Adds a record before the others at an instruction. */
    public void addFirst(int instruction, DebugRecord record) {
        all.add(record);
        put(instruction, join(record, take(instruction)));
    }

    /** The records of a block, in order. */
    public List<DebugRecord> in(Body body, int block) {
        List<DebugRecord> found = new ArrayList<>();
        for (int at = body.first(block); !isEmpty() && at != Body.NONE; at = body.next(at)) {
            for (DebugRecord record = first(at); record != null; record = next(at, record)) {
                if (!record.isWithdrawn()) {
                    found.add(record);
                }
            }
        }
        return found;
    }

    /** Says at the start of {@code destination} that what a block assigns is not known, since an edge now skips that block. */
    public void skip(Body body, int block, int destination) {
        List<DebugRecord> skipped = in(body, block);
        int start = skipped.isEmpty() ? Body.NONE : body.firstNonPhi(destination);
        for (DebugRecord record : skipped) {
            addFirst(start, record.unknown());
        }
    }

    void clear() {
        Arrays.fill(lasts, 0, limit, null);
        limit = 0;
        trailing.clear();
        all.clear();
    }

    /** An instruction has left a block, in which {@code following} came next. */
    void removed(int instruction, int block, int following) {
        DebugRecord ring = take(instruction);
        if (ring != null && following != Body.NONE) {
            put(following, join(ring, take(following)));
        } else if (ring != null) {
            trailing.put(block, join(ring, trailing.get(block)));
        }
    }

    /** An instruction has come before {@code following}, and after the records that were there. */
    void inserted(int instruction, int block, int following) {
        if (!isEmpty()) {
            put(
                    instruction,
                    join(following == Body.NONE ? trailing.remove(block) : take(following), take(instruction)));
        }
    }

    /** Blocks are being renumbered. Each that stays has its terminator. */
    void dropTrailing() {
        trailing.clear();
    }

    void applyReplacements(Body body) {
        for (DebugRecord record : all) {
            for (int index = 0; index < record.operandCount(); index++) {
                if (record.value(index) != Body.NONE) {
                    record.set(index, body, body.resolve(record.value(index)));
                }
            }
        }
    }

    private @Nullable DebugRecord take(int instruction) {
        DebugRecord last = instruction < limit ? lasts[instruction] : null;
        if (last != null) {
            lasts[instruction] = null;
        }
        return last;
    }

    private void put(int instruction, @Nullable DebugRecord last) {
        if (last != null) {
            if (instruction >= lasts.length) {
                lasts = Arrays.copyOf(lasts, 2 * instruction + 1);
            }
            limit = Math.max(limit, instruction + 1);
            lasts[instruction] = last;
        }
    }

    private static @Nullable DebugRecord join(@Nullable DebugRecord earlier, @Nullable DebugRecord later) {
        if (earlier == null || later == null) {
            return later == null ? earlier : later;
        }
        DebugRecord first = earlier.next;
        earlier.next = later.next;
        later.next = first;
        return later;
    }
}
