package dev.inlay.dsl.internal.table;

import java.util.ArrayList;
import java.util.List;

/**
 * What the back end reads of a target at once.
 *
 * @param sizes the rows of each {@link Table}
 * @param settings the annotations that are copied as they are; those of banks carry the record's name as their text
 * @param relocations the number of each constant of the enum of relocations
 * @param dataRelocations the relocation for each kind of data, or {@link Table#NONE}
 * @param factKeys the key of each row of facts, ascending
 */
public record Header(
        int[] sizes, Setting[] settings, Goal[] goals, int[] relocations, int[] dataRelocations, int[] factKeys)
        implements Row {

    /** The goal of computing a value in a register, or of having an effect. */
    public static final int REGISTER_GOAL = 0;

    /** What a node can be covered as: a register, a compound operand, or flags. */
    public record Goal(String name, int state, int forms, boolean flags) implements Row {
        @Override
        public void write(RowWriter out) {
            out.text(Tag.GOAL, name)
                    .number(Tag.STARTS, state)
                    .number(Tag.FORMS, forms)
                    .flag(Tag.FLAGS, flags);
        }
    }

    public static Header read(RowReader in) {
        int[] sizes = new int[Table.values().length];
        while (in.take(Tag.TABLE)) {
            sizes[in.number()] = in.number(Tag.ROWS);
        }
        return new Header(
                sizes,
                Setting.readAll(in),
                readGoals(in),
                in.numbers(Tag.RELOCATION),
                in.numbers(Tag.FOR_DATA),
                in.numbers(Tag.QUESTION));
    }

    private static Goal[] readGoals(RowReader in) {
        List<Goal> goals = new ArrayList<>();
        while (in.take(Tag.GOAL)) {
            goals.add(new Goal(in.text(), in.number(Tag.STARTS), in.number(Tag.FORMS), in.take(Tag.FLAGS)));
        }
        return goals.toArray(new Goal[goals.size()]);
    }

    @Override
    public void write(RowWriter out) {
        for (Table table : Table.values()) {
            out.group(line -> line.tag(Tag.TABLE).constant(table).number(Tag.ROWS, sizes[table.ordinal()]));
        }
        out.each(settings).each(goals);
        out.group(line -> line.numbers(Tag.RELOCATION, relocations));
        out.group(line -> line.numbers(Tag.FOR_DATA, dataRelocations));
        out.numbers(Tag.QUESTION, factKeys);
    }
}
