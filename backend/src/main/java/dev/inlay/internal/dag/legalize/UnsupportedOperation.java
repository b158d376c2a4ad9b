package dev.inlay.internal.dag.legalize;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.Op;

/** An operation that an unfinished target has no way to do. */
public final class UnsupportedOperation extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int origin;

    public UnsupportedOperation(Op op, ValueType type, ValueType source, int origin) {
        this(new Operation(op, type, source).toString(), origin);
    }

    public UnsupportedOperation(String operation, int origin) {
        super("the target has no instructions for " + operation, null, false, false);
        this.origin = origin;
    }

    /** The IR instruction that needs it. */
    public int origin() {
        return origin;
    }
}
