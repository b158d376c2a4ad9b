package dev.inlay.internal.ir;

/** The ordering of a memory access, named after the keywords. */
public enum Ordering {
    NOT_ATOMIC,
    UNORDERED,
    MONOTONIC,
    ACQUIRE,
    RELEASE,
    ACQ_REL,
    SEQ_CST
}
