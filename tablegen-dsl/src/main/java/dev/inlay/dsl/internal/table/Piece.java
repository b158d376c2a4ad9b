package dev.inlay.dsl.internal.table;

/**
 * A stretch of an opcode's text: fixed text, then a value. An operand prints as its kind asks, a register through the
 * numbered view. Any other value prints as the choice that it numbers, or in decimal if there are no choices.
 */
public record Piece(String text, Value value, int view, String[] choices) implements Row {
    /** The view of a piece that has no value. */
    public static final int NOTHING = -1;

    static Piece[] readAll(RowReader in) {
        Piece[] pieces = new Piece[in.number()];
        for (int index = 0; index < pieces.length; index++) {
            pieces[index] = new Piece(in.text(), Value.read(in), in.number(), in.texts());
        }
        return pieces;
    }

    @Override
    public void write(RowWriter out) {
        out.text(text).row(value).number(view).texts(choices);
    }
}
