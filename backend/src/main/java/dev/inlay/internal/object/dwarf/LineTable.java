package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code .debug_line} in the form of DWARF 4 or 5, with a sequence for each function. */
public final class LineTable {
    private static final int PATH = 1;
    private static final int LINE_BASE = -5;
    private static final int LINE_RANGE = 14;
    private static final int FIRST_SPECIAL = 13;

    /** How many operands each of the standard opcodes takes. */
    private static final String OPERAND_COUNTS = "\0\1\1\1\1\0\0\0\1\0\0\1";

    private static final int EXTENDED = 0;
    private static final int ADVANCE_ADDRESS = 2;
    private static final int ADVANCE_LINE = 3;
    private static final int SET_FILE = 4;
    private static final int SET_COLUMN = 5;
    private static final int SET_PROLOGUE_END = 10;

    /** These two follow {@link #EXTENDED} and a length. */
    private static final int END_SEQUENCE = 1;

    private static final int SET_ADDRESS = 2;

    /** One function's rows. Its size is that of its label. */
    public static final class Sequence {
        private final Symbol start;
        private final IntList addresses = new IntList();
        private final List<DebugInfo.Location> locations = new ArrayList<>();
        private int prologueEnd = -1;

        public Sequence(Symbol start) {
            this.start = start;
        }

        public void add(int address, DebugInfo.Location location, boolean endsPrologue) {
            if (endsPrologue) {
                prologueEnd = addresses.size();
            }
            addresses.add(address);
            locations.add(location);
        }
    }

    private final int pointerBytes;
    private final Output out;
    private final FileNumbers files;
    private final ByteSink program = new ByteSink();

    public LineTable(Machine machine, Output out, FileNumbers files) {
        pointerBytes = machine.pointer().bytes();
        this.out = out;
        this.files = files;
    }

    public void write(List<Sequence> sequences) {
        for (Sequence sequence : sequences) {
            for (DebugInfo.Location location : sequence.locations) {
                files.of(location.file());
            }
        }
        ByteSink header = header();
        Symbol end = Symbol.label(Symbol.NONE, "end");
        out.enter(Section.of(".debug_line", 0));
        out.distance(end, null, -4, 4);
        out.word(files.version, 2);
        if (files.version >= 5) {
            out.word(pointerBytes, 1);
            out.word(0, 1);
        }
        out.word(header.size(), 4);
        out.bytes(header);
        for (Sequence sequence : sequences) {
            program.clear();
            extended(SET_ADDRESS, pointerBytes);
            out.bytes(program);
            out.address(sequence.start, 0, pointerBytes);
            program.clear();
            encode(sequence);
            out.bytes(program);
        }
        out.define(end);
    }

    private ByteSink header() {
        ByteSink header = new ByteSink();
        // Addresses count bytes, an instruction is one operation, and every row starts a statement.
        header.fill(1, 3);
        header.put(LINE_BASE);
        header.put(LINE_RANGE);
        header.put(FIRST_SPECIAL);
        header.put(OPERAND_COUNTS);
        if (files.version >= 5) {
            paths(header, List.of(files.directory()));
            paths(header, files.paths());
            return header;
        }
        // No directory but the unit's is needed; and a file has no time or length.
        header.put(0);
        for (String path : files.paths()) {
            header.put(path);
            header.fill(0, 4);
        }
        header.put(0);
        return header;
    }

    /** A table of DWARF 5 whose one column is a path. */
    private static void paths(ByteSink header, List<String> paths) {
        header.put(1);
        header.put(PATH);
        header.put(Die.Form.STRING.code);
        Leb128.putUnsigned(header, paths.size());
        for (String path : paths) {
            header.put(path);
            header.put(0);
        }
    }

    private void encode(Sequence sequence) {
        int address = 0;
        int file = 1;
        int line = 1;
        int column = 0;
        for (int row = 0; row < sequence.addresses.size(); row++) {
            DebugInfo.Location location = sequence.locations.get(row);
            if (files.of(location.file()) != file) {
                file = files.of(location.file());
                standard(SET_FILE, file);
            }
            if (location.column() != column) {
                column = location.column();
                standard(SET_COLUMN, column);
            }
            if (row == sequence.prologueEnd) {
                program.put(SET_PROLOGUE_END);
            }
            addRow(sequence.addresses.get(row) - address, (long) location.line() - line);
            address = sequence.addresses.get(row);
            line = location.line();
        }
        standard(ADVANCE_ADDRESS, sequence.start.size - address);
        extended(END_SEQUENCE, 0);
    }

    /** One special opcode adds a row and takes small steps; longer ones go before it. */
    private void addRow(long bytes, long lines) {
        boolean near = lines >= LINE_BASE && lines < LINE_BASE + LINE_RANGE;
        if (!near) {
            program.put(ADVANCE_LINE);
            Leb128.putSigned(program, lines);
        }
        int special = FIRST_SPECIAL + (near ? (int) lines : 0) - LINE_BASE;
        if (special + bytes * LINE_RANGE > 0xff) {
            standard(ADVANCE_ADDRESS, bytes);
            program.put(special);
        } else {
            program.put(special + (int) bytes * LINE_RANGE);
        }
    }

    private void standard(int opcode, long operand) {
        program.put(opcode);
        Leb128.putUnsigned(program, operand);
    }

    private void extended(int opcode, int operandBytes) {
        standard(EXTENDED, 1 + operandBytes);
        program.put(opcode);
    }
}
