package dev.inlay.dsl.internal.legal;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import org.jspecify.annotations.Nullable;

/** The routines of libgcc and libm that do an operation, with the operation's own operands and result. */
final class LibraryRoutines {
    private LibraryRoutines() {}

    static @Nullable String of(Op op, ValueType type, ValueType pointer) {
        if (type.isVector()) {
            return null;
        }
        // libgcc has integer routines for the width of a word, and none for less.
        String name = type.isFloat() ? math(op) : type == pointer ? integer(op) : null;
        if (name == null) {
            return null;
        }
        return name
                + (type == ValueType.F32 ? "f" : type == ValueType.I32 ? "si3" : type == ValueType.I64 ? "di3" : "");
    }

    private static @Nullable String integer(Op op) {
        return switch (op) {
            case MUL -> "__mul";
            case SDIV -> "__div";
            case UDIV -> "__udiv";
            case SREM -> "__mod";
            case UREM -> "__umod";
            default -> null;
        };
    }

    private static @Nullable String math(Op op) {
        return switch (op) {
            case FREM -> "fmod";
            case FMA -> "fma";
            case FSQRT -> "sqrt";
            case FCOPYSIGN -> "copysign";
            case FMINNUM -> "fmin";
            case FMAXNUM -> "fmax";
            case FFLOOR -> "floor";
            case FCEIL -> "ceil";
            case FTRUNC -> "trunc";
            case FRINT -> "rint";
            case FROUND -> "round";
            default -> null;
        };
    }
}
