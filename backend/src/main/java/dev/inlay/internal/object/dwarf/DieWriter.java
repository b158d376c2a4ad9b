package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.object.output.Output;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a tree of entries as one unit of {@code .debug_info}, with the abbreviations that it needs. */
final class DieWriter {
    private static final int OFFSET = 4;
    private static final int FULL_UNIT = 1;

    /** A word that only the assembler or the linker can fill. */
    private record Hole(int offset, int width, Object content) {}

    private final DebugSections sections;
    private final Output out;
    private final ByteSink bytes = new ByteSink();
    private final List<Hole> holes = new ArrayList<>();
    private final IntList referenceOffsets = new IntList();
    private final List<Die> referenced = new ArrayList<>();
    private final Map<String, Integer> codes = new HashMap<>();
    private final ByteSink abbreviations = new ByteSink();
    private final ByteSink shape = new ByteSink();

    DieWriter(DebugSections sections, Output out) {
        this.sections = sections;
        this.out = out;
    }

    void write(Die unit) {
        Symbol table = Symbol.label(Symbol.NONE, "abbreviations");
        header(table);
        for (Die at = unit; at != null; at = after(at)) {
            entry(at);
        }
        for (int index = 0; index < referenced.size(); index++) {
            bytes.setWord(referenceOffsets.get(index), referenced.get(index).offset, OFFSET, sections.bigEndian);
        }
        bytes.setWord(0, bytes.size() - OFFSET, OFFSET, sections.bigEndian);
        out.enter(Section.of(".debug_abbrev", 0));
        out.define(table);
        abbreviations.put(0);
        out.bytes(abbreviations);
        out.enter(Section.of(".debug_info", 0));
        emit();
    }

    private void header(Symbol table) {
        bytes.fill(0, OFFSET);
        bytes.putWord(sections.version, 2, sections.bigEndian);
        if (sections.version >= 5) {
            bytes.put(FULL_UNIT);
            bytes.put(sections.pointerBytes);
        }
        hole(OFFSET, table);
        if (sections.version < 5) {
            bytes.put(sections.pointerBytes);
        }
    }

    /** The next entry in preorder. Each list of children that ends on the way is closed. */
    private @Nullable Die after(Die die) {
        if (die.firstChild != null) {
            return die.firstChild;
        }
        Die at = die;
        while (at.sibling == null && at.parent != null) {
            bytes.put(0);
            at = at.parent;
        }
        return at.sibling;
    }

    private void entry(Die die) {
        die.offset = bytes.size();
        Leb128.putUnsigned(bytes, abbreviation(die));
        for (Die.Field field = die.firstField; field != null; field = field.next) {
            switch (field.form) {
                case ADDRESS -> hole(sections.pointerBytes, field.object);
                case ZERO -> bytes.fill(0, sections.pointerBytes);
                case LENGTH, SECTION_OFFSET -> hole(OFFSET, field.object);
                case STRING -> {
                    bytes.put(((String) field.object).replace('\0', '?'));
                    bytes.put(0);
                }
                case SIGNED -> Leb128.putSigned(bytes, field.number);
                case UNSIGNED -> Leb128.putUnsigned(bytes, field.number);
                case FILE -> Leb128.putUnsigned(bytes, sections.files.of((DebugInfo.File) field.object));
                case REFERENCE -> {
                    referenceOffsets.add(bytes.size());
                    referenced.add((Die) field.object);
                    bytes.fill(0, OFFSET);
                }
                case EXPRESSION -> expression((DwarfExpression) field.object);
                case FLAG -> {}
            }
        }
    }

    private void expression(DwarfExpression expression) {
        Leb128.putUnsigned(bytes, expression.bytes().length);
        for (DwarfExpression.Address address : expression.addresses()) {
            holes.add(new Hole(bytes.size() + address.offset(), sections.pointerBytes, address.symbol()));
        }
        bytes.put(expression.bytes());
    }

    private int abbreviation(Die die) {
        shape.clear();
        Leb128.putUnsigned(shape, die.tag);
        shape.put(die.firstChild == null ? 0 : 1);
        for (Die.Field field = die.firstField; field != null; field = field.next) {
            Leb128.putUnsigned(shape, field.attribute);
            shape.put(field.form.code);
        }
        String key = shape.toString();
        Integer code = codes.get(key);
        if (code == null) {
            code = codes.size() + 1;
            codes.put(key, code);
            Leb128.putUnsigned(abbreviations, code);
            abbreviations.put(shape);
            abbreviations.fill(0, 2);
        }
        return code;
    }

    private void hole(int width, Object content) {
        holes.add(new Hole(bytes.size(), width, content));
        bytes.fill(0, width);
    }

    private void emit() {
        int done = 0;
        for (Hole hole : holes) {
            copy(done, hole.offset);
            if (hole.content instanceof Die.Span span) {
                out.distance(span.end(), span.start(), 0, hole.width);
            } else if (hole.content instanceof Symbol symbol && symbol.type == Symbol.Type.THREAD_LOCAL) {
                out.threadOffset(symbol);
            } else {
                out.address((Symbol) hole.content, 0, hole.width);
            }
            done = hole.offset + hole.width;
        }
        copy(done, bytes.size());
    }

    private void copy(int from, int to) {
        shape.clear();
        shape.put(bytes, from, to - from);
        out.bytes(shape);
    }
}
