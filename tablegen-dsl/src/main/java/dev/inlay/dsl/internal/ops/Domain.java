package dev.inlay.dsl.internal.ops;

import dev.inlay.dsl.ValueType;

/** The types on which an operation is defined. A wide vector counts as the type of its halves. */
public enum Domain {
    VOID,
    I32,
    I64,
    F32,
    F64,
    V16I8,
    V8I16,
    V4I32,
    V2I64,
    V4F32,
    V2F64,
    SCALAR_INTEGER,
    /** Integers and vectors of them. */
    INTEGER,
    /** Floats and vectors of them. */
    FLOAT,
    SCALAR_FLOAT,
    INTEGER_VECTOR,
    VECTOR,
    ANY;

    public boolean contains(ValueType given) {
        ValueType type = given.narrow();
        if (type == ValueType.VOID || type == ValueType.I8 || type == ValueType.I16) {
            return this == VOID && type == ValueType.VOID;
        }
        return switch (this) {
            case VOID -> false;
            case I32 -> type == ValueType.I32;
            case I64 -> type == ValueType.I64;
            case F32 -> type == ValueType.F32;
            case F64 -> type == ValueType.F64;
            case V16I8 -> type == ValueType.V16I8;
            case V8I16 -> type == ValueType.V8I16;
            case V4I32 -> type == ValueType.V4I32;
            case V2I64 -> type == ValueType.V2I64;
            case V4F32 -> type == ValueType.V4F32;
            case V2F64 -> type == ValueType.V2F64;
            case SCALAR_INTEGER -> type.isInteger();
            case INTEGER -> !type.isFloat();
            case FLOAT -> type.isFloat();
            case SCALAR_FLOAT -> type.isFloat() && !type.isVector();
            case INTEGER_VECTOR -> type.isVector() && !type.isFloat();
            case VECTOR -> type.isVector();
            case ANY -> true;
        };
    }
}
