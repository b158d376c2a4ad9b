package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** One member of a family. An enum component makes a record stand for one instruction per constant. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Case {
    /** The operation that the component's name stands for in a pattern. A flags case or an intrinsic's may list several. */
    String node() default "";

    /** The type that the component's name stands for as a suffix; several if the case serves them all. */
    ValueType[] type() default {};

    /** Its text; the constant's name in lower case by default. Pieces separated by {@code |} print as {@code {op.0}}. */
    String asm() default "<name>";

    String bits() default "";

    /** Added to the instruction's cost. */
    int cost() default 0;

    /** For flags, the case that holds when this one does not, if the two do not list each other's negations. */
    String opposite() default "";

    String requires() default "";

    /** As {@link Instruction#wide}, for this case. Of the intrinsics that it names, the second is the wide one. */
    String wide() default "";
}
