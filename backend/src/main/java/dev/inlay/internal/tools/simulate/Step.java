package dev.inlay.internal.tools.simulate;

import org.jspecify.annotations.Nullable;

/**
 * One small part of an instruction's meaning: {@code slots[d] = slots[a] op slots[b]}. A step ignores the bits of its
 * inputs above its width, so registers and temporaries need no common form. Its result is sign-extended from that
 * width and then masked.
 */
final class Step {
    static final int MOVE = 0;
    static final int ADD = 1;
    static final int SUBTRACT = 2;
    static final int MULTIPLY = 3;
    static final int AND = 4;
    static final int OR = 5;
    static final int XOR = 6;
    static final int SHIFT_LEFT = 7;
    static final int SHIFT_RIGHT = 8;
    static final int SHIFT_RIGHT_SIGNED = 9;
    /** A comparison gives 0 or 1, flipped if {@link #number} is 1. */
    static final int EQUAL = 10;

    static final int LESS = 11;
    static final int BELOW = 12;
    /** Takes {@code b} if {@code a} is not zero, and else {@code c}. */
    static final int SELECT = 13;
    /** Accesses {@link #number} bytes at {@code a + b}. A store's value is {@code c}. */
    static final int LOAD = 14;

    static final int STORE = 15;
    /** Goes to {@code b} if {@code a} is not zero. */
    static final int BRANCH = 16;
    /** Makes {@link #conditions} the flags. */
    static final int SET_FLAGS = 17;
    /** Works out the condition that {@link #number} names, whose opposite is {@code c}. */
    static final int READ_FLAGS = 18;
    /** Runs {@link #action}, which is all that is too rare to deserve a case. */
    static final int OTHER = 19;

    /** Work on the slots. */
    interface Action {
        void run(long[] slots);
    }

    final int code;
    int d;
    int a;
    int b;
    int c;
    /** The bits of a slot above its width. */
    int spare;

    long mask = -1;
    int number;

    /** For each condition, the steps that compute it, the last into its own {@code d}; null where it is unknown. */
    Step[] @Nullable [] conditions = {};

    @Nullable
    Action action;

    Step(int code) {
        this.code = code;
    }
}
