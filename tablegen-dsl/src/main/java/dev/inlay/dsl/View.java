package dev.inlay.dsl;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Other names for the registers of a bank. */
@Retention(RetentionPolicy.CLASS)
@Target({})
public @interface View {
    /** What selects the view, in a template as {@code {a:name}} and as a modifier in inline assembly. */
    String name();

    /** The names, in the order of the bank's. */
    String names();

    /** The operand types that print through this view unless the template says otherwise. */
    ValueType[] types() default {};
}
