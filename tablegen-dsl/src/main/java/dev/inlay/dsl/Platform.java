package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What an operating system decides for a target. The first that fits the triple counts, and a target's bare name stands
 * for Linux. Where none fits, the defaults hold, with {@link Convention#guardOffset}.
 */
@Repeatable(Platform.List.class)
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Platform {
    /** The {@link #guardOffset} of a guard that is the variable {@code __stack_chk_guard}. */
    int GLOBAL_GUARD = Integer.MIN_VALUE;

    /** The parts of a triple that select it, without versions and separated by spaces; empty for any triple. */
    String systems() default "";

    /** The format of its object files. A triple that names another is refused. */
    Format format() default Format.ELF;

    /** The {@link Convention} that C functions follow. It must preserve the same registers as {@code c}. */
    String convention() default "c";

    /** The LLVM data layout of a module that states none, if not {@link Isa#dataLayout}. */
    String dataLayout() default "";

    /** C's {@code long double}, on which the library's functions with the suffix {@code l} work. */
    LongDouble longDouble() default LongDouble.QUAD;

    /** The offset of the stack protector's guard from {@code llvm.thread.pointer}. */
    int guardOffset() default GLOBAL_GUARD;

    /** What starts the names that the assembler leaves out of the symbol table. */
    String privatePrefix() default ".L";

    /** The features that it switches on or off, as {@code -mattr} lists them, before the input has its say. */
    String features() default "";

    /** Added to {@link Isa#elfFlags}. */
    int elfFlags() default 0;

    /** Directives that follow {@link Isa#preamble}. */
    String[] preamble() default {};

    /** The contents of {@link ObjectFiles#attributeSection}: {@code tag=value} in numbers, separated by spaces. */
    String attributes() default "";

    /** What the names of its GNU tools start with, separated by spaces, if not the target's name and the system's. */
    String tools() default "";

    /** A format of object files. */
    enum Format {
        ELF
    }

    /** A format of floats. */
    enum LongDouble {
        /** IEEE 754's binary64. */
        DOUBLE,
        /** 80 bits, with an explicit leading one. */
        EXTENDED,
        /** IEEE 754's binary128. */
        QUAD
    }

    /** Holds the repeated annotation. */
    @Retention(RetentionPolicy.CLASS)
    @Target(ElementType.TYPE)
    @interface List {
        Platform[] value();
    }
}
