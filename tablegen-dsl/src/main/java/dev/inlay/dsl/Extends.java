package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Beside an {@link Isa}: the target has all the records of another, its base, which may come from a jar. A type with the
 * name of one of the base's replaces it. Its {@code @Isa}, and a bank, a convention or a dialect that it replaces, keep
 * the base's value for each element that they do not state, except for the aliases. Features are added to the base's.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Extends {
    /** The root of the base. The types and the static methods of its package must be public or private. */
    Class<?> value();

    /**
     * The base's types to leave out, each with those nested in it, separated by spaces.
     * What depends on one is left out too, and so is a record that works only on types that no bank holds.
     */
    String omits() default "";
}
