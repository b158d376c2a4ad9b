package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites one vector-predication intrinsic. Its length becomes part of its mask. Inactive lanes of a result are poison,
 * so only memory accesses, divisions, merges and reductions look at the mask at all.
 *
 * <pre>{@code
 * vp.load %p, %mask, %length   ->   %in = icmp ult <0, 1, ...>, %length
 *                                   masked.load %p, (and %mask, %in)
 * }</pre>
 */
final class Predication {
    private final Body body;
    private final Editor editor;
    private final int call;
    private final int count;

    Predication(Body body, Editor editor, int call) {
        this.body = body;
        this.editor = editor;
        this.call = call;
        this.count = body.argumentCount(call);
    }

    /** Inserts the replacement and returns its value. */
    int rewrite(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case VP_LOAD -> load(Intrinsic.MASKED_LOAD, argument(0));
            case VP_GATHER -> load(Intrinsic.MASKED_GATHER, argument(0));
            case VP_STRIDED_LOAD -> load(Intrinsic.MASKED_GATHER, strided(argument(0), argument(1)));
            case VP_STORE -> store(Intrinsic.MASKED_STORE, argument(1));
            case VP_SCATTER -> store(Intrinsic.MASKED_SCATTER, argument(1));
            case VP_STRIDED_STORE -> store(Intrinsic.MASKED_SCATTER, strided(argument(1), argument(2)));
            case VP_SELECT -> editor.select(argument(0), argument(1), argument(2));
            case VP_MERGE -> editor.select(active(argument(0)), argument(1), argument(2));
            case VP_SPLAT -> editor.splat(argument(0), body.type(call).lanes());
            case VP_REVERSE -> reverse();
            case VP_REDUCE -> reduce(new NamedOperation(body, editor, call, intrinsic));
            default -> laneByLane(new NamedOperation(body, editor, call, intrinsic));
        };
    }

    private int argument(int index) {
        return body.argument(call, index);
    }

    private int mask() {
        return argument(count - 2);
    }

    private int length() {
        return argument(count - 1);
    }

    private int active(int mask) {
        int lanes = body.type(mask).lanes();
        if (body.isInt(length()) && body.intValue(length()) >= lanes) {
            return mask;
        }
        return editor.binary(
                Opcode.AND,
                mask,
                editor.compare(Predicate.ULT, laneNumbers(Type.I32, lanes), editor.splat(length(), lanes)));
    }

    private int laneNumbers(Type integer, int lanes) {
        List<Constant> numbers = new ArrayList<>(lanes);
        for (int lane = 0; lane < lanes; lane++) {
            numbers.add(Constant.Int.of(integer, lane));
        }
        return body.valueOf(new Constant.Aggregate(body.module().types().vector(integer, lanes), numbers));
    }

    private int strided(int base, int stride) {
        int lanes = body.type(mask()).lanes();
        Type integer = editor.integerFor(body.type(base));
        int strides = editor.splat(editor.resize(Opcode.SEXT, stride, integer), lanes);
        return editor.displace(base, editor.binary(Opcode.MUL, strides, laneNumbers(integer, lanes)));
    }

    private int load(Intrinsic masked, int address) {
        Type type = body.type(call);
        return aligned(
                editor.call(masked, List.of(type, body.type(address)), type, address, active(mask()), body.undef(type)),
                0,
                type);
    }

    private int store(Intrinsic masked, int address) {
        Type type = body.type(argument(0));
        return aligned(
                editor.call(masked, List.of(type, body.type(address)), Type.VOID, argument(0), address, active(mask())),
                1,
                type);
    }

    /** Gives the address of a masked access the alignment that the predicated one states or implies. */
    private int aligned(int access, int address, Type vector) {
        long alignment = body.signature(call).parameter(address).alignment();
        if (alignment == 0) {
            alignment = body.layout()
                    .alignment(body.type(body.argument(access, address)).isVector() ? vector.element() : vector);
        }
        Attributes own = Attributes.NONE.withAlignment(alignment);
        List<Attributes> parameters = address == 0 ? List.of(own) : List.of(Attributes.NONE, own);
        body.setCall(
                access,
                new Signature(
                        body.signature(access).type(),
                        CallingConvention.C,
                        Attributes.NONE,
                        Attributes.NONE,
                        parameters),
                List.of());
        return access;
    }

    private int reverse() {
        Type type = body.type(call);
        int result = body.undef(type);
        for (int lane = 0; lane < type.lanes(); lane++) {
            int source = editor.binary(Opcode.SUB, length(), body.integer(Type.I32, lane + 1L));
            result = editor.insertElement(result, editor.extractElement(argument(0), source), lane);
        }
        return result;
    }

    private int laneByLane(NamedOperation operation) {
        Type type = body.type(call);
        if (count < 3
                || !type.isVector()
                || body.type(mask()) != body.module().types().withShapeOf(type, Type.I1)
                || body.type(length()) != Type.I32) {
            throw operation.unsupported();
        }
        int[] arguments = new int[count - 2];
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = argument(index);
        }
        boolean divides = List.of("sdiv", "udiv", "srem", "urem").contains(operation.word());
        if (divides && arguments.length == 2 && type.element().isInteger()) {
            arguments[1] = editor.select(
                    active(mask()), arguments[1], editor.splat(body.integer(type.element(), 1), type.lanes()));
        }
        return operation.build(arguments);
    }

    private int reduce(NamedOperation operation) {
        Intrinsic plain = Intrinsic.named("llvm.vector.reduce.".concat(operation.word()));
        Type lane = body.type(call);
        if (plain == null
                || lane.isPointer()
                || lane.isFloat() != operation.word().startsWith("f")) {
            throw operation.unsupported();
        }
        int start = argument(0);
        Type vector = body.type(argument(1));
        int lanes = editor.select(active(mask()), argument(1), editor.splat(filler(plain, start), vector.lanes()));
        if (plain == Intrinsic.VECTOR_REDUCE_FADD || plain == Intrinsic.VECTOR_REDUCE_FMUL) {
            int ordered = editor.call(plain, List.of(vector), lane, start, lanes);
            body.setFlags(ordered, body.flags(call) & Flags.FAST);
            return ordered;
        }
        return combine(plain, start, editor.call(plain, List.of(vector), lane, lanes));
    }

    /** What inactive lanes can hold without changing the result. Where repeating a value is harmless, the start serves. */
    private int filler(Intrinsic reduction, int start) {
        Type lane = body.type(start);
        return switch (reduction) {
            case VECTOR_REDUCE_ADD, VECTOR_REDUCE_XOR -> body.integer(lane, 0);
            case VECTOR_REDUCE_MUL -> body.integer(lane, 1);
            case VECTOR_REDUCE_FADD -> body.insert(call, Opcode.FNEG, lane, body.valueOf(Constant.zero(lane)));
            case VECTOR_REDUCE_FMUL -> editor.cast(Opcode.UITOFP, body.integer(Type.I32, 1), lane);
            default -> start;
        };
    }

    private int combine(Intrinsic reduction, int start, int reduced) {
        return switch (reduction) {
            case VECTOR_REDUCE_ADD -> editor.binary(Opcode.ADD, start, reduced);
            case VECTOR_REDUCE_MUL -> editor.binary(Opcode.MUL, start, reduced);
            case VECTOR_REDUCE_AND -> editor.binary(Opcode.AND, start, reduced);
            case VECTOR_REDUCE_OR -> editor.binary(Opcode.OR, start, reduced);
            case VECTOR_REDUCE_XOR -> editor.binary(Opcode.XOR, start, reduced);
            default -> editor.call(chooser(reduction), List.of(body.type(start)), body.type(start), start, reduced);
        };
    }

    private static Intrinsic chooser(Intrinsic reduction) {
        return switch (reduction) {
            case VECTOR_REDUCE_SMAX -> Intrinsic.SMAX;
            case VECTOR_REDUCE_SMIN -> Intrinsic.SMIN;
            case VECTOR_REDUCE_UMAX -> Intrinsic.UMAX;
            case VECTOR_REDUCE_UMIN -> Intrinsic.UMIN;
            case VECTOR_REDUCE_FMAX -> Intrinsic.MAXNUM;
            case VECTOR_REDUCE_FMIN -> Intrinsic.MINNUM;
            case VECTOR_REDUCE_FMAXIMUM -> Intrinsic.MAXIMUM;
            default -> Intrinsic.MINIMUM;
        };
    }
}
