package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A kind of branch target. Its field holds the distance in bytes. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Label {
    /** The width of the signed distance, counting any low bits that are not encoded. */
    int bits();

    /** Whether the distance counts from the end of the instruction, and not from its start. */
    boolean fromEnd() default false;
}
