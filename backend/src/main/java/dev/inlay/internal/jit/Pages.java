package dev.inlay.internal.jit;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.object.link.LinkFailure;

/** Memory from Linux. It starts writable, and becomes executable only as it ceases to be that. */
final class Pages {
    static final int READ = 1;
    static final int READ_EXECUTE = 5;

    private static final int READ_WRITE = 3;
    private static final int PRIVATE_ANONYMOUS = 0x22;
    private static final int POPULATE = 0x8000;
    private static final int MOVE_TO_FIXED_ADDRESS = 3;

    /** Up to this size all pages are asked for at once, which is cheaper than a fault for each. */
    private static final int POPULATED_BYTES = 1 << 16;

    final long size;

    private final HostProcess process;
    private final long mmap;
    private final long munmap;
    private final long mprotect;
    private final long mremap;
    private final long clearCache;

    Pages(HostProcess process, SharedLibraries libraries) {
        this.process = process;
        size = (int) process.call(process.libraryFunction("getpagesize"));
        mmap = process.libraryFunction("mmap");
        munmap = process.libraryFunction("munmap");
        mprotect = process.libraryFunction("mprotect");
        mremap = process.libraryFunction("mremap");
        clearCache = libraries.require("__clear_cache");
    }

    /** The address of new pages of zeros. */
    long map(long bytes) {
        int flags = PRIVATE_ANONYMOUS | (bytes <= POPULATED_BYTES ? POPULATE : 0);
        return checked(process.call(mmap, 0, bytes, READ_WRITE, flags, -1, 0), "map", bytes);
    }

    void unmap(long address, long bytes) {
        checked(process.call(munmap, address, bytes), "unmap", bytes);
    }

    /** Sets the permissions of the pages that a range touches. */
    void protect(long address, long bytes, int permissions) {
        long start = address & -size;
        checked(process.call(mprotect, start, address + bytes - start, permissions), "protect", bytes);
        if (permissions == READ_EXECUTE) {
            process.call(clearCache, address, address + bytes);
        }
    }

    /** Changes code that may be running: a changed copy of its pages takes their place in one step. */
    void patch(long address, byte[] code) {
        long start = address & -size;
        int bytes = (int) DataLayout.alignUp(address + code.length - start, size);
        long copy = map(bytes);
        try {
            process.memory(copy, bytes).put(process.memory(start, bytes)).put((int) (address - start), code);
            protect(copy, bytes, READ_EXECUTE);
            checked(process.call(mremap, copy, bytes, bytes, MOVE_TO_FIXED_ADDRESS, start), "replace", bytes);
        } catch (LinkFailure failure) {
            unmap(copy, bytes);
            throw failure;
        }
        process.call(clearCache, start, start + bytes);
    }

    private static long checked(long result, String verb, long bytes) {
        // Both an int and a pointer are -1 on failure, and no page starts at an odd address.
        if ((int) result == -1) {
            throw new LinkFailure("the system refused to " + verb + " " + bytes
                    + " bytes: it is out of memory or of mappings (vm.max_map_count), or forbids new code");
        }
        return result;
    }
}
