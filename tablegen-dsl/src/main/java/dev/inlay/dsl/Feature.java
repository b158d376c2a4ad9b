package dev.inlay.dsl;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An optional extension, switched by {@code -mattr}, {@code -mcpu} and a function's {@code target-features}. */
@Retention(RetentionPolicy.CLASS)
@Target({})
public @interface Feature {
    String name();

    /** Whether it is on unless switched off. */
    boolean baseline() default false;

    /** The features that come with it, separated by spaces. */
    String implies() default "";

    /** The processors that have it, separated by spaces. */
    String cpus() default "";

    /** Whether it lifts {@link Isa#strictAlignment}. */
    boolean unalignedAccess() default false;

    /** Whether the ABI then passes vectors of more than 128 bits in wider registers. Such external calls are refused. */
    boolean widerVectors() default false;

    /** The directive that makes the assembler accept its instructions. */
    String directive() default "";
}
