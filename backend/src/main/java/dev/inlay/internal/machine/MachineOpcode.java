package dev.inlay.internal.machine;

import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import org.jspecify.annotations.Nullable;

/** One instruction of the target: a record, with a case for each family and a form for each compound operand. */
public interface MachineOpcode {
    /** How an instruction passes control on. */
    enum Flow {
        NEXT,
        CALL,
        BRANCH,
        JUMP,
        JUMP_INDIRECT,
        TAIL_CALL,
        RETURN
    }

    /**
     * Another opcode that can stand in for this one.
     *
     * @param sources for each of its operands, the index of the one of this opcode that it takes; or -1 for the
     *     base and the offset of a folded address
     */
    record Twin(MachineOpcode opcode, int[] sources) {}

    int number();

    /** The record's simple name, with its cases. */
    String name();

    int cost();

    long requiredFeatures();

    /** The opcode to use in its place under some features: its replacement if that is enabled, and otherwise itself. */
    MachineOpcode under(long features);

    /** Whether any operand is a wide vector. */
    boolean isWide();

    Flow flow();

    int operandCount();

    MachineCode.Kind kind(int operand);

    /** The {@code Constraint} of a register operand. */
    int constraint(int operand);

    /** Whether any operand is in a register class, a pair or a list, which its {@link #constraint} does not say. */
    boolean hasClasses();

    /** A bit for each register of its bank that an operand may be in. */
    long within(int operand);

    /** The operand whose register comes directly before this one's, or -1. */
    int follows(int operand);

    /** Whether operands with physical registers are in their classes, pairs and lists. */
    default boolean admits(long[] operands) {
        for (int index = 0; hasClasses() && index < operandCount(); index++) {
            if (kind(index) == MachineCode.Kind.REGISTER
                    && ((within(index) >>> Register.number((int) operands[index]) & 1) == 0
                            || (follows(index) >= 0 && operands[index] != operands[follows(index)] + 1))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a constant operand can hold the value, or a label operand reach that many bytes from its origin. */
    boolean fits(int operand, long value);

    /** Whether a label's distance counts from the instruction's end. */
    boolean labelFromEnd();

    /** For a register that is marked as a base, the constant operand that is added to it; otherwise -1. */
    int offsetOf(int base);

    /** What it overwrites besides its results. For one that calls a routine, all that C does not preserve. */
    RegisterSet clobbers();

    /** Whether it calls a routine, so that the function needs a frame. */
    boolean calls();

    boolean readsFlags();

    boolean writesFlags();

    /** One step of a backward scan: whether the flags are live before it, given whether they are after it. */
    default boolean flagsLiveBefore(boolean liveAfter) {
        return readsFlags() || (liveAfter && !writesFlags());
    }

    boolean readsMemory();

    /** Whether it writes memory, may trap, or does anything else that its results do not show. */
    boolean hasEffects();

    /** The operand that may be exchanged with this one without changing the results, or -1. */
    int commutesWith(int operand);

    /** The same instruction with a longer reach, if this is a branch or a jump. */
    @Nullable
    MachineOpcode longer();

    /** The twin that leaves the flags alone. Its constants still have to {@link #fits fit}. */
    @Nullable
    Twin keepingFlags();

    /** The twin whose result is not tied. It produces no flags, and its constants still have to fit. */
    @Nullable
    Twin untied();

    /** The twin that loads the given input from a base and an offset. */
    @Nullable
    Twin loading(int operand);

    /**
     * For an access at a base and an offset, the twin that also gives their sum, as the result without a source. A
     * post-indexed one accesses the base itself.
     */
    @Nullable
    Twin writingBack(boolean postIndexed);
}
