package dev.inlay.api.ir;

import dev.inlay.internal.ir.built.DraftBody;

/** A value that depends on the edge by which its block was entered. */
public final class Phi extends Value {
    private final BlockWriter block;
    private final DraftBody.Incoming incoming;

    Phi(BlockWriter block, int id) {
        super(block.body, id);
        this.block = block;
        this.incoming = block.draftBody.incoming(id);
    }

    /** Gives the value for one edge from {@code source}. Each edge into the block needs one. */
    public Phi add(Value value, Block source) {
        Checks.requireType(value, type);
        int from = source.in(block.body);
        incoming.values().add(block.idOf(value));
        incoming.sources().add(from);
        return this;
    }
}
