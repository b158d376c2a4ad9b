package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.support.IntList;

/** The ties of one instruction: which inputs are read from the location of a result. */
final class Ties {
    static final int NONE = -1;

    private final MachineCode code;

    /** For each input, the result whose location it is read from. */
    private final IntList results = new IntList();

    /** For each value, the last operand at which it was seen tied; true only if that operand still agrees. */
    private final IntList tiedAt = new IntList();

    private int instruction;
    private boolean hasTies;

    Ties(MachineCode code) {
        this.code = code;
    }

    void load(int loaded) {
        instruction = loaded;
        hasTies = false;
        if (code.mayHavePlace(loaded, Constraint.TIED)) {
            findTies();
        }
    }

    private void findTies() {
        int count = code.operandCount(instruction);
        for (int index = 0; index < count; index++) {
            if (isTiedResult(index)) {
                tie(index, count);
            }
        }
        for (int index = 0; hasTies && index < count; index++) {
            if (results.get(index) == NONE && code.isVirtual(instruction, index)) {
                shareRepeatedInput(index);
            }
        }
    }

    private void tie(int result, int count) {
        if (!hasTies) {
            hasTies = true;
            results.reset(count, NONE);
            tiedAt.growTo(code.registerLimit(), 0);
        }
        int input = input(result);
        results.set(input, result);
        if (code.isVirtual(instruction, input)) {
            tiedAt.set(code.id(instruction, input), input);
        }
    }

    /** In {@code d = a + a}, both inputs can be read from {@code d}, so that {@code a} may die before. */
    private void shareRepeatedInput(int index) {
        int value = code.id(instruction, index);
        int tied = tiedAt.get(value);
        if (tied >= results.size()
                || results.get(tied) == NONE
                || !code.isVirtual(instruction, tied)
                || code.id(instruction, tied) != value) {
            return;
        }
        int constraint = code.constraint(instruction, index);
        int place = Constraint.place(constraint);
        int tiedPlace = Constraint.place(code.constraint(instruction, tied));
        boolean overwritten = tiedPlace == Constraint.REGISTER
                && (Constraint.isLate(constraint)
                        || Constraint.isEarly(code.constraint(instruction, results.get(tied))));
        if (!overwritten && (place == tiedPlace || (place == Constraint.ANYWHERE && tiedPlace == Constraint.STACK))) {
            results.set(index, results.get(tied));
        }
    }

    boolean isTiedResult(int index) {
        return Constraint.place(code.constraint(instruction, index)) == Constraint.TIED;
    }

    /** The input of a tied result. */
    int input(int result) {
        return Constraint.argument(code.constraint(instruction, result));
    }

    /** The tied result from whose location an input is read, or {@link #NONE}. */
    int result(int input) {
        return hasTies ? results.get(input) : NONE;
    }
}
