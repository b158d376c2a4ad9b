package dev.inlay.internal.ir.verify;

import static dev.inlay.internal.ir.verify.Faults.require;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import java.util.HashMap;
import java.util.Map;

/** Checks calls, and those of intrinsics above all. */
final class CallRules {
    private static final long MEMORY_ARGUMENTS =
            Attribute.BYVAL.mask() | Attribute.SRET.mask() | Attribute.SWIFTERROR.mask();

    /** For each intrinsic whose type has been checked, the arguments that must be constants. */
    private final Map<Function, Integer> constantArguments = new HashMap<>();

    private final Cfg cfg;

    CallRules(Cfg cfg) {
        this.cfg = cfg;
    }

    void check(Body body, int call) {
        Signature signature = body.signature(call);
        Function callee = body.calledFunction(call);
        if (callee != null && callee.isIntrinsic()) {
            intrinsic(body, call, callee);
        } else {
            requireSizedValues(body, call);
        }
        checkAttributes(signature, body.position(call));
        for (int index = signature.type().parameterCount(); index < body.argumentCount(call); index++) {
            checkParameter(signature.parameter(index), body.type(body.argument(call, index)), body.position(call));
        }
        if (body.opcode(call) == Opcode.CALLBR) {
            require(
                    body.isConstant(body.callee(call))
                            && body.constant(body.callee(call)) instanceof Constant.InlineAsm,
                    body,
                    call,
                    "callbr can only call inline assembly");
        }
        if (body.has(call, Flags.MUSTTAIL)) {
            mustTail(body, call);
        }
    }

    static void checkAttributes(Signature signature, int position) {
        for (int index = 0; index < signature.type().parameterCount(); index++) {
            checkParameter(signature.parameter(index), signature.type().parameter(index), position);
        }
    }

    private static void checkParameter(Attributes attributes, Type type, int position) {
        if ((attributes.mask() & MEMORY_ARGUMENTS) != 0 && !type.isPointer()) {
            throw new CompileError(position, "byval, sret and swifterror need a pointer, but found " + type);
        }
        Type copied = attributes.type();
        if (attributes.has(Attribute.BYVAL) && (copied == null || !copied.isSized())) {
            throw new CompileError(position, "byval needs a type with a size");
        }
    }

    private static void requireSizedValues(Body body, int call) {
        require(body.type(call) != Type.TOKEN, body, call, "only an intrinsic can return a token");
        for (int index = 0; index < body.argumentCount(call); index++) {
            Faults.requireOperand(
                    body.operandType(call, index + 1).isSized(), body, call, index + 1, "an argument with a size");
        }
    }

    private static void mustTail(Body body, int call) {
        int result = call;
        int next = body.next(call);
        if (body.opcode(next) == Opcode.BITCAST && body.operand(next, 0) == call) {
            result = next;
            next = body.next(next);
        }
        require(
                body.opcode(next) == Opcode.RET
                        && (body.operandCount(next) == 0
                                || body.operand(next, 0) == result
                                || body.isUndef(body.operand(next, 0))),
                body,
                call,
                "a musttail call must be followed by a 'ret' of its result");
        Signature caller = body.function().signature();
        Signature callee = body.signature(call);
        require(
                caller.convention() == callee.convention(),
                body,
                call,
                "a musttail call must have its caller's calling convention");
        boolean anyType =
                callee.convention() == CallingConvention.TAIL || callee.convention() == CallingConvention.SWIFT_TAIL;
        require(anyType || caller.type() == callee.type(), body, call, "a musttail call must have its caller's type");
    }

    private void intrinsic(Body body, int call, Function callee) {
        Type type = body.signature(call).type();
        if (type != callee.valueType()) {
            throw new CompileError(
                    body.position(call),
                    "this call has the type " + type + ", but " + callee + " has " + callee.valueType(),
                    callee.position(),
                    "it is declared here");
        }
        Intrinsic intrinsic = callee.intrinsic();
        if (body.opcode(call) != Opcode.CALL
                && intrinsic != Intrinsic.GC_STATEPOINT
                && intrinsic != Intrinsic.PATCHPOINT
                && intrinsic != Intrinsic.DONOTHING) {
            throw Faults.at(body, call, callee + " cannot be invoked");
        }
        if (intrinsic == null) {
            return;
        }
        for (int rest = constantArguments(body, call, callee, intrinsic); rest != 0; rest &= rest - 1) {
            int index = Integer.numberOfTrailingZeros(rest);
            int argument = body.argument(call, index);
            if (!body.isInt(argument)
                    && !(body.isConstant(argument) && body.constant(argument) instanceof Constant.Fp)) {
                throw Faults.at(body, call, "argument " + (index + 1) + " of " + callee + " must be a constant");
            }
        }
        switch (intrinsic) {
            case GC_STATEPOINT, GC_RESULT, GC_RELOCATE, PATCHPOINT, STACKMAP ->
                StatepointRules.check(body, cfg, call, intrinsic);
            case BSWAP ->
                require(
                        body.type(call).scalar().bits() % Short.SIZE == 0,
                        body,
                        call,
                        "bswap needs an even number of bytes");
            case SCMP, UCMP ->
                require(
                        body.type(call).scalar().bits() > 1,
                        body,
                        call,
                        "a three-way comparison needs a result of two bits or more");
            case SMUL_FIX, UMUL_FIX, SMUL_FIX_SAT, UMUL_FIX_SAT, SDIV_FIX, UDIV_FIX, SDIV_FIX_SAT, UDIV_FIX_SAT ->
                requireRange(body, call, 2, 0, body.type(call).scalar().bits());
            case VA_START ->
                require(body.function().valueType().isVariadic(), body, call, "va_start needs a variadic function");
            case VECTOR_SPLICE ->
                requireRange(
                        body, call, 2, -body.type(call).lanes(), body.type(call).lanes() - 1L);
            case VECTOR_SPLICE_LEFT, VECTOR_SPLICE_RIGHT ->
                requireRange(body, call, 2, 0, body.type(call).lanes());
            case VECTOR_PARTIAL_REDUCE_ADD, VECTOR_PARTIAL_REDUCE_FADD -> {
                Type sums = body.type(call);
                Type terms = body.type(body.argument(call, 1));
                require(
                        terms.isVector() && terms.element() == sums.element() && terms.lanes() % sums.lanes() == 0,
                        body,
                        call,
                        "the second argument must be a whole number of vectors like the first");
            }
            case VECTOR_EXTRACT -> subvector(body, call, body.type(call), 1);
            case VECTOR_INSERT -> subvector(body, call, body.type(body.argument(call, 1)), 2);
            case VECTOR_INTERLEAVE2 -> requireHalves(body, call, body.type(call), body.type(body.argument(call, 0)));
            case VECTOR_DEINTERLEAVE2 ->
                requireHalves(
                        body,
                        call,
                        body.type(body.argument(call, 0)),
                        body.type(call).field(0));
            default -> {}
        }
    }

    private int constantArguments(Body body, int call, Function callee, Intrinsic intrinsic) {
        Integer known = constantArguments.get(callee);
        if (known != null) {
            return known;
        }
        IntrinsicShape shape = new IntrinsicShape(intrinsic, callee.valueType());
        int constants = shape.match();
        if (constants == IntrinsicShape.MISMATCH) {
            throw Faults.at(
                    body, call, callee + " must have the type " + shape.describe() + ", but has " + callee.valueType());
        }
        constantArguments.put(callee, constants);
        return constants;
    }

    private static void subvector(Body body, int call, Type part, int indexArgument) {
        Type whole = body.type(body.argument(call, 0));
        require(
                part.isVector() && part.element() == whole.element() && part.lanes() <= whole.lanes(),
                body,
                call,
                "the subvector must have the vector's element type, and no more lanes");
        requireRange(body, call, indexArgument, 0, (long) whole.lanes() - part.lanes());
    }

    private static void requireHalves(Body body, int call, Type whole, Type half) {
        require(
                whole.scalar() == half.element() && whole.lanes() == 2 * half.lanes(),
                body,
                call,
                "the interleaved vector must have the element type of its halves, and twice their lanes");
    }

    static void requireRange(Body body, int call, int argument, long least, long most) {
        long value = body.intValue(body.argument(call, argument));
        if (value < least || value > most) {
            throw Faults.at(
                    body,
                    call,
                    "argument " + (argument + 1) + " of " + body.calledFunction(call) + " must be from " + least
                            + " to " + most + ", but is " + value);
        }
    }
}
