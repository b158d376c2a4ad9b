package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Unwinders find frames through a sorted index with two words for each function, and not through {@code .eh_frame}.
 * The record implements {@code dev.inlay.target.UnwindEncoder}, and the target declares relocations for
 * {@link Relocation.Data#OFFSET_31} and {@link Relocation.Data#TYPE_REFERENCE}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface UnwindIndex {
    /** The index's section. */
    String index();

    /** The section for entries that take more than a word, and for the tables of personality routines. */
    String table();

    /** Where cleanups do not end in {@code _Unwind_Resume}: {@code personality=routine}, separated by spaces. */
    String resume() default "";
}
