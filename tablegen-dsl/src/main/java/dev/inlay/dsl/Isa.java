package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the root of a target. Every annotated type in the same package belongs to that target. One that {@link Extends
 * extends} no other must state its pointer's bits, data layout, stack pointer, frame pointer and ELF machine.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Isa {
    /** The target's name, which is also the architecture part of its triples. */
    String name();

    /** Other architecture names that select this target, separated by spaces. */
    String aliases() default "";

    /** The name of the target's ABI in {@code -target-abi} and in module flags. Any other is refused. */
    String abi() default "";

    /** 32 or 64. */
    int pointerBits() default 0;

    boolean bigEndian() default false;

    /** Whether a load or a store must be aligned to its size. One that may not be is then done in smaller pieces. */
    boolean strictAlignment() default false;

    /** Whether plain loads acquire and plain stores release, so that only a full fence needs an instruction. */
    boolean totalStoreOrder() default false;

    /** The most bits, sign included, of a 64-bit constant that is cheaper to store whole than as two halves. */
    int storedConstantBits() default 64;

    /** The LLVM data layout of a module that states none. */
    String dataLayout() default "";

    /** The address space whose narrow pointers widen with their sign, and not with zeros; -1 if there is none. */
    int signedAddressSpace() default -1;

    String stackPointer() default "";

    String framePointer() default "";

    /** The offset from the frame pointer at which the caller's is saved. The return address lies one word above. */
    int frameRecordOffset() default 0;

    /** The register in which a call leaves its return address; empty if a call pushes it. */
    String returnAddress() default "";

    /** The DWARF column of a pushed return address. */
    int returnAddressColumn() default -1;

    /** A reserved register for offsets and jumps that no single instruction reaches. */
    String scratch() default "";

    /** Whether the stack pointer takes its value from another register only by a copy, and not by an addition. */
    boolean copiesStackPointer() default false;

    /** From this cost on, a constant or an address is kept like any other value, and not computed again at each use. */
    int keptConstantCost() default Integer.MAX_VALUE;

    Feature[] features() default {};

    /** The extensions that the records use without asking, separated by spaces. Switching one off is refused. */
    String assumes() default "";

    /** The alignment of functions, in bytes. */
    int functionAlignment() default 4;

    /** The alignment of hot loops, in bytes. */
    int loopAlignment() default 1;

    /**
     * The code that {@code llvm.init.trampoline} writes, which puts {@code nest} in its register and jumps to
     * {@code function}. Those two words stand for the addresses; every other is hexadecimal, and as wide as its digits.
     * One that follows {@code mark:} is written only by a function that has landing marks.
     */
    String trampoline() default "";

    /** What starts a comment in assembly text. */
    String comment() default "#";

    /** Directives that open every assembly file. */
    String[] preamble() default {};

    /** The flags that GNU's assembler and C compiler need for this target, separated by spaces. */
    String toolFlags() default "";

    /** ELF's {@code e_machine}. */
    int elfMachine() default 0;

    /** ELF's {@code e_flags}. */
    int elfFlags() default 0;

    /** Whether a relocation's addend is stored in its field, as in ELF's REL sections, and not beside it, as in RELA. */
    boolean implicitAddends() default false;

    /** How far after the thread pointer a program's thread-locals start, before alignment; -1 if they end at it. */
    int threadDataOffset() default 0;

    /**
     * The directive for a word with the offset of the thread-local <code>{}</code> in its module's storage. With it and
     * the relocation for that word, a debugger can find thread-locals.
     */
    String threadOffsetDirective() default "";
}
