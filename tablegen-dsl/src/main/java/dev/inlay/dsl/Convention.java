package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A calling convention. A target needs {@code c}; any other that it leaves out is derived from that one. One that it
 * declares has the elements of {@code c} wherever it leaves its own empty, except for the preserved registers. Its
 * record may implement {@code dev.inlay.target.ArgumentPlacer}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Convention {
    /** The convention's name in LLVM IR, without a final {@code cc}. */
    String name() default "c";

    /** Other names of the same convention. */
    String aliases() default "";

    /** The argument registers of every bank, each bank's in order. */
    String arguments() default "";

    /** The result registers of every bank, each bank's in order. */
    String results() default "";

    /** The most registers, of all banks together, that a result may take; 0 for no such limit. */
    int resultLimit() default 0;

    /** The registers that a callee preserves. */
    String preserved();

    /** Registers of which a callee preserves only the low 64 bits. */
    String halfPreserved() default "";

    /** The alignment of the stack pointer at a call, in bytes. */
    int stackAlignment() default 0;

    /** The bytes that a caller leaves to its callee, below the first argument on the stack. */
    int saveArea() default 0;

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

    /** For a target without a {@link Platform}, its {@link Platform#guardOffset}; -1 if the guard is a variable. */
    int guardOffset() default -1;

    Trait[] traits() default {};

    /**
     * The fields of a {@code va_list}, in order. With a lone {@code STACK}, the default of {@code c}, saved registers
     * adjoin the stack's.
     */
    VaField[] vaList() default {};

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
        /** An array of like words, floats or vectors goes whole in registers or whole, and packed, on the stack. */
        WHOLE_ARRAYS,
        /** A scalar, or a vector in no register, that takes more than two words is passed as the address of a copy. */
        WIDE_BY_REFERENCE,
        /** A {@code byval} argument is passed as the address of a copy. */
        BYVAL_BY_REFERENCE,
        /** An {@code fp128} takes a vector register. */
        QUADS_IN_VECTORS,
        /** A 64-bit lane that goes by itself, as that of a vector of one does, is passed as a {@code double} is. */
        SINGLE_LANES_AS_DOUBLES,
        /** A function that writes its result to memory also returns that address. */
        RETURNS_RESULT_ADDRESS,
        /** Each word of a wide integer takes the next register or stack word. {@link #EVEN_PAIRS} aligns the first. */
        SPLIT_WIDE_INTEGERS,
        /** In spite of {@link #SPLIT_WIDE_INTEGERS}, an argument that is an integer of just two words stays whole. */
        WHOLE_PAIRS,
        /** A vector of 64 bits takes half a register; a shorter one of integers has its lanes widened to fill that. */
        SHORT_VECTORS,
        /** A vector, or a float of more than 64 bits, is passed as the address of a copy. */
        VECTORS_BY_REFERENCE,
        /** The n-th argument takes the n-th register of its bank, and that of every other bank stays unused. */
        SHARED_POSITIONS,
        /** A variadic function gets a float in the integer register of the same position too. */
        VARIADIC_FLOATS_IN_BOTH_BANKS,
        /** A float on the stack takes only its own size, and not a word. */
        PACKED_FLOATS,
        /** A 16-bit float in a float register has ones above it, so that the whole reads as a NaN. */
        NAN_BOXING,
        /** The lanes of a vector of {@code half} that goes lane by lane are passed as integers. */
        HALF_LANES_AS_INTEGERS,
        /** A vector of one {@code bfloat} is passed as the {@code float} of the same value. */
        SINGLE_BFLOATS_AS_FLOATS,
        /** A {@code signext} or {@code zeroext} integer is extended to a word, and not just to 32 bits. */
        EXTENDS_TO_WORDS,
        /** A float result for which no register is left is returned as an 80-bit float is. */
        FLOAT_RESULTS_OVERFLOW_TO_EXTENDED,
        /** Of the registers set aside, from {@code resultAddress} to {@code swiftError}, it has none from {@code c}. */
        OWN_DEDICATED_REGISTERS,
        /** An {@code sret} argument that is also {@code inreg} is an ordinary one. */
        INREG_RESULT_ADDRESS_IS_PLAIN,
        /** A callee that is not variadic removes its arguments from the stack. */
        CALLEE_POPS,
        /** The callee leaves the stack below its pointer alone. */
        NO_RED_ZONE,
        /** {@code -tailcallopt} does not make the callee pop its arguments. */
        CALLER_ALWAYS_POPS,
        /**
         * A float register carries a {@code double} or two {@code float}s, and a value takes the first room that is free. An
         * aggregate of up to four like floats takes neighbouring places. Once a float is on the stack, so are all later ones.
         */
        TWO_FLOATS_PER_REGISTER,
        /** A {@code byval} object, or an array of words, starts in registers unless an argument is on the stack already. */
        SPLIT_OBJECTS,
        /** A variadic function takes all its floats, and gives them back, as integers. */
        VARIADIC_FUNCTIONS_WITHOUT_FLOATS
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
