package dev.inlay.internal.ir;

import java.util.Arrays;

/** A {@code DIExpression}: a program for a stack machine, and the fragment of a variable that it describes. */
public final class DebugExpression {
    // The operations, by their numbers in DWARF or, from 0x1000 on, in LLVM.
    public static final int DEREFERENCE = 0x06;
    public static final int UNSIGNED = 0x10;
    public static final int SIGNED = 0x11;
    public static final int DUPLICATE = 0x12;
    public static final int AND = 0x1a;
    public static final int DIVIDE = 0x1b;
    public static final int MINUS = 0x1c;
    public static final int PLUS = 0x22;
    public static final int PLUS_CONSTANT = 0x23;
    public static final int SHIFT_LEFT = 0x24;
    public static final int SHIFT_RIGHT = 0x25;
    public static final int SHIFT_RIGHT_SIGNED = 0x26;
    public static final int LITERAL_0 = 0x30;
    public static final int DEREFERENCE_SIZE = 0x94;
    public static final int STACK_VALUE = 0x9f;
    public static final int CONVERT = 0x1001;
    public static final int ARGUMENT = 0x1005;
    public static final int EXTRACT_SIGNED = 0x1006;
    public static final int EXTRACT_UNSIGNED = 0x1007;

    /** {@code DW_ATE_signed}, as the second operand of a conversion. */
    public static final int SIGNED_ENCODING = 5;

    public static final DebugExpression EMPTY = new DebugExpression(new long[0], true, 0, 0);

    private static final int FRAGMENT = 0x1000;
    private static final int LITERAL_31 = 0x4f;

    /**
     * The other operations without operands that mean the same to LLVM and to a debugger. The remainder and the ordered
     * comparisons do not: LLVM writes them for signed and unsigned operands alike.
     */
    private static final String PLAIN =
            "\u0006\u0012\u0013\u0014\u0016\u001a\u001b\u001c\u001e\u001f !\"$%&').\u0097\u009f";

    /** Where the fragment starts in its variable, in bits. */
    public final long fragmentOffset;

    /** The fragment's size, or 0 for the whole variable. */
    public final long fragmentBits;

    private final long[] words;
    private final boolean known;

    private DebugExpression(long[] words, boolean known, long fragmentOffset, long fragmentBits) {
        this.words = words;
        this.known = known;
        this.fragmentOffset = fragmentOffset;
        this.fragmentBits = fragmentBits;
    }

    public static DebugExpression of(MetadataNode node) {
        long[] words = new long[node.values().size()];
        boolean known = node.kind().equals("DIExpression");
        if (known && words.length == 0) {
            return EMPTY;
        }
        for (int index = 0; index < words.length; index++) {
            words[index] = node.item(index) instanceof Long word ? word : -1;
        }
        int end = 0;
        while (end < words.length && operandCount(words[end]) >= 0 && end + operandCount(words[end]) < words.length) {
            end += 1 + operandCount(words[end]);
        }
        int last = words.length - 3;
        if (last >= end && words[last] == FRAGMENT && isSize(words[last + 1]) && isSize(words[last + 2])) {
            return new DebugExpression(
                    Arrays.copyOf(words, end), known && end == last, words[last + 1], words[last + 2]);
        }
        return new DebugExpression(Arrays.copyOf(words, end), known && end == words.length, 0, 0);
    }

    /** The empty expression for a part of this one's fragment. */
    public DebugExpression part(long offset, long bits) {
        return new DebugExpression(EMPTY.words, true, fragmentOffset + offset, bits);
    }

    /** The same operations, for the fragment that another expression has. */
    public DebugExpression withFragmentOf(DebugExpression other) {
        return new DebugExpression(words, known, other.fragmentOffset, other.fragmentBits);
    }

    /** Whether every operation is understood. The fragment holds even if not. */
    public boolean isKnown() {
        return known;
    }

    /** The number of words: each operation is followed by its operands. */
    public int length() {
        return words.length;
    }

    public long get(int index) {
        return words[index];
    }

    /** The index of the operation that follows one. */
    public int after(int index) {
        return index + 1 + operandCount(words[index]);
    }

    public boolean has(int operation) {
        for (int at = 0; at < words.length; at = after(at)) {
            if (words[at] == operation) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSize(long bits) {
        return bits >= 0 && bits <= Long.MAX_VALUE >> 2;
    }

    /** Negative for an operation that is not understood. */
    private static int operandCount(long operation) {
        return switch (operation < 0 || operation > Character.MAX_VALUE ? 0 : (int) operation) {
            case UNSIGNED, SIGNED, PLUS_CONSTANT, DEREFERENCE_SIZE, ARGUMENT -> 1;
            case CONVERT, EXTRACT_SIGNED, EXTRACT_UNSIGNED -> 2;
            case 0 -> -1;
            default ->
                (operation >= LITERAL_0 && operation <= LITERAL_31) || PLAIN.indexOf((int) operation) >= 0 ? 0 : -1;
        };
    }
}
