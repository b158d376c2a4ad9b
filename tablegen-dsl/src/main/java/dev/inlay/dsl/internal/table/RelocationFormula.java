package dev.inlay.dsl.internal.table;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression in a relocation: its formula, or what a part of its field holds. */
public record RelocationFormula(Kind kind, long number, RelocationFormula[] operands) implements Row {
    /** What an expression is. Those before {@link #ADD} get their values from the linker. */
    public enum Kind {
        /** {@code S}: the symbol's address. */
        SYMBOL,
        /** {@code A}. */
        ADDEND,
        /** {@code P}: the field's own address. */
        PLACE,
        /** {@code F}: what the field holds already. */
        STORED,
        /** {@code TP}: where the thread pointer points, if the thread-locals lie where the linker put their image. */
        THREAD_POINTER,
        /** {@code TLS}: where that image starts. */
        THREAD_DATA,
        /** {@code GOT}: the start of the table of cells. */
        TABLE,
        /** {@code got(x)}: the address of a cell that holds {@code x}. */
        CELL,
        /** {@code at(x)}: the value of the relocation whose place is {@code x}. */
        PARTNER,
        /** {@code v}: in a field, the formula's value. */
        VALUE,
        ADD,
        SUBTRACT,
        AND,
        OR,
        XOR,
        SHIFT_LEFT,
        SHIFT_RIGHT,
        NUMBER
    }

    /** Gives the values that a formula names. */
    public interface Terms {
        /** The argument is that of {@code got} or {@code at}, and otherwise 0. */
        long valueOf(Kind kind, long argument);
    }

    private static final Kind[] KINDS = Kind.values();

    public static RelocationFormula of(Kind kind, RelocationFormula... operands) {
        return new RelocationFormula(kind, 0, operands);
    }

    public static RelocationFormula number(long number) {
        return new RelocationFormula(Kind.NUMBER, number, new RelocationFormula[0]);
    }

    public long evaluate(Terms terms) {
        long left = operands.length > 0 ? operands[0].evaluate(terms) : 0;
        long right = operands.length > 1 ? operands[1].evaluate(terms) : 0;
        return switch (kind) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            case SHIFT_LEFT -> left << right;
            case SHIFT_RIGHT -> left >> right;
            case NUMBER -> number;
            default -> terms.valueOf(kind, left);
        };
    }

    public boolean mentions(Kind wanted) {
        return find(wanted) != null;
    }

    /** Its first part of a kind, or null. */
    public @Nullable RelocationFormula find(Kind wanted) {
        RelocationFormula found = kind == wanted ? this : null;
        for (int index = 0; found == null && index < operands.length; index++) {
            found = operands[index].find(wanted);
        }
        return found;
    }

    static RelocationFormula read(RowReader in) {
        Kind kind = KINDS[in.number()];
        if (kind == Kind.NUMBER) {
            return number(in.wide());
        }
        List<RelocationFormula> operands = new ArrayList<>();
        while (in.take(Tag.OF)) {
            operands.add(read(in));
            in.expect(Tag.END);
        }
        return of(kind, operands.toArray(new RelocationFormula[0]));
    }

    @Override
    public void write(RowWriter out) {
        out.constant(kind);
        if (kind == Kind.NUMBER) {
            out.number(number);
        }
        for (RelocationFormula operand : operands) {
            out.tag(Tag.OF).row(operand).tag(Tag.END);
        }
    }
}
