package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A shorter encoding for some operands. The first whose condition holds replaces the instruction's own. */
@Repeatable(Encoding.List.class)
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Encoding {
    /** A condition on the operands, in which a register is its number. */
    String when();

    String bits();

    String requires() default "";

    /** Holds the repeated annotation. */
    @Retention(RetentionPolicy.CLASS)
    @Target(ElementType.TYPE)
    @interface List {
        Encoding[] value();
    }
}
