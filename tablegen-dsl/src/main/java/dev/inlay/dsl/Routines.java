package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The names that the platform's run-time library has for routines of {@code libgcc}. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Routines {
    /** {@code usual=own}, separated by spaces. */
    String renamed();

    /** The {@link Convention} that the renamed routines follow. */
    String convention() default "c";
}
