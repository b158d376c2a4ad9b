package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A shape and the instructions that compute it. The record's components name the shape's leaves. */
@Repeatable(Rule.List.class)
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Rule {
    String match();

    String when() default "";

    /** Instructions separated by {@code ;}, of which the last gives the result; or a leaf, if no code is needed. */
    String emit();

    String requires() default "";

    /** Holds the repeated annotation. */
    @Retention(RetentionPolicy.CLASS)
    @Target(ElementType.TYPE)
    @interface List {
        Rule[] value();
    }
}
