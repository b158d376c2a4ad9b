package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DebugRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps the source's variables visible when their slots are promoted.
 *
 * <pre>
 * #dbg_declare(%s, x)    ->   #dbg_value(%v, x)
 * store %v, %s
 * </pre>
 */
final class PromotedVariables {
    /** More variables than this in one slot are given up. */
    private static final int MOST_PER_SLOT = 4;

    private final Body body;
    private final AllocaUses uses;
    private final AllocaSlices pieces;
    private final Map<Integer, List<DebugRecord>> bySlot = new HashMap<>();

    PromotedVariables(Body body, AllocaUses uses, AllocaSlices pieces) {
        this.body = body;
        this.uses = uses;
        this.pieces = pieces;
    }

    /** Takes over the records that place a variable at the start of a slot that is going. */
    void collect() {
        bySlot.clear();
        for (DebugRecord record : body.records.all()) {
            int address = record.isAddress && !record.isWithdrawn() && record.operandCount() == 1
                    ? record.value(0)
                    : Body.NONE;
            int slot = address == Body.NONE ? AllocaUses.NONE : uses.slotOf(address);
            if (slot != AllocaUses.NONE
                    && uses.alloca(slot) == address
                    && record.expression.isKnown()
                    && record.expression.length() == 0) {
                List<DebugRecord> declared = bySlot.getOrDefault(slot, new ArrayList<>());
                bySlot.put(slot, declared);
                if (declared.size() < MOST_PER_SLOT) {
                    declared.add(record);
                    record.withdraw();
                }
            }
        }
    }

    /** Says before an instruction that a piece has a value. */
    void assign(int piece, int value, int before, boolean first) {
        List<DebugRecord> declared = bySlot.isEmpty() ? null : bySlot.get(pieces.slot(piece));
        for (int index = 0; declared != null && index < declared.size(); index++) {
            DebugRecord home = declared.get(index);
            long offset = (long) pieces.offset(piece) * Byte.SIZE;
            long bits = (long) pieces.size(piece) * Byte.SIZE;
            boolean whole = pieces.size(piece) == uses.size(pieces.slot(piece));
            long room =
                    home.expression.fragmentBits == 0 ? bits : Math.min(bits, home.expression.fragmentBits - offset);
            if (room > 0) {
                DebugRecord record = new DebugRecord(
                        home.variable,
                        home.location,
                        whole ? home.expression : home.expression.part(offset, room),
                        false,
                        1);
                record.set(0, body, value);
                if (first) {
                    body.records.addFirst(before, record);
                } else {
                    body.records.add(before, record);
                }
            }
        }
    }
}
