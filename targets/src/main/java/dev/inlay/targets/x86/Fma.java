package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V4F32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Floats.Packed;
import dev.inlay.targets.x86.Floats.Scalar;
import dev.inlay.targets.x86.Operands.Imm8;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.ScalarRm;
import dev.inlay.targets.x86.Operands.VectorRm;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Fused multiply-adds and F16C. The result takes the place of the addend, as a sum in a loop needs, unless that is in memory. */
public interface Fma {
    @Instruction(
            means = "d = fma.p(a, b, c)",
            asm = "vfmadd231{p} {b}, {a}, {d}",
            bits = "{Vex(width, wide, 0x660F38B9, d, a, b)}",
            requires = "fma",
            cost = 4)
    record ScalarMultiplyAdd(Scalar p, @Def @Tied("c") Xmm d, Xmm a, ScalarRm b, Xmm c) {}

    @Instruction(
            means = "d = fma.p(a, b, fneg(c))",
            asm = "vfmsub231{p} {b}, {a}, {d}",
            bits = "{Vex(width, wide, 0x660F38BB, d, a, b)}",
            requires = "fma",
            cost = 4)
    record ScalarMultiplySubtract(Scalar p, @Def @Tied("c") Xmm d, Xmm a, ScalarRm b, Xmm c) {}

    @Instruction(
            means = "d = fma.p(fneg(a), b, c)",
            asm = "vfnmadd231{p} {b}, {a}, {d}",
            bits = "{Vex(width, wide, 0x660F38BD, d, a, b)}",
            requires = "fma",
            cost = 4)
    record ScalarMultiplyNegatedAdd(
            Scalar p, @Def @Tied("c") Xmm d, Xmm a, ScalarRm b, Xmm c) {}

    @Instruction(
            means = "d = fma.p(a, b, load(m))",
            asm = "vfmadd213{p} {m}, {b}, {d}",
            bits = "{Vex(width, wide, 0x660F38A9, d, b, m)}",
            requires = "fma",
            cost = 6)
    record ScalarMultiplyAddLoaded(Scalar p, @Def @Tied("a") Xmm d, Xmm a, Xmm b, Memory m) {}

    @Instruction(
            means = "d = fma.p(a, b, c)",
            asm = "vfmadd231{p} {b}, {a}, {d}",
            bits = "{Vex(width, wide, 0x660F38B8, d, a, b)}",
            requires = "fma",
            cost = 4,
            wide = "fma")
    record PackedMultiplyAdd(Packed p, @Def @Tied("c") Xmm d, Xmm a, VectorRm b, Xmm c) {}

    @Instruction(
            means = "d = fma.p(a, b, fneg(c))",
            asm = "vfmsub231{p} {b}, {a}, {d}",
            bits = "{Vex(width, wide, 0x660F38BA, d, a, b)}",
            requires = "fma",
            cost = 4,
            wide = "fma")
    record PackedMultiplySubtract(Packed p, @Def @Tied("c") Xmm d, Xmm a, VectorRm b, Xmm c) {}

    @Instruction(
            means = "d = fma.p(fneg(a), b, c)",
            asm = "vfnmadd231{p} {b}, {a}, {d}",
            bits = "{Vex(width, wide, 0x660F38BC, d, a, b)}",
            requires = "fma",
            cost = 4,
            wide = "fma")
    record PackedMultiplyNegatedAdd(
            Packed p, @Def @Tied("c") Xmm d, Xmm a, VectorRm b, Xmm c) {}

    @Instruction(
            means = "d = fma.p(a, b, load(m))",
            asm = "vfmadd213{p} {m}, {b}, {d}",
            bits = "{Vex(width, wide, 0x660F38A8, d, b, m)}",
            requires = "fma",
            cost = 6,
            wide = "fma")
    record PackedMultiplyAddLoaded(Packed p, @Def @Tied("a") Xmm d, Xmm a, Xmm b, Memory m) {}

    /** With a pattern, a negation stays one node, which a multiply-add can take in. */
    @Rule(match = "fneg.v4f32(a)", emit = "Bitwise(XORPS, a, ShiftLanes(PSLLD, Ones(), 31))", requires = "fma")
    @Rule(match = "fneg.v2f64(a)", emit = "Bitwise(XORPS, a, ShiftLanes(PSLLQ, Ones(), 63))", requires = "fma")
    record NegateLanes(Xmm a) {}

    enum Alternating {
        @Case(node = "llvm.x86.fma.vfmaddsub.ps llvm.x86.fma.vfmaddsub.ps.256", type = V4F32)
        VFMADDSUB231PS,
        @Case(node = "llvm.x86.fma.vfmaddsub.pd llvm.x86.fma.vfmaddsub.pd.256", type = V2F64)
        VFMADDSUB231PD
    }

    @Instruction(
            intrinsic = "d = op(a, b, c)",
            asm = "{op} {b}, {a}, {d}",
            bits = "{Vex(width, wide, 0x660F38B6, d, a, b)}",
            requires = "fma",
            cost = 4,
            wide = "fma")
    record Vfmaddsub(Alternating op, @Def @Tied("c") Xmm d, Xmm a, Xmm b, Xmm c) {}

    /** The other lanes are cleared, since they would raise exceptions of their own. */
    @Instruction(
            means = "d = fpext_half(a)",
            asm = "movzwl {a:w}, {t:k}; vmovd {t:k}, {d}; vcvtph2ps {d}, {d}",
            bits = "{RegRm(32, 0x0FB7, t, a)}; {Avx(false, 0x660F6E, d, 0, t)}; {Avx(false, 0x660F3813, d, 0, d)}",
            requires = "f16c",
            cost = 6)
    record FromHalf(@Def Xmm d, @Def Gpr t, Gpr a) {}

    @Instruction(
            means = "d = fptrunc_half.i32.f32(a)",
            asm = "vinsertps $14, {a}, {a}, {t}; vcvtps2ph $4, {t}, {t}; vmovd {t}, {d}",
            bits = "{Avx(false, 0x660F3A21, t, a, a)}; 0x0E; {Avx(false, 0x660F3A1D, t, 0, t)}; 0x04;"
                    + " {Avx(false, 0x660F7E, t, 0, d)}",
            requires = "f16c",
            cost = 7)
    record ToHalf(@Def Gpr d, @Def Xmm t, Xmm a) {}

    enum Halving {
        @Case(node = "llvm.x86.vcvtps2ph.128 llvm.x86.vcvtps2ph.256")
        VCVTPS2PH
    }

    @Instruction(
            intrinsic = "d.v8i16 = op(a, c)",
            asm = "{op} ${c}, {a}, {d}",
            bits = "{Avx(wide, 0x660F3A1D, a, 0, d)}; {c}",
            requires = "f16c",
            cost = 4,
            wide = "f16c")
    record ToHalves(Halving op, @Def Xmm d, Xmm a, Imm8 c) {}
}
