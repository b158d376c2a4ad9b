package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;

/**
 * Reduces products of bytes by an instruction that adds four of them to each word.
 *
 * <pre>
 * partial.reduce.add c, (zext a * zext b)   ->   udot c, a, b
 * partial.reduce.add c, (sext a)            ->   sdot c, a, 1
 * </pre>
 */
final class DotProducts {
    /** The bytes that go into one word. */
    static final int TERMS = 4;

    private DotProducts() {}

    /**
     * Adds the lanes of the IR value {@code terms} to any of {@code lanes} words; or gives {@code NONE}.
     *
     * @param sums the pack of those words
     */
    static int accumulate(LoweringContext context, int sums, int lanes, int terms) {
        Body body = context.body();
        Packs packs = context.packs;
        Type type = body.type(terms);
        // Spare bytes may only reach spare words.
        boolean whole = type.lanes() % ValueType.V16I8.lanes() == 0 && lanes % ValueType.V4I32.lanes() == 0;
        if (type.element() != Type.I32 || (!whole && type.lanes() != TERMS * lanes)) {
            return NONE;
        }
        boolean product = context.is(terms, Opcode.MUL);
        int left = product ? body.operand(terms, 0) : terms;
        int right = product ? body.operand(terms, 1) : terms;
        Opcode extension = context.is(left, Opcode.SEXT) ? Opcode.SEXT : Opcode.ZEXT;
        String name = extension == Opcode.SEXT ? "llvm.inlay.sdot" : "llvm.inlay.udot";
        TargetIntrinsics records = new TargetIntrinsics(context);
        if (!extendsBytes(context, left, extension) || !extendsBytes(context, right, extension) || !records.has(name)) {
            return NONE;
        }
        int first = context.values.operand(left, 0);
        int second = product
                ? context.values.operand(right, 0)
                : packs.repeat(context.build.constant(ValueType.V16I8, 1), packs.count(first));
        int result = sums;
        for (int index = 0; index < packs.count(first); index++) {
            int place = index % packs.count(sums);
            int sum = records.call(name, packs.get(result, place), packs.get(first, index), packs.get(second, index));
            result = packs.replace(result, place, context.cast(sum, ValueType.V4I32));
        }
        return result;
    }

    private static boolean extendsBytes(LoweringContext context, int value, Opcode extension) {
        return context.is(value, extension)
                && context.body().operandType(value, 0).element() == Type.I8;
    }
}
