package dev.inlay.internal.ir.verify;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** The wording that the checks of bodies share. */
final class Faults {
    private Faults() {}

    static void require(boolean holds, Body body, int instruction, String message) {
        if (!holds) {
            throw at(body, instruction, message);
        }
    }

    static CompileError at(Body body, int instruction, String message) {
        return new CompileError(body.position(instruction), message);
    }

    static void requireOperand(boolean fits, Body body, int instruction, int index, String wanted) {
        if (!fits) {
            throw at(
                    body,
                    instruction,
                    "expected " + wanted + ", but found a value of type " + body.operandType(instruction, index));
        }
    }

    /** Refuses a type too large to be held in registers. */
    static void requireLight(Type type, int position) {
        if (type.weight() > Limits.VALUE_WEIGHT) {
            throw new CompileError(
                    position,
                    "a value of type " + type + " has more than " + Limits.VALUE_WEIGHT
                            + " parts, which is the limit; keep it in memory");
        }
    }

    static String value(Body body, int value) {
        return quote(body.name(value), "an unnamed value");
    }

    static String block(Body body, int block) {
        return quote(body.label(block), block == Body.ENTRY ? "the entry block" : "an unnamed block");
    }

    private static String quote(@Nullable String name, String nameless) {
        return name == null ? nameless : "'%" + Spelling.forMessage(name) + "'";
    }
}
