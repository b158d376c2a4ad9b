package dev.inlay.internal.ir.rewrite;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import java.util.List;

/** The words that compiled rewrites use, as they apply to IR. They see scalar integers of up to 64 bits. */
abstract class IrRewriter {
    static final int NONE = Body.NONE;
    static final Type TRUTH = Type.I1;

    private final Peepholes owner;
    private final Body body;
    private final Ranges ranges;

    IrRewriter(Peepholes owner) {
        this.owner = owner;
        this.body = owner.body;
        this.ranges = owner.ranges;
    }

    final Op op(int value) {
        return GenericOps.of(body, value);
    }

    final Type type(int value) {
        return body.type(value);
    }

    final int left(int instruction) {
        return body.resolve(body.operand(instruction, 0));
    }

    final int right(int instruction) {
        return body.resolve(body.operand(instruction, 1));
    }

    final int last(int select) {
        return body.resolve(body.operand(select, 2));
    }

    final boolean has(int instruction, int flag) {
        return body.has(instruction, flag);
    }

    final boolean rootHas(int flag) {
        return body.has(owner.root, flag);
    }

    final boolean isConstant(int value) {
        return body.isInt(value);
    }

    final long value(int constant) {
        return body.intValue(constant);
    }

    final boolean is(int value, long number) {
        return body.isInt(value) && body.intValue(value) == wrap(number, body.type(value));
    }

    final boolean isScalar(int value) {
        return body.type(value).isInteger();
    }

    final boolean isNegatable(int value) {
        return (body.opcode(value) == Opcode.ICMP || body.opcode(value) == Opcode.FCMP) && type(value) == TRUTH;
    }

    final boolean hasOneUse(int value) {
        return owner.useCount(value) <= 1;
    }

    final long ones(int value) {
        return ranges.ones(value);
    }

    final int signBits(int value) {
        long magnitude = Math.max(ranges.max(value), ~ranges.min(value));
        return Long.numberOfLeadingZeros(magnitude) - (Long.SIZE - width(type(value)));
    }

    static int width(Type type) {
        return type.bits();
    }

    static long wrap(long number, Type type) {
        return number << -type.bits() >> -type.bits();
    }

    static long unsigned(long number, Type type) {
        return number & -1L >>> -type.bits();
    }

    static int trailingZeros(long number) {
        return Long.numberOfTrailingZeros(number);
    }

    static boolean holds(Op comparison, long left, long right) {
        return Semantics.evaluate(comparison, ValueType.I32, ValueType.I64, left, right, 0) != 0;
    }

    final int constant(Type type, long number) {
        return body.integer(type, number);
    }

    final int build(Op cast, Type type, int operand) {
        return body.insert(owner.root, GenericOps.opcode(cast), type, operand);
    }

    final int build(Op op, Type type, int left, int right) {
        if (op == Op.ROTL || op == Op.ROTR) {
            return owner.editor.call(
                    op == Op.ROTL ? Intrinsic.FSHL : Intrinsic.FSHR, List.of(type), type, left, left, right);
        }
        return op.isCompare()
                ? owner.editor.compare(GenericOps.predicate(op), left, right)
                : owner.editor.binary(GenericOps.opcode(op), left, right);
    }

    /** Sets a flag of an instruction that was just built. */
    final int flagged(int flag, int instruction) {
        body.setFlags(instruction, body.flags(instruction) | flag);
        return instruction;
    }

    final int select(int condition, int ifTrue, int ifFalse) {
        return owner.editor.select(condition, ifTrue, ifFalse);
    }

    final int not(int comparison) {
        return owner.editor.compare(body.predicate(comparison).negated(), left(comparison), right(comparison));
    }

    final int number(Type type, int condition) {
        return owner.editor.cast(Opcode.ZEXT, condition, type);
    }

    final int fired(String rule, int result) {
        owner.rewrites.note(rule);
        return result;
    }
}
