package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an enum constant as an ELF relocation, which encodings name as {@code @CONSTANT(symbol)}. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Relocation {
    /** Its number in the processor's ELF supplement. */
    int value();

    /** The data that generic code may relocate with it. */
    Data data() default Data.NONE;

    /** A word of data that holds an address, or an address less its own. */
    enum Data {
        NONE,
        ABSOLUTE_32,
        ABSOLUTE_64,
        RELATIVE_32,
        RELATIVE_64
    }
}
