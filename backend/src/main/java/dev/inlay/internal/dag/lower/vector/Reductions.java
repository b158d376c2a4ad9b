package dev.inlay.internal.dag.lower.vector;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.floating.Floats;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.scalar.Scalars;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Ops;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Type;
import java.util.Objects;

/** Combines the lanes of a vector into one scalar, or into fewer lanes. */
final class Reductions {
    private final LoweringContext context;
    private final Packs packs;
    private final Parts parts;
    private final Integers integers;
    private final Floats floats;
    private final Bitcasts bitcasts;
    private final VectorRegisters registers;
    private final Shuffles shuffles;
    private final Masks masks;

    Reductions(LoweringContext context, Scalars scalars, VectorRegisters registers, Shuffles shuffles, Masks masks) {
        this.context = context;
        this.packs = context.packs;
        this.parts = context.parts;
        this.integers = scalars.integers;
        this.floats = scalars.floats;
        this.bitcasts = scalars.bitcasts;
        this.registers = registers;
        this.shuffles = shuffles;
        this.masks = masks;
    }

    int lower(Application call) {
        Op op = Objects.requireNonNull(Ops.of(call.intrinsic()));
        boolean hasStart = op == Op.FADD || op == Op.FMUL;
        Type type = call.type(hasStart ? 1 : 0);
        int vector = call.get(hasStart ? 1 : 0);
        int result = hasStart ? call.get(0) : NONE;
        int dots = op == Op.ADD ? ofDotProducts(call.value(0), type) : NONE;
        if (dots != NONE) {
            return dots;
        } else if (parts.isMask(type)) {
            int reduced = ofMask(op, masks.operand(call, 0), type.lanes());
            if (reduced != NONE) {
                return reduced;
            }
        } else if (parts.isPacked(type)
                && (!hasStart || call.has(Flags.REASSOC))
                && canHalve(op, vector, type.lanes())) {
            return combine(op, type.element(), result, byHalves(op, vector, type.lanes()));
        }
        for (int lane = 0; lane < type.lanes(); lane++) {
            result = combine(op, type.element(), result, context.lanes.get(type, vector, lane));
        }
        return result;
    }

    /** The number of lanes that are zero before the first one that is not. */
    int leadingZeroLanes(Application call) {
        Type type = call.type(0);
        int count = context.build.constant(ValueType.I32, type.lanes());
        for (int lane = type.lanes() - 1; lane >= 0; lane--) {
            int set = integers.withConstant(Op.NE, call.bits(0), context.lanes.get(type, call.get(0), lane), 0);
            count = context.select(set, context.build.constant(ValueType.I32, lane), count);
        }
        return integers.resize(count, Integer.SIZE, call.resultBits(), false);
    }

    /** Adds the lanes of the second argument to those of the first, going round. */
    int partial(Op op, Application call) {
        Type type = call.result();
        int byRegisters = parts.isPacked(type) && !parts.isMask(type) ? partialByRegisters(op, call) : NONE;
        if (byRegisters != NONE) {
            return byRegisters;
        }
        int mark = packs.mark();
        for (int lane = 0; lane < type.lanes(); lane++) {
            int sum = context.lanes.get(type, call.get(0), lane);
            for (int term = lane; term < call.type(1).lanes(); term += type.lanes()) {
                sum = combine(op, type.element(), sum, context.lanes.get(call.type(1), call.get(1), term));
            }
            packs.push(sum);
        }
        return context.lanes.assemble(type, packs.finish(mark));
    }

    private int partialByRegisters(Op op, Application call) {
        Type type = call.result();
        ValueType register = parts.register(type);
        int dots = DotProducts.accumulate(context, call.get(0), type.lanes(), call.value(1));
        if (dots != NONE || type.lanes() % register.lanes() != 0 || !registers.supports(op, register)) {
            return dots;
        }
        int sums = call.get(0);
        for (int first = 0; first < packs.count(call.get(1)); first += packs.count(sums)) {
            sums = registers.binary(op, sums, packs.slice(call.get(1), first, packs.count(sums)));
        }
        return sums;
    }

    /** The sum of a vector's lanes by way of {@link DotProducts}, or {@code NONE}. */
    private int ofDotProducts(int value, Type type) {
        int words = Math.min(type.lanes() / DotProducts.TERMS, ValueType.V4I32.lanes());
        if (!parts.isPacked(type) || Integer.bitCount(words) != 1) {
            return NONE;
        }
        int sums = DotProducts.accumulate(context, context.build.constant(ValueType.V4I32, 0), words, value);
        return sums == NONE ? NONE : byHalves(Op.ADD, sums, words);
    }

    /** The last lane whose mask is set, or else the third argument. */
    int lastActive(Application call) {
        int result = call.get(2);
        for (int lane = 0; lane < call.type(0).lanes(); lane++) {
            int set = integers.withConstant(Op.NE, 1, context.lanes.get(call.type(1), call.get(1), lane), 0);
            result = context.select(set, context.lanes.get(call.type(0), call.get(0), lane), result);
        }
        return result;
    }

    private int combine(Op op, Type type, int left, int right) {
        if (left == NONE) {
            return right;
        }
        return type.isFloat() ? floats.binary(op, type, left, right) : integers.binary(op, type.bits(), left, right);
    }

    private int ofMask(Op op, int mask, int lanes) {
        boolean all = op == Op.AND || op == Op.MUL || op == Op.UMIN || op == Op.SMAX;
        boolean any = op == Op.OR || op == Op.UMAX || op == Op.SMIN;
        if ((all || any) && bitcasts.hasSignBits(registers.type(mask))) {
            return integers.withConstant(all ? Op.EQ : Op.NE, lanes, bitcasts.signBits(mask, lanes), all ? -1 : 0);
        }
        Op logical = all ? Op.AND : any ? Op.OR : Op.XOR;
        return canHalve(logical, mask, lanes)
                ? context.build.resize(byHalves(logical, mask, lanes), ValueType.I32, false)
                : NONE;
    }

    private boolean canHalve(Op op, int vector, int lanes) {
        return Integer.bitCount(lanes) == 1 && registers.supports(op, registers.type(vector));
    }

    /** Combines the upper half of the lanes with the lower until one is left. */
    private int byHalves(Op op, int vector, int lanes) {
        int result = vector;
        for (int half = packs.count(vector) / 2; half > 0; half /= 2) {
            result = registers.binary(op, packs.slice(result, 0, half), packs.slice(result, half, half));
        }
        int left = Math.min(lanes, registers.type(vector).lanes());
        int direct = byOneInstruction(op, result, left);
        if (direct != NONE) {
            return direct;
        }
        for (int half = left / 2; half > 0; half /= 2) {
            int upper = shuffles.ofRegisters(result, 2 * half, result, Shuffles.run(half, half));
            result = registers.binary(op, result, upper);
        }
        return context.lanes.extract(result, 0);
    }

    /** The first lanes of a register of integers, combined by a record that declares this very intrinsic. */
    private int byOneInstruction(Op op, int register, int lanes) {
        ValueType type = registers.type(register);
        String name = "llvm.vector.reduce." + op + ".v" + lanes + type.lane();
        TargetIntrinsics records = new TargetIntrinsics(context);
        return !type.isFloat() && records.has(name)
                ? records.convert(records.call(name, register), type.scalar())
                : NONE;
    }
}
