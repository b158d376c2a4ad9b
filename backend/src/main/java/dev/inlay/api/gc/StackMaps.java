package dev.inlay.api.gc;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * The contents of a {@code .llvm_stackmaps} section of version 3, from Inlay or from LLVM. A linker joins the tables
 * of its inputs; their functions are listed here in turn. Registers are given by their DWARF numbers.
 *
 * @param functions those that have records
 */
public record StackMaps(List<Function> functions) {
    /** Makes an immutable instance. */
    public StackMaps {
        functions = List.copyOf(functions);
    }

    /**
     * Reads a section, such as a loaded program's, from a buffer's position to its limit and in its byte order. The
     * functions have no names. The buffer is left as it is.
     *
     * @throws IllegalArgumentException if the bytes are not whole tables of version 3
     */
    public static StackMaps ofSection(ByteBuffer section) {
        return new StackMaps(new SectionReader(section, null).read());
    }

    /**
     * Reads an ELF object, executable or shared library. Addresses are those of the file's symbol table, which also
     * gives the functions their names. A file without the section has no functions.
     *
     * @throws IllegalArgumentException if the file is not ELF, or is damaged
     */
    public static StackMaps ofElf(byte[] file) {
        return new StackMaps(new StackMapFinder(file).functions());
    }

    /**
     * A function and its records.
     *
     * @param name its symbol, or the empty string if that is not known
     * @param address where it starts; in an object file, within its section
     * @param stackSize the bytes of its frame without a return address that the call pushed, or {@link #DYNAMIC}
     * @param sites its records
     */
    public record Function(String name, long address, long stackSize, List<Site> sites) {
        /** The stack size of a frame that grows as the function runs. */
        public static final long DYNAMIC = -1;

        /** Makes an immutable instance. */
        public Function {
            sites = List.copyOf(sites);
        }
    }

    /**
     * The record of a statepoint, a stack map or a patchpoint.
     *
     * @param id the one that the IR gave
     * @param offset from the function's start: of a statepoint's return address, or of the others' first byte
     * @param locations where the recorded values are
     * @param liveOuts the registers that code patched into a patchpoint must preserve
     */
    public record Site(long id, long offset, List<Location> locations, List<LiveOut> liveOuts) {
        /** Makes an immutable instance. */
        public Site {
            locations = List.copyOf(locations);
            liveOuts = List.copyOf(liveOuts);
        }
    }

    /** Where a value is. */
    public sealed interface Location {}

    /**
     * The value is in a register.
     *
     * @param register which
     * @param size its bytes
     */
    public record Register(int register, int size) implements Location {}

    /**
     * The value is an address in the frame, such as an {@code alloca}'s.
     *
     * @param register the base
     * @param offset what is added to it
     */
    public record Direct(int register, int offset) implements Location {}

    /**
     * The value is in the frame.
     *
     * @param register the base of its address
     * @param offset what is added to that
     * @param size its bytes
     */
    public record Indirect(int register, int offset, int size) implements Location {}

    /**
     * The value is known, whether the section holds it in place or in its pool.
     *
     * @param value sign-extended
     */
    public record Constant(long value) implements Location {}

    /**
     * A register that is live after a patchpoint.
     *
     * @param register which
     * @param size the bytes of it that matter
     */
    public record LiveOut(int register, int size) {}
}
