package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.LongIntMap;
import java.util.BitSet;

/**
 * Recomputes a derived pointer at each use if it is a few steps from its base, so that only the base is relocated.
 *
 * <pre>{@code
 * %d = gep %r, 8        call @f
 * call @f          ->   %d = gep %r, 8
 * load %d               load %d
 * }</pre>
 */
final class Rematerializer {
    private static final int MAX_STEPS = 4;

    private final Body body;
    private final BasePointers bases;
    private final BitSet chosen = new BitSet();

    /** From a place and a chosen value to its copy there. */
    private final LongIntMap copies = new LongIntMap();

    Rematerializer(Body body, BasePointers bases) {
        this.body = body;
        this.bases = bases;
    }

    /** Runs on the values that {@code crossings} finds live across a safepoint, and says whether it changed any. */
    boolean run(SafepointLiveness crossings) {
        int originals = body.valueCount();
        for (int value = 0; value < originals; value++) {
            if (bases.of(value) != value && isCheap(value) && crossings.walk(value)) {
                chosen.set(value);
            }
        }
        for (int block = 0; block < body.blockCount() && !chosen.isEmpty(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                for (int index = 0; at < originals && index < body.operandCount(at); index++) {
                    if (chosen.get(body.operand(at, index))) {
                        body.setOperand(
                                at, index, copy(body.operand(at, index), InsertionPoints.beforeUse(body, at, index)));
                    }
                }
            }
        }
        return !chosen.isEmpty();
    }

    private boolean isCheap(int pointer) {
        int root = pointer;
        for (int steps = 0; steps < MAX_STEPS && body.opcode(root) == Opcode.GETELEMENTPTR; steps++) {
            root = body.operand(root, 0);
        }
        return root == bases.of(pointer);
    }

    private int copy(int pointer, int anchor) {
        long key = LongIntMap.pair(anchor, pointer);
        int copy = pointer == bases.of(pointer) ? pointer : copies.get(key, Body.NONE);
        if (copy == Body.NONE) {
            copy = body.copy(pointer);
            body.setOperand(copy, 0, copy(body.operand(pointer, 0), anchor));
            body.insertBefore(anchor, copy);
            bases.addCopy(copy, pointer);
            copies.put(key, copy);
        }
        return copy;
    }
}
