package dev.inlay.internal.jit;

import dev.inlay.internal.ir.Spelling;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds symbols as the dynamic linker would. Names have a character for each byte. Any thread may use it. */
final class SharedLibraries {
    /** What compiled code may call without saying so. Each is loaded only when the ones before it lack a name. */
    private static final List<String> RUNTIMES =
            List.of("libm.so.6", "libgcc_s.so.1", "libatomic.so.1", "libstdc++.so.6");

    /** The handle that stands for the program and what it has loaded. */
    private static final long PROCESS = 0;

    private static final int BIND_NOW = 2;

    private final HostProcess process;
    private final long dlopen;
    private final long dlsym;
    private final long dlerror;
    private final long strlen;
    private final long malloc;
    private final long free;
    private final List<Long> handles = new ArrayList<>();
    private final Map<String, Long> runtimes = new ConcurrentHashMap<>();
    private final Map<String, Long> found = new ConcurrentHashMap<>();

    /** @throws IllegalArgumentException if one of the user's libraries cannot be loaded */
    SharedLibraries(HostProcess process, List<String> own) {
        this.process = process;
        dlopen = process.libraryFunction("dlopen");
        dlsym = process.libraryFunction("dlsym");
        dlerror = process.libraryFunction("dlerror");
        // Looking it up later would free the message that it is to measure.
        strlen = process.libraryFunction("strlen");
        malloc = process.libraryFunction("malloc");
        free = process.libraryFunction("free");
        for (String name : own) {
            handles.add(open(name));
        }
        handles.add(PROCESS);
    }

    /** Loads a library, and gives its handle. */
    long open(String name) {
        long handle = tryToOpen(name);
        if (handle == 0) {
            throw new IllegalArgumentException(
                    "cannot load the library " + Spelling.forMessage(name) + ": " + text(process.call(dlerror)));
        }
        return handle;
    }

    /** The address of a symbol, or 0. */
    long find(String name) {
        long address = found.getOrDefault(name, 0L);
        for (int index = 0; address == 0 && index < handles.size(); index++) {
            address = lookUp(handles.get(index), name);
        }
        for (int index = 0; address == 0 && index < RUNTIMES.size(); index++) {
            long handle = runtimes.computeIfAbsent(RUNTIMES.get(index), this::tryToOpen);
            address = handle == 0 ? 0 : lookUp(handle, name);
        }
        if (address != 0) {
            found.put(name, address);
        }
        return address;
    }

    /** A function of GCC's run-time library, without which no code is loaded. */
    long require(String name) {
        long address = find(name);
        if (address == 0) {
            throw new UnsupportedOperationException("the JIT needs libgcc_s.so.1, for " + name);
        }
        return address;
    }

    /** A copy of some bytes in C's heap. */
    long allocate(byte[] bytes) {
        long address = process.call(malloc, bytes.length);
        if (address == 0) {
            throw new OutOfMemoryError("malloc found no " + bytes.length + " bytes");
        }
        process.memory(address, bytes.length).put(bytes);
        return address;
    }

    void free(long address) {
        process.call(free, address);
    }

    private long tryToOpen(String name) {
        long string = string(name);
        long handle = process.call(dlopen, string, BIND_NOW);
        free(string);
        return handle;
    }

    private long lookUp(long handle, String name) {
        long string = string(name);
        long address = process.call(dlsym, handle, string);
        free(string);
        return address;
    }

    private long string(String name) {
        return allocate(name.concat("\0").getBytes(StandardCharsets.ISO_8859_1));
    }

    private String text(long string) {
        int length = string == 0 ? 0 : (int) process.call(strlen, string);
        return StandardCharsets.UTF_8.decode(process.memory(string, length)).toString();
    }
}
