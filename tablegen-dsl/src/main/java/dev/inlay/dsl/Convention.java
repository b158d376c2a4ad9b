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

    /** The register for the address of a result in memory; empty if that address is the first argument. */
    String resultAddress() default "";

    /** The register that tells a variadic callee how many float registers hold arguments. */
    String floatCount() default "";

    /** The register for a {@code nest} argument. This and the next three are ordinary arguments if left empty. */
    String nest() default "";

    String swiftSelf() default "";

    String swiftAsync() default "";

    /** The register that carries a {@code swifterror} value into a call and back out. */
    String swiftError() default "";

    /** The stack protector's offset from {@code llvm.thread.pointer}; -1 if it is {@code __stack_chk_guard}. */
    int guardOffset() default -1;

    Trait[] traits() default {};

    /** The fields of a {@code va_list}, in order. With a lone {@code STACK}, saved registers adjoin the stack's. */
    VaField[] vaList() default VaField.STACK;

    /**
     * A departure from the plain rule: a value takes the next registers of its bank if enough are left for all of it,
     * and otherwise the next stack words, at its own alignment. A <em>pair</em> is a scalar of two words.
     */
    enum Trait {
        /** A float takes an integer register when no float register is left. */
        FLOATS_OVERFLOW_TO_INTEGERS,
        /** A variadic float is passed as an integer. */
        VARIADIC_FLOATS_AS_INTEGERS,
        /** Variadic arguments never take registers. */
        VARIADICS_ON_STACK,
        /** A pair starts at an even argument register. */
        EVEN_PAIRS,
        /** A variadic pair starts at an even argument register. */
        EVEN_VARIADIC_PAIRS,
        /** A pair may lie half in the last register and half on the stack. */
        SPLIT_PAIRS,
        /** Registers that were too few for one argument are still given to later ones. */
        BACKFILL,
        /** An array of scalars or vectors goes whole in registers or whole, and packed, on the stack. */
        WHOLE_ARRAYS,
        /** A scalar of more than two words is passed as the address of a copy. */
        WIDE_BY_REFERENCE,
        /** A {@code byval} argument is passed as the address of a copy. */
        BYVAL_BY_REFERENCE,
        /** An {@code fp128} takes a vector register. */
        QUADS_IN_VECTORS,
        /** A vector of one 64-bit lane is passed as a {@code double} is. */
        SINGLE_LANES_AS_DOUBLES,
        /** A function that writes its result to memory also returns that address. */
        RETURNS_RESULT_ADDRESS
    }

    /** A field of a {@code va_list}. Offsets are {@code i32}s and the others pointers. */
    enum VaField {
        /** The next argument on the stack. */
        STACK,
        /** The start of an area that holds every integer argument register, then every float one. */
        SAVE_AREA,
        /** The next integer register's offset from {@link #SAVE_AREA}, or else from {@link #INTEGER_END}. */
        INTEGER_OFFSET,
        /** The next float register's offset from {@link #SAVE_AREA}, or else from {@link #FLOAT_END}. */
        FLOAT_OFFSET,
        /** The end of the saved integer registers. */
        INTEGER_END,
        /** The end of the saved float registers. */
        FLOAT_END
    }
}
