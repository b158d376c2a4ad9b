package dev.inlay.targets.riscv;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.riscv.Arithmetic.Arith;
import dev.inlay.targets.riscv.Arithmetic.Direction;
import dev.inlay.targets.riscv.Arithmetic.WordCount;
import dev.inlay.targets.riscv.Operands.Simm12;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** Extensions, truncations and masks. An {@code i32} is always held sign-extended. */
public interface Extensions {
    @Instruction(means = "d = trunc(a)", asm = "sext.w {d}, {a}", bits = "0x000 {a} 000 {d} 0011011")
    @Encoding(when = "d == a && d != 0", bits = "0010 {d} 00000 01")
    record SextW(@Def Gpr d, Gpr a) {}

    @Rule(match = "sext(a)", emit = "a")
    @Rule(match = "zext(a)", emit = "Shifti(SRL, Shifti(SLL, a, 32), 32)")
    @Rule(match = "sext8(a)", emit = "Shifti(SRA, Shifti(SLL, a, pointerBits - 8), pointerBits - 8)")
    @Rule(match = "sext16(a)", emit = "Shifti(SRA, Shifti(SLL, a, pointerBits - 16), pointerBits - 16)")
    @Rule(match = "ashr.i64(shl(a, 32), 32)", emit = "SextW(a)")
    record Extend(Gpr a) {}

    @Rule(
            match = "and(a, c)",
            when = "isLowMask(c)",
            emit = "Shifti(SRL, Shifti(SLL, a, pointerBits - ones(c)), pointerBits - ones(c))")
    @Rule(
            match = "and.i32(trunc(a), c)",
            when = "isLowMask(c)",
            emit = "Shifti(SRL, Shifti(SLL, a, pointerBits - ones(c)), pointerBits - ones(c))")
    @Rule(match = "and.i32(trunc(a), c)", when = "fitsUnsigned(c, 11)", emit = "Logici(AND, a, c)")
    @Rule(match = "shl.i64(zext(a), c)", when = "c >= 0 && c < 32", emit = "Shifti(SRL, Shifti(SLL, a, 32), 32 - c)")
    @Rule(match = "shl.i64(zext(a), c)", when = "c >= 32 && c < 64", emit = "Shifti(SLL, a, c)")
    @Rule(match = "zext(lshr(a, c))", when = "c > 0 && c < 32", emit = "Shiftiw(SRL, a, c)")
    @Rule(match = "trunc(lshr(a, c))", when = "c > 32 && c < 64", emit = "Shifti(SRL, a, c)")
    @Rule(match = "trunc(ashr(a, c))", when = "c >= 32 && c < 64", emit = "Shifti(SRA, a, c)")
    @Rule(match = "trunc(lshr(a, c))", when = "c == 32", emit = "Shifti(SRA, a, c)")
    record ShiftsAndMasks(Gpr a, long c) {}

    @Rule(
            match = "and(lshr(a, n), c)",
            when = "isLowMask(c) && n > 0 && n + ones(c) <= width",
            emit = "Shifti(SRL, Shifti(SLL, a, pointerBits - ones(c) - n), pointerBits - ones(c))")
    record Field(Gpr a, long n, long c) {}

    // Instructions on words ignore the upper half, so a truncation before or after one is free.

    @Rule(match = "op.i32(trunc(a), b)", emit = "Alu(op, W, a, b)")
    @Rule(match = "op.i32(trunc(a), trunc(b))", emit = "Alu(op, W, a, b)")
    record OnLowWords(Arith op, Gpr a, Gpr b) {}

    @Rule(match = "sub.i32(a, trunc(b))", emit = "Alu(SUB, W, a, b)")
    @Rule(match = "trunc(add(a, b))", emit = "Alu(ADD, W, a, b)")
    @Rule(match = "trunc(sub(a, b))", emit = "Alu(SUB, W, a, b)")
    @Rule(match = "trunc(mul(a, b))", emit = "Alu(MUL, W, a, b)")
    record ForLowWord(Gpr a, Gpr b) {}

    @Rule(match = "add.i32(trunc(a), c)", emit = "Addiw(a, c)")
    @Rule(match = "trunc(add(a, c))", emit = "Addiw(a, c)")
    record AddToLowWord(Gpr a, Simm12 c) {}

    @Rule(match = "op.i32(trunc(a), c)", emit = "Shiftiw(op, a, c)")
    record ShiftLowWord(Direction op, Gpr a, WordCount c) {}

    @Rule(match = "op.i64(a, zext(b))", emit = "Shift(op, a, b)")
    @Rule(match = "op.i32(a, trunc(b))", emit = "Shiftw(op, a, b)")
    record ShiftByLowBits(Direction op, Gpr a, Gpr b) {}

    static boolean isLowMask(long c) {
        return c > 0 && (c & c + 1) == 0;
    }

    /** The length of a low mask: the bits up to the highest that is set. */
    static long ones(long c) {
        return (long) Long.SIZE - Long.numberOfLeadingZeros(c);
    }
}
