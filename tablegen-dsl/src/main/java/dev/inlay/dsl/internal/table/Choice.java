package dev.inlay.dsl.internal.table;

/**
 * A part of an encoding whose words depend on the operands. Opcodes that number those operands alike share one.
 *
 * @param format the name of the record that declares it
 * @param layouts the first that applies is used, and the last always applies
 */
public record Choice(String format, Layout[] layouts) implements Row {
    public static Choice read(RowReader in) {
        return new Choice(in.text(Tag.FORMAT), Layout.readAll(in));
    }

    @Override
    public void write(RowWriter out) {
        out.text(Tag.FORMAT, format).each(layouts);
    }
}
