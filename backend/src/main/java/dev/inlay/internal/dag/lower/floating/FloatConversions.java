package dev.inlay.internal.dag.lower.floating;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.dag.lower.floating.FloatEnvironment.Signal;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Parts;
import dev.inlay.internal.dag.lower.value.StackedFloats;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;

/** Converts between floats of any format, and between them and integers of any width. */
public final class FloatConversions {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Parts parts;
    private final Floats floats;
    private final Integers integers;
    private final Bitcasts bitcasts;
    private final SoftConversions soft;
    private final Memory memory;
    private final FloatEnvironment environment;

    FloatConversions(
            LoweringContext context,
            Floats floats,
            Integers integers,
            Bitcasts bitcasts,
            SoftConversions soft,
            Memory memory) {
        this.context = context;
        this.build = context.build;
        this.parts = context.parts;
        this.floats = floats;
        this.integers = integers;
        this.bitcasts = bitcasts;
        this.soft = soft;
        this.memory = memory;
        this.environment = new FloatEnvironment(context);
    }

    /** Extends or rounds a float to another format. */
    public int resize(int value, Type from, Type to) {
        if (from == to) {
            return value;
        }
        boolean extending = to.bits() > from.bits();
        if (parts.isHeldFloat(from) && parts.isHeldFloat(to)) {
            return build.convert(extending ? Op.FPEXT : Op.FPTRUNC, parts.type(to, 0), value);
        }
        if (from == Type.HALF && context.natives().covers(Op.FPEXT_HALF, ValueType.F32, ValueType.I32)) {
            return resize(build.convert(Op.FPEXT_HALF, ValueType.F32, value), Type.FLOAT, to);
        }
        if (to == Type.HALF
                && parts.isHeldFloat(from)
                && context.natives().covers(Op.FPTRUNC_HALF, ValueType.I32, parts.type(from, 0))) {
            return build.convert(Op.FPTRUNC_HALF, ValueType.I32, value);
        }
        if (Floats.isShort(from)) {
            return resize(
                    bitcasts.fromInteger(Type.FLOAT, widenShort(from, quietedIfStrict(from, value))), Type.FLOAT, to);
        }
        if (Floats.isShort(to)) {
            return soft.narrow(format(from), format(to), bitcasts.toInteger(from, value));
        }
        if (to == Type.FP80 && extending) {
            return toExtended(from == Type.FLOAT ? StackOperation.LOAD_F32 : StackOperation.LOAD_F64, from, value);
        }
        if (from == Type.FP80 && !extending) {
            StackedFloats stacked = context.stacked;
            stacked.store(
                    to == Type.FLOAT ? StackOperation.STORE_F32 : StackOperation.STORE_F64, value, stacked.scratch());
            return memory.load(to, stacked.scratch(), stacked.scratchAccess());
        }
        return context.call(
                routine(extending ? "__extend" : "__trunc", format(from).mode, format(to).mode)
                        .concat("2"),
                to,
                from,
                value);
    }

    /** Rounds toward zero. The result is arbitrary if it does not fit. */
    public int toInteger(int value, Type from, int bits, boolean signed) {
        if (Floats.isShort(from)) {
            return toInteger(resize(value, from, Type.FLOAT), Type.FLOAT, bits, signed);
        }
        int carrier = carrierBits(bits);
        boolean asSigned = signed || bits < carrier;
        if (parts.isHeldFloat(from) && bits <= parts.word.bits()) {
            ValueType type = parts.integerType(bits);
            return !asSigned
                            && environment.isObserved()
                            && !context.natives().covers(Op.FPTOUI, type, parts.type(from, 0))
                    ? toUnsignedExactly(value, from, type)
                    : build.convert(asSigned ? Op.FPTOSI : Op.FPTOUI, type, value);
        }
        if (from == Type.FP80 || bits > 2 * parts.word.bits() || isInexactInLibrary(from)) {
            return soft.toInteger(format(from), bitcasts.toInteger(from, value), bits, signed);
        }
        String name = routine(asSigned ? "__fix" : "__fixuns", format(from).mode, integerMode(carrier));
        return context.call(name, context.types().integer(carrier), from, value);
    }

    /** Rounds toward zero and clamps; NaN gives 0. */
    public int toIntegerSaturating(int value, Type from, int bits, boolean signed) {
        Op op = signed ? Op.FPTOSI_SAT : Op.FPTOUI_SAT;
        if (parts.isHeldFloat(from)
                && integers.isRegisterWidth(bits)
                && context.natives().covers(op, parts.integerType(bits), parts.type(from, 0))) {
            return build.convert(op, parts.integerType(bits), value);
        }
        int zero = integers.constant(bits, 0);
        int above = floats.powerOfTwo(from, signed ? bits - 1 : bits);
        int result = toInteger(value, from, bits, signed);
        result =
                context.select(floats.compare(Op.FOGE, from, value, above), integers.limit(bits, signed, true), result);
        if (!signed) {
            return context.select(
                    floats.compare(Op.FOGT, from, value, context.constants.floating(from, 0, 0)), result, zero);
        }
        int below = floats.unary(Op.FNEG, from, above);
        result = context.select(floats.compare(Op.FOGT, from, value, below), result, integers.limit(bits, true, false));
        return context.select(floats.compare(Op.FUNO, from, value, value), zero, result);
    }

    public int fromInteger(int value, int bits, boolean signed, Type to) {
        int carrier = carrierBits(bits);
        boolean asSigned = signed || bits < carrier;
        if (parts.isHeldFloat(to) && bits <= parts.word.bits()) {
            return build.convert(
                    asSigned ? Op.SITOFP : Op.UITOFP, parts.type(to, 0), integers.extend(bits, value, signed));
        }
        if (floats.isInstruction(Op.FADD, to) && bits <= parts.word.bits()) {
            // An integer that a float must round is far beyond the greatest half.
            return resize(fromInteger(value, bits, signed, Type.FLOAT), Type.FLOAT, to);
        }
        if (to == Type.FP80 && bits <= (signed ? Long.SIZE : Long.SIZE - 1)) {
            int wide = integers.resize(value, bits, Long.SIZE, signed);
            return toExtended(StackOperation.LOAD_I64, Type.I64, wide);
        }
        if (to == Type.FP80 || Floats.isShort(to) || bits > 2 * parts.word.bits() || isInexactInLibrary(to)) {
            return bitcasts.fromInteger(to, soft.fromInteger(format(to), value, bits, signed));
        }
        String name = routine(asSigned ? "__float" : "__floatun", integerMode(carrier), format(to).mode);
        return context.call(name, to, context.types().integer(carrier), integers.resize(value, bits, carrier, signed));
    }

    /** The stack is loaded from memory only, and best from where the value has just come. */
    private int toExtended(StackOperation load, Type type, int value) {
        Dag dag = context.dag;
        if (value >= 0
                && value == dag.last(build.block())
                && dag.op(value) == Op.LOAD
                && dag.type(value).bits() == type.bits()
                && Access.isPlain(dag.access(value))) {
            return context.stacked.load(load, dag.operand(value, 0));
        }
        memory.store(type, value, context.stacked.scratch(), context.stacked.scratchAccess());
        return context.stacked.load(load, context.stacked.scratch());
    }

    /** The routines between a held float and two words compute with floats, and raise exceptions of their own. */
    private boolean isInexactInLibrary(Type type) {
        return environment.isObserved() && parts.isHeldFloat(type);
    }

    /** The usual expansion converts twice and then chooses, so it raises the exceptions of both. */
    private int toUnsignedExactly(int value, Type from, ValueType type) {
        int limit = floats.powerOfTwo(from, type.bits() - 1);
        int large = build.binary(Op.FOGE, value, limit);
        int reduced = build.binary(Op.FSUB, value, build.select(large, limit, context.constants.floating(from, 0, 0)));
        int top = build.withConstant(Op.SHL, build.resize(large, type, false), type.bits() - 1);
        return build.binary(Op.XOR, build.convert(Op.FPTOSI, type, reduced), top);
    }

    private int quietedIfStrict(Type type, int value) {
        if (!environment.isObserved()) {
            return value;
        }
        FloatBits floatBits = new FloatBits(context, integers);
        environment.raise(Signal.INVALID, floatBits.isSignaling(format(type), value));
        return floatBits.quieted(format(type), value);
    }

    /** The bits of the {@code float} that equals a 16-bit one. */
    private int widenShort(Type type, int value) {
        int atTop = build.withConstant(Op.SHL, value, Short.SIZE);
        if (type == Type.BFLOAT) {
            return atTop;
        }
        int magnitude = build.extendInPlace(value, Short.SIZE - 1, false);
        int moved =
                build.withConstant(Op.SHL, magnitude, FloatFormat.SINGLE.fractionBits - FloatFormat.HALF.fractionBits);
        int rebiased = build.withConstant(
                Op.ADD,
                moved,
                (FloatFormat.SINGLE.bias() - FloatFormat.HALF.bias()) << FloatFormat.SINGLE.fractionBits);
        // No subnormal float takes part, since the processor may be set to flush those.
        int least = floats.powerOfTwo(Type.FLOAT, 1 - FloatFormat.HALF.bias() - FloatFormat.HALF.fractionBits);
        int multiple =
                floats.binary(Op.FMUL, Type.FLOAT, fromInteger(magnitude, Integer.SIZE, true, Type.FLOAT), least);
        int subnormal = build.withConstant(Op.ULT, magnitude, 1 << FloatFormat.HALF.fractionBits);
        int number = build.select(subnormal, bitcasts.toInteger(Type.FLOAT, multiple), rebiased);
        int infinity = FloatFormat.HALF.topExponent() << FloatFormat.HALF.fractionBits;
        int quiet = build.withConstant(
                Op.SHL, build.withConstant(Op.UGT, magnitude, infinity), FloatFormat.SINGLE.fractionBits - 1);
        int special = build.withConstant(
                Op.OR,
                build.binary(Op.OR, moved, quiet),
                FloatFormat.SINGLE.topExponent() << FloatFormat.SINGLE.fractionBits);
        int finite = build.withConstant(Op.ULT, magnitude, infinity);
        int unsigned = build.select(finite, number, special);
        return build.binary(Op.OR, unsigned, build.withConstant(Op.AND, atTop, Integer.MIN_VALUE));
    }

    /** The width of the C type that carries an integer. */
    private static int carrierBits(int bits) {
        return Math.max(Integer.SIZE, Integer.highestOneBit(2 * bits - 1));
    }

    private static String integerMode(int bits) {
        return bits == Integer.SIZE ? "si" : bits == Long.SIZE ? "di" : "ti";
    }

    private static String routine(String action, String fromMode, String toMode) {
        return action.concat(fromMode).concat(toMode);
    }

    private FloatFormat format(Type type) {
        return FloatFormat.of(context, type);
    }
}
