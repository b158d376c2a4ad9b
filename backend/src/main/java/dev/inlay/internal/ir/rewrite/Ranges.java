package dev.inlay.internal.ir.rewrite;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.LongList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * What is known of each integer of up to 64 bits, unless it is poison: a signed interval, and the bits that may be 1.
 * A walk down the dominator tree infers them, and {@link Conditions} narrows them for as long as a branch dominates.
 */
public final class Ranges {
    private static final int MOST_PHI_INPUTS = 16;

    private final Body body;
    private final BitSet known = new BitSet();
    private final BitSet assumesFlags = new BitSet();

    /** The least value, the greatest and the possible ones of each value in {@link #known}. */
    private long[] facts = new long[0];

    /** Values, each followed by the three facts that it had before it was narrowed. */
    private final LongList undo = new LongList();

    // The range being inferred.
    private long min;
    private long max;
    private long ones;

    public Ranges(Body body) {
        this.body = body;
    }

    public static boolean covers(Type type) {
        return type.isInteger() && type.bits() <= Long.SIZE;
    }

    public void clear() {
        known.clear();
        assumesFlags.clear();
        undo.clear();
    }

    long min(int value) {
        return known.get(value) ? facts[3 * value] : body.isInt(value) ? body.intValue(value) : least(value);
    }

    long max(int value) {
        return known.get(value) ? facts[3 * value + 1] : body.isInt(value) ? body.intValue(value) : ~least(value);
    }

    /** A value of any type, or the constant that it must be here. */
    public int constantOr(int value) {
        return known.get(value) && min(value) == max(value) ? body.integer(body.type(value), min(value)) : value;
    }

    long ones(int value) {
        return known.get(value) ? facts[3 * value + 2] : (body.isInt(value) ? body.intValue(value) : -1) & all(value);
    }

    /** Whether the range holds only because an overflow would be poison. The flag that says so must then stay. */
    public boolean assumesFlags(int value) {
        return assumesFlags.get(value);
    }

    /** Works out an instruction's range from those of its operands, and marks it {@code nsw} if it cannot overflow. */
    public void infer(int at) {
        if (!covers(body.type(at))) {
            return;
        }
        min = least(at);
        max = ~min;
        ones = all(at);
        Opcode opcode = body.opcode(at);
        if (opcode == Opcode.PHI) {
            phi(at);
        } else if (opcode == Opcode.CALL) {
            intrinsic(at);
        } else if (opcode == Opcode.SELECT) {
            either(body.operand(at, 1), body.operand(at, 2));
        } else if (opcode.isIntegerBinary()) {
            binary(at, opcode, body.operand(at, 0), body.operand(at, 1));
        } else if (opcode.isCast() && covers(body.operandType(at, 0))) {
            cast(at, opcode, body.operand(at, 0));
        }
        if (min != least(at) || max != ~min || ones != all(at)) {
            store(at);
        }
    }

    /** Until {@link #restore}, the value is also known to lie between two others. */
    void narrow(int value, long low, long high) {
        min = Math.max(low, min(value));
        max = Math.min(high, max(value));
        ones = ones(value);
        if (!body.isConstant(value) && (min != min(value) || max != max(value))) {
            undo.add(value);
            undo.add(min(value));
            undo.add(max(value));
            undo.add(ones);
            store(value);
        }
    }

    int mark() {
        return undo.size();
    }

    void restore(int mark) {
        for (int top = undo.size() - 4; top >= mark; top -= 4) {
            set((int) undo.get(top), undo.get(top + 1), undo.get(top + 2), undo.get(top + 3));
        }
        undo.truncate(mark);
    }

    private long least(int value) {
        return -1L << body.type(value).bits() - 1;
    }

    private long all(int value) {
        return -1L >>> -body.type(value).bits();
    }

    /** Lets the interval and the bits improve each other. A contradiction is in dead code, and is ignored. */
    private void store(int value) {
        if (min >= 0) {
            ones &= upTo(max);
        }
        if ((ones & least(value)) == 0) {
            min = Math.max(min, 0);
            max = Math.min(max, ones);
        }
        set(value, min <= max ? min : min(value), min <= max ? max : max(value), min <= max ? ones : ones(value));
    }

    private void set(int value, long low, long high, long bits) {
        if (3 * value >= facts.length) {
            facts = Arrays.copyOf(facts, 6 * body.valueCount());
        }
        known.set(value);
        facts[3 * value] = low;
        facts[3 * value + 1] = high;
        facts[3 * value + 2] = bits;
    }

    private static long upTo(long bits) {
        return bits == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(bits);
    }

    private void either(int one, int other) {
        min = Math.min(min(one), min(other));
        max = Math.max(max(one), max(other));
        ones = ones(one) | ones(other);
    }

    /** An input that adds a constant to the phi itself, without wrapping, moves it only one way. */
    private void phi(int phi) {
        if (body.operandCount(phi) > MOST_PHI_INPUTS) {
            return;
        }
        long low = max;
        long high = min;
        long bits = 0;
        for (int index = 0; index < body.operandCount(phi); index++) {
            int input = body.resolve(body.operand(phi, index));
            boolean steps = body.opcode(input) == Opcode.ADD
                    && body.has(input, Flags.NSW)
                    && body.resolve(body.operand(input, 0)) == phi
                    && body.isInt(body.operand(input, 1));
            boolean rises = steps && body.intValue(body.operand(input, 1)) >= 0;
            low = rises ? low : Math.min(low, min(input));
            high = steps && !rises ? high : Math.max(high, max(input));
            bits |= ones(input);
        }
        if (low <= high) {
            min = low;
            max = high;
            ones = bits;
        }
    }

    private void intrinsic(int call) {
        Intrinsic intrinsic = body.intrinsic(call);
        if (intrinsic == Intrinsic.CTPOP || intrinsic == Intrinsic.CTLZ || intrinsic == Intrinsic.CTTZ) {
            ones &= upTo(body.type(call).bits());
        } else if (intrinsic != null && intrinsic.isBetween(Intrinsic.SMAX, Intrinsic.UMIN)) {
            either(body.argument(call, 0), body.argument(call, 1));
        }
    }

    private void cast(int at, Opcode opcode, int source) {
        boolean keepsValue = opcode == Opcode.SEXT
                || (opcode == Opcode.ZEXT ? min(source) >= 0 : min(source) >= min && max(source) <= max);
        if (keepsValue) {
            min = min(source);
            max = max(source);
        }
        if (keepsValue && opcode == Opcode.ZEXT) {
            body.setFlags(at, body.flags(at) | Flags.NNEG);
        }
        boolean spreadsSign = opcode == Opcode.SEXT && (ones(source) & least(source)) != 0;
        ones = (ones(source) | (spreadsSign ? least(source) : 0)) & all(at);
    }

    private void binary(int at, Opcode opcode, int a, int b) {
        int count = body.isInt(b) && min(b) >= 0 && min(b) < body.type(at).bits() ? (int) min(b) : -1;
        switch (opcode) {
            case ADD, SUB -> {
                boolean adds = opcode == Opcode.ADD;
                sum(at, min(a), adds ? min(b) : max(b), max(a), adds ? max(b) : min(b), adds);
                ones &= -Long.lowestOneBit(ones(a) | ones(b));
            }
            case MUL -> {
                product(at, a, min(b), max(b));
                ones &= -(Long.lowestOneBit(ones(a)) * Long.lowestOneBit(ones(b)));
            }
            case SHL -> {
                if (count >= 0 && count < body.type(at).bits() - 1) {
                    product(at, a, 1L << count, 1L << count);
                }
                ones &= count >= 0 ? ones(a) << count : -Long.lowestOneBit(ones(a));
            }
            case LSHR, ASHR -> {
                if (count >= 0 && (opcode == Opcode.ASHR || min(a) >= 0)) {
                    min = min(a) >> count;
                    max = max(a) >> count;
                }
                ones = opcode == Opcode.ASHR ? ones : count >= 0 ? ones(a) >>> count : upTo(ones(a));
            }
            case AND -> ones = ones(a) & ones(b);
            case OR, XOR -> ones = ones(a) | ones(b);
            case UDIV ->
                ones = upTo(min(b) > 0 ? Long.divideUnsigned(min(a) >= 0 ? max(a) : ones(a), min(b)) : ones(a));
            case UREM, SREM -> {
                if (min(b) >= 0 && max(b) > 0) {
                    max = max(b) - 1;
                    min = opcode == Opcode.UREM || min(a) >= 0 ? 0 : -max;
                }
            }
            default -> {}
        }
    }

    /** The interval from one sum or difference to another. An end that may overflow is open. */
    private void sum(int at, long lowLeft, long lowRight, long highLeft, long highRight, boolean adds) {
        boolean lowFits = fits(lowLeft, lowRight, adds);
        boolean highFits = fits(highLeft, highRight, adds);
        if (lowFits && highFits) {
            body.setFlags(at, body.flags(at) | Flags.NSW);
        } else if (body.has(at, Flags.NSW) && (lowFits || highFits)) {
            long low = lowFits ? lowLeft + (adds ? lowRight : -lowRight) : min;
            long high = highFits ? highLeft + (adds ? highRight : -highRight) : max;
            // Only the sign is worth tying the range to the flag.
            if (low < 0 && high >= 0) {
                return;
            }
            assumesFlags.set(at);
        } else {
            return;
        }
        min = lowFits ? lowLeft + (adds ? lowRight : -lowRight) : min;
        max = highFits ? highLeft + (adds ? highRight : -highRight) : max;
    }

    private boolean fits(long left, long right, boolean adds) {
        long result = adds ? left + right : left - right;
        long overflow = (left ^ result) & (adds ? right ^ result : left ^ right);
        return overflow >= 0 && result >= min && result <= max;
    }

    private void product(int at, int value, long lowFactor, long highFactor) {
        long low = max;
        long high = min;
        for (int corner = 0; corner < 4; corner++) {
            long left = corner < 2 ? min(value) : max(value);
            long right = corner % 2 == 0 ? lowFactor : highFactor;
            long result = left * right;
            if (Math.multiplyHigh(left, right) != result >> 63 || result < min || result > max) {
                if (body.has(at, Flags.NSW) && min(value) >= 0 && lowFactor >= 0) {
                    assumesFlags.set(at);
                    min = 0;
                }
                return;
            }
            low = Math.min(low, result);
            high = Math.max(high, result);
        }
        body.setFlags(at, body.flags(at) | Flags.NSW);
        min = low;
        max = high;
    }
}
