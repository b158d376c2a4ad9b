package dev.inlay.internal.dag.lower.operation;

/** An IR type and its width. */
record Shaped(String type, int bits) {
    static final Shaped BOOLEAN = integer(1);
    static final Shaped FLOAT = new Shaped("float", 32);
    static final Shaped DOUBLE = new Shaped("double", 64);

    static Shaped integer(int bits) {
        return new Shaped("i" + bits, bits);
    }

    Shaped times(int lanes) {
        return new Shaped("<" + lanes + " x " + type + ">", lanes * bits);
    }

    /** Puts the type in place of each {@code T}. */
    String in(String template) {
        return template.replace("T", type);
    }
}
