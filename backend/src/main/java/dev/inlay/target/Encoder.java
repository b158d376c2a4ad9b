package dev.inlay.target;

/** Where an encoding hook writes its part of an instruction. */
public interface Encoder {
    /** Appends the low byte of a value. */
    void put(int value);

    /** Appends the low bytes of a value in the target's byte order. */
    void put(long value, int bytes);

    /**
     * Asks for a relocation at the next byte.
     *
     * @param relocation a constant marked {@code @Relocation}
     * @param symbol the handle of a symbol operand, whose own offset is added to the addend
     */
    void relocate(Enum<?> relocation, long symbol, long addend);

    /** As {@link #relocate}, less the bytes from the next one to the instruction's end. */
    void relocateFromEnd(Enum<?> relocation, long symbol, long addend);
}
