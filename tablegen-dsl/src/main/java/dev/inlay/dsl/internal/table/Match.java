package dev.inlay.dsl.internal.table;

import java.util.ArrayList;
import java.util.List;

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
            out.number(Tag.LEAF_IN_SLOT, slot).number(Tag.AS, goal, Header.REGISTER_GOAL);
            out.flag(Tag.MAY_BE_SLOT, mayBeSlot).flag(Tag.MAY_BE_ZERO, mayBeZero);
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
            out.tag(Tag.EMIT).numbers(Tag.OPCODE, opcodes).each(Tag.GIVEN, operands);
        }
    }

    public static Match read(RowReader in) {
        return new Match(
                in.number(Tag.COST),
                in.wide(Tag.REQUIRES, 0),
                in.number(Tag.FORM, 0),
                in.take(Tag.WRITES_ITS_RESULT),
                in.take(Tag.SHARED),
                readLeaves(in),
                Value.readAll(in, Tag.GUARD),
                readSteps(in),
                Supply.readAll(in, Tag.YIELD));
    }

    private static Leaf[] readLeaves(RowReader in) {
        List<Leaf> leaves = new ArrayList<>();
        while (in.take(Tag.LEAF_IN_SLOT)) {
            leaves.add(new Leaf(
                    in.number(),
                    in.number(Tag.AS, Header.REGISTER_GOAL),
                    in.take(Tag.MAY_BE_SLOT),
                    in.take(Tag.MAY_BE_ZERO)));
        }
        return leaves.toArray(new Leaf[leaves.size()]);
    }

    private static Step[] readSteps(RowReader in) {
        List<Step> steps = new ArrayList<>();
        while (in.take(Tag.EMIT)) {
            steps.add(new Step(in.numbers(Tag.OPCODE), Supply.readAll(in, Tag.GIVEN)));
        }
        return steps.toArray(new Step[steps.size()]);
    }

    @Override
    public void write(RowWriter out) {
        out.number(Tag.COST, cost).number(Tag.REQUIRES, features, 0).number(Tag.FORM, form, 0);
        out.flag(Tag.WRITES_ITS_RESULT, written).flag(Tag.SHARED, shared);
        out.each(leaves).each(Tag.GUARD, guards).each(steps).each(Tag.YIELD, outputs);
    }
}
