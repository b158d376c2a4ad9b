package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;
import static dev.inlay.targets.aarch64.Shapes.BITS;
import static dev.inlay.targets.aarch64.Shapes.MATCHED;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Shapes.FloatShape;
import dev.inlay.targets.aarch64.Shapes.Places;
import dev.inlay.targets.aarch64.Shapes.Shape;

/** NEON intrinsics on floats. Halves have encodings of their own, which differ from the others in a few bits. */
public interface FloatIntrinsics {
    /** Whether it has a scalar form, U, the upper bit of size, and opcode. */
    enum OfTwoFloats {
        @Case(bits = "0 00 000")
        FMAXNM,
        @Case(bits = "0 01 000")
        FMINNM,
        @Case(bits = "0 10 000")
        FMAXNMP,
        @Case(bits = "0 11 000")
        FMINNMP,
        @Case(bits = "0 10 010")
        FADDP,
        @Case(bits = "1 11 010")
        FABD,
        @Case(bits = "1 00 011")
        FMULX,
        @Case(bits = "0 00 110")
        FMAX,
        @Case(bits = "0 01 110")
        FMIN,
        @Case(bits = "0 10 110")
        FMAXP,
        @Case(bits = "0 11 110")
        FMINP,
        @Case(bits = "1 00 111")
        FRECPS,
        @Case(bits = "1 01 111")
        FRSQRTS
    }

    /** The scalar forms of these are among the plain floating-point instructions. */
    enum Extremum {
        @Case(bits = "00")
        FMAX,
        @Case(bits = "01")
        FMIN,
        @Case(bits = "10")
        FMAXNM,
        @Case(bits = "11")
        FMINNM
    }

    enum MagnitudeTest {
        @Case(bits = "0")
        FACGE,
        @Case(bits = "1")
        FACGT
    }

    /** U, the upper bit of size, and opcode. */
    enum Estimate {
        @Case(bits = "01 11101")
        FRECPE,
        @Case(bits = "11 11101")
        FRSQRTE,
        @Case(bits = "01 11111")
        FRECPX
    }

    /** The same, after the mode and opcode of the form that writes an integer register. */
    enum Rounding {
        @Case(bits = "00 00 00 11010")
        FCVTNS,
        @Case(bits = "00 00 10 11010")
        FCVTNU,
        @Case(bits = "01 00 01 11010")
        FCVTPS,
        @Case(bits = "01 00 11 11010")
        FCVTPU,
        @Case(bits = "10 00 00 11011")
        FCVTMS,
        @Case(bits = "10 00 10 11011")
        FCVTMU,
        @Case(bits = "11 00 01 11011")
        FCVTZS,
        @Case(bits = "11 00 11 11011")
        FCVTZU,
        @Case(bits = "00 10 00 11100")
        FCVTAS,
        @Case(bits = "00 10 10 11100")
        FCVTAU
    }

    enum WholeNumber {
        @Case(node = "i32", type = I32, bits = "0")
        WORD,
        @Case(node = "i64", type = I64, bits = "1")
        DOUBLEWORD
    }

    enum ToFixedPoint {
        @Case(node = "vcvtfp2fxs", bits = "0")
        FCVTZS,
        @Case(node = "vcvtfp2fxu", bits = "1")
        FCVTZU
    }

    enum FromFixedPoint {
        @Case(node = "vcvtfxs2fp", bits = "0")
        SCVTF,
        @Case(node = "vcvtfxu2fp", bits = "1")
        UCVTF
    }

    @Format(
            bits =
                    "0 {t[0]} {op[4]} {t[3]} 1110 {op[3]} {t[1]} {t[2]} {b[4:0]} {t[2]} {t[2]} {op[2:0]} 1 {a[4:0]} {d[4:0]}")
    record ThreeFloats(long op, long t, long d, long a, long b) {}

    @Format(
            bits =
                    "0 {t[0]} {op[6]} {t[3]} 1110 {op[5]} {t[1]} 1 {(~t)[2]} {(~t)[2]} 00 {op[4:0]} 10 {a[4:0]} {d[4:0]}")
    record TwoFloats(long op, long t, long d, long a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, b)",
            when = "t < 8 || op >> 5 == 1",
            asm = "{op} {d:t}, {a:t}, {b:t}",
            bits = "{ThreeFloats(op, t, d, a, b)}")
    record CombineFloats(OfTwoFloats op, FloatShape t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.sisd.fabd.t(a, b)",
            when = "t >> 3 == 1",
            asm = "fabd {d:t}, {a:t}, {b:t}",
            bits = "{ThreeFloats(0x1A, t, d, a, b)}")
    record ScalarDistance(FloatShape t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, b)",
            when = "t >= 8",
            asm = "{op} {d:t}, {a:t}, {b:t}",
            bits = "0x1E {(~t)[2]} {t[1]} 1 {b} 01 {op} 10 {a} {d}")
    record ScalarExtremum(Extremum op, FloatShape t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.i.t(a, b)",
            when = MATCHED,
            asm = "{op} {d:t}, {a:t}, {b:t}",
            bits = "{ThreeFloats(0x15 | op << 3, t, d, a, b)}")
    record CompareMagnitudes(
            MagnitudeTest op, Shape i, FloatShape t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a)",
            when = "op != FRECPX || t >> 3 == 1",
            asm = "{op} {d:t}, {a:t}",
            bits = "{TwoFloats(op, t, d, a)}")
    record Reciprocal(Estimate op, FloatShape t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.i.t(a)",
            when = "i - t == 0 && i != I32 && i != I64",
            asm = "{op} {d:t}, {a:t}",
            bits = "{TwoFloats(op, t, d, a)}")
    record RoundToIntegers(
            Rounding op, Shape i, FloatShape t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.i.t(a)",
            when = "t >> 3 == 1",
            asm = "{op} {d}, {a:t}",
            bits = "{i} 0011110 {(~t)[2]} {t[1]} 1 {op[10:6]} 000000 {a} {d}")
    record RoundToInteger(
            Rounding op, WholeNumber i, FloatShape t, @Def Gpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.i.t(a, k)",
            when = MATCHED + " && k >= 1 && k <= " + BITS,
            asm = "{op} {d:t}, {a:t}, #{k}",
            bits = "0 {t[0]} {op} {t[3]} 11110 {(2 * " + BITS + " - k)[6:0]} 111111 {a} {d}")
    record ConvertToFixedPoint(
            ToFixedPoint op, Shape i, FloatShape t, @Def Fpr d, Fpr a, Places k) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t.i(a, k)",
            when = MATCHED + " && k >= 1 && k <= " + BITS,
            asm = "{op} {d:t}, {a:t}, #{k}",
            bits = "0 {t[0]} {op} {t[3]} 11110 {(2 * " + BITS + " - k)[6:0]} 111001 {a} {d}")
    record ConvertFromFixedPoint(
            FromFixedPoint op, Shape i, FloatShape t, @Def Fpr d, Fpr a, Places k) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.fcvtxn.v2f32.v2f64(a)",
            asm = "fcvtxn {d:v}.2s, {a:v}.2d",
            bits = "0x2E61 011010 {a} {d}")
    record NarrowToOdd(@Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.aarch64.sisd.fcvtxn(a.f64)",
            asm = "fcvtxn {d}, {a}",
            bits = "0x7E61 011010 {a} {d}")
    record NarrowScalarToOdd(@Def Fpr d, Fpr a) {}
}
