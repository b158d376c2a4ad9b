package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A register that the instruction writes. One that {@code means} does not assign is a temporary. */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Def {
    /** Whether it is written before every input is read, so that it cannot share a register with one. */
    boolean early() default false;
}
