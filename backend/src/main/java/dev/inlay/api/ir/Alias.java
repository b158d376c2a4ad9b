package dev.inlay.api.ir;

import dev.inlay.internal.ir.GlobalAlias;

/** A second name for an address, or an ifunc. It lies where its target does, so it has no section or alignment. */
public final class Alias extends Global<Alias> {
    Alias(IrBuilder builder, GlobalAlias alias) {
        super(builder, alias);
    }

    @Override
    Alias self() {
        return this;
    }
}
