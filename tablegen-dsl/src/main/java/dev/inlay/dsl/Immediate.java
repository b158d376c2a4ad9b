package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A kind of constant operand. The record has one component, {@code long value}. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Immediate {
    /** The width of the encoded field. */
    int bits();

    boolean signed() default false;

    /** The value is a multiple of this expression, and the field holds the quotient. */
    String scale() default "1";

    /** A condition on {@code value} that replaces the range check, such as {@code isMask(value)}. */
    String test() default "";

    /** An expression that computes the field from {@code value}. */
    String encode() default "";

    /** The inverse of {@link #encode}: an expression that computes the value from {@code field}, for decoders. */
    String decode() default "";
}
