package dev.inlay.internal.object.image;

import org.jspecify.annotations.Nullable;

/**
 * A section. Two with the same name, group and link are the same one.
 *
 * @param entrySize the size of the items that the linker may merge, or 0
 * @param group the name of its comdat
 * @param linkedTo a symbol whose section the linker keeps or drops this one with
 */
public record Section(
        String name,
        Kind kind,
        int flags,
        int entrySize,
        @Nullable String group,
        @Nullable Symbol linkedTo) {
    public static final int WRITE = 1;
    public static final int ALLOCATE = 2;
    public static final int EXECUTE = 4;
    public static final int MERGE = 8;
    public static final int STRINGS = 16;
    public static final int THREAD_LOCAL = 32;

    /** The linker keeps the section even if nothing refers to it. */
    public static final int RETAIN = 64;

    /** The linker leaves the section out of the program. */
    public static final int EXCLUDE = 128;

    /** The section's group stays even where another object has one of the same name. */
    public static final int UNSHARED_GROUP = 1 << 16;

    /** What a section holds. */
    public enum Kind {
        BITS,
        NOTE,
        ZEROS,
        CONSTRUCTORS,
        DESTRUCTORS,
        EARLY_CONSTRUCTORS,
        LINKER_OPTIONS,
        DEPENDENT_LIBRARIES,
        UNWIND_INDEX,
        ATTRIBUTES
    }

    public Section(String name, Kind kind, int flags, int entrySize, @Nullable String group) {
        this(name, kind, flags, entrySize, group, null);
    }

    public static Section of(String name, int flags) {
        return new Section(name, Kind.BITS, flags, 0, null);
    }

    public Section withFlags(int all) {
        return new Section(name, kind, all, entrySize, group, linkedTo);
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** What tells sections apart. */
    public String key() {
        String key = group == null ? name : name.concat("\0").concat(group);
        return linkedTo == null ? key : key.concat("\0\0").concat(linkedTo.name);
    }
}
