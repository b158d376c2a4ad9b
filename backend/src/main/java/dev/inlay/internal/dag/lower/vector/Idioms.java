package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import java.util.Arrays;

/**
 * Finds the arithmetic that the IR writes on extended lanes, and a target does on the narrow ones.
 *
 * <pre>
 * trunc ((zext a + zext b + 1) >> 1)   ->   uavg a, b
 * sum of (sext a * sext b)             ->   sum of (smul_pairs a, b)
 * sum of abs (zext a - zext b)         ->   sum of (sum_differences a, b)
 * </pre>
 */
final class Idioms {
    private final LoweringContext context;
    private final Packs packs;
    private final VectorRegisters registers;
    private final Widths widths;
    private final LaneSums sums = new LaneSums();

    Idioms(LoweringContext context, VectorRegisters registers, Widths widths) {
        this.context = context;
        this.packs = context.packs;
        this.registers = registers;
        this.widths = widths;
    }

    void begin() {
        sums.begin();
    }

    /** The pack of an application's result, or {@code NONE} if it ends no idiom. */
    int lower(Application application) {
        Type type = application.result();
        if (!context.function.options.optimize || !context.parts.isPacked(type) || context.parts.isMask(type)) {
            return NONE;
        }
        return switch (application.opcode()) {
            case TRUNC -> average(application.value(0), type);
            case MUL -> products(application);
            case CALL -> application.intrinsic() == Intrinsic.ABS ? differences(application) : NONE;
            default -> NONE;
        };
    }

    private int average(int shift, Type type) {
        Body body = context.body();
        if (!context.covers(Op.UAVG, context.parts.register(type))
                || !context.is(shift, Opcode.LSHR)
                || !isOne(body.operand(shift, 1))
                || !context.is(body.operand(shift, 0), Opcode.ADD)) {
            return NONE;
        }
        int outer = body.operand(shift, 0);
        int side = context.is(body.operand(outer, 0), Opcode.ADD) ? 0 : 1;
        int inner = body.operand(outer, side);
        if (!context.is(inner, Opcode.ADD)) {
            return NONE;
        }
        int[] terms = {body.operand(inner, 0), body.operand(inner, 1), body.operand(outer, 1 - side)};
        for (int one = 0; one < terms.length; one++) {
            int left = extended(terms[(one + 1) % terms.length], Opcode.ZEXT, type.element());
            int right = extended(terms[(one + 2) % terms.length], Opcode.ZEXT, type.element());
            if (left != NONE && right != NONE && isOne(terms[one])) {
                return registers.binary(Op.UAVG, left, right);
            }
        }
        return NONE;
    }

    private int products(Application product) {
        Type type = product.result();
        if (type.element() != Type.I32
                || type.lanes() % ValueType.V8I16.lanes() != 0
                || !context.natives().covers(Op.SMUL_PAIRS, ValueType.V4I32, ValueType.V8I16)
                || !fitsShorts(product.value(0))
                || !fitsShorts(product.value(1))
                || !sums.isOnlySummed(context.body(), product.instruction())) {
            return NONE;
        }
        int left = asShorts(product.value(0));
        return padded(registers.map(Op.SMUL_PAIRS, ValueType.V4I32, left, asShorts(product.value(1)), NONE), type);
    }

    private boolean fitsShorts(int value) {
        return extended(value, Opcode.SEXT, Type.I16) != NONE
                || extended(value, Opcode.SEXT, Type.I8) != NONE
                || extended(value, Opcode.ZEXT, Type.I8) != NONE;
    }

    private int asShorts(int extension) {
        Widths.Fill fill = context.is(extension, Opcode.SEXT) ? Widths.Fill.SIGN : Widths.Fill.ZEROS;
        int lanes = context.body().type(extension).lanes();
        int shorts = widths.resize(context.values.operand(extension, 0), lanes, Short.SIZE, fill);
        context.suggestWide(shorts);
        return shorts;
    }

    private int differences(Application magnitude) {
        Type type = magnitude.result();
        int difference = magnitude.value(0);
        if (!context.is(difference, Opcode.SUB)
                || Integer.bitCount(type.lanes()) != 1
                || !context.natives().covers(Op.SUM_DIFFERENCES, ValueType.V2I64, ValueType.V16I8)) {
            return NONE;
        }
        int left = extended(context.body().operand(difference, 0), Opcode.ZEXT, Type.I8);
        int right = extended(context.body().operand(difference, 1), Opcode.ZEXT, Type.I8);
        if (left == NONE || right == NONE || !sums.isOnlySummed(context.body(), magnitude.instruction())) {
            return NONE;
        }
        if (type.lanes() < ValueType.V16I8.lanes()) {
            byte[] used = new byte[ValueType.V16I8.lanes()];
            Arrays.fill(used, 0, type.lanes(), (byte) -1);
            int mask = context.build.pooled(ValueType.V16I8, used);
            left = registers.binary(Op.AND, left, mask);
            right = registers.binary(Op.AND, right, mask);
        }
        return padded(registers.map(Op.SUM_DIFFERENCES, ValueType.V2I64, left, right, NONE), type);
    }

    /** A vector of a type whose first registers are these, and whose others are zero. */
    private int padded(int terms, Type type) {
        ValueType register = context.parts.register(type);
        int zeros = packs.repeat(context.build.constant(register, 0), context.parts.count(type) - packs.count(terms));
        int mark = packs.mark();
        for (int index = 0; index < packs.count(terms); index++) {
            packs.push(context.cast(packs.get(terms, index), register));
        }
        packs.push(zeros);
        return packs.finish(mark);
    }

    /** The pack of the vector that a value extends, if its lanes have this type; otherwise {@code NONE}. */
    private int extended(int value, Opcode extension, Type lane) {
        Body body = context.body();
        return context.is(value, extension) && body.type(body.operand(value, 0)).element() == lane
                ? context.values.operand(value, 0)
                : NONE;
    }

    private boolean isOne(int value) {
        if (!context.body().isConstant(value)
                || !context.parts.isPacked(context.body().type(value))) {
            return false;
        }
        int lane = registers.splatted(context.values.get(value));
        return lane != NONE && context.dag.isConstant(lane, 1);
    }
}
