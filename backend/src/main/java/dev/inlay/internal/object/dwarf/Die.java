package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.object.image.Symbol;
import org.jspecify.annotations.Nullable;

/** A debugging information entry. Entries refer to each other as objects until {@link DieWriter} gives them offsets. */
final class Die {
    /** The {@code DW_FORM}s in use. */
    enum Form {
        ADDRESS(0x01),
        /** The address 0. */
        ZERO(0x01),
        LENGTH(0x06),
        STRING(0x08),
        SIGNED(0x0d),
        UNSIGNED(0x0f),
        /** A source file, which is numbered when it is written. */
        FILE(0x0f),
        REFERENCE(0x13),
        SECTION_OFFSET(0x17),
        EXPRESSION(0x18),
        FLAG(0x19);

        final int code;

        Form(int code) {
            this.code = code;
        }
    }

    /** The code between two labels. */
    record Span(Symbol start, Symbol end) {}

    /** An attribute. Its value is the number or the object, as the form says. */
    static final class Field {
        final int attribute;
        final Form form;
        final long number;
        final Object object;

        @Nullable
        Field next;

        private Field(int attribute, Form form, long number, Object object) {
            this.attribute = attribute;
            this.form = form;
            this.number = number;
            this.object = object;
        }
    }

    final int tag;

    /** For a part of a function: the metadata node of which it is an instance. */
    int source = DebugInfo.NONE;

    /** Set before the entry takes its place among that one's children. */
    @Nullable
    Die parent;

    @Nullable
    Die firstChild;

    @Nullable
    Die sibling;

    @Nullable
    Field firstField;

    int offset;

    private @Nullable Die lastChild;
    private @Nullable Field lastField;
    private boolean placed;

    Die(int tag) {
        this.tag = tag;
    }

    /** Makes an entry the last child, unless it has its place already. */
    Die add(Die child) {
        if (!child.placed) {
            child.placed = true;
            child.parent = this;
            if (lastChild == null) {
                firstChild = child;
            } else {
                lastChild.sibling = child;
            }
            lastChild = child;
        }
        return child;
    }

    /** Makes an entry the first child, unless it has its place already. */
    void addFirst(Die child) {
        if (firstChild != null && !child.placed) {
            child.placed = true;
            child.parent = this;
            child.sibling = firstChild;
            firstChild = child;
        }
        add(child);
    }

    Die put(int attribute, Form form, Object object) {
        return put(new Field(attribute, form, 0, object));
    }

    Die unsigned(int attribute, long number) {
        return put(new Field(attribute, Form.UNSIGNED, number, this));
    }

    Die signed(int attribute, long number) {
        return put(new Field(attribute, Form.SIGNED, number, this));
    }

    // These leave the attribute out if its value is 0, false, empty or null.

    Die nonZero(int attribute, long number) {
        return number == 0 ? this : unsigned(attribute, number);
    }

    Die flag(int attribute, boolean set) {
        return set ? put(attribute, Form.FLAG, this) : this;
    }

    Die string(int attribute, String text) {
        return text.isEmpty() ? this : put(attribute, Form.STRING, text);
    }

    Die reference(int attribute, @Nullable Die other) {
        return other == null ? this : put(attribute, Form.REFERENCE, other);
    }

    Die expression(int attribute, @Nullable DwarfExpression expression) {
        return expression == null ? this : put(attribute, Form.EXPRESSION, expression);
    }

    private Die put(Field field) {
        if (lastField == null) {
            firstField = field;
        } else {
            lastField.next = field;
        }
        lastField = field;
        return this;
    }
}
