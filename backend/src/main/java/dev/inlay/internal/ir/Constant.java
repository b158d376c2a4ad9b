package dev.inlay.internal.ir;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constant. Do not compare or hash constants; within a {@link Body}, equal scalar constants have the same value id.
 *
 * <p>A zero of an integer or floating-point type is always an {@link Int} or {@link Fp}. Address arithmetic on a global
 * is folded into a {@link GlobalRef}, and so are {@code no_cfi} and pointer bitcasts.
 */
public sealed interface Constant {
    Type type();

    /** The zero of any first-class type. */
    static Constant zero(Type type) {
        if (type.isInteger()) {
            return Int.of(type, 0);
        }
        if (type.isFloat()) {
            return new Fp(type, 0, 0);
        }
        return type.isPointer() ? new Null(type) : new Zero(type);
    }

    /** The member at {@code index} of a vector, array or struct constant other than an {@link Expr}. */
    default Constant element(int index) {
        if (this instanceof Aggregate aggregate) {
            return aggregate.elements().get(index);
        } else if (this instanceof Bytes bytes) {
            return Int.of(Type.I8, bytes.bytes().charAt(index));
        } else if (this instanceof Splat splat) {
            return splat.value();
        } else if (this instanceof Undef undef) {
            return new Undef(type().member(index), undef.poison());
        }
        assert this instanceof Zero;
        return zero(type().member(index));
    }

    /** Whether every bit is known to be zero. */
    default boolean isZero() {
        if (this instanceof Aggregate aggregate) {
            for (Constant element : aggregate.elements()) {
                if (!element.isZero()) {
                    return false;
                }
            }
            return true;
        }
        return this instanceof Zero
                || this instanceof Null
                || (this instanceof Int integer && integer.value() == 0 && integer.wide() == null)
                || (this instanceof Fp fp && (fp.low() | fp.high()) == 0)
                || (this instanceof Splat splat && splat.value().isZero());
    }

    /** Whether this is or holds an {@link Expr}. */
    default boolean hasExpression() {
        if (this instanceof Aggregate aggregate) {
            for (Constant element : aggregate.elements()) {
                if (element.hasExpression()) {
                    return true;
                }
            }
        }
        return this instanceof Expr
                || (this instanceof Splat splat && splat.value().hasExpression());
    }

    /**
     * An integer of any width.
     *
     * @param value the signed value (so {@code i1 true} is -1), or its low 64 bits if it needs more
     * @param wide the signed value if it does not fit a long, and otherwise null
     */
    record Int(Type type, long value, @Nullable BigInteger wide) implements Constant {
        /** Truncates or sign-extends {@code value} to the type. */
        public static Int of(Type type, long value) {
            int spare = Math.max(64 - type.bits(), 0);
            return new Int(type, value << spare >> spare, null);
        }

        /** Truncates {@code value} to the type. */
        public static Int of(Type type, BigInteger value) {
            BigInteger signed = value;
            if (value.bitLength() >= type.bits()) {
                BigInteger modulus = BigInteger.ONE.shiftLeft(type.bits());
                signed = value.and(modulus.subtract(BigInteger.ONE));
                signed = signed.testBit(type.bits() - 1) ? signed.subtract(modulus) : signed;
            }
            return new Int(type, signed.longValue(), signed.bitLength() < 64 ? null : signed);
        }

        /** The low 64 bits of the zero-extended value. */
        public long unsigned() {
            return type.bits() >= 64 ? value : value & ((1L << type.bits()) - 1);
        }

        public BigInteger signedBig() {
            return wide != null ? wide : BigInteger.valueOf(value);
        }

        public BigInteger unsignedBig() {
            BigInteger signed = signedBig();
            return signed.signum() < 0 ? signed.add(BigInteger.ONE.shiftLeft(type.bits())) : signed;
        }

        /** The 64 bits from bit {@code lowest} of the sign-extended value. */
        public long bitsFrom(int lowest) {
            return wide != null ? wide.shiftRight(lowest).longValue() : value >> Math.min(lowest, 63);
        }
    }

    /** A floating-point value as its zero-extended bits. {@code high} holds those above the 64th. */
    record Fp(Type type, long low, long high) implements Constant {}

    /** A null pointer. */
    record Null(Type type) implements Constant {}

    /** {@code undef} or {@code poison}, of any type. */
    record Undef(Type type, boolean poison) implements Constant {}

    /** {@code zeroinitializer} of a vector, array or struct, or the token {@code none}. */
    record Zero(Type type) implements Constant {}

    /** A vector, array or struct, element by element. */
    record Aggregate(Type type, List<Constant> elements) implements Constant {}

    /** An array of {@code i8}, one Latin-1 character for each byte. */
    record Bytes(Type type, String bytes) implements Constant {}

    /** A vector with one value in every lane. */
    record Splat(Type type, Constant value) implements Constant {}

    /** The address of a global plus {@code offset} bytes. */
    record GlobalRef(Type type, GlobalValue global, long offset) implements Constant {
        public static GlobalRef of(GlobalValue global) {
            return new GlobalRef(global.type(), global, 0);
        }
    }

    /** {@code dso_local_equivalent}: an address within the linked unit that calls the function, such as its PLT entry. */
    record DsoLocalEquivalent(Type type, GlobalValue global) implements Constant {}

    /** The address of the block of {@code function} whose {@link Body#addressId} is {@code id}. */
    record BlockAddress(Type type, Function function, int id) implements Constant {}

    /**
     * A constant expression that could not be folded, such as the difference of two addresses. It means what the
     * instruction with the same parts means. A prepared {@link Body} has none, not even inside aggregates: they have
     * become instructions. In an initializer, a scalar {@code getelementptr} with integer indices has the element type
     * {@code i8} and one index.
     *
     * @param predicate of a comparison
     * @param elementType of a {@code getelementptr}
     */
    record Expr(
            Type type,
            Opcode opcode,
            List<Constant> operands,
            @Nullable Predicate predicate,
            @Nullable Type elementType,
            int position)
            implements Constant {}

    /** Inline assembly, which appears only as a callee. The positions are those of the two strings. */
    record InlineAsm(
            Type type,
            String text,
            String constraints,
            boolean sideEffects,
            boolean alignStack,
            boolean intelDialect,
            boolean mayUnwind,
            int position,
            int constraintsPosition)
            implements Constant {
        /** The same assembly, with both strings at one position. */
        public InlineAsm at(int place) {
            return new InlineAsm(
                    type, text, constraints, sideEffects, alignStack, intelDialect, mayUnwind, place, place);
        }
    }

    /** A metadata argument of an intrinsic: the string that it is or starts with, and otherwise "". */
    record Metadata(Type type, String text) implements Constant {}
}
