package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Conditions.Cond;
import dev.inlay.targets.aarch64.Operands.Width;

/** Scalar floating point. */
public interface Floats {
    enum Precision {
        @Case(type = F32, bits = "0")
        SINGLE,
        @Case(type = F64, bits = "1")
        DOUBLE
    }

    enum Operation {
        @Case(node = "fmul", bits = "0000", cost = 1)
        FMUL,
        @Case(node = "fdiv", bits = "0001", cost = 10)
        FDIV,
        @Case(node = "fadd", bits = "0010")
        FADD,
        @Case(node = "fsub", bits = "0011")
        FSUB,
        @Case(node = "fmaximum", bits = "0100")
        FMAX,
        @Case(node = "fminimum", bits = "0101")
        FMIN,
        @Case(node = "fmaxnum", bits = "0110")
        FMAXNM,
        @Case(node = "fminnum", bits = "0111")
        FMINNM
    }

    /** The scalar opcode, then the vector form's U, upper bit of size, and opcode. */
    enum Function {
        @Case(node = "fabs", bits = "0001 0 1 01111")
        FABS,
        @Case(node = "fneg", bits = "0010 1 1 01111")
        FNEG,
        @Case(node = "fsqrt", bits = "0011 1 1 11111", cost = 10)
        FSQRT,
        @Case(node = "froundeven", bits = "1000 0 0 11000")
        FRINTN,
        @Case(node = "fceil", bits = "1001 0 1 11000")
        FRINTP,
        @Case(node = "ffloor", bits = "1010 0 0 11001")
        FRINTM,
        @Case(node = "ftrunc", bits = "1011 0 1 11001")
        FRINTZ,
        @Case(node = "fround", bits = "1100 1 0 11000")
        FRINTA,
        @Case(node = "frint", bits = "1110 1 0 11001")
        FRINTX
    }

    enum ToInteger {
        @Case(node = "fptosi_sat", bits = "0")
        FCVTZS,
        @Case(node = "fptoui_sat", bits = "1")
        FCVTZU
    }

    enum FromInteger {
        @Case(node = "sitofp", bits = "0")
        SCVTF,
        @Case(node = "uitofp", bits = "1")
        UCVTF
    }

    @Immediate(
            bits = 8,
            test = "Immediates.isShortFloat(value, width)",
            encode = "Immediates.shortFloat(value, width)",
            decode = "Immediates.shortFloatOf(field, width)")
    record ShortFloat(long value) {}

    /** Copies the whole register, which cores do by renaming it. */
    @Instruction(means = "d = a", asm = "mov {d:v}.16b, {a:v}.16b", bits = "0x4E 101 {a} 000111 {a} {d}")
    record Copy(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = op.p(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "0x1E 0 {p} 1 {b} {op} 10 {a} {d}",
            cost = 2)
    record Binary(Operation op, Precision p, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = fneg.p(fmul(a, b))",
            asm = "fnmul {d}, {a}, {b}",
            bits = "0x1E 0 {p} 1 {b} 1000 10 {a} {d}",
            cost = 3)
    record Fnmul(Precision p, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = op.p(a)",
            asm = "{op} {d}, {a}",
            bits = "0x1E 0 {p} 1 00 {op[10:7]} 10000 {a} {d}",
            cost = 2)
    record Unary(Function op, Precision p, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = fma.p(a, b, c)",
            asm = "fmadd {d}, {a}, {b}, {c}",
            bits = "0x1F 0 {p} 0 {b} 0 {c} {a} {d}",
            cost = 4)
    record Fmadd(Precision p, @Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = fma.p(fneg(a), b, c)",
            asm = "fmsub {d}, {a}, {b}, {c}",
            bits = "0x1F 0 {p} 0 {b} 1 {c} {a} {d}",
            cost = 4)
    record Fmsub(Precision p, @Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = fma.p(fneg(a), b, fneg(c))",
            asm = "fnmadd {d}, {a}, {b}, {c}",
            bits = "0x1F 0 {p} 1 {b} 0 {c} {a} {d}",
            cost = 4)
    record Fnmadd(Precision p, @Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = fma.p(a, b, fneg(c))",
            asm = "fnmsub {d}, {a}, {b}, {c}",
            bits = "0x1F 0 {p} 1 {b} 1 {c} {a} {d}",
            cost = 4)
    record Fnmsub(Precision p, @Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "Cond = Cond.p(a, b)",
            asm = "fcmp {a}, {b}",
            bits = "0x1E 0 {p} 1 {b} 001000 {a} 00000",
            cost = 2)
    record Fcmp(Precision p, Fpr a, Fpr b) {}

    @Instruction(
            means = "Cond = Cond.p(a, 0)",
            asm = "fcmp {a}, #0.0",
            bits = "0x1E 0 {p} 1 00000 001000 {a} 01000",
            cost = 2)
    record FcmpZero(Precision p, Fpr a) {}

    /** Unequal operands are compared again, and equal ones made to look unordered. */
    @Instruction(
            means = "Cond.VS = fueq.p(a, b); Cond.VC = fone.p(a, b)",
            asm = "fcmp {a}, {b}; fccmp {a}, {b}, #1, ne",
            bits = "0x1E 0 {p} 1 {b} 001000 {a} 00000; 0x1E 0 {p} 1 {b} 0001 01 {a} 00001",
            cost = 4)
    record FcmpUnequal(Precision p, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = select.p(cc, x, y)",
            asm = "fcsel {d}, {x}, {y}, {cc}",
            bits = "0x1E 0 {p} 1 {y} {cc} 11 {x} {d}",
            cost = 2)
    record Fcsel(Precision p, Cond cc, @Def Fpr d, Fpr x, Fpr y) {}

    @Instruction(
            means = "d = op.w.p(a)",
            asm = "{op} {d}, {a}",
            bits = "{w} 0011110 0 {p} 1 11 00 {op} 000000 {a} {d}",
            cost = 3)
    record Truncate(ToInteger op, Width w, Precision p, @Def Gpr d, Fpr a) {}

    @Instruction(
            means = "d = op.p.w(a)",
            asm = "{op} {d}, {a}",
            bits = "{w} 0011110 0 {p} 1 00 01 {op} 000000 {a} {d}",
            cost = 3)
    record Convert(
            FromInteger op, Width w, Precision p, @Def Fpr d, Gpr a) {}

    @Instruction(means = "d = fpext(a)", asm = "fcvt {d}, {a}", bits = "0x1E22 110000 {a} {d}", cost = 2)
    record Widen(@Def Fpr d, Fpr a) {}

    @Instruction(means = "d = fptrunc(a)", asm = "fcvt {d}, {a}", bits = "0x1E62 010000 {a} {d}", cost = 2)
    record Narrow(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = fpext_half(a)",
            asm = "fmov {d}, {a}; fcvt {d}, {d:h}",
            bits = "0x1E27 000000 {a} {d}; 0x1EE2 010000 {d} {d}",
            cost = 4)
    record FromHalf(@Def Fpr d, Gpr a) {}

    @Instruction(
            means = "d = fptrunc_half.i32.p(a)",
            asm = "fcvt {t:h}, {a}; fmov {d}, {t:s}",
            bits = "0x1E 0 {p} 100011 110000 {a} {t}; 0x1E26 000000 {t} {d}",
            cost = 4)
    record ToHalf(Precision p, @Def Gpr d, @Def Fpr t, Fpr a) {}

    @Instruction(
            means = "d = bitcast.w(a)",
            asm = "fmov {d}, {a}",
            bits = "{w} 0011110 0 {w} 1 00 110 000000 {a} {d}",
            cost = 2)
    record ToBits(Width w, @Def Gpr d, Fpr a) {}

    @Instruction(
            means = "d = bitcast.p(a)",
            asm = "fmov {d}, {a}",
            bits = "{p} 0011110 0 {p} 1 00 111 000000 {a} {d}",
            cost = 2)
    record FromBits(Precision p, @Def Fpr d, Gpr a) {}

    @Instruction(means = "d = fconst(0)", asm = "movi {d:v}.2d, #0", bits = "0x6F00E4 000 {d}")
    record FloatZero(@Def Fpr d) {}

    @Instruction(
            means = "d = fconst.p(c)",
            asm = "fmov {d}, #{Immediates.digits(c, width)}e{-Immediates.decimals(c, width)}",
            bits = "0x1E 0 {p} 1 {c} 100 00000 {d}")
    record FloatConstant(Precision p, @Def Fpr d, ShortFloat c) {}

    /** Round numbers cost less to build than to load. */
    @Rule(
            match = "fconst.p(c)",
            when = "Constants.isMove(c, width)",
            emit = "FromBits(p, c << 64 - width >> 64 - width)")
    record RoundConstant(Precision p, long c) {}
}
