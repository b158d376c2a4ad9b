package dev.inlay.targets.riscv;

import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;
import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.riscv.RiscV64.Fpr;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** The F and D extensions. Arithmetic rounds in the current mode, which is 111 in an encoding. */
public interface Floats {
    /** Its spellings are those of arithmetic, of loads and stores, and of moves between banks. */
    enum Precision {
        @Case(type = F32, asm = "s|w", bits = "0")
        SINGLE,
        @Case(type = F64, asm = "d|d", bits = "1")
        DOUBLE
    }

    enum Operation {
        @Case(node = "fadd", bits = "00000 111", cost = 3)
        FADD,
        @Case(node = "fsub", bits = "00001 111", cost = 3)
        FSUB,
        @Case(node = "fmul", bits = "00010 111", cost = 3)
        FMUL,
        @Case(node = "fdiv", bits = "00011 111", cost = 20)
        FDIV,
        @Case(node = "fcopysign", bits = "00100 000")
        FSGNJ,
        @Case(node = "fminnum", bits = "00101 000")
        FMIN,
        @Case(node = "fmaxnum", bits = "00101 001")
        FMAX
    }

    enum Sign {
        @Case(node = "fneg", bits = "001")
        FNEG,
        @Case(node = "fabs", bits = "010")
        FABS
    }

    enum Relation {
        @Case(node = "fole", bits = "000")
        FLE,
        @Case(node = "folt", bits = "001")
        FLT,
        @Case(node = "foeq", bits = "010")
        FEQ
    }

    enum IntegerSize {
        @Case(type = I32, asm = "w", bits = "0")
        WORD,
        @Case(type = I64, asm = "l", bits = "1")
        LONG
    }

    enum ToInteger {
        @Case(node = "fptosi", asm = "", bits = "0")
        TO_SIGNED,
        @Case(node = "fptoui", asm = "u", bits = "1")
        TO_UNSIGNED
    }

    enum FromInteger {
        @Case(node = "sitofp", asm = "", bits = "0")
        FROM_SIGNED,
        @Case(node = "uitofp", asm = "u", bits = "1")
        FROM_UNSIGNED
    }

    enum Rounding {
        @Case(node = "froundeven", bits = "000")
        RNE,
        @Case(node = "ftrunc", bits = "001")
        RTZ,
        @Case(node = "ffloor", bits = "010")
        RDN,
        @Case(node = "fceil", bits = "011")
        RUP,
        @Case(node = "fround", bits = "100")
        RMM
    }

    /** Copies all 64 bits, and so a boxed single too. */
    @Instruction(means = "d = a", asm = "fmv.d {d}, {a}", bits = "0010001 {a} {a} 000 {d} 1010011")
    record Fmv(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = op.p(a, b)",
            asm = "{op}.{p.0} {d}, {a}, {b}",
            bits = "{op[7:3]} 0 {p} {b} {a} {op[2:0]} {d} 1010011")
    record Binary(Operation op, Precision p, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(means = "d = op.p(a)", asm = "{op}.{p.0} {d}, {a}", bits = "001000 {p} {a} {a} {op} {d} 1010011")
    record ChangeSign(Sign op, Precision p, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = fsqrt.p(a)",
            asm = "fsqrt.{p.0} {d}, {a}",
            bits = "010110 {p} 00000 {a} 111 {d} 1010011",
            cost = 20)
    record Fsqrt(Precision p, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = fma.p(a, b, c)",
            asm = "fmadd.{p.0} {d}, {a}, {b}, {c}",
            bits = "{c} 0 {p} {b} {a} 111 {d} 1000011",
            cost = 4)
    record Fmadd(Precision p, @Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = fma.p(a, b, fneg(c))",
            asm = "fmsub.{p.0} {d}, {a}, {b}, {c}",
            bits = "{c} 0 {p} {b} {a} 111 {d} 1000111",
            cost = 4)
    record Fmsub(Precision p, @Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = fma.p(fneg(a), b, c)",
            asm = "fnmsub.{p.0} {d}, {a}, {b}, {c}",
            bits = "{c} 0 {p} {b} {a} 111 {d} 1001011",
            cost = 4)
    record Fnmsub(Precision p, @Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = fma.p(fneg(a), b, fneg(c))",
            asm = "fnmadd.{p.0} {d}, {a}, {b}, {c}",
            bits = "{c} 0 {p} {b} {a} 111 {d} 1001111",
            cost = 4)
    record Fnmadd(Precision p, @Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = op.p(a, b)",
            asm = "{op}.{p.0} {d}, {a}, {b}",
            bits = "101000 {p} {b} {a} {op} {d} 1010011")
    record Compare(Relation op, Precision p, @Def Gpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = op.i.p(a)",
            asm = "fcvt.{i}{op}.{p.0} {d}, {a}, rtz",
            bits = "110000 {p} 000 {i} {op} {a} 001 {d} 1010011",
            cost = 3)
    record Truncate(
            ToInteger op, IntegerSize i, Precision p, @Def Gpr d, Fpr a) {}

    @Instruction(
            means = "d = fptosi.i.p(mode(a))",
            asm = "fcvt.{i}.{p.0} {d}, {a}, {mode}",
            bits = "110000 {p} 000 {i} 0 {a} {mode} {d} 1010011",
            cost = 3)
    record RoundToInteger(
            Rounding mode, IntegerSize i, Precision p, @Def Gpr d, Fpr a) {}

    /** Rounds by way of an integer. From 2 to the power of its fraction's bits on, a float is whole already. */
    @Rule(
            match = "mode.p(a)",
            when = "pointerBits == 64",
            emit = "small = Compare(FLT, p, ChangeSign(FABS, p, a), FromBits(p, firstWhole(width)));"
                    + " whole = Convert(FROM_SIGNED, LONG, p, RoundToInteger(mode, LONG, p, a));"
                    + " SelectFloat(NE, small, 0, Binary(FSGNJ, p, whole, a), a)")
    record Round(Rounding mode, Precision p, Fpr a) {
        public static long firstWhole(long width) {
            return width == Float.SIZE ? Float.floatToRawIntBits(0x1p23f) : Double.doubleToRawLongBits(0x1p52);
        }
    }

    /** A word always fits a double, so that conversion names no rounding mode. */
    @Instruction(
            means = "d = op.p.i(a)",
            asm = "fcvt.{p.0}.{i}{op} {d}, {a}",
            bits = "110100 {p} 000 {i} {op} {a} 111 {d} 1010011",
            cost = 3)
    @Encoding(when = "p == DOUBLE && i == WORD", bits = "110100 {p} 000 {i} {op} {a} 000 {d} 1010011")
    record Convert(
            FromInteger op, IntegerSize i, Precision p, @Def Fpr d, Gpr a) {}

    @Instruction(means = "d = fpext(a)", asm = "fcvt.d.s {d}, {a}", bits = "0x420 {a} 000 {d} 1010011", cost = 2)
    record Widen(@Def Fpr d, Fpr a) {}

    @Instruction(means = "d = fptrunc(a)", asm = "fcvt.s.d {d}, {a}", bits = "0x401 {a} 111 {d} 1010011", cost = 2)
    record Narrow(@Def Fpr d, Fpr a) {}

    @Instruction(means = "d = bitcast.i32.f32(a)", asm = "fmv.x.w {d}, {a}", bits = "0xE00 {a} 000 {d} 1010011")
    record SingleBits(@Def Gpr d, Fpr a) {}

    @Instruction(means = "d = bitcast.i64.f64(a)", asm = "fmv.x.d {d}, {a}", bits = "0xE20 {a} 000 {d} 1010011")
    record DoubleBits(@Def Gpr d, Fpr a) {}

    @Instruction(
            means = "d = bitcast.p(a)",
            when = "width <= pointerBits",
            asm = "fmv.{p.1}.x {d}, {a}",
            bits = "111100 {p} 00000 {a} 000 {d} 1010011")
    record FromBits(Precision p, @Def Fpr d, Gpr a) {}

    @Instruction(
            means = "d = fconst.p(0)",
            when = "width <= pointerBits",
            asm = "fmv.{p.1}.x {d}, zero",
            bits = "111100 {p} 00000 00000 000 {d} 1010011")
    record Zero(Precision p, @Def Fpr d) {}

    /** Round numbers have few significant bits, and cost less to build than to load. */
    @Rule(match = "fconst.f32(c)", when = "(c & 0xFFF) == 0", emit = "FromBits(SINGLE, Lui(Constants.word(c)))")
    @Rule(
            match = "fconst.f64(c)",
            when = "pointerBits == 64 && c << 12 == 0",
            emit = "FromBits(DOUBLE, Shifti(SLL, Li(c >> 52), 52))")
    record RoundConstant(long c) {}

    /** C numbers the first four modes with the lowest bit flipped. */
    @Instruction(
            intrinsic = "d.i32 = llvm.get.rounding()",
            asm = "frrm {d}; sltiu t6, {d}, 4; xor {d}, {d}, t6",
            bits = "0x002 00000 010 {d} 1110011; 0x004 {d} 011 11111 0010011; 0000000 11111 {d} 100 {d} 0110011",
            clobbers = "t6",
            cost = 3)
    record RoundingMode(@Def Gpr d) {}

    @Instruction(
            intrinsic = "llvm.set.rounding(mode.i32)",
            asm = "sltiu t6, {mode}, 4; xor t6, {mode}, t6; fsrm t6",
            bits =
                    "0x004 {mode} 011 11111 0010011; 0000000 11111 {mode} 100 11111 0110011; 0x002 11111 001 00000 1110011",
            clobbers = "t6",
            cost = 5)
    record SetRoundingMode(Gpr mode) {}
}
