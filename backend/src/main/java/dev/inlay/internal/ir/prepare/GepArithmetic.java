package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Type;

/** Arithmetic on {@code getelementptr} instructions. */
public final class GepArithmetic {
    public static final long VARIABLE = Long.MIN_VALUE;

    private GepArithmetic() {}

    /** The bytes that a {@code getelementptr} adds to its base, modulo 2<sup>64</sup>, or {@link #VARIABLE}. */
    public static long constantOffset(Body body, int address) {
        DataLayout layout = body.layout();
        Type type = body.elementType(address);
        long offset = 0;
        for (int index = 1; index < body.operandCount(address); index++) {
            if (!body.isInt(body.operand(address, index))) {
                return VARIABLE;
            }
            long step = body.intValue(body.operand(address, index));
            if (index > 1 && type.isStruct()) {
                offset += layout.offsetOf(type, (int) step);
                type = type.field((int) step);
            } else {
                type = index == 1 ? type : type.element();
                offset += step * layout.allocSize(type);
            }
        }
        return offset;
    }
}
