package dev.inlay.internal.ir;

import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** The typing rules that instructions and constant expressions share. */
public final class TypeRules {
    private TypeRules() {}

    public static void requireType(Type found, Type wanted, int position) {
        if (found != wanted) {
            throw new CompileError(position, "expected a value of type " + wanted + ", but found one of type " + found);
        }
    }

    public static void requireResult(Type type, int position) {
        if (type.isFunction() || type == Type.LABEL || type == Type.METADATA) {
            throw new CompileError(position, "a function cannot return " + type);
        }
    }

    public static void requireMember(Type type, int position) {
        if (type == Type.TOKEN || type == Type.METADATA) {
            throw new CompileError(position, "an aggregate cannot hold " + type);
        }
    }

    /** For the base of a {@code getelementptr}. */
    public static void requireAddress(Type type, int position) {
        if (!type.scalar().isPointer()) {
            throw new CompileError(position, "expected a pointer, but found a value of type " + type);
        }
    }

    /** The lanes that a mask picks from two vectors of a type, with -1 for poison. */
    public static int[] shuffleMask(Constant mask, Type vector, int position) {
        if (!mask.type().isVector() || mask.type().element() != Type.I32 || mask instanceof Constant.Expr) {
            throw new CompileError(position, "expected a mask that is a constant vector of i32");
        }
        int[] lanes = new int[mask.type().lanes()];
        for (int lane = 0; lane < lanes.length; lane++) {
            Constant index = mask.element(lane);
            if (index instanceof Constant.Int integer && integer.unsigned() < 2L * vector.lanes()) {
                lanes[lane] = (int) integer.value();
            } else if (index instanceof Constant.Undef) {
                lanes[lane] = -1;
            } else {
                throw new CompileError(
                        position, "lane " + lane + " of the mask must be poison or below " + 2 * vector.lanes());
            }
        }
        return lanes;
    }

    /** Refuses a type that has no size, or one too large for any address space. */
    public static void requireSized(Type type, DataLayout layout, int position) {
        if (!type.isSized()) {
            throw new CompileError(position, "expected a type with a size, but found " + type);
        }
        if (type.isAggregate() && layout.storeSize(type) >= DataLayout.TOO_LARGE) {
            throw new CompileError(position, "type is too large: " + type);
        }
    }

    public static void requireVector(Type element, int lanes, int position) {
        if (!element.isInteger() && !element.isFloat() && !element.isPointer()) {
            throw new CompileError(position, "a vector cannot hold " + element);
        }
        if (element.isInteger() && element.bits() > 128 && element.bits() * lanes > Limits.WIDE_VECTOR_BITS) {
            throw new CompileError(
                    position,
                    "a vector of " + element + " may have at most " + Limits.WIDE_VECTOR_BITS
                            + " bits, which is the limit");
        }
    }

    public static void requireArithmetic(Opcode opcode, Type type, int position) {
        boolean integer = opcode.isIntegerBinary();
        if (integer ? !type.scalar().isInteger() : !type.scalar().isFloat()) {
            String wanted = integer ? "integer" : "floating-point";
            throw new CompileError(position, opcode.keyword() + " needs " + wanted + " operands, but found " + type);
        }
    }

    public static void requireComparable(Opcode opcode, Type type, int position) {
        Type scalar = type.scalar();
        if (opcode == Opcode.FCMP ? !scalar.isFloat() : !scalar.isInteger() && !scalar.isPointer()) {
            throw new CompileError(position, opcode.keyword() + " cannot compare values of type " + type);
        }
    }

    public static void requireSelectable(Type condition, Type ifTrue, Type ifFalse, int position) {
        if (condition.scalar() != Type.I1 || (condition.isVector() && !sameShape(condition, ifTrue))) {
            throw new CompileError(
                    position, "expected a condition of type i1, or one i1 for each lane, but found " + condition);
        }
        if (ifTrue != ifFalse || !ifTrue.isSized()) {
            throw new CompileError(position, "cannot select between " + ifTrue + " and " + ifFalse);
        }
    }

    public static void requireCast(Opcode opcode, Type from, Type to, DataLayout layout, int position) {
        boolean valid = opcode == Opcode.BITCAST
                ? isBitcast(from, to, layout)
                : sameShape(from, to) && isScalarCast(opcode, from.scalar(), to.scalar());
        if (!valid) {
            throw new CompileError(position, "cannot " + opcode.keyword() + " from " + from + " to " + to);
        }
    }

    /** Whether both are scalars, or both are vectors of one length. */
    public static boolean sameShape(Type left, Type right) {
        return left.isVector() == right.isVector() && left.lanes() == right.lanes();
    }

    /** The type of a {@code getelementptr} whose type so far is {@code pointers}, after one more index. */
    public static Type addressAfterIndex(Types types, Type pointers, Type index, int position) {
        if (!index.scalar().isInteger()) {
            throw new CompileError(position, "expected an integer index, but found " + index);
        }
        if (index.isVector() && pointers.isVector() && index.lanes() != pointers.lanes()) {
            throw new CompileError(
                    position, "expected an index with " + pointers.lanes() + " lanes, but found " + index);
        }
        return index.isVector() ? types.vector(pointers.scalar(), index.lanes()) : pointers;
    }

    /** The type that a {@code getelementptr} index selects in {@code outer}; {@code index} is null if it is variable. */
    public static Type indexed(Type outer, @Nullable Constant index, int position) {
        if (outer.isArray() || outer.isVector()) {
            return outer.element();
        }
        if (!outer.isStruct()) {
            throw new CompileError(position, "cannot index into " + outer);
        }
        Constant.Int field = index == null ? null : uniformInteger(index);
        if (field == null || field.type() != Type.I32 || field.unsigned() >= outer.fieldCount()) {
            throw new CompileError(
                    position, "expected a constant i32 below " + outer.fieldCount() + " to select a field of " + outer);
        }
        return outer.field((int) field.value());
    }

    /** The integer that a scalar constant is or that every lane of a vector constant holds, if there is one. */
    public static Constant.@Nullable Int uniformInteger(Constant constant) {
        if (!constant.type().isVector() || constant instanceof Constant.Expr) {
            return constant instanceof Constant.Int integer ? integer : null;
        }
        Constant.Int first = uniformInteger(constant.element(0));
        for (int lane = 1; first != null && lane < constant.type().lanes(); lane++) {
            if (!(constant.element(lane) instanceof Constant.Int other)
                    || !other.signedBig().equals(first.signedBig())) {
                return null;
            }
        }
        return first;
    }

    /** The type that the indices of an {@code extractvalue} or {@code insertvalue} select. */
    public static Type member(Type aggregate, int[] indices, int position) {
        Type type = aggregate;
        for (int index : indices) {
            if (!type.isAggregate() || index >= type.length()) {
                throw new CompileError(position, "index " + index + " selects no member of " + type);
            }
            type = type.member(index);
        }
        return type;
    }

    private static boolean isBitcast(Type from, Type to, DataLayout layout) {
        if (from.scalar().isPointer() || to.scalar().isPointer()) {
            return from.scalar() == to.scalar() && from.lanes() == to.lanes();
        }
        return from.isSized()
                && to.isSized()
                && !from.isAggregate()
                && !to.isAggregate()
                && layout.bits(from) == layout.bits(to);
    }

    private static boolean isScalarCast(Opcode opcode, Type from, Type to) {
        return switch (opcode) {
            case TRUNC -> from.isInteger() && to.isInteger() && from.bits() > to.bits();
            case ZEXT, SEXT -> from.isInteger() && to.isInteger() && from.bits() < to.bits();
            case FPTRUNC -> from.isFloat() && to.isFloat() && from.bits() > to.bits();
            case FPEXT -> from.isFloat() && to.isFloat() && from.bits() < to.bits();
            case FPTOUI, FPTOSI -> from.isFloat() && to.isInteger();
            case UITOFP, SITOFP -> from.isInteger() && to.isFloat();
            case PTRTOINT -> from.isPointer() && to.isInteger();
            case INTTOPTR -> from.isInteger() && to.isPointer();
            default -> from.isPointer() && to.isPointer() && from != to;
        };
    }
}
