package dev.inlay.internal.object.text;

import dev.inlay.internal.ir.GlobalValue.Visibility;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.Symbol;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.CompileError;

/**
 * How GNU as spells names and strings.
 *
 * <p>Directives take a quoted name as it is, but the operands of some instruction sets do not. So a name that needs
 * quotes stands only in directives, and everything else refers to it through a {@code .weakref} label.
 */
final class Syntax {
    private static final String QUOTED_ROLE = "name";

    private final String labelPrefix;

    /** What starts the name of a type: {@code @}, unless that starts a comment. */
    private final char typeMark;

    Syntax(String labelPrefix, String comment) {
        this.labelPrefix = labelPrefix;
        typeMark = comment.equals("@") ? '%' : '@';
    }

    /** Appends a symbol as an expression may hold it. */
    void reference(ByteSink out, Symbol symbol) {
        symbol.used = true;
        if (symbol.binding == Symbol.Binding.LABEL) {
            label(out, symbol.owner, symbol.name, symbol.number);
        } else if (Symbol.isPlain(symbol.name)) {
            name(out, symbol);
        } else if (symbol.owner != Symbol.NONE) {
            label(out, symbol.owner, QUOTED_ROLE, Symbol.NONE);
        } else {
            throw unspellable(symbol);
        }
    }

    /** Appends a symbol as the directives that describe it name it. */
    void name(ByteSink out, Symbol symbol) {
        String name = symbol.name;
        if (symbol.binding == Symbol.Binding.LABEL) {
            label(out, symbol.owner, name, symbol.number);
        } else if (name.equals(".") || name.indexOf('\n') >= 0) {
            throw unspellable(symbol);
        } else if (Symbol.isPlain(name)) {
            out.put(name);
        } else {
            // A symbol's name knows no other escapes.
            out.put('"');
            out.put(name.replace("\\", "\\\\").replace("\"", "\\\""));
            out.put('"');
        }
    }

    /** Labels start with a digit after the prefix, which private names never do. */
    void label(ByteSink out, int owner, String role, int number) {
        out.put(labelPrefix);
        out.putDecimal(Math.max(owner, 0));
        out.put(owner == Symbol.NONE ? '.' : '_');
        out.put(role);
        if (number != Symbol.NONE) {
            out.putDecimal(number);
        }
    }

    /** Appends the directives that give a symbol its binding, visibility and type. */
    void describe(ByteSink out, Symbol symbol) {
        if (symbol.binding == Symbol.Binding.LABEL) {
            return;
        }
        if (!Symbol.isPlain(symbol.name)) {
            out.put("\t.weakref ");
            label(out, symbol.owner, QUOTED_ROLE, Symbol.NONE);
            directive(out, ", ", symbol, "\n");
        }
        if (!symbol.isLocal()) {
            directive(out, symbol.binding == Symbol.Binding.WEAK ? "\t.weak " : "\t.globl ", symbol, "\n");
        }
        if (symbol.visibility != Visibility.DEFAULT) {
            directive(out, symbol.visibility == Visibility.HIDDEN ? "\t.hidden " : "\t.protected ", symbol, "\n");
        }
        if (symbol.type != Symbol.Type.NONE) {
            directive(out, "\t.type ", symbol, ",");
            out.put(typeMark);
            out.put(typeName(symbol.type));
            out.put('\n');
        }
    }

    void directive(ByteSink out, String before, Symbol symbol, String after) {
        out.put(before);
        name(out, symbol);
        out.put(after);
    }

    void section(ByteSink out, Section section) {
        out.put("\t.section ");
        word(out, section.name());
        out.put(",\"");
        flag(out, section.has(Section.ALLOCATE), 'a');
        flag(out, section.has(Section.WRITE), 'w');
        flag(out, section.has(Section.EXECUTE), 'x');
        flag(out, section.has(Section.MERGE), 'M');
        flag(out, section.has(Section.STRINGS), 'S');
        flag(out, section.has(Section.THREAD_LOCAL), 'T');
        flag(out, section.has(Section.RETAIN), 'R');
        flag(out, section.has(Section.EXCLUDE), 'e');
        flag(out, section.linkedTo() != null, 'o');
        flag(out, section.group() != null, 'G');
        out.put("\",");
        out.put(typeMark);
        out.put(kindName(section.kind()));
        if (section.has(Section.MERGE)) {
            out.put(',');
            out.putDecimal(section.entrySize());
        }
        Symbol linkedTo = section.linkedTo();
        if (linkedTo != null) {
            out.put(',');
            name(out, linkedTo);
        }
        String group = section.group();
        if (group != null) {
            out.put(',');
            word(out, group);
            out.put(section.has(Section.UNSHARED_GROUP) ? "" : ",comdat");
        }
        out.put('\n');
    }

    /** Appends a string literal of any bytes. */
    static void string(ByteSink out, String bytes) {
        out.put('"');
        for (int index = 0; index < bytes.length(); index++) {
            int next = bytes.charAt(index) & 0xff;
            if (next == '"' || next == '\\' || next == '\n') {
                out.put('\\');
                out.put(next == '\n' ? 'n' : next);
            } else if (next < ' ' || next > '~') {
                out.put('\\');
                out.put('0' + (next >> 6));
                out.put('0' + (next >> 3 & 7));
                out.put('0' + (next & 7));
            } else {
                out.put(next);
            }
        }
        out.put('"');
    }

    private static void word(ByteSink out, String name) {
        if (Symbol.isPlain(name)) {
            out.put(name);
        } else {
            string(out, name);
        }
    }

    private static void flag(ByteSink out, boolean set, char letter) {
        if (set) {
            out.put(letter);
        }
    }

    private static String kindName(Section.Kind kind) {
        return switch (kind) {
            case BITS -> "progbits";
            case NOTE -> "note";
            case ZEROS -> "nobits";
            case CONSTRUCTORS -> "init_array";
            case DESTRUCTORS -> "fini_array";
            case EARLY_CONSTRUCTORS -> "preinit_array";
            // GNU as has no names for LLVM's own types of section.
            case LINKER_OPTIONS -> "0x6fff4c01";
            case DEPENDENT_LIBRARIES -> "0x6fff4c04";
            case UNWIND_INDEX -> "0x70000001";
            case ATTRIBUTES -> "0x70000003";
        };
    }

    private static String typeName(Symbol.Type type) {
        return switch (type) {
            case NONE -> "notype";
            case OBJECT -> "object";
            case FUNCTION -> "function";
            case THREAD_LOCAL -> "tls_object";
            case INDIRECT_FUNCTION -> "gnu_indirect_function";
        };
    }

    private static CompileError unspellable(Symbol symbol) {
        return new CompileError(
                symbol.position,
                "assembly text cannot spell the name " + Spelling.name("@", symbol.name) + "; use -filetype=obj");
    }
}
