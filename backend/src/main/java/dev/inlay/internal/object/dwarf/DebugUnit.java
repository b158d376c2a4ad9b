package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import java.util.List;

/** Writes the least DWARF 4 that leads a debugger to the line table: a compile unit, and each function's range. */
public final class DebugUnit {
    /** A function that has debug information, and the labels around its code. */
    public record Described(Function function, DebugInfo.Subprogram subprogram, Symbol start, Symbol end) {}

    private static final int VERSION = 4;
    private static final int OFFSET = 4;

    private static final int UNIT = 1;
    private static final int FUNCTION = 2;

    private static final int COMPILE_UNIT_TAG = 0x11;
    private static final int SUBPROGRAM_TAG = 0x2e;

    /** The attributes in use, each with its number and that of its form. */
    private enum Field {
        NAME(0x03, Form.STRING),
        LINES(0x10, Form.SECTION_OFFSET),
        START(0x11, Form.ADDRESS),
        LENGTH(0x12, Form.DATA_4),
        LANGUAGE(0x13, Form.DATA_2),
        DIRECTORY(0x1b, Form.STRING),
        PRODUCER(0x25, Form.STRING),
        EXTERNAL(0x3f, Form.FLAG),
        RANGES(0x55, Form.SECTION_OFFSET),
        LINKAGE_NAME(0x6e, Form.STRING);

        final int attribute;
        final int form;

        Field(int attribute, int form) {
            this.attribute = attribute;
            this.form = form;
        }
    }

    private static final class Form {
        static final int ADDRESS = 0x01;
        static final int DATA_2 = 0x05;
        static final int DATA_4 = 0x06;
        static final int STRING = 0x08;
        static final int FLAG = 0x0c;
        static final int SECTION_OFFSET = 0x17;
    }

    private static final int LANGUAGE_C = 0x0c;
    private static final int LANGUAGE_C_PLUS_PLUS = 0x04;
    private static final int LANGUAGE_RUST = 0x1c;

    private final int pointerBytes;
    private final Output out;

    public DebugUnit(Machine machine, Output out) {
        pointerBytes = machine.pointer().bytes();
        this.out = out;
    }

    public void write(DebugInfo.CompileUnit unit, List<Described> functions) {
        if (functions.isEmpty()) {
            return;
        }
        Symbol lines = open(".debug_line", "lines");
        Symbol abbreviations = open(".debug_abbrev", "abbreviations");
        abbreviate(
                UNIT,
                COMPILE_UNIT_TAG,
                Field.PRODUCER,
                Field.LANGUAGE,
                Field.NAME,
                Field.DIRECTORY,
                Field.LINES,
                Field.START,
                Field.RANGES);
        abbreviate(FUNCTION, SUBPROGRAM_TAG, Field.NAME, Field.LINKAGE_NAME, Field.EXTERNAL, Field.START, Field.LENGTH);
        out.word(0, 1);
        Symbol ranges = open(".debug_ranges", "ranges");
        for (Described function : functions) {
            out.address(function.start(), 0, pointerBytes);
            out.address(function.end(), 0, pointerBytes);
        }
        out.zeros(2L * pointerBytes);

        Symbol start = open(".debug_info", "unit");
        Symbol end = Symbol.label(Symbol.NONE, "unitend");
        out.distance(end, start, -OFFSET, OFFSET);
        out.word(VERSION, 2);
        out.address(abbreviations, 0, OFFSET);
        out.word(pointerBytes, 1);
        unit(unit, lines, ranges);
        for (Described function : functions) {
            function(function);
        }
        out.word(0, 1);
        out.define(end);
    }

    private void abbreviate(int code, int tag, Field... fields) {
        out.word(code, 1);
        out.word(tag, 1);
        boolean hasChildren = code == UNIT;
        out.word(hasChildren ? 1 : 0, 1);
        for (Field field : fields) {
            out.word(field.attribute, 1);
            out.word(field.form, 1);
        }
        out.zeros(2);
    }

    private void unit(DebugInfo.CompileUnit unit, Symbol lines, Symbol ranges) {
        out.word(UNIT, 1);
        string(unit.producer());
        out.word(language(unit.language()), 2);
        string(unit.file().name());
        string(unit.file().directory());
        out.address(lines, 0, OFFSET);
        out.word(0, pointerBytes);
        out.address(ranges, 0, OFFSET);
    }

    private void function(Described function) {
        DebugInfo.Subprogram subprogram = function.subprogram();
        out.word(FUNCTION, 1);
        string(subprogram.name().isEmpty() ? function.function().name() : subprogram.name());
        string(subprogram.linkageName().isEmpty() ? function.function().name() : subprogram.linkageName());
        out.word(function.function().linkage().isLocal() ? 0 : 1, 1);
        out.address(function.start(), 0, pointerBytes);
        out.distance(function.end(), function.start(), 0, 4);
    }

    private Symbol open(String section, String role) {
        Symbol label = Symbol.label(Symbol.NONE, role);
        out.enter(Section.of(section, 0));
        out.define(label);
        return label;
    }

    private void string(String text) {
        out.bytes(text.replace('\0', '?').concat("\0"));
    }

    /** Without types or variables, the language decides only how a debugger reads mangled names. */
    private static int language(String name) {
        if (name.contains("C_plus_plus")) {
            return LANGUAGE_C_PLUS_PLUS;
        }
        return name.endsWith("_Rust") ? LANGUAGE_RUST : LANGUAGE_C;
    }
}
