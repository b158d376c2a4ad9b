package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A constant, the address of a global, a parameter or the result of an instruction. */
public sealed class Value permits Procedure, Phi {
    final Type type;
    private final @Nullable Constant constant;
    private final @Nullable Body owner;
    private final int id;

    Value(Constant constant) {
        this.type = constant.type();
        this.constant = constant;
        this.owner = null;
        this.id = Body.NONE;
    }

    Value(Body owner, int id) {
        this.type = owner.type(id);
        this.constant = null;
        this.owner = owner;
        this.id = id;
    }

    /** An integer constant, truncated or sign-extended to its type. */
    public static Value of(IrType type, long value) {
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

    /** The constant whose bits are all zero, such as a null pointer. */
    public static Value zero(IrType type) {
        return new Value(Constant.zero(type.sized()));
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
        return new Value(new Constant.Aggregate(type.type, constants));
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

    final Constant constant() {
        if (constant == null) {
            throw new IllegalArgumentException("expected a constant");
        }
        return constant;
    }

    /** The value's id in a body that is to use it. */
    final int in(Body body) {
        if (constant instanceof Constant.GlobalRef reference) {
            Checks.require(
                    body.module().global(reference.global().name()) == reference.global(),
                    "expected a global of this module",
                    reference.global());
        }
        if (owner != null && owner != body) {
            throw new IllegalArgumentException(
                    "a value of " + owner.function() + " cannot be used in " + body.function());
        }
        return constant != null ? body.valueOf(constant) : id;
    }
}
