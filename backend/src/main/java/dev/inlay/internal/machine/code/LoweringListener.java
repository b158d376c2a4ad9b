package dev.inlay.internal.machine.code;

/** Hears what becomes of a function's IR on its way to a legal DAG. Only tools listen. */
public interface LoweringListener {
    /** A node holds an IR value, or a part of it. */
    default void holds(int node, int value) {}

    /** An operation has no instruction, and is done in the way described: expanded, by a call or lane by lane. */
    default void fellBack(String way) {}
}
