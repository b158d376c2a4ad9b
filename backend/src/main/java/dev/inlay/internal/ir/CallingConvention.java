package dev.inlay.internal.ir;

/** The calling conventions that the reader accepts. A target may still refuse one. */
public enum CallingConvention {
    C("ccc", 0),
    FAST("fastcc", 8),
    COLD("coldcc", 9),
    GHC("ghccc", 10),
    ANY_REG("anyregcc", 13),
    PRESERVE_MOST("preserve_mostcc", 14),
    PRESERVE_ALL("preserve_allcc", 15),
    SWIFT("swiftcc", 16),
    CXX_FAST_TLS("cxx_fast_tlscc", 17),
    TAIL("tailcc", 18),
    SWIFT_TAIL("swifttailcc", 20),
    PRESERVE_NONE("preserve_nonecc", 21),
    SOFT_FLOAT(Keywords.SOFT_FLOAT_CONVENTION, 67),
    HARD_FLOAT(Keywords.HARD_FLOAT_CONVENTION, 68),
    WIN64("win64cc", 79);

    private final String keyword;
    private final int number;

    CallingConvention(String keyword, int number) {
        this.keyword = keyword;
        this.number = number;
    }

    public String keyword() {
        return keyword;
    }

    /** The number in the spelling {@code cc N}. */
    public int number() {
        return number;
    }
}
