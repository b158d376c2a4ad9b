package dev.inlay.dsl.internal.table;

import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of an opcode's text: fixed text, then a value. An operand prints as its kind asks, a register through the
 * numbered view. Any other value prints as the choice that it numbers, or in decimal if there are no choices.
 */
public record Piece(String text, Value value, int view, String[] choices) implements Row {
    /** The view of a piece that has no value. */
    public static final int NOTHING = -1;

    static Piece[] readAll(RowReader in) {
        List<Piece> pieces = new ArrayList<>();
        while (in.take(Tag.PRINT)) {
            String text = in.text();
            int view = in.sees(Tag.AND_THEN) ? 0 : NOTHING;
            pieces.add(new Piece(text, in.value(Tag.AND_THEN, 0), in.number(Tag.VIEW, view), in.texts(Tag.ONE_OF)));
        }
        return pieces.toArray(new Piece[pieces.size()]);
    }

    @Override
    public void write(RowWriter out) {
        out.text(Tag.PRINT, text);
        if (view != NOTHING) {
            out.tag(Tag.AND_THEN).row(value).number(Tag.VIEW, view, 0).texts(Tag.ONE_OF, choices);
        }
    }
}
