package dev.inlay.dsl.internal.table;

/**
 * What the back end reads of a target at once.
 *
 * @param sizes the rows of each {@link Table}
 * @param settings the annotations that are copied as they are; those of banks carry the record's name as their text
 * @param relocations the number of each constant of the enum of relocations
 * @param dataRelocations the relocation for each kind of data, or {@link Table#NONE}
 * @param factKeys the key of each row of facts, ascending
 * @param intrinsics the name of each intrinsic, ascending
 */
public record Header(
        int[] sizes,
        Setting[] settings,
        Goal[] goals,
        int[] relocations,
        int[] dataRelocations,
        int[] factKeys,
        String[] intrinsics)
        implements Row {

    /** The goal of computing a value in a register, or of having an effect. */
    public static final int REGISTER_GOAL = 0;

    /** What a node can be covered as: a register, a compound operand, or flags. */
    public record Goal(String name, int state, int forms, boolean flags) implements Row {
        @Override
        public void write(RowWriter out) {
            out.text(name).number(state).number(forms).flag(flags);
        }
    }

    public static Header read(RowReader in) {
        return new Header(
                in.numbers(), Setting.readAll(in), readGoals(in), in.numbers(), in.numbers(), in.numbers(), in.texts());
    }

    private static Goal[] readGoals(RowReader in) {
        Goal[] goals = new Goal[in.number()];
        for (int index = 0; index < goals.length; index++) {
            goals[index] = new Goal(in.text(), in.number(), in.number(), in.flag());
        }
        return goals;
    }

    @Override
    public void write(RowWriter out) {
        out.numbers(sizes).rows(settings).rows(goals).numbers(relocations).numbers(dataRelocations);
        out.numbers(factKeys).texts(intrinsics);
    }
}
