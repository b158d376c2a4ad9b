package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Operand;
import dev.inlay.dsl.Symbol;
import dev.inlay.targets.aarch64.AArch64.Gpr;

/** The operands that several chapters share. */
public interface Operands {
    enum Width {
        @Case(type = I32, bits = "0")
        W,
        @Case(type = I64, bits = "1")
        X
    }

    enum Direction {
        @Case(node = "shl", bits = "00")
        LSL,
        @Case(node = "lshr", bits = "01")
        LSR,
        @Case(node = "ashr", bits = "10")
        ASR
    }

    /** From a word to a doubleword. The bit says whether it is signed. */
    enum Extension {
        @Case(node = "zext", asm = "uxtw|u", bits = "0")
        UXTW,
        @Case(node = "sext", asm = "sxtw|s", bits = "1")
        SXTW
    }

    @Immediate(bits = 6, test = "value >= 0 && value < width")
    record Count(long value) {}

    /** Twelve bits, perhaps shifted left by twelve. */
    @Immediate(
            bits = 13,
            test = "(value & ~0xFFF) == 0 || (value & ~0xFFF000) == 0",
            encode = "addend(value)",
            decode = "addendOf(field)")
    record Addend(long value) {}

    @Immediate(
            bits = 13,
            test = "value < 0 && ((-value & ~0xFFF) == 0 || (-value & ~0xFFF000) == 0)",
            encode = "addend(-value)",
            decode = "-addendOf(field)")
    record NegativeAddend(long value) {}

    @Immediate(
            bits = 13,
            test = "Immediates.isBitmask(value, width)",
            encode = "Immediates.bitmask(value, width)",
            decode = "Immediates.bitmaskOf(field, width)")
    record Bitmask(long value) {}

    /** The second operand of an addition, a comparison or a bitwise instruction. */
    sealed interface Second {}

    @Operand(
            match = "r",
            asm = "{r}",
            bits = {"direction = 00", "count = 000000"})
    record Plain(Gpr r) implements Second {}

    @Operand(
            match = "op(r, k)",
            asm = "{r}, {op} #{k}",
            bits = {"direction = {op}", "count = {k}"})
    record Shifted(Direction op, Gpr r, Count k) implements Second {}

    /** A second operand that is a narrower integer. Its first operand cannot be the zero register. */
    sealed interface Extended {}

    @Immediate(bits = 3, test = "value >= 0 && value <= 4")
    record SmallCount(long value) {}

    @Operand(
            match = {"shl(e(r), k)", "e(r)"},
            asm = "{r}, {e.0} #{k}",
            bits = "option = {e} 10 {k}")
    record ExtendedWord(Extension e, Gpr r, SmallCount k) implements Extended {}

    @Operand(match = "part(r)", asm = "{r:w}, {part}", bits = "option = 10 {part} 000")
    record SignedPart(Part part, Gpr r) implements Extended {}

    @Operand(match = "and(r, 0xFF)", asm = "{r:w}, uxtb", bits = "option = 000 000")
    record LowByte(Gpr r) implements Extended {}

    @Operand(match = "and(r, 0xFFFF)", asm = "{r:w}, uxth", bits = "option = 001 000")
    record LowHalfword(Gpr r) implements Extended {}

    enum Part {
        @Case(node = "sext8", bits = "0")
        SXTB,
        @Case(node = "sext16", bits = "1")
        SXTH
    }

    @Symbol(offsetBits = 21)
    record Global() {}

    /** A symbol that is reached through a table, and so takes no offset. */
    @Symbol
    record Name() {}

    static long addend(long value) {
        return value > 0xFFF ? 0x1000 | value >> 12 : value;
    }

    static long addendOf(long field) {
        return field > 0xFFF ? (field & 0xFFF) << 12 : field;
    }
}
