package dev.inlay.internal.dag.lower.value;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import java.util.Objects;

/**
 * An instruction or an intrinsic call together with the packs of its operands: of the whole values, or of one lane of
 * each. One instance is filled again and again.
 */
public final class Application {
    private final LoweringContext context;
    private final IntList packs = new IntList();
    private int instruction;
    private int firstOperand;
    private boolean oneLane;

    public Application(LoweringContext context) {
        this.context = context;
    }

    /** Takes an instruction's operands, or a call's arguments. */
    public void read(int newInstruction) {
        Body body = context.body();
        boolean call = body.opcode(newInstruction).isCall();
        instruction = newInstruction;
        firstOperand = call ? 1 : 0;
        oneLane = false;
        packs.clear();
        for (int index = 0, count = call ? body.argumentCount(instruction) : body.operandCount(instruction);
                index < count;
                index++) {
            packs.add(context.values.get(value(index)));
        }
    }

    /** Takes one lane of each vector in another application, and its scalars as they are. */
    public void readLane(Application whole, int lane) {
        instruction = whole.instruction;
        firstOperand = whole.firstOperand;
        oneLane = true;
        packs.clear();
        for (int index = 0; index < whole.count(); index++) {
            packs.add(context.lanes.get(whole.type(index), whole.get(index), lane));
        }
    }

    public int instruction() {
        return instruction;
    }

    public Opcode opcode() {
        return context.body().opcode(instruction);
    }

    public Intrinsic intrinsic() {
        return Objects.requireNonNull(context.body().intrinsic(instruction));
    }

    /** Whether the instruction has any of the {@link Flags} in {@code mask}. */
    public boolean has(int mask) {
        return context.body().has(instruction, mask);
    }

    public int count() {
        return packs.size();
    }

    /** The pack of an operand. */
    public int get(int index) {
        return packs.get(index);
    }

    /** The IR value of a whole operand. */
    public int value(int index) {
        return context.body().operand(instruction, firstOperand + index);
    }

    /** An operand that must be a constant integer. */
    public long immediate(int index) {
        return context.body().intValue(value(index));
    }

    /** The alignment that a call promises for a pointer argument. */
    public long alignment(int index) {
        return Math.max(
                1, context.body().signature(instruction).parameter(index).alignment());
    }

    public Type type(int index) {
        Type type = context.body().type(value(index));
        return oneLane ? type.scalar() : type;
    }

    /** The width of an operand, or of one of its lanes. */
    public int bits(int index) {
        return context.parts.bits(type(index).scalar());
    }

    /** The type of the result. That of a struct keeps its vectors even for one lane. */
    public Type result() {
        Type type = context.body().type(instruction);
        return oneLane ? type.scalar() : type;
    }

    /** The width of the result, or of one of its lanes. */
    public int resultBits() {
        return context.parts.bits(result().scalar());
    }
}
