package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;

/**
 * Arithmetic on vectors of {@code half}, which are packed as the integers of their bits. Each method gives
 * {@code NONE} if the target lacks the instructions.
 */
final class PackedHalves {
    private final Packs packs;
    private final VectorRegisters registers;
    private final TargetIntrinsics records;

    PackedHalves(LoweringContext context, VectorRegisters registers) {
        this.packs = context.packs;
        this.registers = registers;
        this.records = new TargetIntrinsics(context);
    }

    boolean supports(Op op) {
        return records.hasOnHalves(op, ValueType.V8I16);
    }

    /** Applies an operation to corresponding registers. */
    int attempt(Op op, int... operands) {
        if (op == Op.FNEG || op == Op.FABS) {
            return op == Op.FNEG
                    ? registers.withConstant(Op.XOR, operands[0], Short.MIN_VALUE)
                    : registers.withConstant(Op.AND, operands[0], Short.MAX_VALUE);
        } else if (!supports(op)) {
            return NONE;
        }
        int[] arguments = new int[op.shape().arity()];
        int mark = packs.mark();
        for (int index = 0; index < packs.count(operands[0]); index++) {
            for (int operand = 0; operand < arguments.length; operand++) {
                arguments[operand] = packs.get(operands[operand], index);
            }
            packs.push(records.onHalves(op, arguments));
        }
        return packs.finish(mark);
    }

    /** Builds every comparison from {@code foeq}, {@code fogt} and {@code foge}. */
    int compare(Op op, int left, int right) {
        if (!supports(Op.FOEQ) || !supports(Op.FOGT) || !supports(Op.FOGE)) {
            return NONE;
        }
        return switch (op) {
            case FOEQ, FOGT, FOGE -> attempt(op, left, right);
            case FOLT, FOLE -> attempt(op.swapped(), right, left);
            case FONE, FORD ->
                registers.binary(
                        Op.OR, attempt(op == Op.FONE ? Op.FOGT : Op.FOGE, left, right), attempt(Op.FOGT, right, left));
            default -> registers.withConstant(Op.XOR, compare(op.negated(), left, right), -1);
        };
    }
}
