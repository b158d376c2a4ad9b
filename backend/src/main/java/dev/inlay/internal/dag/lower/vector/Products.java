package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.KnownBits;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import java.nio.ByteBuffer;

/** Multiplies packed integers, by narrower products where the target lacks a fast wide one. */
final class Products {
    private static final long LOW_HALF = 0xFFFFFFFFL;
    private static final int WORD_DEPTH = 3;
    private static final ValueType NARROW = ValueType.V8I16;

    private final LoweringContext context;
    private final Dag dag;
    private final Packs packs;
    private final VectorRegisters registers;

    Products(LoweringContext context, VectorRegisters registers) {
        this.context = context;
        this.dag = context.dag;
        this.packs = context.packs;
        this.registers = registers;
    }

    int multiply(int left, int right) {
        int widening = registers.type(left) == ValueType.V4I32 ? ofExtensions(left, right) : NONE;
        return widening != NONE ? widening : byHalves(left, right);
    }

    /** Factors that were extended from 16 bits give their product's halves by two narrow products. */
    private int ofExtensions(int left, int right) {
        if (!context.covers(Op.ZIP_LOW, NARROW) || !context.covers(Op.ZIP_HIGH, NARROW)) {
            return NONE;
        }
        int mark = packs.mark();
        for (int index = 0; index < packs.count(left); index++) {
            int product = ofExtensions(Op.MULHS, packs.get(left, index), packs.get(right, index));
            product =
                    product != NONE ? product : ofExtensions(Op.MULHU, packs.get(left, index), packs.get(right, index));
            if (!packs.tryPush(mark, product)) {
                return NONE;
            }
        }
        return packs.finish(mark);
    }

    private int ofExtensions(Op high, int left, int right) {
        Op zip = dag.op(left) == Op.BITCAST ? dag.op(dag.operand(left, 0)) : Op.UNDEF;
        if ((zip != Op.ZIP_LOW && zip != Op.ZIP_HIGH) || !context.covers(high, NARROW)) {
            return NONE;
        }
        int first = narrowed(left, zip, high == Op.MULHS);
        int second = narrowed(right, zip, high == Op.MULHS);
        if (first == NONE || second == NONE) {
            return NONE;
        }
        int halves =
                registers.binary(zip, registers.binary(Op.MUL, first, second), registers.binary(high, first, second));
        return context.cast(halves, ValueType.V4I32);
    }

    /** The register whose lanes this zip has extended, or the narrow form of a constant; otherwise {@code NONE}. */
    private int narrowed(int register, Op zip, boolean signed) {
        if (dag.op(register) == Op.SPLAT && dag.isConstant(dag.operand(register, 0))) {
            long value = dag.payload(dag.operand(register, 0));
            return value == (signed ? (short) value : (char) value) ? context.build.constant(NARROW, value) : NONE;
        }
        int zipped = dag.op(register) == Op.BITCAST ? dag.operand(register, 0) : register;
        if (dag.op(zipped) != zip || dag.type(zipped) != NARROW) {
            return NONE;
        }
        int low = dag.operand(zipped, 0);
        int high = dag.operand(zipped, 1);
        boolean extended = signed
                ? dag.op(high) == Op.SLT && dag.operand(high, 0) == low && isSplatOf(dag.operand(high, 1), 0)
                : isSplatOf(high, 0);
        return extended ? low : NONE;
    }

    /** Lanes of 64 bits are multiplied by halves, leaving out those that are known to be zero. */
    private int byHalves(int left, int right) {
        ValueType type = registers.type(left);
        if (type != ValueType.V2I64
                || context.covers(Op.MUL, type)
                || !context.covers(Op.UMUL_HALVES, type)
                || !context.covers(Op.SHL_ALL, type)
                || !context.covers(Op.LSHR_ALL, type)) {
            return registers.attempt(Op.MUL, left, right, NONE);
        }
        int mark = packs.mark();
        for (int index = 0; index < packs.count(left); index++) {
            int first = packs.get(left, index);
            int second = packs.get(right, index);
            int product = registers.binary(Op.UMUL_HALVES, unmasked(first), unmasked(second));
            packs.push(addCrossProduct(addCrossProduct(product, first, second), second, first));
        }
        return packs.finish(mark);
    }

    /** Adds the product of one factor's high halves and the other's low halves. */
    private int addCrossProduct(int sum, int high, int low) {
        if (hasOnlyLowHalves(high)) {
            return sum;
        }
        int product = registers.binary(Op.UMUL_HALVES, registers.shiftBy(Op.LSHR, high, Integer.SIZE), unmasked(low));
        return registers.binary(Op.ADD, sum, registers.shiftBy(Op.SHL, product, Integer.SIZE));
    }

    private boolean hasOnlyLowHalves(int register) {
        return switch (dag.op(register)) {
            case SPLAT -> (KnownBits.ones(dag, dag.operand(register, 0)) & ~LOW_HALF) == 0;
            case AND -> dag.op(dag.operand(register, 1)) == Op.SPLAT && hasOnlyLowHalves(dag.operand(register, 1));
            case LSHR_ALL ->
                dag.isConstant(dag.operand(register, 1)) && dag.payload(dag.operand(register, 1)) >= Integer.SIZE;
            case ZEXT_LOW -> true;
            case LOW_HALF, HIGH_HALF -> hasOnlyLowHalves(dag.operand(register, 0));
            default -> isZeroWord(register, 1, WORD_DEPTH) && isZeroWord(register, 3, WORD_DEPTH);
        };
    }

    /** Whether one of a register's four words is known to be zero, through the shuffles that put it there. */
    private boolean isZeroWord(int vector, int word, int depth) {
        int register = context.halves.uncast(vector);
        byte[] pooled = dag.pooledBytes(register);
        if (pooled != null) {
            return ByteBuffer.wrap(pooled).getInt(word * Integer.BYTES) == 0;
        }
        if (depth == 0 || dag.type(register) != ValueType.V4I32) {
            return isSplatOf(register, 0);
        }
        return switch (dag.op(register)) {
            case AND ->
                isZeroWord(dag.operand(register, 0), word, depth - 1)
                        || isZeroWord(dag.operand(register, 1), word, depth - 1);
            case ZIP_LOW -> isZeroWord(dag.operand(register, word % 2), word / 2, depth - 1);
            case ZIP_HIGH -> isZeroWord(dag.operand(register, word % 2), 2 + word / 2, depth - 1);
            case PICK -> {
                int picked = (int) (dag.payload(dag.operand(register, 2)) >> 2 * word) & 3;
                yield isZeroWord(dag.operand(register, word / 2), picked, depth - 1);
            }
            default -> isSplatOf(register, 0);
        };
    }

    /** A register with the same low halves. */
    private int unmasked(int register) {
        boolean masked = dag.op(register) == Op.AND && isSplatOf(dag.operand(register, 1), LOW_HALF);
        int pick = context.halves.uncast(register);
        if (masked || dag.op(pick) != Op.PICK || dag.type(pick) != ValueType.V4I32) {
            return masked ? dag.operand(register, 0) : register;
        }
        long words = dag.payload(dag.operand(pick, 2));
        int first = unmasked(dag.operand(pick, 0), (int) words & 3);
        int second = unmasked(dag.operand(pick, 1), (int) words >> 4 & 3);
        int picked = context.build.apply(Op.PICK, ValueType.V4I32, first, second, dag.operand(pick, 2));
        return context.cast(picked, dag.type(register));
    }

    /** A register with the same value in one of its four words. */
    private int unmasked(int register, int word) {
        byte[] mask = dag.op(register) == Op.AND ? dag.pooledBytes(dag.operand(register, 1)) : null;
        return mask != null && ByteBuffer.wrap(mask).getInt(word * Integer.BYTES) == -1
                ? dag.operand(register, 0)
                : register;
    }

    private boolean isSplatOf(int register, long value) {
        return dag.op(register) == Op.SPLAT && dag.isConstant(dag.operand(register, 0), value);
    }
}
