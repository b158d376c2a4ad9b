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

    /** The processors that have it, separated by spaces. A {@link Request} can say the same by processor. */
    String cpus() default "";

    /** Whether it lifts {@link Isa#strictAlignment}. */
    boolean unalignedAccess() default false;

    /** Whether it imposes {@link Isa#strictAlignment}. */
    boolean strictAlignment() default false;

    /** Whether it stands for integer work in float registers, and so is off in {@code noimplicitfloat} functions. */
    boolean implicitFloat() default false;

    /** To work round an erratum, the records that a nop must part from an access to memory, separated by spaces. */
    String padded() default "";

    /** Its name in Linux's {@code /proc/cpuinfo}, which {@code -mcpu=native} reads, if that is another. */
    String reported() default "";

    /** Whether the ABI then passes long vectors in registers that no bank describes. Such external calls are refused. */
    boolean widerVectors() default false;

    /** The directive that makes the assembler accept its instructions. */
    String directive() default "";
}
