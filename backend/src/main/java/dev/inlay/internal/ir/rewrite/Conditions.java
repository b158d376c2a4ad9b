package dev.inlay.internal.ir.rewrite;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;

/**
 * What the branches and accesses that dominate a place say, and the comparisons that this decides.
 *
 * <pre>
 * br (icmp slt %i, %n), %in, %out        ; with %i known not to be negative
 * in: %ok = icmp ult %i, %n         ->   true
 * </pre>
 */
public final class Conditions {
    public static final int UNDECIDED = -1;

    // The five ways in which two integers can lie to each other: the signed order, then the unsigned one.
    private static final int EQUAL = 1;
    private static final int LESS_BELOW = 2;
    private static final int LESS_ABOVE = 4;
    private static final int GREATER_BELOW = 8;
    private static final int GREATER_ABOVE = 16;
    private static final int ANY = 31;

    private static final int DEEPEST = 6;

    private final Body body;
    private final Ranges ranges;

    /** From a pair of values, the lower id first, to the ways that remain. */
    private final LongIntMap relations = new LongIntMap();

    /** Pairs and their earlier ways. */
    private final LongList undo = new LongList();

    /** For each open scope, where it starts in the two logs. */
    private final IntList scopes = new IntList();

    private boolean nullIsInvalid;

    public Conditions(Body body, Ranges ranges) {
        this.body = body;
        this.ranges = ranges;
    }

    public void clear() {
        ranges.clear();
        relations.clear();
        undo.clear();
        scopes.clear();
        nullIsInvalid = !body.function().has(Attribute.NULL_POINTER_IS_VALID);
    }

    /** Forgets what was assumed at this depth of the dominator tree or below, and opens a scope there. */
    public void enter(int depth) {
        while (scopes.size() > 2 * depth) {
            ranges.restore(scopes.removeLast());
            int mark = scopes.removeLast();
            for (int top = undo.size() - 2; top >= mark; top -= 2) {
                relations.put(undo.get(top), (int) undo.get(top + 1));
            }
            undo.truncate(mark);
        }
        scopes.add(undo.size());
        scopes.add(ranges.mark());
    }

    /** Assumes what a branch says on its only edge to a block. */
    public void assumeEdge(int terminator, int block) {
        if (body.opcode(terminator) == Opcode.COND_BR) {
            assume(operand(terminator, 0), body.target(terminator, 0) == block, DEEPEST);
        }
    }

    /** Assumes that an access through the pointer has happened. A field of null is no object either. */
    public void assumeAccessed(int pointer) {
        int base = pointer;
        for (int steps = 0; steps < DEEPEST && (isInBounds(base) || offsetOf(base) > 0); steps++) {
            base = operand(base, 0);
        }
        if (nullIsInvalid && body.type(base) == Type.PTR && !body.isConstant(base)) {
            relate(base, body.valueOf(Constant.zero(Type.PTR)), ANY & ~EQUAL);
        }
    }

    /** 1 or 0 if a comparison of scalars is known to hold or to fail here; otherwise {@link #UNDECIDED}. */
    public int decide(Predicate predicate, int left, int right) {
        int ways = ways(left, right);
        if (Ranges.covers(body.type(left))) {
            ways &= waysByRange(left, right);
        } else if (body.type(left).isPointer()) {
            ways &= waysOfPointers(left, right);
        }
        return (ways & waysOf(predicate)) == 0 ? 0 : (ways & ~waysOf(predicate)) == 0 ? 1 : UNDECIDED;
    }

    private int operand(int instruction, int index) {
        return body.resolve(body.operand(instruction, index));
    }

    private boolean is(int value, boolean truth) {
        return body.isInt(value) && (body.intValue(value) != 0) == truth;
    }

    private void assume(int condition, boolean truth, int budget) {
        ranges.narrow(condition, truth ? -1 : 0, truth ? -1 : 0);
        Opcode opcode = budget == 0 ? Opcode.NONE : body.opcode(condition);
        if (opcode == Opcode.ICMP) {
            Predicate predicate = body.predicate(condition);
            assume(truth ? predicate : predicate.negated(), operand(condition, 0), operand(condition, 1));
        } else if (opcode == (truth ? Opcode.AND : Opcode.OR)) {
            assume(operand(condition, 0), truth, budget - 1);
            assume(operand(condition, 1), truth, budget - 1);
        } else if (opcode == Opcode.SELECT && is(operand(condition, truth ? 2 : 1), !truth)) {
            assume(operand(condition, 0), truth, budget - 1);
            assume(operand(condition, truth ? 1 : 2), truth, budget - 1);
        }
    }

    private void assume(Predicate predicate, int left, int right) {
        relate(left, right, waysOf(predicate));
        if (Ranges.covers(body.type(left))) {
            bound(left, predicate, right);
            bound(right, predicate.swapped(), left);
        }
    }

    private void bound(int value, Predicate predicate, int other) {
        long low = ranges.min(other);
        long high = ranges.max(other);
        switch (predicate) {
            case EQ -> ranges.narrow(value, low, high);
            case NE -> {
                if (low == high && ranges.min(value) < ranges.max(value)) {
                    ranges.narrow(
                            value,
                            ranges.min(value) + (ranges.min(value) == low ? 1 : 0),
                            ranges.max(value) - (ranges.max(value) == low ? 1 : 0));
                }
            }
            // Where these wrap, the condition cannot hold, and they narrow nothing.
            case SLT, SLE -> ranges.narrow(value, Long.MIN_VALUE, high - (predicate == Predicate.SLT ? 1 : 0));
            case SGT, SGE -> ranges.narrow(value, low + (predicate == Predicate.SGT ? 1 : 0), Long.MAX_VALUE);
            case ULT, ULE -> {
                if (low >= 0) {
                    ranges.narrow(value, 0, high - (predicate == Predicate.ULT ? 1 : 0));
                }
            }
            default -> {
                if (low >= 0 && ranges.min(value) >= 0) {
                    ranges.narrow(value, low + (predicate == Predicate.UGT ? 1 : 0), Long.MAX_VALUE);
                }
            }
        }
    }

    private void relate(int left, int right, int ways) {
        long pair = LongIntMap.pair(Math.min(left, right), Math.max(left, right));
        int earlier = relations.get(pair, ANY);
        int later = earlier & (left <= right ? ways : mirrored(ways));
        if (later != earlier) {
            undo.add(pair);
            undo.add(earlier);
            relations.put(pair, later);
        }
    }

    private int ways(int left, int right) {
        if (left == right) {
            return EQUAL;
        }
        int ways = relations.get(LongIntMap.pair(Math.min(left, right), Math.max(left, right)), ANY);
        return left < right ? ways : mirrored(ways);
    }

    private static int mirrored(int ways) {
        return ways & EQUAL | Integer.reverse(ways >> 1) >>> Integer.SIZE - 4 << 1;
    }

    private static int waysOf(Predicate predicate) {
        return switch (predicate) {
            case EQ -> EQUAL;
            case SLT -> LESS_BELOW | LESS_ABOVE;
            case SGT -> GREATER_BELOW | GREATER_ABOVE;
            case ULT -> LESS_BELOW | GREATER_BELOW;
            case UGT -> LESS_ABOVE | GREATER_ABOVE;
            default -> ANY & ~waysOf(predicate.negated());
        };
    }

    private int waysByRange(int left, int right) {
        long leftMin = ranges.min(left);
        long leftMax = ranges.max(left);
        long rightMin = ranges.min(right);
        long rightMax = ranges.max(right);
        int ways = leftMin <= rightMax && rightMin <= leftMax ? EQUAL : 0;
        ways |= leftMin < 0 && rightMax >= 0 ? LESS_ABOVE : 0;
        ways |= rightMin < 0 && leftMax >= 0 ? GREATER_BELOW : 0;
        ways |= mayBeLessWithOneSign(leftMin, leftMax, rightMin, rightMax) ? LESS_BELOW : 0;
        return ways | (mayBeLessWithOneSign(rightMin, rightMax, leftMin, leftMax) ? GREATER_ABOVE : 0);
    }

    private static boolean mayBeLessWithOneSign(long oneMin, long oneMax, long otherMin, long otherMax) {
        return (oneMax >= 0 && Math.max(oneMin, 0) < otherMax) || (otherMin < 0 && oneMin < Math.min(otherMax, -1));
    }

    private int waysOfPointers(int left, int right) {
        if (body.isConstant(right) && body.constant(right) instanceof Constant.Null) {
            return isNonNull(left, right) ? waysOf(Predicate.UGT) : waysOf(Predicate.UGE);
        }
        if (baseOf(left) == baseOf(right) && offsetOf(left) != offsetOf(right)) {
            return ANY & ~EQUAL;
        }
        boolean differ = body.isConstant(left)
                && body.isConstant(right)
                && body.constant(left) instanceof Constant.GlobalRef one
                && body.constant(right) instanceof Constant.GlobalRef other
                && (one.global() == other.global() ? one.offset() != other.offset() : isUnique(one) && isUnique(other));
        return differ && body.type(left) == Type.PTR && body.layout().pointerBits() == Long.SIZE ? ANY & ~EQUAL : ANY;
    }

    /** The bytes that a pointer lies beyond its {@link #baseOf base}, as far as that is small and constant. */
    private long offsetOf(int pointer) {
        boolean displaced = body.opcode(pointer) == Opcode.GETELEMENTPTR
                && body.type(pointer) == Type.PTR
                && body.elementType(pointer) == Type.I8
                && body.operandCount(pointer) == 2
                && body.isInt(body.operand(pointer, 1));
        long bytes = displaced ? body.intValue(body.operand(pointer, 1)) : 0;
        return bytes == (short) bytes ? bytes : 0;
    }

    private int baseOf(int pointer) {
        return offsetOf(pointer) == 0 ? pointer : operand(pointer, 0);
    }

    /** Whether no other global can have the address, however the program is linked. */
    private boolean isUnique(Constant.GlobalRef address) {
        GlobalValue global = address.global();
        return global instanceof GlobalVariable
                && !global.isDeclaration()
                && global.isExact()
                && !global.hasUnnamedAddr()
                && address.offset() == 0
                && body.layout().allocSize(global.valueType()) > 0;
    }

    private boolean isInBounds(int pointer) {
        return body.opcode(pointer) == Opcode.GETELEMENTPTR && body.has(pointer, Flags.INBOUNDS);
    }

    private boolean isNonNull(int pointer, int nothing) {
        boolean isOrdinary = nullIsInvalid && body.type(pointer) == Type.PTR;
        int base = pointer;
        for (int steps = 0; steps < DEEPEST && isOrdinary && isInBounds(base); steps++) {
            base = operand(base, 0);
        }
        if ((ways(base, nothing) & EQUAL) == 0) {
            return true;
        }
        return switch (body.opcode(base)) {
            case ALLOCA -> isOrdinary;
            case CONSTANT ->
                isOrdinary
                        && body.constant(base) instanceof Constant.GlobalRef address
                        && address.offset() >= 0
                        && address.offset() < 1 << Short.SIZE
                        && address.global().linkage() != GlobalValue.Linkage.EXTERN_WEAK;
            case PARAMETER -> saysNonNull(body.function().signature().parameter(base), isOrdinary);
            case CALL, INVOKE -> saysNonNull(body.signature(base).result(), isOrdinary);
            default -> false;
        };
    }

    private static boolean saysNonNull(Attributes attributes, boolean isOrdinary) {
        return attributes.has(Attribute.NONNULL) || (isOrdinary && attributes.dereferenceable() > 0);
    }
}
