package dev.inlay.internal.ir;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Evaluates integer operations on constants of any width. */
public final class IntegerFolder {
    private IntegerFolder() {}

    /** The result of an instruction for these operands, of which a cast takes the first; null if there is no plain one. */
    public static Constant.@Nullable Int evaluate(Body body, int instruction, Constant.Int first, Constant.Int second) {
        Opcode opcode = body.opcode(instruction);
        return switch (opcode) {
            case ICMP -> Constant.Int.of(Type.I1, compare(body.predicate(instruction), first, second) ? 1 : 0);
            case TRUNC, ZEXT, SEXT -> cast(opcode, first, body.type(instruction));
            default -> opcode.isIntegerBinary() ? binary(opcode, first, second) : null;
        };
    }

    /** The result of an integer binary operation, or null if it is undefined. */
    public static Constant.@Nullable Int binary(Opcode opcode, Constant.Int left, Constant.Int right) {
        BigInteger result = switch (opcode) {
            case ADD -> left.signedBig().add(right.signedBig());
            case SUB -> left.signedBig().subtract(right.signedBig());
            case MUL -> left.signedBig().multiply(right.signedBig());
            case AND -> left.signedBig().and(right.signedBig());
            case OR -> left.signedBig().or(right.signedBig());
            case XOR -> left.signedBig().xor(right.signedBig());
            case SHL, LSHR, ASHR -> shift(opcode, left, right);
            default -> right.isZero() ? null : divide(opcode, left, right);
        };
        return result == null ? null : Constant.Int.of(left.type(), result);
    }

    /** The result of {@code trunc}, {@code zext} or {@code sext}. */
    public static Constant.Int cast(Opcode opcode, Constant.Int value, Type to) {
        if (to.bits() <= 64) {
            return Constant.Int.of(to, opcode == Opcode.ZEXT ? value.unsigned() : value.value());
        }
        return Constant.Int.of(to, opcode == Opcode.ZEXT ? value.unsignedBig() : value.signedBig());
    }

    public static boolean compare(Predicate predicate, Constant.Int left, Constant.Int right) {
        int order = predicate.isSigned()
                ? left.signedBig().compareTo(right.signedBig())
                : left.unsignedBig().compareTo(right.unsignedBig());
        return switch (predicate) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case UGT, SGT -> order > 0;
            case UGE, SGE -> order >= 0;
            case ULT, SLT -> order < 0;
            default -> order <= 0;
        };
    }

    private static @Nullable BigInteger shift(Opcode opcode, Constant.Int value, Constant.Int amount) {
        if (amount.wide() != null
                || Long.compareUnsigned(amount.unsigned(), value.type().bits()) >= 0) {
            return null;
        }
        int distance = (int) amount.unsigned();
        BigInteger bits = opcode == Opcode.LSHR ? value.unsignedBig() : value.signedBig();
        return opcode == Opcode.SHL ? bits.shiftLeft(distance) : bits.shiftRight(distance);
    }

    private static BigInteger divide(Opcode opcode, Constant.Int left, Constant.Int right) {
        return switch (opcode) {
            case UDIV -> left.unsignedBig().divide(right.unsignedBig());
            case UREM -> left.unsignedBig().remainder(right.unsignedBig());
            case SDIV -> left.signedBig().divide(right.signedBig());
            default -> left.signedBig().remainder(right.signedBig());
        };
    }
}
