package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V4F32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.Rm;
import dev.inlay.targets.x86.Operands.ScalarRm;
import dev.inlay.targets.x86.Operands.VectorRm;
import dev.inlay.targets.x86.Operands.Width;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Floats in XMM registers. Most instructions have a form for one float and a form for a vector of them. */
public interface Floats {
    /** Its bits are the prefix and the escape byte of an opcode. */
    enum Scalar {
        @Case(type = F32, bits = "0xF30F00")
        SS,
        @Case(type = F64, bits = "0xF20F00")
        SD
    }

    enum Packed {
        @Case(type = V4F32, bits = "0x000F00")
        PS,
        @Case(type = V2F64, bits = "0x660F00")
        PD
    }

    enum FloatOperation {
        @Case(node = "fadd", asm = "add", bits = "0x58")
        FADD,
        @Case(node = "fmul", asm = "mul", bits = "0x59")
        FMUL,
        @Case(node = "fsub", asm = "sub", bits = "0x5C")
        FSUB,
        @Case(node = "fdiv", asm = "div", bits = "0x5E", cost = 10)
        FDIV
    }

    /** Each gives its second operand unless the first wins the comparison. */
    enum Extremum {
        @Case(node = "folt", bits = "0x5D")
        MIN,
        @Case(node = "fogt", bits = "0x5F")
        MAX
    }

    enum Predicate {
        @Case(node = "foeq", bits = "0x00")
        EQ,
        @Case(node = "folt", bits = "0x01")
        LT,
        @Case(node = "fole", asm = "le", bits = "0x02")
        AT_MOST,
        @Case(node = "funo", bits = "0x03")
        UNORD,
        @Case(node = "fune", bits = "0x04")
        NEQ,
        @Case(node = "fuge", bits = "0x05")
        NLT,
        @Case(node = "fugt", bits = "0x06")
        NLE,
        @Case(node = "ford", bits = "0x07")
        ORD
    }

    enum Rounding {
        @Case(node = "frint", asm = "4", bits = "0x04")
        CURRENT,
        @Case(node = "froundeven", asm = "8", bits = "0x08")
        EVEN,
        @Case(node = "ffloor", asm = "9", bits = "0x09")
        DOWN,
        @Case(node = "fceil", asm = "10", bits = "0x0A")
        UP,
        @Case(node = "ftrunc", asm = "11", bits = "0x0B")
        INWARD
    }

    enum Logic {
        @Case(bits = "0x54")
        ANDPS,
        @Case(bits = "0x55")
        ANDNPS,
        @Case(bits = "0x56")
        ORPS,
        @Case(bits = "0x57")
        XORPS
    }

    /** A conversion writes only part of its result, and would wait for the rest. */
    String CLEAR = "{RegRm(32, 0x0F57, d, d)}; ";

    @Instruction(means = "d = a", asm = "movaps {a}, {d}", bits = "{RegRm(32, 0x0F28, d, a)}", wide = "avx")
    @Replacement(requires = "avx", asm = "vmovaps {a}, {d}", bits = "{AvxMove(wide, 0x0F28, d, 0, a)}")
    record Movaps(@Def Xmm d, Xmm a) {}

    @Instruction(means = "d = fconst(0)", asm = "xorps {d}, {d}", bits = "{RegRm(32, 0x0F57, d, d)}", wide = "avx")
    @Replacement(requires = "avx", asm = "vxorps {d:x}, {d:x}, {d:x}", bits = "{Avx(false, 0x0F57, d, d, d)}")
    record ZeroFloat(@Def Xmm d) {}

    @Instruction(means = "d = load.p(m)", asm = "mov{p} {m}, {d}", bits = "{RegRm(32, p | 0x10, d, m)}", cost = 3)
    @Replacement(requires = "avx", asm = "vmov{p} {m}, {d}", bits = "{Avx(wide, p | 0x10, d, 0, m)}")
    record LoadFloat(Scalar p, @Def Xmm d, Memory m) {}

    @Instruction(means = "store.p(m, v)", asm = "mov{p} {v}, {m}", bits = "{RegRm(32, p | 0x11, v, m)}")
    @Replacement(requires = "avx", asm = "vmov{p} {v}, {m}", bits = "{Avx(wide, p | 0x11, v, 0, m)}")
    record StoreFloat(Scalar p, Xmm v, Memory m) {}

    @Instruction(means = "d = op.p(a, b)", asm = "{op}{p} {b}, {d}", bits = "{RegRm(32, p | op, d, b)}", cost = 3)
    @Replacement(requires = "avx", asm = "v{op}{p} {b}, {a}, {d}", bits = "{Avx(wide, p | op, d, a, b)}")
    record ScalarArithmetic(
            FloatOperation op, Scalar p, @Def @Tied("a") Xmm d, Xmm a, ScalarRm b) {}

    @Instruction(
            means = "d = op.p(a, b)",
            asm = "{op}{p} {b}, {d}",
            bits = "{RegRm(32, p | op, d, b)}",
            cost = 3,
            wide = "avx")
    @Replacement(requires = "avx", asm = "v{op}{p} {b}, {a}, {d}", bits = "{Avx(wide, p | op, d, a, b)}")
    record PackedArithmetic(
            FloatOperation op, Packed p, @Def @Tied("a") Xmm d, Xmm a, VectorRm b) {}

    @Instruction(
            means = "d = select.p(op(a, b), a, b)",
            asm = "{op}{p} {b}, {d}",
            bits = "{RegRm(32, p | op, d, b)}",
            cost = 3)
    @Replacement(requires = "avx", asm = "v{op}{p} {b}, {a}, {d}", bits = "{Avx(wide, p | op, d, a, b)}")
    record ScalarExtremum(
            Extremum op, Scalar p, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    @Instruction(
            means = "d = blend.p(op(a, b), a, b)",
            asm = "{op}{p} {b}, {d}",
            bits = "{RegRm(32, p | op, d, b)}",
            cost = 3,
            wide = "avx")
    @Replacement(requires = "avx", asm = "v{op}{p} {b}, {a}, {d}", bits = "{Avx(wide, p | op, d, a, b)}")
    record PackedExtremum(
            Extremum op, Packed p, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    @Instruction(means = "d = fsqrt.p(a)", asm = "sqrt{p} {d}, {d}", bits = "{RegRm(32, p | 0x51, d, d)}", cost = 15)
    @Replacement(requires = "avx", asm = "vsqrt{p} {a}, {a}, {d}", bits = "{Avx(wide, p | 0x51, d, a, a)}")
    record ScalarRoot(Scalar p, @Def @Tied("a") Xmm d, Xmm a) {}

    @Instruction(
            means = "d = fsqrt.p(a)",
            asm = "sqrt{p} {a}, {d}",
            bits = "{RegRm(32, p | 0x51, d, a)}",
            cost = 15,
            wide = "avx")
    @Replacement(requires = "avx", asm = "vsqrt{p} {a}, {d}", bits = "{Avx(wide, p | 0x51, d, 0, a)}")
    record PackedRoot(Packed p, @Def Xmm d, Xmm a) {}

    @Instruction(
            means = "d = op.p(a)",
            asm = "round{p} ${op}, {d}, {d}",
            bits = "{RegRm(32, 0x660F3A0A + (p == SD), d, d)}; {op}",
            requires = "sse4.1",
            cost = 6)
    @Replacement(
            requires = "avx",
            asm = "vround{p} ${op}, {a}, {a}, {d}",
            bits = "{Avx(wide, 0x660F3A0A + (p == SD), d, a, a)}; {op}")
    record ScalarRound(
            Rounding op, Scalar p, @Def @Tied("a") Xmm d, Xmm a) {}

    @Instruction(
            means = "d = op.p(a)",
            asm = "round{p} ${op}, {a}, {d}",
            bits = "{RegRm(32, 0x660F3A08 + (p == PD), d, a)}; {op}",
            requires = "sse4.1",
            cost = 6,
            wide = "avx")
    @Replacement(
            requires = "avx",
            asm = "vround{p} ${op}, {a}, {d}",
            bits = "{Avx(wide, 0x660F3A08 + (p == PD), d, 0, a)}; {op}")
    record PackedRound(Rounding op, Packed p, @Def Xmm d, Xmm a) {}

    @Instruction(
            means = "Cond = Cond.p(a, b)",
            asm = "ucomi{p} {b}, {a}",
            bits = "{RegRm(32, p == SD ? 0x660F2E : 0x0F2E, a, b)}",
            cost = 2)
    @Replacement(
            requires = "avx",
            asm = "vucomi{p} {b}, {a}",
            bits = "{Avx(wide, p == SD ? 0x660F2E : 0x0F2E, a, 0, b)}")
    record Ucomi(Scalar p, Xmm a, ScalarRm b) {}

    @Rule(match = "Cond.P = funo.p(a, fconst(0))", emit = "Ucomi(p, a, InXmm(a))")
    @Rule(match = "Cond.NP = ford.p(a, fconst(0))", emit = "Ucomi(p, a, InXmm(a))")
    record IsNan(Scalar p, Xmm a) {}

    @Instruction(
            means = "d = op.p(a, b)",
            asm = "cmp{op}{p} {b}, {d}",
            bits = "{RegRm(32, p | 0xC2, d, b)}; {op}",
            cost = 3,
            wide = "avx")
    @Replacement(requires = "avx", asm = "vcmp{op}{p} {b}, {a}, {d}", bits = "{Avx(wide, p | 0xC2, d, a, b)}; {op}")
    record PackedCompare(
            Predicate op, Packed p, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    /** Fills the first lane with the outcome. */
    @Instruction(asm = "cmp{op}{p} {b}, {d}", bits = "{RegRm(32, p | 0xC2, d, b)}; {op}", cost = 2)
    @Replacement(requires = "avx", asm = "vcmp{op}{p} {b}, {a}, {d}", bits = "{Avx(wide, p | 0xC2, d, a, b)}; {op}")
    record Mask(Predicate op, Scalar p, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    @Instruction(asm = "{op} {b}, {d}", bits = "{RegRm(32, 0x0F00 | op, d, b)}", wide = "avx")
    @Replacement(requires = "avx", asm = "v{op} {b}, {a}, {d}", bits = "{Avx(wide, 0x0F00 | op, d, a, b)}")
    record Bitwise(Logic op, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    /** No one condition of the flags tells equal floats from unordered ones. */
    @Rule(
            match = "op.p(a, b)",
            when = "op == EQ || op == NEQ",
            emit = "AluConstant(AND, L, BitsOfSingle(Mask(op, p, a, b)), 1)")
    @Rule(
            match = "Cond.NE = op.p(a, b)",
            when = "op == EQ || op == NEQ",
            emit = "TestSelf(L, BitsOfSingle(Mask(op, p, a, b)))")
    record Equality(Predicate op, Scalar p, Xmm a, Xmm b) {}

    @Rule(
            match = "select.p(op.p(a, b), x, y)",
            when = "op == EQ || op == LT || op == AT_MOST || op == UNORD",
            emit = "m = Mask(op, p, a, b); Bitwise(ORPS, Bitwise(ANDPS, x, m), Bitwise(ANDNPS, m, y))")
    record SelectByMask(Predicate op, Scalar p, Xmm a, Xmm b, Xmm x, Xmm y) {}

    @Rule(match = "fneg.f32(a)", emit = "Bitwise(XORPS, a, ShiftLanes(PSLLD, Ones(), 31))")
    @Rule(match = "fneg.f64(a)", emit = "Bitwise(XORPS, a, ShiftLanes(PSLLQ, Ones(), 63))")
    @Rule(match = "fabs.f32(a)", emit = "Bitwise(ANDPS, a, ShiftLanes(PSRLD, Ones(), 1))")
    @Rule(match = "fabs.f64(a)", emit = "Bitwise(ANDPS, a, ShiftLanes(PSRLQ, Ones(), 1))")
    record Sign(Xmm a) {}

    String MERGE_BY_M = "; Bitwise(XORPS, Bitwise(ANDPS, Bitwise(XORPS, b, a), m), a)";

    @Rule(match = "fcopysign.f32(a, b)", emit = "m = ShiftLanes(PSLLD, Ones(), 31)" + MERGE_BY_M)
    @Rule(match = "fcopysign.f64(a, b)", emit = "m = ShiftLanes(PSLLQ, Ones(), 63)" + MERGE_BY_M)
    record CopySign(Xmm a, Xmm b) {}

    @Instruction(
            means = "d = sitofp.p.w(a)",
            asm = "xorps {d}, {d}; cvtsi2{p}{w} {a}, {d}",
            bits = CLEAR + "{RegRm(w == Q ? 64 : 32, p | 0x2A, d, a)}",
            cost = 4)
    @Replacement(
            requires = "avx",
            asm = "vxorps {d}, {d}, {d}; vcvtsi2{p}{w} {a}, {d}, {d}",
            bits = "{Avx(wide, 0x0F57, d, d, d)}; {Vex(w == Q ? 64 : 32, false, p | 0x2A, d, d, a)}")
    record FromInteger(Scalar p, Width w, @Def Xmm d, Rm a) {}

    @Instruction(
            means = "d = fptosi.w.p(a)",
            asm = "cvtt{p}2si {a}, {d}",
            bits = "{RegRm(width, p | 0x2C, d, a)}",
            cost = 4)
    @Replacement(requires = "avx", asm = "vcvtt{p}2si {a}, {d}", bits = "{Vex(width, false, p | 0x2C, d, 0, a)}")
    record ToInteger(Width w, Scalar p, @Def Gpr d, Xmm a) {}

    enum Resizing {
        @Case(node = "fpext", bits = "0xF30F5A")
        CVTSS2SD,
        @Case(node = "fptrunc", bits = "0xF20F5A")
        CVTSD2SS
    }

    @Instruction(means = "d = op(a)", asm = "{op} {d}, {d}", bits = "{RegRm(32, op, d, d)}", cost = 3)
    @Replacement(requires = "avx", asm = "v{op} {a}, {a}, {d}", bits = "{Avx(wide, op, d, a, a)}")
    record ChangePrecision(Resizing op, @Def @Tied("a") Xmm d, Xmm a) {}

    enum LaneConversion {
        @Case(node = "sitofp.v4f32.v4i32", bits = "0x000F5B")
        CVTDQ2PS,
        @Case(node = "fptosi.v4i32.v4f32", bits = "0xF30F5B")
        CVTTPS2DQ,
        @Case(node = "fpext_low", bits = "0x000F5A")
        CVTPS2PD,
        @Case(node = "fptrunc_low", bits = "0x660F5A")
        CVTPD2PS,
        @Case(node = "sitofp_low", bits = "0xF30FE6")
        CVTDQ2PD,
        @Case(node = "fptosi_low", bits = "0x660FE6")
        CVTTPD2DQ
    }

    @Instruction(means = "d = op(a)", asm = "{op} {a}, {d}", bits = "{RegRm(32, op, d, a)}", cost = 4, wide = "avx")
    @Replacement(requires = "avx", asm = "v{op} {a}, {d}", bits = "{Avx(wide, op, d, 0, a)}")
    record ConvertLanes(LaneConversion op, @Def Xmm d, Xmm a) {}

    @Instruction(
            means = "d = bitcast.i32.f32(a)",
            asm = "movd {a}, {d}",
            bits = "{RegRm(32, 0x660F7E, a, d)}",
            cost = 2)
    @Replacement(requires = "avx", asm = "vmovd {a}, {d}", bits = "{Avx(wide, 0x660F7E, a, 0, d)}")
    record BitsOfSingle(@Def Gpr d, Xmm a) {}

    @Instruction(
            means = "d = bitcast.i64.f64(a)",
            asm = "movq {a}, {d}",
            bits = "{RegRm(64, 0x660F7E, a, d)}",
            cost = 2)
    @Replacement(requires = "avx", asm = "vmovq {a}, {d}", bits = "{Vex(64, false, 0x660F7E, a, 0, d)}")
    record BitsOfDouble(@Def Gpr d, Xmm a) {}

    @Instruction(
            means = "d = bitcast.f32.i32(a)",
            asm = "movd {a}, {d}",
            bits = "{RegRm(32, 0x660F6E, d, a)}",
            cost = 2)
    @Replacement(requires = "avx", asm = "vmovd {a}, {d}", bits = "{Avx(wide, 0x660F6E, d, 0, a)}")
    record Movd(@Def Xmm d, Gpr a) {}

    @Instruction(
            means = "d = bitcast.f64.i64(a)",
            asm = "movq {a}, {d}",
            bits = "{RegRm(64, 0x660F6E, d, a)}",
            cost = 2)
    @Replacement(requires = "avx", asm = "vmovq {a}, {d}", bits = "{Vex(64, false, 0x660F6E, d, 0, a)}")
    record Movq(@Def Xmm d, Gpr a) {}
}
