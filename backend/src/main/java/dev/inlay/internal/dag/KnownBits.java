package dev.inlay.internal.dag;

import dev.inlay.dsl.internal.ops.Op;

/** Works out which bits of a scalar integer are zero, and how many repeat the sign, from its operands' facts. */
public final class KnownBits {
    private KnownBits() {}

    /** Adds to a node's facts what its operands' facts imply. */
    public static void infer(Dag dag, int node) {
        if (dag.type(node).isInteger()) {
            dag.assume(node, ~possibleOnes(dag, node), Math.max(1, signBits(dag, node)));
        }
    }

    /** The bits of a node that may be 1. */
    public static long ones(Dag dag, int node) {
        return ~dag.knownZeros(node);
    }

    public static boolean isNonNegative(Dag dag, int node) {
        return (ones(dag, node) >>> dag.type(node).bits() - 1 & 1) == 0;
    }

    private static long possibleOnes(Dag dag, int node) {
        Op op = dag.op(node);
        if (op.isCompare()) {
            return 1;
        }
        long left = dag.operandCount(node) > 0 ? ones(dag, dag.operand(node, 0)) : -1;
        long right = dag.operandCount(node) > 1 ? ones(dag, dag.operand(node, 1)) : -1;
        int count = shiftCount(dag, node);
        return switch (op) {
            case CONST -> dag.payload(node);
            case FRAME -> -dag.function.slots.alignment((int) dag.payload(node));
            case ULOAD8 -> 0xFF;
            case ULOAD16 -> 0xFFFF;
            case EXTRACT -> -1L >>> -dag.sourceType(node).laneBits();
            case AND -> left & right;
            case OR, XOR, SMIN, SMAX, UMAX -> left | right;
            case UMIN -> (left | right) & upTo(left) & upTo(right);
            case SELECT -> right | ones(dag, dag.operand(node, 2));
            case ADD -> (left & right) == 0 ? left | right : sumOnes(left, right);
            case SUB -> -Long.lowestOneBit(left | right);
            case MUL -> productOnes(left, right);
            case UDIV -> upTo(left);
            case UREM -> upTo(left) & upTo(right);
            case SHL -> count < 0 ? -Long.lowestOneBit(left) : left << count;
            case LSHR -> count < 0 ? upTo(left) : left >>> count;
            case ASHR -> isNonNegative(dag, dag.operand(node, 0)) ? upTo(left >>> Math.max(0, count)) : -1;
            case CTPOP, CTLZ, CTTZ -> dag.type(node).bits() * 2L - 1;
            case ZEXT, TRUNC -> left;
            case SEXT -> (int) left;
            case SEXT16 -> (short) left;
            case SEXT8 -> (byte) left;
            default -> -1;
        };
    }

    private static long sumOnes(long left, long right) {
        long largest = left + right;
        return (Long.compareUnsigned(largest, left) < 0 ? -1 : upTo(largest)) & -Long.lowestOneBit(left | right);
    }

    private static long productOnes(long left, long right) {
        int length = 2 * Long.SIZE - Long.numberOfLeadingZeros(left) - Long.numberOfLeadingZeros(right);
        long high = length >= Long.SIZE ? -1 : (1L << length) - 1;
        return high & -(Long.lowestOneBit(left) * Long.lowestOneBit(right));
    }

    /** Every bit from the highest one down. */
    private static long upTo(long ones) {
        return ones == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(ones);
    }

    private static int signBits(Dag dag, int node) {
        int width = dag.type(node).bits();
        int left = dag.operandCount(node) > 0 ? dag.signBits(dag.operand(node, 0)) : 1;
        int right = dag.operandCount(node) > 1 ? dag.signBits(dag.operand(node, 1)) : 1;
        int count = shiftCount(dag, node);
        return switch (dag.op(node)) {
            case CONST -> Long.numberOfLeadingZeros(dag.payload(node) ^ dag.payload(node) >> 63) - (Long.SIZE - width);
            case SLOAD8 -> width - 7;
            case SLOAD16 -> width - 15;
            case SEXT8 -> Math.max(left, width - 7);
            case SEXT16 -> Math.max(left, width - 15);
            case SEXT -> left + Integer.SIZE;
            case TRUNC -> left - Integer.SIZE;

            case AND, OR, XOR, SMIN, SMAX, UMIN, UMAX -> Math.min(left, right);
            case SELECT -> Math.min(right, dag.signBits(dag.operand(node, 2)));
            case ADD, SUB -> dag.op(node) == Op.SUB && isNegatedBit(dag, node) ? width : Math.min(left, right) - 1;
            case MUL -> left + right - width - 1;
            case ASHR -> Math.min(width, left + Math.max(0, count));
            case SHL -> count < 0 ? 1 : left - count;
            default -> 1;
        };
    }

    private static boolean isNegatedBit(Dag dag, int difference) {
        return dag.isConstant(dag.operand(difference, 0), 0) && ones(dag, dag.operand(difference, 1)) == 1;
    }

    /** A node's second operand, if that is a constant within the width; otherwise -1. */
    private static int shiftCount(Dag dag, int node) {
        if (dag.operandCount(node) != 2 || !dag.isConstant(dag.operand(node, 1))) {
            return -1;
        }
        long count = dag.payload(dag.operand(node, 1));
        return count >= 0 && count < dag.type(node).bits() ? (int) count : -1;
    }
}
