package dev.inlay.dsl.internal.table;

/**
 * What a pattern costs, needs and emits. Of two matches that cost the same, the one with the lower number wins.
 *
 * @param form which form of a compound operand it is
 * @param written whether its result comes straight from an instruction of its own type
 * @param shared whether its one instruction has other results that a sibling node may use
 * @param outputs the result; a compound operand's parts; or the condition that the flags hold
 */
public record Match(
        int cost,
        long features,
        int form,
        boolean written,
        boolean shared,
        Leaf[] leaves,
        Value[] guards,
        Step[] steps,
        Supply[] outputs)
        implements Row {

    /** The most leaves that a pattern, and the most registers that a rule's steps, may have. */
    public static final int MAX_VALUES = 32;

    /**
     * A node that is covered on its own.
     *
     * @param goal the index of the {@link Header.Goal} that it is covered as
     * @param mayBeSlot whether a stack slot may stand in for the register
     * @param mayBeZero whether the zero register may stand for that constant
     */
    public record Leaf(int slot, int goal, boolean mayBeSlot, boolean mayBeZero) implements Row {
        @Override
        public void write(RowWriter out) {
            out.number(slot).number(goal).flag(mayBeSlot).flag(mayBeZero);
        }
    }

    /**
     * One instruction.
     *
     * @param opcodes one for each combination of the forms of its compound leaves, the last varying fastest
     */
    public record Step(int[] opcodes, Supply[] operands) implements Row {
        @Override
        public void write(RowWriter out) {
            out.numbers(opcodes).rows(operands);
        }
    }

    public static Match read(RowReader in) {
        return new Match(
                in.number(),
                in.wide(),
                in.number(),
                in.flag(),
                in.flag(),
                readLeaves(in),
                Value.readAll(in),
                readSteps(in),
                Supply.readAll(in));
    }

    private static Leaf[] readLeaves(RowReader in) {
        Leaf[] leaves = new Leaf[in.number()];
        for (int index = 0; index < leaves.length; index++) {
            leaves[index] = new Leaf(in.number(), in.number(), in.flag(), in.flag());
        }
        return leaves;
    }

    private static Step[] readSteps(RowReader in) {
        Step[] steps = new Step[in.number()];
        for (int index = 0; index < steps.length; index++) {
            steps[index] = new Step(in.numbers(), Supply.readAll(in));
        }
        return steps;
    }

    @Override
    public void write(RowWriter out) {
        out.number(cost).number(features).number(form).flag(written).flag(shared);
        out.rows(leaves).rows(guards).rows(steps).rows(outputs);
    }
}
