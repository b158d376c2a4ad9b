package dev.inlay.internal.ir;

/** The largest inputs that are accepted. Each is far above real use, and keeps time and stack depth bounded. */
public final class Limits {
    /** Of types within types, constants within constants, metadata within metadata and aliases of aliases. */
    public static final int NESTING = 256;

    public static final int INTEGER_BITS = 1 << 14;
    public static final int VECTOR_LANES = 1 << 14;

    /** Of a vector whose lanes are wider than 128 bits, since each operation on each lane is a routine of its own. */
    public static final int WIDE_VECTOR_BITS = 1 << 16;

    /** The {@linkplain Type#weight weight} of a value that is held in registers, as opposed to memory. */
    public static final int VALUE_WEIGHT = 1 << 16;

    /** The weight of an aggregate value that holds references, when statepoints are inserted. */
    public static final int REFERENCE_AGGREGATE_WEIGHT = 1 << 10;

    /** Of an object that is laid out. */
    public static final long ALIGNMENT = 1L << 30;

    /** Of what an access or an argument promises. An optimiser gives this one to null. */
    public static final long PROMISED_ALIGNMENT = 1L << 32;

    /** Of a statepoint, a patchpoint or the shadow of a stack map. */
    public static final int PATCHABLE_BYTES = 1 << 20;

    private Limits() {}
}
