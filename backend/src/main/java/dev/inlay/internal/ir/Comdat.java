package dev.inlay.internal.ir;

/** A group of sections of which the linker keeps one copy. */
public record Comdat(String name, Selection selection, int position) {
    /** How the linker chooses. Named after the keywords. */
    public enum Selection {
        ANY,
        EXACTMATCH,
        LARGEST,
        NODEDUPLICATE,
        SAMESIZE
    }
}
