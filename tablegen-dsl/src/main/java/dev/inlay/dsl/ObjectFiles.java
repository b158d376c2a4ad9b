package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What a processor's ELF supplement asks of object files, beyond the numbers of {@link Isa} and its relocations. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface ObjectFiles {
    /** What a function's symbol adds to the address of its code, as a mark of the instruction set. */
    int functionBit() default 0;

    /** The name of the local symbols that mark where code starts; empty if there are no mapping symbols. */
    String codeMapping() default "";

    /** The same for data within code. */
    String dataMapping() default "";

    /** The section that holds a {@link Platform}'s attributes. */
    String attributeSection() default "";

    /** Whose attributes they are. */
    String attributeVendor() default "";

    /** The directive that gives the assembler a tag and its value. */
    String attributeDirective() default "";

    /** What the assembler's name for a relocation has before the name of its constant. */
    String relocationPrefix() default "";
}
