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

    /**
     * The value that a linker computes, such as {@code S + A - P}. Only Inlay's own linker needs it, and a relocation
     * for data has it already.
     */
    String formula() default "";

    /** Where the bits of that value, {@code v}, go. It is written as an encoding is, with zeros for all that stays. */
    String field() default "";

    /** Which values may go into the field. */
    Range range() default Range.SIGNED;

    /** The value must be a multiple of this. */
    int alignment() default 1;

    /** Where the addend {@code v} goes on a platform with {@link Isa#implicitAddends}, if not where the value does. */
    String addendField() default "";

    /** For a call: code that jumps to the address stored right after it. A call that does not reach goes through one. */
    String stub() default "";

    /** What the bits above the highest one that a field holds must be. */
    enum Range {
        SIGNED,
        UNSIGNED,
        SIGNED_OR_UNSIGNED,
        /** They do not matter, as in the lower part of an address. */
        ANY
    }

    /** A word of data that holds an address, or an address less its own. */
    enum Data {
        NONE,
        ABSOLUTE_32,
        ABSOLUTE_64,
        // For debuggers: a thread-local's offset in its module's storage. See Isa.threadOffsetDirective.
        THREAD_OFFSET_32,
        THREAD_OFFSET_64,
        RELATIVE_32,
        RELATIVE_64,
        /** For an {@link UnwindIndex}: a distance in the low 31 bits of a word. It states its formula and its field. */
        OFFSET_31,
        /** For an {@link UnwindIndex}: how a table of handlers names the type of an exception. */
        TYPE_REFERENCE
    }
}
