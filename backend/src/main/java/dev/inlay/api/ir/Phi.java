package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.support.IntList;

/** A value that depends on the edge by which its block was entered. */
public final class Phi extends Value {
    private final Body body;
    private final IntList values = new IntList();
    private final IntList sources = new IntList();

    Phi(Body body, int id) {
        super(body, id);
        this.body = body;
    }

    /** Gives the value for one edge from {@code source}. Each edge into the block needs one. */
    public Phi add(Value value, Block source) {
        Checks.requireType(value, type);
        int block = source.in(body);
        values.add(value.in(body));
        sources.add(block);
        return this;
    }

    void complete() {
        body.setOperands(in(body), values, sources);
    }
}
