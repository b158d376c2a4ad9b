package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes {@code .eh_frame}: an entry for each function, and a common one for each personality routine. */
public final class CallFrames {
    private static final int ADVANCE_1 = 0x02;
    private static final int ADVANCE_2 = 0x03;
    private static final int ADVANCE_4 = 0x04;
    private static final int RESTORE_EXTENDED = 0x06;
    private static final int REMEMBER_STATE = 0x0a;
    private static final int RESTORE_STATE = 0x0b;
    private static final int DEFINE_CFA = 0x0c;
    private static final int CFA_OFFSET = 0x0e;
    private static final int SAVED_EXTENDED = 0x11;

    /** These three hold an operand below {@link #SMALL} in their own byte. */
    private static final int ADVANCE = 0x40;

    private static final int SAVED = 0x80;
    private static final int RESTORE = 0xc0;
    private static final int SMALL = 64;

    /** The unit of the offsets at which registers are saved. */
    private static final int DATA_FACTOR = -4;

    /** One function's rules. Its size is that of its label. */
    public static final class Entry {
        public final Symbol start;
        private final boolean bigEndian;
        private final ByteSink rules = new ByteSink();
        private @Nullable Symbol personalityCell;
        private @Nullable Symbol table;
        private String augmentation = "";
        private int reached;

        public Entry(Symbol start, boolean bigEndian) {
            this.start = start;
            this.bigEndian = bigEndian;
        }

        public void setHandlers(Symbol personalityCell, Symbol table) {
            this.personalityCell = personalityCell;
            this.table = table;
        }

        /** Adds letters that take no data to the augmentation string. */
        public void augment(String letters) {
            augmentation = letters;
        }

        /** For {@code TOGGLE_SIGNED}, the offset is the target's number for that instruction. */
        public void add(int address, Pseudo.Unwind rule, int register, long offset) {
            int step = address - reached;
            reached = address;
            if (step >= SMALL) {
                int width = step < 1 << 8 ? 1 : step < 1 << 16 ? 2 : 4;
                rules.put(width == 1 ? ADVANCE_1 : width == 2 ? ADVANCE_2 : ADVANCE_4);
                rules.putWord(step, width, bigEndian);
            } else if (step > 0) {
                rules.put(ADVANCE | step);
            }
            encode(rules, rule, register, offset);
        }
    }

    private final Machine machine;
    private final Output out;
    private final Map<List<@Nullable Object>, Integer> commonOffsets = new HashMap<>();
    private int size;

    public CallFrames(Machine machine, Output out) {
        this.machine = machine;
        this.out = out;
    }

    public void add(Entry entry) {
        if (size == 0) {
            out.enter(Section.of(".eh_frame", Section.ALLOCATE));
            out.align(machine.pointer().bytes());
        }
        List<@Nullable Object> key = Arrays.asList(entry.personalityCell, entry.augmentation);
        Integer common = commonOffsets.get(key);
        if (common == null) {
            common = size;
            commonOffsets.put(key, common);
            addCommon(entry.personalityCell, entry.augmentation);
        }
        int back = size + 4 - common;
        int augmentation = entry.table == null ? 0 : 4;
        int padding = open(13 + augmentation + entry.rules.size());
        out.word(back, 4);
        out.distance(entry.start, null, 0, 4);
        out.word(entry.start.size, 4);
        out.word(augmentation, 1);
        if (entry.table != null) {
            out.distance(entry.table, null, 0, 4);
        }
        out.bytes(entry.rules);
        out.zeros(padding);
    }

    private void addCommon(@Nullable Symbol personalityCell, String augmentation) {
        boolean pushed = machine.returnAddress() == Register.NONE;
        int column = pushed ? machine.isa().returnAddressColumn() : machine.dwarfNumber(machine.returnAddress());
        int pushedBytes = pushed ? machine.pointer().bytes() : 0;

        ByteSink head = new ByteSink();
        head.fill(0, 4);
        head.put(1);
        head.put(personalityCell == null ? "zR" : "zPLR");
        head.put(augmentation);
        head.put(0);
        head.put(1);
        Leb128.putSigned(head, DATA_FACTOR);
        head.put(column);
        head.put(personalityCell == null ? 1 : 7);

        ByteSink tail = new ByteSink();
        tail.put(PointerEncoding.RELATIVE);
        encode(tail, Pseudo.Unwind.DEFINE_CFA, machine.dwarfNumber(machine.stackPointer()), pushedBytes);
        if (pushed) {
            encode(tail, Pseudo.Unwind.SAVED, column, -pushedBytes);
        }

        int padding = open(head.size() + (personalityCell == null ? 0 : 6) + tail.size());
        out.bytes(head);
        if (personalityCell != null) {
            out.word(PointerEncoding.THROUGH_CELL, 1);
            out.distance(personalityCell, null, 0, 4);
            out.word(PointerEncoding.RELATIVE, 1);
        }
        out.bytes(tail);
        out.zeros(padding);
    }

    /** Writes an entry's length, and gives the padding that must follow its contents. */
    private int open(int length) {
        int padding = -(4 + length) & machine.pointer().bytes() - 1;
        out.word(length + padding, 4);
        size += 4 + length + padding;
        return padding;
    }

    private static void encode(ByteSink rules, Pseudo.Unwind rule, int register, long offset) {
        switch (rule) {
            case DEFINE_CFA -> {
                rules.put(DEFINE_CFA);
                Leb128.putUnsigned(rules, register);
                Leb128.putUnsigned(rules, offset);
            }
            case CFA_OFFSET -> {
                rules.put(CFA_OFFSET);
                Leb128.putUnsigned(rules, offset);
            }
            case SAVED -> {
                if (register < SMALL && offset <= 0) {
                    rules.put(SAVED | register);
                    Leb128.putUnsigned(rules, offset / DATA_FACTOR);
                } else {
                    rules.put(SAVED_EXTENDED);
                    Leb128.putUnsigned(rules, register);
                    Leb128.putSigned(rules, offset / DATA_FACTOR);
                }
            }
            case RESTORED -> {
                if (register < SMALL) {
                    rules.put(RESTORE | register);
                } else {
                    rules.put(RESTORE_EXTENDED);
                    Leb128.putUnsigned(rules, register);
                }
            }
            case REMEMBER_STATE -> rules.put(REMEMBER_STATE);
            case RESTORE_STATE -> rules.put(RESTORE_STATE);
            case TOGGLE_SIGNED -> rules.put((int) offset);
            case SECOND_KEY -> throw new IllegalArgumentException("the key belongs to the common entry");
        }
    }
}
