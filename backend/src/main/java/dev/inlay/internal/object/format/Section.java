package dev.inlay.internal.object.format;

import org.jspecify.annotations.Nullable;

/**
 * A section. Two with the same name and group are the same one.
 *
 * @param flags ELF's own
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
    public static final int MERGE = 0x10;
    public static final int STRINGS = 0x20;
    public static final int THREAD_LOCAL = 0x400;

    /** The linker keeps the section even if nothing refers to it. */
    public static final int RETAIN = 0x200000;

    /** A section's type, with its name in assembly text and its number in ELF. */
    public enum Kind {
        BITS("progbits", 1),
        NOTE("note", 7),
        ZEROS("nobits", 8),
        CONSTRUCTORS("init_array", 14),
        DESTRUCTORS("fini_array", 15),
        EARLY_CONSTRUCTORS("preinit_array", 16);

        final String text;
        final int number;

        Kind(String text, int number) {
            this.text = text;
            this.number = number;
        }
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
