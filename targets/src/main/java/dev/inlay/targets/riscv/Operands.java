package dev.inlay.targets.riscv;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Case;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Operand;
import dev.inlay.dsl.Symbol;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** The operands that several chapters share, and the conditions under which they compress. */
public interface Operands {
    /** A register's low word, with the result sign-extended, or all its XLEN bits. */
    enum Width {
        @Case(type = I32, asm = "w|w", bits = "1")
        W,
        @Case(type = I64, asm = "|d", bits = "0")
        X
    }

    @Immediate(bits = 12, signed = true)
    record Simm12(long value) {}

    /** A sign-extended word whose low twelve bits are clear. */
    @Immediate(bits = 20, signed = true, scale = "4096")
    record Upper(long value) {}

    @Immediate(bits = 6)
    record Count(long value) {}

    @Operand(
            match = {"add(base, offset)", "base"},
            asm = "{offset}({base})")
    record Address(@Base("offset") Gpr base, Simm12 offset) {}

    @Symbol(offsetBits = 21)
    record Global() {}

    /** A symbol that is reached through a table, and so takes no offset. */
    @Symbol
    record Name() {}

    /** Whether a register is one of the eight that a three-bit field names. */
    static boolean popular(int register) {
        return register >> 3 == 1;
    }

    /** Whether an offset is a multiple of the size, by a factor that fits the bits. */
    static boolean scaled(long offset, int size, int bits) {
        return offset % size == 0 && offset >= 0 && offset / size < 1 << bits;
    }

    /** Whether {@code c.lui} can load an {@link Upper}. */
    static boolean nearUpper(long value) {
        return value != 0 && value >> 17 == value >> 63;
    }
}
