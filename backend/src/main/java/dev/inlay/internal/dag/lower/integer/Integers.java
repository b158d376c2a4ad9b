package dev.inlay.internal.dag.lower.integer;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.KnownBits;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import java.math.BigInteger;

/** Arithmetic on integers of any width. One that fits a register takes one node; {@link Words} does the others. */
public final class Integers {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Dag dag;
    private final Packs packs;
    private final ValueType word;
    private final Words words;
    private final WideProducts products;

    public Integers(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.dag = context.dag;
        this.packs = context.packs;
        this.word = context.parts.word;
        this.words = new Words(context);
        this.products = new WideProducts(context, this, words);
    }

    public int constant(int bits, long value) {
        return context.constants.integer(bits, value);
    }

    /** The constant with {@code count} ones from bit {@code lowest} on. */
    public int ones(int bits, int lowest, int count) {
        if (lowest + count < Long.SIZE) {
            return constant(bits, ((1L << count) - 1) << lowest);
        }
        return context.constants.integer(
                bits, BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE).shiftLeft(lowest));
    }

    /** The least or the greatest value of a width. */
    public int limit(int bits, boolean signed, boolean greatest) {
        if (!signed) {
            return constant(bits, greatest ? -1 : 0);
        }
        return greatest ? ones(bits, 0, bits - 1) : ones(bits, bits - 1, 1);
    }

    /** Whether a width is exactly that of a register type. */
    public boolean isRegisterWidth(int bits) {
        return bits == Integer.SIZE || bits == word.bits();
    }

    /** Fills the bits above the width with zeros or the sign. */
    public int extend(int bits, int value, boolean signed) {
        if (bits <= word.bits()) {
            return build.extendInPlace(value, bits, signed);
        }
        int top = packs.count(value) - 1;
        int extended = build.extendInPlace(packs.get(value, top), bits - top * word.bits(), signed);
        return extended == packs.get(value, top) ? value : packs.replace(value, top, extended);
    }

    /** Truncates, or extends by zeros or the sign. */
    public int resize(int value, int from, int to, boolean signed) {
        int source = to > from ? extend(from, value, signed) : value;
        if (to <= word.bits()) {
            return build.resize(packs.get(source, 0), context.parts.integerType(to), signed);
        }
        source = from <= word.bits() ? build.resize(source, word, signed) : source;
        int missing = context.parts.wordCount(to) - packs.count(source);
        if (missing <= 0) {
            return packs.slice(source, 0, context.parts.wordCount(to));
        }
        return packs.join(source, packs.repeat(words.filler(source, signed), missing));
    }

    /** The {@code count} bits from bit {@code lowest} on, as an integer of that width. */
    public int field(int value, int lowest, int count) {
        if (packs.count(value) == 1) {
            int shifted = lowest == 0 ? value : build.withConstant(Op.LSHR, value, lowest);
            return build.resize(shifted, context.parts.integerType(count), false);
        }
        int first = lowest / word.bits();
        int covered = packs.slice(value, first, (lowest + count - 1) / word.bits() + 1 - first);
        return resize(
                words.shift(Op.LSHR, covered, lowest % word.bits()), packs.count(covered) * word.bits(), count, false);
    }

    /** Any binary operation of the IR, or a minimum or maximum. */
    public int binary(Op op, int bits, int left, int right) {
        return switch (op) {
            case ADD, SUB -> bits <= word.bits() ? build.binary(op, left, right) : words.addOrSubtract(op, left, right);
            case MUL -> bits <= word.bits() ? build.binary(op, left, right) : products.multiply(left, right);
            case AND, OR, XOR -> words.each(op, left, right);
            case SHL, LSHR, ASHR -> shiftBy(op, bits, left, bits <= word.bits() ? extend(bits, right, false) : right);
            case SDIV, SREM, SMIN, SMAX -> onExtended(op, bits, left, right, true);
            case UDIV, UREM, UMIN, UMAX -> onExtended(op, bits, left, right, false);
            default -> throw new IllegalArgumentException(op.name());
        };
    }

    public int withConstant(Op op, int bits, int left, long right) {
        return op.isCompare()
                ? compare(op, bits, left, constant(bits, right))
                : binary(op, bits, left, constant(bits, right));
    }

    /** Shifts by a count that is given as an {@code i32}. */
    public int shift(Op op, int bits, int value, int count) {
        return shiftBy(op, bits, value, build.resize(count, context.parts.integerType(bits), false));
    }

    public int compare(Op op, int bits, int left, int right) {
        boolean signed = op == Op.SLT || op == Op.SLE || op == Op.SGT || op == Op.SGE;
        if (bits > word.bits()) {
            return words.compare(op, extend(bits, left, signed), extend(bits, right, signed));
        }
        if (isRegisterWidth(bits)) {
            return build.binary(op, left, right);
        }
        // Extending both by their signs keeps the unsigned order too.
        signed |= isNegativeExtended(bits, left) && (dag.isConstant(right) || isNegativeExtended(bits, right));
        return build.binary(op, extend(bits, left, signed), extend(bits, right, signed));
    }

    public int isNegative(int bits, int value) {
        return withConstant(Op.SLT, bits, value, 0);
    }

    public int negate(int bits, int value) {
        return binary(Op.SUB, bits, constant(bits, 0), value);
    }

    /** Negates a value if a condition, 0 or 1, holds. */
    public int negateIf(int condition, int bits, int value) {
        int sign = resize(condition, 1, Math.max(bits, 2), true);
        return binary(Op.SUB, bits, binary(Op.XOR, bits, value, sign), sign);
    }

    public int abs(int bits, int value) {
        if (bits <= word.bits()) {
            return build.unary(Op.ABS, extend(bits, value, true));
        }
        return negateIf(isNegative(bits, value), bits, value);
    }

    /** Divides by a constant that is known to leave no remainder: a shift, then the inverse modulo the width. */
    public int divideExactly(boolean signed, int bits, int dividend, long divisor) {
        int twos = Long.numberOfTrailingZeros(divisor);
        int halved = withConstant(signed ? Op.ASHR : Op.LSHR, bits, dividend, twos);
        return withConstant(Op.MUL, bits, halved, inverse(divisor >> twos));
    }

    /**
     * Whether a register is a multiple of a positive constant that is no power of two. Dividing exactly maps the
     * multiples to the least numbers, and so all else to greater ones. A bias makes signed quotients start at zero.
     */
    public int isMultiple(boolean signed, int value, long divisor) {
        int twos = Long.numberOfTrailingZeros(divisor);
        long ones = -1L >>> -dag.type(value).bits();
        long most = Long.divideUnsigned(signed ? ones >>> 1 : ones, divisor);
        int product = build.withConstant(Op.MUL, value, inverse(divisor >> twos));
        int biased = build.withConstant(Op.ADD, product, signed ? most << twos : 0);
        return build.withConstant(Op.ULT, build.withConstant(Op.ROTR, biased, twos), (signed ? 2 * most : most) + 1);
    }

    /** The inverse of an odd number modulo any power of two, by Newton's method. */
    private static long inverse(long odd) {
        long inverse = odd;
        while (odd * inverse != 1) {
            inverse *= 2 - odd * inverse;
        }
        return inverse;
    }

    private boolean isNegativeExtended(int bits, int node) {
        return dag.signBits(node) > dag.type(node).bits() - bits && !KnownBits.isNonNegative(dag, node);
    }

    /** The count's first word is exact. */
    private int shiftBy(Op op, int bits, int value, int count) {
        int source = op == Op.SHL ? value : extend(bits, value, op == Op.ASHR);
        if (bits <= word.bits()) {
            return build.binary(op, source, count);
        }
        int amount = packs.get(count, 0);
        return dag.isConstant(amount)
                ? words.shift(op, source, (int) Math.min(dag.payload(amount) & Integer.MAX_VALUE, bits))
                : words.shiftByNode(op, source, amount);
    }

    private int onExtended(Op op, int bits, int left, int right, boolean signed) {
        int first = extend(bits, left, signed);
        int second = extend(bits, right, signed);
        if (bits <= word.bits()) {
            return build.binary(op, first, second);
        }
        return switch (op) {
            case SMIN, UMIN -> context.select(words.compare(signed ? Op.SLT : Op.ULT, first, second), first, second);
            case SMAX, UMAX -> context.select(words.compare(signed ? Op.SLT : Op.ULT, first, second), second, first);
            default -> products.divide(op, first, second);
        };
    }
}
