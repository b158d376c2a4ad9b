package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * How a target protects its control flow. The instructions are those with a {@link Instruction.Role role} for it. A
 * {@link Request} must honour each name that asks for a protection, which is otherwise refused.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Protections {
    /** The module flag, or attribute, that asks for a mark wherever an indirect call or jump may land. */
    String landingMarks() default "";

    /** The type of the GNU property by which an object says which protections all its code has. */
    int property() default 0;

    /** The module flag that sets each bit of that property, from the lowest, separated by spaces. */
    String propertyBits() default "";

    /** DWARF's call frame instruction that switches between a plain and a signed return address. */
    int signedRule() default 0;

    /** The directive that tells an unwinder that a function signs with the second key. */
    String secondKeyDirective() default "";

    /** What that directive adds to the augmentation string in {@code .eh_frame}. */
    String secondKeyAugmentation() default "";
}
