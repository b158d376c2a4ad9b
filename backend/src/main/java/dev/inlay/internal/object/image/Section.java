package dev.inlay.internal.object.image;

import org.jspecify.annotations.Nullable;

/**
 * A section. Two with the same name and group are the same one.
 *
 * @param entrySize the size of the items that the linker may merge, or 0
 * @param group the name of its comdat
 */
public record Section(
        String name,
        Kind kind,
        int flags,
        int entrySize,
        @Nullable String group) {
    public static final int WRITE = 1;
    public static final int ALLOCATE = 2;
    public static final int EXECUTE = 4;
    public static final int MERGE = 8;
    public static final int STRINGS = 16;
    public static final int THREAD_LOCAL = 32;

    /** The linker keeps the section even if nothing refers to it. */
    public static final int RETAIN = 64;

    /** What a section holds. */
    public enum Kind {
        BITS,
        NOTE,
        ZEROS,
        CONSTRUCTORS,
        DESTRUCTORS,
        EARLY_CONSTRUCTORS
    }

    public static Section of(String name, int flags) {
        return new Section(name, Kind.BITS, flags, 0, null);
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** What tells sections apart. */
    public String key() {
        return group == null ? name : name.concat("\0").concat(group);
    }
}
