package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A calling convention. A target needs {@code c}; any other that it leaves out is derived from that one. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Convention {
    /** The convention's name in LLVM IR, without {@code cc}. */
    String name() default "c";

    /** The argument registers of every bank, each bank's in order. */
    String arguments();

    /** The result registers of every bank, each bank's in order. */
    String results();

    /** The registers that a callee preserves. */
    String preserved();

    /** Registers of which a callee preserves only the low 64 bits. */
    String halfPreserved() default "";

    /** The alignment of the stack pointer at a call, in bytes. */
    int stackAlignment();

    /** The bytes below the stack pointer that signal handlers leave alone. */
    int redZone() default 0;

    /** The registers in which a landing pad receives the exception and its selector. */
    String exception() default "";
}
