package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A kind of symbol operand: a name and an offset, which the linker resolves. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Symbol {
    /** The width of the signed offset that may be added to the name; 0 if none may. */
    int offsetBits() default 0;
}
