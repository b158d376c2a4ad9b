package dev.inlay.internal.dag.lower.scalar;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.lower.floating.FloatIntrinsics;
import dev.inlay.internal.dag.lower.floating.Floats;
import dev.inlay.internal.dag.lower.floating.StrictFloats;
import dev.inlay.internal.dag.lower.integer.BitOperations;
import dev.inlay.internal.dag.lower.integer.Bitcasts;
import dev.inlay.internal.dag.lower.integer.IntegerIntrinsics;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.memory.AddressLowering;
import dev.inlay.internal.dag.lower.memory.Memory;
import dev.inlay.internal.dag.lower.value.Application;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Ops;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;

/** Lowers the pure instructions and intrinsics whose operands are scalars, or lanes of vectors. */
public final class Scalars {
    public final Integers integers;
    public final Bitcasts bitcasts;
    public final Memory memory;
    public final Floats floats;

    private final LoweringContext context;
    private final AddressLowering addresses;
    private final IntegerIntrinsics integerIntrinsics;
    private final FloatIntrinsics floatIntrinsics;

    public Scalars(LoweringContext context) {
        this.context = context;
        this.integers = new Integers(context);
        this.bitcasts = new Bitcasts(context, integers);
        this.memory = new Memory(context, integers, bitcasts);
        BitOperations bitOperations = new BitOperations(context, integers);
        this.floats = new Floats(context, integers, bitOperations, bitcasts, memory);
        this.addresses = new AddressLowering(context, integers);
        this.integerIntrinsics = new IntegerIntrinsics(context, integers, bitOperations);
        this.floatIntrinsics = new FloatIntrinsics(context, floats, integers, bitcasts, memory);
    }

    public int lower(Application application) {
        int strict = context.isStrict()
                ? new StrictFloats(context, floats, integers, bitcasts).lower(application)
                : Dag.NONE;
        if (strict != Dag.NONE) {
            return strict;
        }
        Opcode opcode = application.opcode();
        if (opcode.isIntegerBinary()) {
            return arithmetic(application);
        } else if (opcode.isCast()) {
            return cast(application);
        }
        Type type = application.type(0);
        int first = application.get(0);
        return switch (opcode) {
            case GETELEMENTPTR -> addresses.element(application);
            case ICMP, FCMP -> compare(application);
            case SELECT -> select(application);
            case CALL, INVOKE -> intrinsic(application);
            case FNEG -> floats.unary(Op.FNEG, type, first);
            default -> floats.binary(Ops.of(opcode), type, first, application.get(1));
        };
    }

    private int arithmetic(Application application) {
        Op op = Ops.of(application.opcode());
        int bits = application.bits(0);
        int left = application.get(0);
        int right = application.get(1);
        boolean byConstant = right >= 0 && context.dag.isConstant(right) && context.dag.payload(right) != 0;
        if (byConstant
                && (op == Op.SDIV || op == Op.UDIV)
                && application.has(Flags.EXACT)
                && integers.isRegisterWidth(bits)) {
            return integers.divideExactly(op == Op.SDIV, bits, left, context.dag.payload(right));
        }
        // As a sum, a constant can become part of an address.
        return integers.binary(byConstant && application.has(Flags.DISJOINT) ? Op.ADD : op, bits, left, right);
    }

    private int compare(Application comparison) {
        Predicate predicate = context.body().predicate(comparison.instruction());
        if (predicate == Predicate.F_FALSE || predicate == Predicate.F_TRUE) {
            return integers.constant(1, predicate == Predicate.F_TRUE ? 1 : 0);
        }
        if ((predicate == Predicate.EQ || predicate == Predicate.NE) && testsDivisibility(comparison)) {
            int remainder = comparison.value(0);
            int multiple = integers.isMultiple(
                    context.is(remainder, Opcode.SREM), context.values.operand(remainder, 0), divisorOf(remainder));
            return context.build.withConstant(predicate == Predicate.EQ ? Op.NE : Op.EQ, multiple, 0);
        }
        return predicate.isFloat()
                ? floats.compare(Ops.of(predicate), comparison.type(0), comparison.get(0), comparison.get(1))
                : integers.compare(Ops.of(predicate), comparison.bits(0), comparison.get(0), comparison.get(1));
    }

    /** Whether a remainder by a constant is compared with zero, and wanted for nothing else. */
    private boolean testsDivisibility(Application comparison) {
        int remainder = comparison.value(0);
        return (context.is(remainder, Opcode.UREM) || context.is(remainder, Opcode.SREM))
                && context.function.options.optimize
                && !context.body().type(remainder).isVector()
                && integers.isRegisterWidth(comparison.bits(0))
                && context.dag.isConstant(comparison.get(1), 0)
                && divisorOf(remainder) > 0
                && Long.bitCount(divisorOf(remainder)) > 1
                && context.covers(Op.MUL, context.dag.type(comparison.get(0)))
                && context.useCount(remainder) == 1;
    }

    /** The constant by which an instruction divides, or 0. */
    private long divisorOf(int division) {
        int divisor = context.body().operand(division, 1);
        return context.body().isInt(divisor) ? context.body().intValue(divisor) : 0;
    }

    /** A select of booleans with a constant arm is how the IR spells a logical "and" or "or". */
    private int select(Application select) {
        int condition = select.get(0);
        int ifTrue = select.get(1);
        int ifFalse = select.get(2);
        if (select.result() == Type.I1 && context.dag.isConstant(ifFalse, 0)) {
            return context.build.binary(Op.AND, condition, ifTrue);
        }
        if (select.result() == Type.I1 && context.dag.isConstant(ifTrue, 1)) {
            return context.build.binary(Op.OR, condition, ifFalse);
        }
        return context.stacked.holds(select.result())
                ? context.stacked.select(condition, ifTrue, ifFalse)
                : context.select(condition, ifTrue, ifFalse);
    }

    private int cast(Application cast) {
        Type from = cast.type(0);
        Type to = cast.result();
        int value = cast.get(0);
        Opcode opcode = cast.opcode();
        return switch (opcode) {
            case TRUNC, SEXT -> integers.resize(value, cast.bits(0), cast.resultBits(), true);
            case ZEXT -> integers.resize(value, cast.bits(0), cast.resultBits(), isFreeAsSigned(cast));
            case FPTRUNC, FPEXT -> floats.conversions.resize(value, from, to);
            case FPTOSI, FPTOUI -> floats.conversions.toInteger(value, from, to.bits(), opcode == Opcode.FPTOSI);
            case SITOFP, UITOFP -> {
                boolean signed = opcode == Opcode.SITOFP || (cast.has(Flags.NNEG) && from.bits() >= Integer.SIZE);
                yield floats.conversions.fromInteger(value, from.bits(), signed, to);
            }
            case BITCAST -> bitcasts.cast(value, from, to);
            default -> {
                boolean signed = opcode == Opcode.ADDRSPACECAST
                        && from.addressSpace() == context.machine.isa().signedAddressSpace();
                // A reference and a plain number must not share a node, since only one of them moves with its object.
                int resized = integers.resize(value, cast.bits(0), cast.resultBits(), signed);
                boolean crosses = context.parts.isReference(from, 0) != context.parts.isReference(to, 0);
                yield crosses && resized >= 0 && !context.dag.isConstant(resized) ? copy(resized) : resized;
            }
        };
    }

    private int copy(int node) {
        return context.build.effect(Op.COPY, context.dag.type(node), 0, node, NONE, NONE);
    }

    /** Whether a zero extension may be a sign extension, which the target's registers have done already. */
    private boolean isFreeAsSigned(Application extension) {
        return extension.has(Flags.NNEG) && extension.type(0) == Type.I32 && context.machine.signExtendsWords();
    }

    private int intrinsic(Application call) {
        if (call.intrinsic() == Intrinsic.PTRMASK) {
            int bits = call.bits(0);
            int mask = integers.resize(call.get(1), call.bits(1), bits, true);
            return integers.binary(Op.AND, bits, call.get(0), mask);
        }
        return isOnIntegers(call.intrinsic()) ? integerIntrinsics.lower(call) : floatIntrinsics.lower(call);
    }

    /** Whether {@link #lower} knows an intrinsic. */
    public static boolean handles(Intrinsic intrinsic) {
        return isOnIntegers(intrinsic)
                || intrinsic.isBetween(Intrinsic.SQRT, Intrinsic.CONVERT_FROM_FP16)
                || intrinsic == Intrinsic.PTRMASK;
    }

    private static boolean isOnIntegers(Intrinsic intrinsic) {
        return intrinsic.isBetween(Intrinsic.ABS, Intrinsic.UDIV_FIX_SAT);
    }
}
