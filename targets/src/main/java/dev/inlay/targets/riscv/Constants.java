package dev.inlay.targets.riscv;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.riscv.Operands.Simm12;
import dev.inlay.targets.riscv.Operands.Upper;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** Integer constants, in at most six instructions. */
public interface Constants {
    @Instruction(means = "d = c", asm = "li {d}, {c}", bits = "{c} 00000 000 {d} 0010011")
    @Encoding(when = "d != 0 && fitsSigned(c, 6)", bits = "010 {c[5]} {d} {c[4:0]} 01")
    record Li(@Def Gpr d, Simm12 c) {}

    @Instruction(means = "d = c", asm = "lui {d}, {c >> 12 & 0xFFFFF}", bits = "{c} {d} 0110111")
    @Encoding(when = "d != 0 && d != 2 && Operands.nearUpper(c)", bits = "011 {c[5]} {d} {c[4:0]} 01")
    record Lui(@Def Gpr d, Upper c) {}

    @Rule(match = "c", when = "fitsSigned(c, 32)", emit = "Addiw(Lui(word(c - low(c))), low(c))")
    record Word(long c) {}

    @Rule(match = "c", when = "isShiftedLeft(c)", emit = "Shifti(SLL, c >> trailing(c), trailing(c))")
    @Rule(match = "c", when = "isShiftedRight(c)", emit = "Shifti(SRL, filled(c), leading(c))")
    @Rule(match = "c", when = "isNearShifted(c)", emit = "Addi(c - low(c), low(c))")
    @Rule(match = "c", emit = "Alu(ADD, X, Shifti(SLL, c - word(c) >> 32, 32), word(c))")
    record Doubleword(long c) {}

    /** The low twelve bits, as an addition reads them. */
    static long low(long c) {
        return c << 52 >> 52;
    }

    static long word(long c) {
        return (int) c;
    }

    static long trailing(long c) {
        return Long.numberOfTrailingZeros(c);
    }

    static long leading(long c) {
        return Long.numberOfLeadingZeros(c);
    }

    /** The constant moved to the top of the register, with ones shifted in. */
    static long filled(long c) {
        return ~(~c << leading(c));
    }

    static boolean isShiftedLeft(long c) {
        return !isWord(c) && isWord(c >> trailing(c));
    }

    static boolean isShiftedRight(long c) {
        return !isWord(c) && isWord(filled(c));
    }

    static boolean isNearShifted(long c) {
        return !isWord(c) && !isShiftedLeft(c) && !isShiftedRight(c) && isShiftedLeft(c - low(c));
    }

    private static boolean isWord(long c) {
        return c == word(c);
    }
}
