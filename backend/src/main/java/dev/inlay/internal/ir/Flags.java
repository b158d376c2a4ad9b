package dev.inlay.internal.ir;

import java.util.List;

/** The bits of {@link Body#flags}. */
public final class Flags {
    public static final int NUW = 1;
    public static final int NSW = 1 << 1;
    public static final int EXACT = 1 << 2;
    public static final int DISJOINT = 1 << 3;
    public static final int NNEG = 1 << 4;
    public static final int SAMESIGN = 1 << 5;
    public static final int INBOUNDS = 1 << 6;
    public static final int NUSW = 1 << 7;

    public static final int NNAN = 1 << 8;
    public static final int NINF = 1 << 9;
    public static final int NSZ = 1 << 10;
    public static final int ARCP = 1 << 11;
    public static final int CONTRACT = 1 << 12;
    public static final int AFN = 1 << 13;
    public static final int REASSOC = 1 << 14;
    public static final int FAST = NNAN | NINF | NSZ | ARCP | CONTRACT | AFN | REASSOC;

    public static final int VOLATILE = 1 << 15;

    /** A {@code cmpxchg} that may fail spuriously. */
    public static final int WEAK = 1 << 16;

    /** An atomic operation with {@code syncscope("singlethread")}. */
    public static final int SINGLE_THREAD = 1 << 17;

    /** A load with {@code !invariant.load}. */
    public static final int INVARIANT = 1 << 18;

    public static final int TAIL = 1 << 19;
    public static final int MUSTTAIL = 1 << 20;
    public static final int NOTAIL = 1 << 21;

    /** A landing pad that runs for every exception. */
    public static final int CLEANUP = 1 << 22;

    /** An alloca that holds a Swift error. */
    public static final int SWIFTERROR = 1 << 23;

    /** A branch or select with {@code !unpredictable}. */
    public static final int UNPREDICTABLE = 1 << 24;

    /** An access or alloca that was built before the target was known. Only a draft has one. */
    public static final int UNSTATED_ALIGNMENT = 1 << 25;

    /** A float operation that follows the rounding mode, and raises exactly the exceptions that IEEE 754 gives it. */
    public static final int STRICT = 1 << 28;

    /** A strict comparison for which a quiet NaN is invalid too. */
    public static final int SIGNALING = 1 << 29;

    /** An alloca whose references every statepoint of its function reports. */
    public static final int ROOTS = 1 << 30;

    /** The keyword of each bit that is written between an opcode and its operands, from the lowest. */
    private static final List<String> KEYWORDS = List.of(
            "nuw",
            "nsw",
            "exact",
            "disjoint",
            "nneg",
            "samesign",
            "inbounds",
            "nusw",
            "nnan",
            "ninf",
            "nsz",
            "arcp",
            "contract",
            "afn",
            "reassoc",
            "volatile",
            "weak",
            "",
            "",
            "tail",
            "musttail",
            "notail");

    private Flags() {}

    /** The flags that a keyword sets, or 0. */
    public static int named(String keyword) {
        int bit = keyword.isEmpty() ? -1 : KEYWORDS.indexOf(keyword);
        if (bit >= 0) {
            return 1 << bit;
        }
        return keyword.equals("fast") ? FAST : 0;
    }

    /** Appends the keywords of {@code flags}, each followed by a space. */
    public static StringBuilder spell(StringBuilder out, int flags) {
        for (int bit = 0; bit < KEYWORDS.size(); bit++) {
            if ((flags >> bit & 1) != 0 && !KEYWORDS.get(bit).isEmpty()) {
                out.append(KEYWORDS.get(bit)).append(' ');
            }
        }
        return out;
    }
}
