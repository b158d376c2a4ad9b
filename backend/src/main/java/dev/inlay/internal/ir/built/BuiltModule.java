package dev.inlay.internal.ir.built;

/** The builder as the compiler sees it. Through this class the draft gets here without being part of the public API. */
public abstract class BuiltModule {
    final Draft draft;

    protected BuiltModule(Draft draft) {
        this.draft = draft;
    }
}
