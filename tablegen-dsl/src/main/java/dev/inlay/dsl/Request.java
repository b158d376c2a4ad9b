package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What becomes of some names by which an input asks this target for something. It overrides what the back end says of
 * the same names, and a {@link Feature} overrides it. A target that lists its features, or its processors, warns of
 * any other.
 */
@Repeatable(Request.List.class)
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Request {
    Kind kind();

    Verdict verdict() default Verdict.HONOURED;

    /**
     * Separated by spaces. {@code name=value} stands for an attribute or a module flag with that value alone, and
     * {@code ~} for a space within a module flag's name.
     */
    String names();

    /** The features that come with each of these features, processors or attributes; {@code -name} is one that it lacks. */
    String implies() default "";

    /** For features, the register that each one keeps the code from using, in the order of {@link #names}. */
    String reserves() default "";

    /** What is done, why nothing need be, or why it is refused. Errors quote it. */
    String reason() default "";

    /** Where a name comes from. */
    enum Kind {
        /** {@code -mattr} or {@code "target-features"}. Only switching one on can be refused. */
        FEATURE,
        /** {@code -mcpu} or {@code "target-cpu"}. */
        PROCESSOR,
        /** A quoted attribute that concerns a function's body. */
        ATTRIBUTE,
        /** A quoted attribute that concerns a function's callers too. */
        CALL_ATTRIBUTE,
        MODULE_FLAG
    }

    /** What becomes of a request. */
    enum Verdict {
        /** The output does what it asks. */
        HONOURED,
        /** The output is right without doing anything about it. */
        HARMLESS,
        /** It is an error. */
        REFUSED
    }

    /** Holds the repeated annotation. */
    @Retention(RetentionPolicy.CLASS)
    @Target(ElementType.TYPE)
    @interface List {
        Request[] value();
    }
}
