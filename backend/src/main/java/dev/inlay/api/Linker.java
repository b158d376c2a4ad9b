package dev.inlay.api;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.elf.ElfWriter;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.link.ImageLinker;
import dev.inlay.internal.object.link.LinkFailure;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.tools.program.ProgramFiles;
import dev.inlay.internal.tools.program.ProgramLinker;
import dev.inlay.internal.tools.program.SuppliedRoutines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * Joins IR and objects into a static program, as {@code inlay link} does. It needs no other tool, and adds the start-up
 * code and the arithmetic and memory routines that the program needs and does not define.
 *
 * <pre>{@code
 * Linker.Program program = Linker.of(Inlay.builder().target("mytarget"))
 *         .add(Path.of("main.ll"))
 *         .base(0x8000_0000L)
 *         .link(Linker.Format.BINARY);
 * Files.write(Path.of("main.bin"), program.bytes());
 * }</pre>
 *
 * <p>An instance is not safe to share between threads.
 */
public final class Linker {
    /** The kind of file that is produced. */
    public enum Format {
        /** A static ELF executable, with symbols and any debug information. */
        ELF,
        /** The bytes of memory, from the first section's address on. */
        BINARY,
        /** Text that Verilog's {@code $readmemh} loads. */
        HEX
    }

    /** A linked program. */
    public static final class Program {
        private final byte[] bytes;
        private final LinkedProgram linked;
        private final int addressBytes;

        private Program(byte[] bytes, LinkedProgram linked, int addressBytes) {
            this.bytes = bytes;
            this.linked = linked;
            this.addressBytes = addressBytes;
        }

        /** A copy of the file. */
        public byte[] bytes() {
            return bytes.clone();
        }

        /** Where each section, input and symbol lies. The text is for people, and its form may change. */
        public String map() {
            return ProgramFiles.map(linked, addressBytes);
        }

        /** The address of a symbol that is not local, if the program has it. */
        public OptionalLong address(String symbol) {
            LinkedProgram.Located found = linked.global(asBytes(symbol));
            return found == null ? OptionalLong.empty() : OptionalLong.of(found.address());
        }
    }

    private static final long ELF_BASE = 0x40_0000;
    private static final long STACK_SIZE = 1 << 14;
    private static final long LARGEST_STACK = 1L << 40;
    private static final long LARGEST_PAGE = 1 << 24;

    private final Inlay.Builder compiler;
    private final List<Map.Entry<String, byte[]>> inputs = new ArrayList<>();
    private final Map<String, Long> starts = new HashMap<>();
    private final Map<String, Long> defined = new TreeMap<>();
    private OptionalLong base = OptionalLong.empty();
    private OptionalLong stackSize = OptionalLong.empty();
    private String entry = "_start";
    private long pageSize = 1 << 12;
    private int wordBytes = Integer.BYTES;

    private Linker(Inlay.Builder compiler) {
        this.compiler = compiler;
    }

    /**
     * A linker that compiles IR with these options. It takes the builder over, and sets it to make static objects with
     * a section for each function.
     */
    public static Linker of(Inlay.Builder compiler) {
        return new Linker(requireNonNull(compiler));
    }

    /** Adds a file of IR, or an object. */
    public Linker add(Path file) throws IOException {
        return add(file.toString(), Files.readAllBytes(file));
    }

    /** Adds IR text. The name appears in errors and in the map. */
    public Linker add(String name, String ir) {
        return add(name, ir.getBytes(StandardCharsets.UTF_8));
    }

    /** Adds IR or an object, which must not change before the link. */
    public Linker add(String name, byte[] contents) {
        inputs.add(Map.entry(name, contents));
        return this;
    }

    /** {@code -base}: the address of the first section. By default 0x400000 for ELF, and otherwise 0. */
    public Linker base(long address) {
        base = OptionalLong.of(address);
        return this;
    }

    /** {@code -section-start}: the address of a section such as {@code .data}. Those after it follow it. */
    public Linker sectionStart(String section, long address) {
        starts.put(asBytes(section), address);
        return this;
    }

    /** {@code -defsym}: a symbol for an address that is no part of the program, such as a device's. */
    public Linker define(String symbol, long address) {
        defined.put(asBytes(symbol), address);
        return this;
    }

    /** {@code -entry}: where the program starts. Its section comes first. By default {@code _start}. */
    public Linker entry(String symbol) {
        entry = asBytes(symbol);
        return this;
    }

    /** {@code -stack-size}: the bytes of the supplied stack. By default 16 KiB, and 8 MiB in the simulator. */
    public Linker stackSize(long bytes) {
        require(bytes > 0 && bytes <= LARGEST_STACK, "the stack's size must be 1 to 2^40 bytes", bytes);
        stackSize = OptionalLong.of(bytes);
        return this;
    }

    /** {@code -page-size}: in ELF, code, constants and data each start a page. By default 4096. */
    public Linker pageSize(long bytes) {
        require(
                Long.bitCount(bytes) == 1 && bytes > 0 && bytes <= LARGEST_PAGE,
                "the page size must be a power of two up to 2^24",
                bytes);
        pageSize = bytes;
        return this;
    }

    /** {@code -word-size}: the bytes of each word of a hex file. By default 4. */
    public Linker wordSize(long bytes) {
        require(Long.bitCount(bytes) == 1 && bytes > 0 && bytes <= Long.BYTES, "a word has 1, 2, 4 or 8 bytes", bytes);
        wordBytes = (int) bytes;
        return this;
    }

    /**
     * Compiles and links the inputs.
     *
     * @throws LinkException if an input is faulty, a symbol is missing or doubled, or a fixup is out of range
     */
    public Program link(Format format) {
        LinkSession session = open();
        Machine machine = session.machine;
        boolean elf = format == Format.ELF;
        try {
            LinkedProgram program = session.link(
                    placement(elf ? ELF_BASE : 0, STACK_SIZE, 0, elf ? pageSize : 1, elf),
                    new SuppliedRoutines(machine, !elf));
            refuseThreadLocals(program);
            byte[] bytes = switch (format) {
                case ELF -> elfOf(machine, program);
                case BINARY -> ProgramFiles.binary(program);
                case HEX ->
                    ProgramFiles.hex(program, wordBytes, machine.bigEndian()).getBytes(StandardCharsets.US_ASCII);
            };
            return new Program(bytes, program, machine.pointer().bytes());
        } catch (LinkFailure | CompileError failure) {
            throw new LinkException(String.valueOf(failure.getMessage()));
        }
    }

    LinkSession open() {
        return new LinkSession(compiler, inputs);
    }

    ProgramLinker.Placement placement(
            long usualBase, long usualStackSize, long stackGuard, long page, boolean unwinds) {
        return new ProgramLinker.Placement(
                base.orElse(usualBase),
                starts,
                defined,
                stackSize.orElse(usualStackSize) + stackGuard,
                new ImageLinker.Settings(page, entry, unwinds));
    }

    /** How to set the thread pointer is no part of a target's description. */
    private void refuseThreadLocals(LinkedProgram program) {
        boolean startsItself = program.sections().stream()
                .flatMap(section -> section.parts().stream())
                .noneMatch(part -> part.input().equals(ProgramLinker.SUPPLIED)
                        && part.section().equals(".text." + entry));
        if (!startsItself
                && program.sections().stream().anyMatch(each -> each.section().has(Section.THREAD_LOCAL))) {
            throw new LinkException(
                    "the program has thread-locals, so it needs a _start of its own that sets the thread pointer");
        }
    }

    private byte[] elfOf(Machine machine, LinkedProgram program) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ElfWriter.writeProgram(
                    machine, program, requireNonNull(program.global(entry)).address(), pageSize, out);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.toByteArray();
    }

    /** Symbols have a character for each byte of their names. */
    private static String asBytes(String name) {
        return new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    private static void require(boolean holds, String rule, long value) {
        if (!holds) {
            throw new IllegalArgumentException(rule + ", not " + value);
        }
    }
}
