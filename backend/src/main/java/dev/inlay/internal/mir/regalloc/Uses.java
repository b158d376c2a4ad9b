package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.FloatList;
import dev.inlay.internal.support.IntList;

/** Every place where a value is read or defined, nearly in the order of positions. */
final class Uses {
    static final int NONE = -1;

    static final int DEFINES = 1;
    static final int NEEDS_REGISTER = 2;
    static final int NEEDS_STACK = 4;

    /** It lasts through both {@link SlotIndexes#READ} and {@link SlotIndexes#WRITE}. */
    static final int LONG = 8;

    /** It reads the value into a fixed register that the instruction only reads. */
    static final int LENDS = 16;

    /** It is the source of a move that disappears if the value shares a bundle with its partner. */
    static final int JOINS = 32;

    private final IntList values = new IntList();
    private final IntList positions = new IntList();
    private final IntList flags = new IntList();
    private final IntList partners = new IntList();
    private final FloatList weights = new FloatList();
    private final IntList earlier = new IntList();
    private final IntList latest = new IntList();

    void reset(int registerLimit) {
        values.clear();
        positions.clear();
        flags.clear();
        partners.clear();
        weights.clear();
        earlier.clear();
        latest.reset(registerLimit, NONE);
    }

    /**
     * Adds a use.
     *
     * @param weight what it costs if the value is spilled
     * @param partner the register, physical or virtual, that the value is moved to or from; or {@link Register#NONE}
     */
    void add(int value, int position, int useFlags, float weight, int partner) {
        earlier.add(latest.get(value));
        latest.set(value, count());
        values.add(value);
        positions.add(position);
        flags.add(useFlags);
        partners.add(partner);
        weights.add(weight);
    }

    int count() {
        return values.size();
    }

    /** The last use of a value that was added, or {@link #NONE}. */
    int latest(int value) {
        return latest.get(value);
    }

    /** The use of the same value that was added before this one, or {@link #NONE}. */
    int earlier(int use) {
        return earlier.get(use);
    }

    int value(int use) {
        return values.get(use);
    }

    int position(int use) {
        return positions.get(use);
    }

    /** The position after the last one that it needs. */
    int end(int use) {
        return positions.get(use) + (has(use, LONG) ? 2 : 1);
    }

    boolean has(int use, int anyOf) {
        return (flags.get(use) & anyOf) != 0;
    }

    int partner(int use) {
        return partners.get(use);
    }

    float weight(int use) {
        return weights.get(use);
    }

    /** Makes a use stand also for another at the same position. */
    void absorb(int use, int other) {
        flags.set(use, flags.get(use) | flags.get(other));
        weights.set(use, Math.max(weight(use), weight(other)));
        if (partner(use) == Register.NONE) {
            partners.set(use, partner(other));
        }
    }
}
