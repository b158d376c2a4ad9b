package dev.inlay.internal.dag.lower.memory;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;

/** Folds {@code getelementptr} to a base, scaled indices and one constant offset, added in that order. */
public final class AddressLowering {
    /** The most inputs that a phi may have and still be examined as a loop's counter. */
    private static final int MOST_COUNTER_INPUTS = 8;

    private final LoweringContext context;
    private final Integers integers;

    public AddressLowering(LoweringContext context, Integers integers) {
        this.context = context;
        this.integers = integers;
    }

    public int element(Application gep) {
        Body body = context.body();
        int bits = gep.bits(0);
        int address = gep.get(0);
        long offset = 0;
        Type type = body.elementType(gep.instruction());
        for (int index = 1; index < gep.count(); index++) {
            int value = gep.value(index);
            if (index > 1 && type.isStruct()) {
                int field = fieldNumber(body.constant(value));
                offset += context.layout().offsetOf(type, field);
                type = type.field(field);
                continue;
            }
            type = index > 1 ? type.element() : type;
            long stride = context.layout().allocSize(type);
            if (body.isInt(value)) {
                offset += body.intValue(value) * stride;
                continue;
            }
            int position = gep.get(index);
            if (gep.bits(index) == bits && isDisplaced(value)) {
                offset += body.intValue(body.operand(value, 1)) * stride;
                position = context.values.operand(value, 0);
            }
            position = integers.resize(position, gep.bits(index), bits, true);
            address = integers.binary(Op.ADD, bits, address, integers.withConstant(Op.MUL, bits, position, stride));
        }
        return offset == 0 ? address : integers.withConstant(Op.ADD, bits, address, offset);
    }

    private static int fieldNumber(Constant index) {
        return (int) ((Constant.Int) (index.type().isVector() ? index.element(0) : index)).value();
    }

    /** Whether an index is another plus a small constant, which the address can take as part of its offset. */
    private boolean isDisplaced(int index) {
        Body body = context.body();
        Opcode opcode = body.opcode(index);
        boolean adds = opcode == Opcode.ADD || (opcode == Opcode.OR && body.has(index, Flags.DISJOINT));
        if (!adds || !context.function.options.optimize || !body.isInt(body.operand(index, 1))) {
            return false;
        }
        long displacement = body.intValue(body.operand(index, 1));
        return displacement == (byte) displacement && !isNextCount(index, body.operand(index, 0));
    }

    /** Whether a sum may be a counter's next value. Reading the old one after it would keep both in registers. */
    private boolean isNextCount(int sum, int counter) {
        Body body = context.body();
        if (body.opcode(counter) != Opcode.PHI) {
            return false;
        }
        for (int input = 0; input < body.operandCount(counter); input++) {
            if (input == MOST_COUNTER_INPUTS || body.operand(counter, input) == sum) {
                return true;
            }
        }
        return false;
    }
}
