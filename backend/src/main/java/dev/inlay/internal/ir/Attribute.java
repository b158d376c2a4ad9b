package dev.inlay.internal.ir;

/** The attributes without arguments that affect code, named after their keywords. The reader skips the others. */
public enum Attribute {
    ZEROEXT,
    SIGNEXT,
    INREG,
    NEST,
    SWIFTSELF,
    SWIFTERROR,
    SWIFTASYNC,
    NOALIAS,
    NONNULL,
    RETURNED,
    IMMARG,

    /** These three carry {@link Attributes#type}. */
    BYVAL,
    SRET,
    ELEMENTTYPE,

    RETURNS_TWICE,
    NORETURN,
    NOUNWIND,
    COLD,
    HOT,
    OPTNONE,
    OPTSIZE,
    MINSIZE,
    NAKED,
    NOBUILTIN,
    NOCF_CHECK,
    NOMERGE,
    NONLAZYBIND,
    NOIMPLICITFLOAT,
    NOREDZONE,
    SSP,
    SSPSTRONG,
    SSPREQ,
    UWTABLE,
    STRICTFP,
    WILLRETURN,

    // Only the optimiser reads these.
    ALWAYSINLINE,
    NOINLINE,
    INLINEHINT,
    NODUPLICATE,
    CONVERGENT,
    NULL_POINTER_IS_VALID,

    /** Also derived from {@code captures(none)}. */
    NOCAPTURE,

    /** These four are also derived from {@code memory(...)}. */
    READNONE,
    READONLY,
    WRITEONLY,
    ARGMEMONLY;

    /** The attributes that {@code memory(...)} comes to, given all that it allows. */
    public static long maskOfMemory(boolean reads, boolean writes, boolean beyondArguments) {
        long mask = writes ? (reads ? 0 : WRITEONLY.mask()) : (reads ? READONLY : READNONE).mask();
        return (reads || writes) && !beyondArguments ? mask | ARGMEMONLY.mask() : mask;
    }

    public long mask() {
        return 1L << ordinal();
    }
}
