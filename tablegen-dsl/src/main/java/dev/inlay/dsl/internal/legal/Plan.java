package dev.inlay.dsl.internal.legal;

/** How a target does one operation on one type. */
public sealed interface Plan {
    /** Plans that need no more said. */
    enum Plain implements Plan {
        /** A pattern covers it. */
        NATIVE,
        /** Each lane is done as a scalar. */
        LANES,
        /** The value passes through a stack slot. */
        STACK,
        /** There is no way. */
        MISSING
    }

    /** It is written with other operations. */
    record Expand(Expansion expansion) implements Plan {}

    /** It is a call of a library's routine. */
    record Call(String routine) implements Plan {}
}
