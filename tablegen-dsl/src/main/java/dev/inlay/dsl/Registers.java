package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A bank of up to 64 registers. A component of the annotated type is a register operand. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Registers {
    /** The names, in the order of their encodings. {@code t0..t2} stands for {@code t0 t1 t2}. */
    String names();

    /** The types that live in this bank. Each type has one bank. */
    ValueType[] types();

    /** The features with which it also holds the {@linkplain ValueType#isWide wide} form of each of its vector types. */
    String wide() default "";

    /** The registers that are never allocated. */
    String reserved() default "";

    /** The order in which registers are preferred; those not named follow. */
    String order() default "";

    /** A reserved register that reads as zero. */
    String zero() default "";

    /** The DWARF numbers, in the order of {@link #names}, such as {@code 0 2 1 3 8..15}. */
    String dwarf();

    /** The numbers that encodings hold, in the order of {@link #names}; each register's place by default. */
    String numbers() default "";

    /** What precedes a name in assembly text. */
    String prefix() default "";

    View[] views() default {};

    /** The features without which the bank does not exist. Its types are then held as integers. */
    String requires() default "";

    /** The alignment that its loads and stores need, even where those of integers need none. */
    int alignment() default 1;

    /** The alignment that its {@link Instruction.Role#LOAD_PAIR} and {@link Instruction.Role#STORE_PAIR} need. */
    int pairAlignment() default 1;

    /** For the bank of {@code f32}: that it shares no storage with another bank that holds {@code f64}. */
    boolean separate() default false;

    /** What the upper half of a 64-bit register holds once an {@code i32} is written to it. */
    UpperBits upperBits() default UpperBits.ZERO;

    /** The upper half of a register that holds an {@code i32}. */
    enum UpperBits {
        /** Instructions clear it when they write and ignore it when they read. */
        ZERO,
        /** It always repeats the sign, and instructions may rely on that. */
        SIGN
    }
}
