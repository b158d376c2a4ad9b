package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The instruction that takes the place of a record's {@link Instruction} where some features are on, wherever a pattern,
 * a rule or generic code would use that. It has the same meaning, operands and cost. A result is no longer {@link Tied}
 * to an input that these bits name, and a register that they name is no longer {@link Fixed}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Replacement {
    /** The features, separated by spaces. */
    String requires();

    String asm();

    String bits();
}
