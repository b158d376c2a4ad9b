package dev.inlay.internal.jit;

import dev.inlay.internal.driver.Loadable;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.object.elf.ElfWriter;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.link.ImageLinker;
import dev.inlay.internal.object.link.LinkInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The JIT interface of gdb: a list of ELF files in memory, and an empty function that is called when the list changes.
 * The debugger finds both by their names in a library, which no JVM has, so one is written and loaded here.
 */
public final class GdbInterface {
    /** The library. Its dynamic section names empty tables of strings (5) and symbols (6), the least that loads. */
    public static final String STUB = """
            @__jit_debug_descriptor = global { i32, i32, ptr, ptr } { i32 1, i32 0, ptr null, ptr null }
            @empty = internal constant [4 x i64] zeroinitializer
            @dynamic = global { i64, ptr, i64, ptr, i64, i64 } { i64 5, ptr @empty, i64 6, ptr @empty, i64 0, i64 0 },
                section ".dynamic"
            define void @__jit_debug_register_code() nounwind { ret void }
            """;

    // The fields of the descriptor, and of an entry.
    private static final int ACTION = 4;
    private static final int CHANGED = 8;
    private static final int FIRST = 16;
    private static final int DESCRIPTOR_BYTES = 24;
    private static final int NEXT = 0;
    private static final int PREVIOUS = 8;
    private static final int FILE = 16;
    private static final int FILE_SIZE = 24;
    private static final int ENTRY_BYTES = 32;

    private static final int ADDED = 1;
    private static final int REMOVED = 2;

    /** The request to {@code dlinfo} for a library's link map, which starts with the address that it is loaded at. */
    private static final int LINK_MAP = 2;

    private final HostProcess process;
    private final SharedLibraries libraries;
    private final Path file;
    private final long notify;
    private final ByteBuffer descriptor;

    GdbInterface(HostProcess process, SharedLibraries libraries, Loadable stub, long pageSize) {
        this.process = process;
        this.libraries = libraries;
        LinkInput input = new LinkInput("the debugger's library", stub.image(), false);
        LinkedProgram program = new ImageLinker(
                        stub.machine(), List.of(input), new ImageLinker.Settings(pageSize, "", false))
                .link(pageSize, Map.of(), name -> null);
        try {
            file = Files.createTempFile("inlay-jit", ".so");
            file.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(file)) {
                ElfWriter.writeProgram(stub.machine(), program, 0, pageSize, out);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot write the library that gdb looks for", failure);
        }
        long library = libraries.open(Spelling.raw(file.toString()));
        long cell = libraries.allocate(new byte[Long.BYTES]);
        process.call(process.libraryFunction("dlinfo"), library, LINK_MAP, cell);
        long bias = word(word(cell));
        libraries.free(cell);
        notify = bias + addressOf(program, "__jit_debug_register_code");
        descriptor = process.memory(bias + addressOf(program, "__jit_debug_descriptor"), DESCRIPTOR_BYTES);
    }

    /** Shows the debugger an image, and gives its entry. The file follows the entry in memory. */
    synchronized long add(Placement placement) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            bytes.write(new byte[ENTRY_BYTES]);
            ElfWriter.writeProgram(placement.machine(), placement.program(), 0, 1, bytes);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        long entry = libraries.allocate(bytes.toByteArray());
        long next = descriptor.getLong(FIRST);
        fields(entry)
                .putLong(NEXT, next)
                .putLong(FILE, entry + ENTRY_BYTES)
                .putLong(FILE_SIZE, bytes.size() - (long) ENTRY_BYTES);
        if (next != 0) {
            fields(next).putLong(PREVIOUS, entry);
        }
        descriptor.putLong(FIRST, entry);
        announce(ADDED, entry);
        return entry;
    }

    synchronized void remove(long entry) {
        long next = fields(entry).getLong(NEXT);
        long previous = fields(entry).getLong(PREVIOUS);
        if (next != 0) {
            fields(next).putLong(PREVIOUS, previous);
        }
        if (previous != 0) {
            fields(previous).putLong(NEXT, next);
        } else {
            descriptor.putLong(FIRST, next);
        }
        announce(REMOVED, entry);
        libraries.free(entry);
    }

    /** The library stays loaded, in case an image is still on its way out. */
    void close() {
        file.toFile().delete();
    }

    private void announce(int action, long entry) {
        descriptor.putLong(CHANGED, entry).putInt(ACTION, action);
        process.call(notify);
    }

    private ByteBuffer fields(long entry) {
        return process.memory(entry, ENTRY_BYTES);
    }

    private long word(long address) {
        return process.memory(address, Long.BYTES).getLong();
    }

    private static long addressOf(LinkedProgram program, String name) {
        return Objects.requireNonNull(program.global(name)).address();
    }
}
