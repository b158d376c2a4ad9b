package dev.inlay.internal.ir;

/** An operand bundle of a call, such as {@code "deopt"}: {@code count} operands from operand index {@code first}. */
public record Bundle(String tag, int first, int count) {
    public static final String DEOPT = "deopt";
    public static final String GC_LIVE = "gc-live";
    public static final String GC_TRANSITION = "gc-transition";
}
