package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.built.Draft;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant, the address of a global, a parameter or the result of an instruction. */
public sealed class Value permits Global, Phi {
    final Type type;
    private final @Nullable Constant constant;

    /** The module whose globals a constant names, if it names any. */
    private final @Nullable Draft home;

    private final @Nullable Body owner;

    /** The id in its owner; or how deeply a constant nests. */
    private final int id;

    /** A constant that is made of others. */
    Value(Constant constant, Value... parts) {
        Draft named = null;
        int depth = 0;
        for (Value part : parts) {
            if (part.home != null && named != null && part.home != named) {
                throw new IllegalArgumentException("a constant cannot hold addresses of two modules");
            }
            named = part.home != null ? part.home : named;
            depth = Math.max(depth, part.id + 1);
        }
        Checks.require(
                depth < Limits.NESTING, "expected constants nested less than " + Limits.NESTING + " deep", depth);
        this.type = constant.type();
        this.constant = constant;
        this.home = named;
        this.owner = null;
        this.id = depth;
    }

    /** An address in a module. */
    Value(Constant constant, Draft home) {
        this.type = constant.type();
        this.constant = constant;
        this.home = home;
        this.owner = null;
        this.id = 0;
    }

    Value(Body owner, int id) {
        this.type = owner.type(id);
        this.constant = null;
        this.home = null;
        this.owner = owner;
        this.id = id;
    }

    /** An integer constant, truncated or sign-extended to its type. */
    public static Value of(IrType type, long value) {
        Checks.require(type.type.isInteger(), "expected an integer type", type);
        return new Value(Constant.Int.of(type.type, value));
    }

    /** An integer constant of any width, truncated to its type. */
    public static Value of(IrType type, BigInteger value) {
        Checks.require(type.type.isInteger(), "expected an integer type", type);
        return new Value(Constant.Int.of(type.type, value));
    }

    /** A constant of type {@link IrType#FLOAT}. */
    public static Value ofFloat(float value) {
        return new Value(new Constant.Fp(Type.FLOAT, Integer.toUnsignedLong(Float.floatToRawIntBits(value)), 0));
    }

    /** A constant of type {@link IrType#DOUBLE}. */
    public static Value ofDouble(double value) {
        return new Value(new Constant.Fp(Type.DOUBLE, Double.doubleToRawLongBits(value), 0));
    }

    /** A constant of any floating-point type, from its bits as an unsigned number. */
    public static Value ofBits(IrType type, BigInteger bits) {
        Checks.require(type.type.isFloat(), "expected a floating-point type", type);
        Checks.require(
                bits.signum() >= 0 && bits.bitLength() <= type.type.bits(), "expected the bits of a " + type, bits);
        return new Value(new Constant.Fp(
                type.type, bits.longValue(), bits.shiftRight(Long.SIZE).longValue()));
    }

    /** The constant whose bits are all zero, such as a null pointer. */
    public static Value zero(IrType type) {
        return new Value(Constant.zero(type.sized()));
    }

    /** A value that must not matter, such as the start of a struct whose members are all to be inserted. */
    public static Value poison(IrType type) {
        return new Value(new Constant.Undef(type.sized(), true));
    }

    /** LLVM's {@code undef}: any bits, which may differ at each use. */
    public static Value undefined(IrType type) {
        return new Value(new Constant.Undef(type.sized(), false));
    }

    /** A constant struct, array or vector. */
    public static Value aggregate(IrType type, Value... members) {
        Checks.require(
                (type.type.isAggregate() || type.type.isVector()) && type.type.length() == members.length,
                "expected a type with " + members.length + " members",
                type);
        List<Constant> constants = new ArrayList<>(members.length);
        for (Value member : members) {
            Checks.requireType(member, type.type.member(constants.size()));
            constants.add(member.constant());
        }
        return new Value(new Constant.Aggregate(type.type, constants), members);
    }

    /** A constant vector with the same value in every lane. */
    public static Value splat(IrType vector, Value lane) {
        Checks.require(vector.type.isVector(), "expected a vector type", vector);
        Checks.requireType(lane, vector.type.element());
        return new Value(new Constant.Splat(vector.type, lane.constant()), lane);
    }

    /** An intrinsic's argument that is a string, such as {@code round.tonearest}. */
    public static Value metadata(String text) {
        return new Value(new Constant.Metadata(Type.METADATA, Spelling.raw(text)));
    }

    /** The value's type. */
    public final IrType type() {
        return new IrType(type);
    }

    /** Whether both are the same parameter or instruction, or the same object. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Value that && owner == that.owner && id == that.id && constant == that.constant;
    }

    @Override
    public final int hashCode() {
        return id ^ System.identityHashCode(constant);
    }

    final @Nullable Constant constantOrNull() {
        return constant;
    }

    final Constant constant() {
        if (constant == null) {
            throw new IllegalArgumentException("expected a constant");
        }
        return constant;
    }

    /** The constant, for use in a module. */
    final Constant constantIn(Draft user) {
        Constant own = constant();
        if (home != null && home != user) {
            Object found = constant instanceof Constant.GlobalRef reference ? reference.global() : "one of another";
            throw new IllegalArgumentException("expected a global of this module, but found " + found);
        }
        user.nests(id);
        return own;
    }

    /** The value's id in a body that is to use it. */
    final int in(Draft module, Body body) {
        if (owner != null && owner != body) {
            throw new IllegalArgumentException(
                    "a value of " + owner.function() + " cannot be used in " + body.function());
        }
        return constant != null ? body.valueOf(constantIn(module)) : id;
    }
}
