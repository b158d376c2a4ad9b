package dev.inlay.targets.riscv;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.riscv.Arithmetic.WordCount;
import dev.inlay.targets.riscv.Operands.Count;
import dev.inlay.targets.riscv.Operands.Width;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** Zba (addresses), Zbb (basic bit manipulation), Zbc (carry-less products) and Zbs (single bits). */
public interface BitManipulation {
    @Immediate(bits = 2, test = "value >= 1 && value <= 3")
    record Scale(long value) {}

    enum Extreme {
        @Case(node = "smin", bits = "100")
        MIN,
        @Case(node = "umin", bits = "101")
        MINU,
        @Case(node = "smax", bits = "110")
        MAX,
        @Case(node = "umax", bits = "111")
        MAXU
    }

    enum Inverted {
        @Case(node = "xor", bits = "100")
        XNOR,
        @Case(node = "or", bits = "110")
        ORN,
        @Case(node = "and", bits = "111")
        ANDN
    }

    enum Tally {
        @Case(node = "ctlz", bits = "00")
        CLZ,
        @Case(node = "cttz", bits = "01")
        CTZ,
        @Case(node = "ctpop", bits = "10")
        CPOP
    }

    enum Part {
        @Case(node = "sext8", bits = "0")
        B,
        @Case(node = "sext16", bits = "1")
        H
    }

    enum Rotation {
        @Case(node = "rotl", bits = "001")
        ROL,
        @Case(node = "rotr", bits = "101")
        ROR
    }

    enum BitChange {
        @Case(node = "or", bits = "001010")
        BSET,
        @Case(node = "xor", bits = "011010")
        BINV
    }

    @Instruction(
            means = "d = add.iptr(shl(a, n), b)",
            asm = "sh{n}add {d}, {a}, {b}",
            bits = "0010000 {b} {a} {n} 0 {d} 0110011",
            requires = "zba")
    record ShiftAdd(@Def Gpr d, Gpr a, Scale n, Gpr b) {}

    @Instruction(
            means = "d = add(shl(zext(a), n), b)",
            asm = "sh{n}add.uw {d}, {a}, {b}",
            bits = "0010000 {b} {a} {n} 0 {d} 0111011",
            requires = "zba")
    record ShiftAddUw(@Def Gpr d, Gpr a, Scale n, Gpr b) {}

    @Instruction(
            means = "d = add(zext(a), b)",
            asm = "add.uw {d}, {a}, {b}",
            bits = "0000100 {b} {a} 000 {d} 0111011",
            requires = "zba")
    record AddUw(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = shl(zext(a), c)",
            asm = "slli.uw {d}, {a}, {c}",
            bits = "000010 {c} {a} 001 {d} 0011011",
            requires = "zba")
    record SlliUw(@Def Gpr d, Gpr a, Count c) {}

    @Rule(match = "zext(a)", emit = "AddUw(a, 0)", requires = "zba")
    @Rule(match = "and.i64(a, 0xFFFFFFFF)", emit = "AddUw(a, 0)", requires = "zba")
    @Rule(match = "mul.iptr(a, 3)", emit = "ShiftAdd(a, 1, a)", requires = "zba")
    @Rule(match = "mul.iptr(a, 5)", emit = "ShiftAdd(a, 2, a)", requires = "zba")
    @Rule(match = "mul.iptr(a, 9)", emit = "ShiftAdd(a, 3, a)", requires = "zba")
    @Rule(match = "bswap.i32(a)", when = "pointerBits == 64", emit = "Shifti(SRA, Rev8(a), 32)", requires = "zbb")
    record Shortcuts(Gpr a) {}

    @Instruction(
            means = "d = op(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "0000101 {b} {a} {op} {d} 0110011",
            requires = "zbb")
    record MinMax(Extreme op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op(a, not(b))",
            asm = "{op} {d}, {a}, {b}",
            bits = "0100000 {b} {a} {op} {d} 0110011",
            requires = "zbb")
    record LogicNot(Inverted op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op.w(a)",
            asm = "{op}{w.0} {d}, {a}",
            bits = "0110000 000 {op} {a} 001 {d} 001 {w} 011",
            requires = "zbb")
    record CountBits(Tally op, Width w, @Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = op(a)",
            asm = "sext.{op} {d}, {a}",
            bits = "0110000 0010 {op} {a} 001 {d} 0010011",
            requires = "zbb")
    record Sext(Part op, @Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = and(a, 0xFFFF)",
            asm = "zext.h {d}, {a}",
            bits = "0x080 {a} 100 {d} 011 {(pointerBits == 64)[0]} 011",
            requires = "zbb")
    record ZextH(@Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = op.w(a, b)",
            asm = "{op}{w.0} {d}, {a}, {b}",
            bits = "0110000 {b} {a} {op} {d} 011 {w} 011",
            requires = "zbb")
    record Rotate(Rotation op, Width w, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = rotr.iptr(a, c)",
            asm = "rori {d}, {a}, {c}",
            bits = "011000 {c} {a} 101 {d} 0010011",
            requires = "zbb")
    record Rori(@Def Gpr d, Gpr a, Count c) {}

    @Instruction(
            means = "d = rotr.i32(a, c)",
            asm = "roriw {d}, {a}, {c}",
            bits = "0110000 {c} {a} 101 {d} 0011011",
            requires = "zbb")
    record Roriw(@Def Gpr d, Gpr a, WordCount c) {}

    @Rule(match = "rotl.iptr(a, c)", emit = "Rori(a, -c & pointerBits - 1)", requires = "zbb")
    @Rule(match = "rotl.i32(a, c)", emit = "Roriw(a, -c & 31)", requires = "zbb")
    record RotateLeft(Gpr a, long c) {}

    @Instruction(
            means = "d = bswap.iptr(a)",
            asm = "rev8 {d}, {a}",
            bits = "011010 {(pointerBits == 64)[0]} 11000 {a} 101 {d} 0010011",
            requires = "zbb")
    record Rev8(@Def Gpr d, Gpr a) {}

    @Instruction(
            intrinsic = "d = llvm.riscv.orc.b.iptr(a)",
            asm = "orc.b {d}, {a}",
            bits = "0x287 {a} 101 {d} 0010011",
            requires = "zbb")
    record OrcB(@Def Gpr d, Gpr a) {}

    @Instruction(
            intrinsic = "d = llvm.riscv.clmul.iptr(a, b)",
            asm = "clmul {d}, {a}, {b}",
            bits = "0000101 {b} {a} 001 {d} 0110011",
            requires = "zbc")
    record Clmul(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            intrinsic = "d = llvm.riscv.clmulr.iptr(a, b)",
            asm = "clmulr {d}, {a}, {b}",
            bits = "0000101 {b} {a} 010 {d} 0110011",
            requires = "zbc")
    record Clmulr(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            intrinsic = "d = llvm.riscv.clmulh.iptr(a, b)",
            asm = "clmulh {d}, {a}, {b}",
            bits = "0000101 {b} {a} 011 {d} 0110011",
            requires = "zbc")
    record Clmulh(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op.iptr(a, shl(1, and(b, pointerBits - 1)))",
            asm = "{op} {d}, {a}, {b}",
            bits = "{op} 0 {b} {a} 001 {d} 0110011",
            requires = "zbs")
    record ChangeBit(BitChange op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = and.iptr(lshr(a, c), 1)",
            asm = "bexti {d}, {a}, {c}",
            bits = "010010 {c} {a} 101 {d} 0010011",
            requires = "zbs")
    record Bexti(@Def Gpr d, Gpr a, Count c) {}
}
