package dev.inlay.internal.ir;

import org.jspecify.annotations.Nullable;

/** Says that from here on a variable of the source is a value, or lives at an address. It is no instruction and no use. */
public final class DebugRecord {
    /** The ids of a {@code DILocalVariable}, and of a location that says which inlined call's instance is meant. */
    public final int variable;

    public int location;

    public final DebugExpression expression;
    public final boolean isAddress;

    /** The next in its ring of {@link DebugRecordTable}. */
    DebugRecord next = this;

    private final int[] values;
    private final @Nullable Constant[] constants;
    private boolean withdrawn;

    /** A record whose operands are yet to be set. One without any says that the variable is not known. */
    public DebugRecord(int variable, int location, DebugExpression expression, boolean isAddress, int operands) {
        this.variable = variable;
        this.location = location;
        this.expression = expression;
        this.isAddress = isAddress;
        values = new int[operands];
        constants = new Constant[operands];
    }

    public int operandCount() {
        return values.length;
    }

    /** An operand that is an instruction or a parameter; otherwise {@link Body#NONE}. */
    public int value(int index) {
        return values[index];
    }

    public @Nullable Constant constant(int index) {
        return constants[index];
    }

    /** Constants get no ids in the body, so that records leave its numbering as it would be without them. */
    public void set(int index, Constant constant) {
        values[index] = Body.NONE;
        constants[index] = constant;
    }

    public void set(int index, Values body, int value) {
        values[index] = body.isConstant(value) ? Body.NONE : value;
        constants[index] = body.isConstant(value) ? body.constant(value) : null;
    }

    /** The record that the same bits are not known. */
    public DebugRecord unknown() {
        return new DebugRecord(variable, location, expression, false, 0);
    }

    /** The same record, for another place. */
    public DebugRecord copy() {
        DebugRecord copy = new DebugRecord(variable, location, expression, isAddress, values.length);
        System.arraycopy(values, 0, copy.values, 0, values.length);
        System.arraycopy(constants, 0, copy.constants, 0, values.length);
        copy.withdrawn = withdrawn;
        return copy;
    }

    /** Makes an operand, and so the variable, unknown. */
    public void lose(int index) {
        set(index, new Constant.Undef(Type.I1, true));
    }

    /** Makes it say no more than that the variable exists. */
    public void withdraw() {
        withdrawn = true;
    }

    public boolean isWithdrawn() {
        return withdrawn;
    }
}
