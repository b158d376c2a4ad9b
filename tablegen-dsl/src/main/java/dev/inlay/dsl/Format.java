package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Words that many encodings share, such as a prefix or an addressing mode. An encoding applies the record to arguments,
 * as a word of its own: {@code {Prefix(width, d)}}. Of several formats on one record the first that applies is used,
 * and the last must always apply.
 *
 * <p>A component is a {@code long}, which takes any value, or a compound operand. Of that, the format sees every part
 * that any of its forms has: those that the form in use lacks are 0, and {@code has(m.index)} tells which.
 */
@Repeatable(Format.List.class)
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Format {
    /** A condition on the components, in which a register is its number. */
    String when() default "";

    /** Any number of words, or none. */
    String bits();

    /** Holds the repeated annotation. */
    @Retention(RetentionPolicy.CLASS)
    @Target(ElementType.TYPE)
    @interface List {
        Format[] value();
    }
}
