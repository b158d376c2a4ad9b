package dev.inlay.internal.dag;

import dev.inlay.dsl.internal.ops.Op;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code stacked} node does with floats of 80 bits, which live on a stack of registers. Such a float is no
 * value of a bank: its node, an {@code i32}, only names it. The floats come first among a node's operands.
 */
public enum StackOperation {
    /** From an address. */
    LOAD(0, Op.EXTENDED_PUSH),
    LOAD_F32(0, Op.EXTENDED_PUSH_F32),
    LOAD_F64(0, Op.EXTENDED_PUSH_F64),
    LOAD_I64(0, Op.EXTENDED_PUSH_I64),
    /** The first operand if the third is not zero, and otherwise the second. */
    SELECT(2),
    NEG(1),
    ABS(1),
    SQRT(1),
    ADD(2),
    SUB(2),
    MUL(2),
    DIV(2),
    /** The next float that a call or inline assembly has left on the stack, from the top down. */
    TAKE(0),

    // These give no float.
    /** Pushes a float for the return or the inline assembly that follows. */
    GIVE(1),
    STORE(1, Op.EXTENDED_POP),
    STORE_F32(1, Op.EXTENDED_POP_F32),
    STORE_F64(1, Op.EXTENDED_POP_F64),
    /** The word of a float's bits at the constant offset in the second operand. */
    BITS(1),
    /** Comparisons, which give 0 or 1. */
    OGT(2),
    OGE(2),
    UEQ(2),
    UNO(2);

    public static final int FLOAT_BYTES = 10;
    public static final int SLOT_BYTES = 16;

    /** The payload of a phi that names a float on the stack. */
    public static final long PHI = 1;

    private static final StackOperation[] ALL = values();

    /** How many of its operands are floats. */
    public final int inputs;

    /** The operation that moves the float from or to memory, if it does. */
    public final @Nullable Op transfer;

    StackOperation(int inputs) {
        this(inputs, null);
    }

    StackOperation(int inputs, @Nullable Op transfer) {
        this.inputs = inputs;
        this.transfer = transfer;
    }

    public static StackOperation of(Dag dag, int node) {
        return ALL[(int) dag.payload(node)];
    }

    public boolean givesFloat() {
        return compareTo(GIVE) < 0;
    }

    /** Arithmetic has, since it may raise exceptions. */
    boolean hasEffect() {
        return this != LOAD && this != SELECT && this != BITS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
