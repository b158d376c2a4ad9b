package dev.inlay.internal.dag.lower.operation;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;

/**
 * Fuses a sum with the product in it, where both have the flag {@code contract} and the target has the instruction.
 *
 * <pre>
 * p = fmul contract a, b
 * s = fsub contract c, p   ->   s = fma (fneg a), b, c
 * </pre>
 */
final class Contraction {
    private Contraction() {}

    /** The pack of an {@code fadd} or {@code fsub} that has the flag, or {@code NONE} if it stays as it is. */
    static int lower(LoweringContext context, int sum) {
        Body body = context.body();
        Type type = body.type(sum);
        boolean held = context.parts.isHeldFloat(type.scalar());
        if (!held
                || !context.function.options.optimize
                || context.isStrict()
                || !context.covers(Op.FMA, context.parts.type(type, 0))
                || !context.mayFuse()) {
            return NONE;
        }
        int side = isProduct(context, body.operand(sum, 0), sum) ? 0 : 1;
        int product = body.operand(sum, side);
        if (!isProduct(context, product, sum)) {
            return NONE;
        }
        boolean subtracts = body.opcode(sum) == Opcode.FSUB;
        int left = context.values.operand(product, 0);
        int right = context.values.operand(product, 1);
        int addend = context.values.operand(sum, 1 - side);
        ValueType part = context.parts.type(type, 0);
        Packs packs = context.packs;
        int mark = packs.mark();
        for (int index = 0; index < packs.count(addend); index++) {
            int factor = negatedIf(context, subtracts && side == 1, packs.get(left, index));
            int term = negatedIf(context, subtracts && side == 0, packs.get(addend, index));
            packs.push(context.build.apply(Op.FMA, part, factor, packs.get(right, index), term));
        }
        return packs.finish(mark);
    }

    /** A product with another user, or from outside a loop, would be computed more often than before. */
    private static boolean isProduct(LoweringContext context, int value, int sum) {
        Body body = context.body();
        return context.is(value, Opcode.FMUL)
                && body.has(value, Flags.CONTRACT)
                && !body.has(value, Flags.STRICT)
                && body.block(value) == body.block(sum)
                && context.useCount(value) == 1;
    }

    private static int negatedIf(LoweringContext context, boolean negates, int node) {
        return negates ? context.build.unary(Op.FNEG, node) : node;
    }
}
