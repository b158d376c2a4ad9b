package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A compound operand, such as an address. Records that implement one sealed interface are the forms of one operand,
 * and the selector takes the cheapest form that fits.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Operand {
    /** The shapes that it stands for. A constant component that a shape leaves out is zero. */
    String[] match();

    String when() default "";

    String asm();

    /** Named pieces of the encoding, each {@code name = bits}, that an instruction reads as {@code {m.name}}. */
    String[] bits() default {};

    int cost() default 0;
}
