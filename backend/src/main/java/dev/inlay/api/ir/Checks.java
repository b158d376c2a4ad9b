package dev.inlay.api.ir;

import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Type;

/** Checks of the builder's arguments. */
final class Checks {
    private Checks() {}

    static void require(boolean holds, String expectation, Object found) {
        if (!holds) {
            throw new IllegalArgumentException(expectation + ", but found " + found);
        }
    }

    static void requireType(Value value, Type wanted) {
        if (value.type != wanted) {
            throw new IllegalArgumentException("expected a value of type " + wanted + ", but found " + value.type);
        }
    }

    static long alignment(long bytes) {
        require(
                Long.bitCount(bytes) == 1 && bytes > 0 && bytes <= Limits.ALIGNMENT,
                "expected an alignment that is a power of two up to " + Limits.ALIGNMENT,
                bytes);
        return bytes;
    }

    /** The name of a symbol, section or comdat, as the model holds it. */
    static String name(String name) {
        require(!name.isEmpty() && name.indexOf(0) < 0, "expected a name without zero bytes", '"' + name + '"');
        return Spelling.raw(name);
    }
}
