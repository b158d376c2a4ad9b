package dev.inlay.internal.object.elf;

import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;

/** ELF's numbers, and how the image's kinds and flags are spelled in them. */
final class Elf {
    static final String MAGIC = "\177ELF";

    static final int RELOCATABLE = 1;
    static final int EXECUTABLE = 2;
    static final int SHARED_LIBRARY = 3;

    static final int SYMBOLS = 2;
    static final int STRINGS = 3;
    static final int RELA = 4;
    static final int ZEROS = 8;
    static final int REL = 9;
    static final int GROUP = 17;
    static final int LONG_INDEXES = 18;

    /** A flag of a section: its {@code info} is the index of another. */
    static final int INFO_IS_SECTION = 0x40;

    static final int LINK_ORDER = 0x80;
    static final int IN_GROUP = 0x200;
    /** A flag of a group: the linker keeps one of that name. */
    static final int COMDAT = 1;

    /** Section indexes from here on mean something else, and a real one goes into a table of its own. */
    static final int RESERVED_INDEXES = 0xff00;

    static final int ABSOLUTE = 0xfff1;
    static final int COMMON = 0xfff2;
    static final int LONG_INDEX = 0xffff;

    static final int SECTION_SYMBOL = 3;
    static final int FILE_SYMBOL = 4;

    /** Types of sections from here on mean different things to different processors. */
    private static final int PROCESSOR_TYPES = 0x70000000;

    /** The types of sections, in the order of {@link Section.Kind}. */
    private static final int[] KINDS = {
        1, 7, ZEROS, 14, 15, 16, 0x6FFF4C01, 0x6FFF4C04, PROCESSOR_TYPES + 1, PROCESSOR_TYPES + 3
    };
    /** The flags of sections, in the order of {@link Section}'s bits. */
    private static final int[] FLAGS = {1, 2, 4, 0x10, 0x20, 0x400, 0x200000, 0x80000000};
    /** The types of symbols, in the order of {@link Symbol.Type}. */
    private static final int[] TYPES = {0, 1, 2, 6, 10};

    private Elf() {}

    static int type(Section.Kind kind) {
        return KINDS[kind.ordinal()];
    }

    static int type(Symbol.Type type) {
        return TYPES[type.ordinal()];
    }

    static int flags(Section section) {
        int flags = 0;
        for (int bit = 0; bit < FLAGS.length; bit++) {
            flags |= section.has(1 << bit) ? FLAGS[bit] : 0;
        }
        return flags;
    }

    static int imageFlags(long flags) {
        int imageFlags = 0;
        for (int bit = 0; bit < FLAGS.length; bit++) {
            imageFlags |= (flags & FLAGS[bit]) != 0 ? 1 << bit : 0;
        }
        return imageFlags;
    }

    static Section.Kind kind(int type) {
        return type >= PROCESSOR_TYPES ? Section.Kind.BITS : Section.Kind.values()[placeOf(type, KINDS)];
    }

    static Symbol.Type symbolType(int number) {
        return Symbol.Type.values()[placeOf(number, TYPES)];
    }

    /** A number that is not listed counts as the first. */
    private static int placeOf(int number, int[] numbers) {
        int place = numbers.length - 1;
        while (place > 0 && numbers[place] != number) {
            place--;
        }
        return place;
    }
}
