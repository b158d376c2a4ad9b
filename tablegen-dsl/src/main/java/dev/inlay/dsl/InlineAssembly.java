package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The target's dialect of inline assembly. Without it, only assembly that has no operands is accepted. Templates
 * are written as inline assembly is in LLVM IR: {@code $0}, {@code ${0:view}}, and {@code $$} for a dollar sign.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface InlineAssembly {
    /** The constraints for registers and constants. */
    Letter[] constraints();

    /** The constraints for memory besides {@code m} and {@code o}, separated by spaces. */
    String memory() default "";

    /** A memory operand whose address is in the register {@code $0}. */
    String address();

    /** The same in the {@code inteldialect}. */
    String alternateAddress() default "";

    /** What precedes a constant operand. */
    String immediatePrefix() default "";

    /** The view through which a register without a modifier prints, if its bank has it; otherwise its type decides. */
    String[] defaultViews() default {};

    /** The view whose names stand for the second byte of a register, if there is one. */
    String highByteView() default "";

    /** The modifiers that spell a constant or an address differently. */
    Modifier[] modifiers() default {};

    /**
     * Names for registers that no view has, such as {@code x0..x31=zero}: a name or a numbered range, and the register
     * that its first name stands for.
     */
    String[] aliases() default {};

    /** Sets the low bit of {@code $0} to the condition that an output {@code @cc$1} names. */
    String condition() default "";

    /** Puts the small constant {@code $1} in {@code $0}. With {@link #jump}, it enables {@code callbr}. */
    String move() default "";

    /** Copies the integer register {@code $1} to {@code $0} and keeps the flags. It lets operands name reserved registers. */
    String copy() default "";

    /** Jumps to the label {@code $0}. */
    String jump() default "";

    /** The directives before and after text in the {@code inteldialect}; empty if there is no such dialect. */
    String[] alternateDialect() default {};

    /** The registers of a stack of floats, from the top. It is reached by {@code extended_push} and {@code extended_pop}. */
    StackRegister[] floatStack() default {};

    /** What makes the assembler accept the instructions of the function's processor and features, in order. */
    Extension[] extensions() default {};

    /** The directives before and after text that has extensions switched on; empty if they may stay on. */
    String[] extensionScope() default {};

    /** One place in a stack of floats. */
    @Retention(RetentionPolicy.CLASS)
    @Target({})
    @interface StackRegister {
        String text();

        /** The letters, and the names in braces, that may mean it. Spaces separate them. */
        String constraints();
    }

    /** A directive for each of some features or processors. */
    @Retention(RetentionPolicy.CLASS)
    @Target({})
    @interface Extension {
        /** LLVM's names, separated by spaces; {@code name=spelling} where the assembler has another. */
        String names();

        /** {@code $0} stands for the assembler's name. */
        String directive();
    }

    /** A constraint: any register of a bank, one of some registers, or else a constant within a range. */
    @Retention(RetentionPolicy.CLASS)
    @Target({})
    @interface Letter {
        /** Its spellings, separated by spaces. */
        String name();

        /** Any one register of the bank. */
        String bank() default "";

        String registers() default "";

        long least() default Long.MIN_VALUE;

        long greatest() default Long.MAX_VALUE;
    }

    /** A modifier that prints other text for a constant or for a memory operand. */
    @Retention(RetentionPolicy.CLASS)
    @Target({})
    @interface Modifier {
        String name();

        /** The text for the constant 0; if empty, it prints as other constants do. */
        String zero() default "";

        /** The text for any constant, and then a register prints as nothing; if empty, both print as usual. */
        String constant() default "";

        /** Whether a constant or a symbol prints without {@link InlineAssembly#immediatePrefix}. */
        boolean bare() default false;

        /** What it prints in place of {@link InlineAssembly#address}; if empty, just that. */
        String address() default "";

        String alternateAddress() default "";
    }
}
