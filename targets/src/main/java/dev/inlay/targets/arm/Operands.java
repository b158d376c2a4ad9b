package dev.inlay.targets.arm;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Operand;
import dev.inlay.dsl.Symbol;
import dev.inlay.targets.arm.Arm.Gpr;

/** The operands that several chapters share. */
public interface Operands {
    int NONE = -1;

    enum Direction {
        @Case(node = "shl", bits = "00")
        LSL,
        @Case(node = "lshr", bits = "01")
        LSR,
        @Case(node = "ashr", bits = "10")
        ASR,
        @Case(node = "rotr", bits = "11")
        ROR
    }

    /** Ends a mnemonic whose 16-bit form sets the flags, where that form applies. */
    enum Suffix {
        @Case(asm = "s")
        SETS,
        @Case(asm = "")
        KEEPS
    }

    @Immediate(bits = 5, test = "value > 0 && value < 32")
    record Count(long value) {}

    /** A byte that is shifted, or repeated in a pattern. */
    @Immediate(bits = 12, test = "isModified(value)", encode = "modified(value)", decode = "expanded(field)")
    record Modified(long value) {}

    @Immediate(
            bits = 12,
            test = "!isModified(value) && isModified(~value)",
            encode = "modified(~value)",
            decode = "~expanded(field)")
    record Inverted(long value) {}

    /** The second operand of a 32-bit instruction. Its {@code shift} is the count, then the direction. */
    sealed interface Second {}

    @Operand(match = "r", asm = "{r}", bits = "shift = 00000 00")
    record Plain(Gpr r) implements Second {}

    @Operand(match = "op(r, k)", asm = "{r}, {op} #{k}", bits = "shift = {k} {op}")
    record Shifted(Direction op, Gpr r, Count k) implements Second {}

    /** A symbol takes no offset, so that the fields of a variable share its address. */
    @Symbol
    record Name() {}

    static Suffix suffix(boolean narrow) {
        return narrow ? Suffix.SETS : Suffix.KEEPS;
    }

    static boolean isMask(long value) {
        return value > 0 && (value & value + 1) == 0;
    }

    static long ones(long value) {
        return Integer.bitCount((int) value);
    }

    static long trailing(long value) {
        return Integer.numberOfTrailingZeros((int) value);
    }

    static boolean isModified(long value) {
        return modified(value) != NONE;
    }

    static long modified(long value) {
        int word = (int) value;
        for (int pattern = 0; pattern < 4; pattern++) {
            int field = pattern << 8 | (pattern == 2 ? word >> 8 : word) & 0xFF;
            if (expanded(field) == word) {
                return field;
            }
        }
        int rotation = Integer.numberOfLeadingZeros(word) + 8;
        int rotated = Integer.rotateLeft(word, rotation);
        return rotated >>> 8 == 0 ? rotation << 7 | rotated & 0x7F : NONE;
    }

    static int expanded(long field) {
        int bits = (int) field;
        return switch (bits >> 8) {
            case 0 -> bits;
            case 1 -> (bits & 0xFF) * 0x00010001;
            case 2 -> (bits & 0xFF) * 0x01000100;
            case 3 -> (bits & 0xFF) * 0x01010101;
            default -> Integer.rotateRight(bits & 0x7F | 0x80, bits >> 7);
        };
    }

    /** The second halfword of an instruction with a result {@code d} and a constant {@code c} or a {@link Second} {@code b}. */
    String CONSTANT = "; 0 {c[10:8]} {d} {c[7:0]}";

    String SECOND = "; 0 {b.shift[6:4]} {d} {b.shift[3:0]} {b.r}";
}
