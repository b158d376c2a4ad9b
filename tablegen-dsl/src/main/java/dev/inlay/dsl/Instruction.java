package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An instruction, or a sequence that nothing may break. The record's components are its operands. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Instruction {
    /** Its exact behaviour. Without one, only rules emit it. */
    String means() default "";

    /** A condition on its constant operands and cases. */
    String when() default "";

    /** Its text. {@code ;} separates lines. */
    String asm();

    /** Its encoding, most significant bit first. {@code ;} separates words. */
    String bits();

    /** Roughly its latency in cycles. */
    int cost() default 1;

    /** Registers that it overwrites besides its results, and {@code flags} if it changes them. */
    String clobbers() default "";

    /** Whether it calls a routine, and so overwrites all that the C convention does not preserve. */
    boolean calls() default false;

    /** The features that it needs, separated by spaces. */
    String requires() default "";

    /**
     * The features with which it also works on wide vectors, each half as it does on a narrow one. The text and the bits
     * are those of its {@link Replacement}, if it has one, and can ask whether they are {@code wide}.
     */
    String wide() default "";

    /** The LLVM intrinsic that it implements, written as a call: {@code d = llvm.name(a, b)}. */
    String intrinsic() default "";

    /** What frames may use it for, where no generic operation says so. */
    Role role() default Role.NONE;

    /** An instruction that makes frames and runs of accesses shorter, or protects control flow. None is required. */
    enum Role {
        NONE,
        /** Lowers the stack pointer by a word and stores its one operand there. */
        PUSH,
        /** Undoes a push, into its one operand. */
        POP,
        /** Loads two neighbouring values. Its operands are the lower, the upper, a base and an offset. */
        LOAD_PAIR,
        /** Stores two neighbouring values, with the same operands. */
        STORE_PAIR,
        /**
         * Puts the base of position-independent addresses in its one operand. Rules emit it wherever they need that
         * base, and it runs once, at the function's entry.
         */
        PIC_BASE,
        /**
         * Pushes several registers of one bank, the highest number at the highest address. Its one operand is a constant
         * with a bit for each, and a case names the type as which they are saved.
         */
        PUSH_LIST,
        /** Undoes that. */
        POP_LIST,
        /** Pops a list of integer registers, and then the address to which it returns. */
        POP_LIST_AND_RETURN,
        /** Marks a place where an indirect call may land. This and those below have no operands. */
        CALL_TARGET,
        /** Gives up the upper halves of all wide registers, before code that may not know of them. */
        END_WIDE,
        /** Marks a place where an indirect jump may land, if that takes another instruction. */
        JUMP_TARGET,
        /** Signs the return address in its register with the stack pointer. An indirect call may land on it. */
        SIGN_RETURN,
        /** Checks that signature and removes it. */
        AUTHENTICATE_RETURN,
        SIGN_RETURN_SECOND_KEY,
        AUTHENTICATE_RETURN_SECOND_KEY
    }
}
