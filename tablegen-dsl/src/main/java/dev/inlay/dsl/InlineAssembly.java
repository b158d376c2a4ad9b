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

    /** What precedes a constant operand. */
    String immediatePrefix() default "";

    /** The view through which a register without a modifier prints, if its bank has it; otherwise its type decides. */
    String[] defaultViews() default {};

    /** The modifiers that spell a constant differently. */
    Modifier[] modifiers() default {};

    /**
     * Names for registers that no view has, such as {@code x0..x31=zero}: a name or a numbered range, and the register
     * that its first name stands for.
     */
    String[] aliases() default {};

    /** Names that a clobber may give but that need no action, such as the flags'. Spaces separate names and ranges. */
    String ignoredClobbers() default "";

    /** Sets the low bit of {@code $0} to the condition that an output {@code @cc$1} names. */
    String condition() default "";

    /** Puts the small constant {@code $1} in {@code $0}. With {@link #jump}, it enables {@code callbr}. */
    String move() default "";

    /** Jumps to the label {@code $0}. */
    String jump() default "";

    /** The directives before and after text in the {@code inteldialect}; empty if there is no such dialect. */
    String[] alternateDialect() default {};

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

    /** A modifier that prints other text for a constant. */
    @Retention(RetentionPolicy.CLASS)
    @Target({})
    @interface Modifier {
        String name();

        /** The text for the constant 0; if empty, it prints as other constants do. */
        String zero() default "";

        /** The text for any constant, and then a register prints as nothing; if empty, both print as usual. */
        String constant() default "";
    }
}
