package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;

/** The NEON instructions behind {@code arm_neon.h} that no generic operation means. Cases are named as LLVM does. */
final class VectorIntrinsics {
    private VectorIntrinsics() {}

    /** Spelled as itself and as one lane. The bits are size and Q. */
    enum Arrangement {
        @Case(asm = "8b|b", bits = "00 0")
        V8I8,
        @Case(asm = "16b|b", bits = "00 1")
        V16I8,
        @Case(asm = "4h|h", bits = "01 0")
        V4I16,
        @Case(asm = "8h|h", bits = "01 1")
        V8I16,
        @Case(asm = "2s|s", bits = "10 0")
        V2I32,
        @Case(asm = "4s|s", bits = "10 1")
        V4I32,
        @Case(asm = "2d|d", bits = "11 1")
        V2I64
    }

    enum FloatArrangement {
        @Case(asm = "2s", bits = "0 0")
        V2F32,
        @Case(asm = "4s", bits = "0 1")
        V4F32,
        @Case(asm = "2d", bits = "1 1")
        V2F64
    }

    /** U and opcode. The first bit says whether it takes doublewords. */
    enum SameWidth {
        @Case(bits = "0 0 00000")
        SHADD,
        @Case(bits = "0 1 00000")
        UHADD,
        @Case(bits = "1 0 00001")
        SQADD,
        @Case(bits = "1 1 00001")
        UQADD,
        @Case(bits = "0 0 00010")
        SRHADD,
        @Case(bits = "0 1 00010")
        URHADD,
        @Case(bits = "0 0 00100")
        SHSUB,
        @Case(bits = "0 1 00100")
        UHSUB,
        @Case(bits = "1 0 00101")
        SQSUB,
        @Case(bits = "1 1 00101")
        UQSUB,
        @Case(bits = "1 0 01000")
        SSHL,
        @Case(bits = "1 1 01000")
        USHL,
        @Case(bits = "1 0 01001")
        SQSHL,
        @Case(bits = "1 1 01001")
        UQSHL,
        @Case(bits = "1 0 01010")
        SRSHL,
        @Case(bits = "1 1 01010")
        URSHL,
        @Case(bits = "0 0 01100")
        SMAX,
        @Case(bits = "0 1 01100")
        UMAX,
        @Case(bits = "0 0 01101")
        SMIN,
        @Case(bits = "0 1 01101")
        UMIN,
        @Case(bits = "0 0 01110")
        SABD,
        @Case(bits = "0 1 01110")
        UABD,
        @Case(bits = "0 0 10100")
        SMAXP,
        @Case(bits = "0 1 10100")
        UMAXP,
        @Case(bits = "0 0 10101")
        SMINP,
        @Case(bits = "0 1 10101")
        UMINP,
        @Case(bits = "1 0 10111")
        ADDP
    }

    enum Doubling {
        @Case(bits = "0")
        SQDMULH,
        @Case(bits = "1")
        SQRDMULH
    }

    /** U, the upper bit of size, and opcode. */
    enum SameFloats {
        @Case(bits = "00 000")
        FMAXNM,
        @Case(bits = "01 000")
        FMINNM,
        @Case(bits = "10 010")
        FADDP,
        @Case(bits = "11 010")
        FABD,
        @Case(bits = "00 110")
        FMAX,
        @Case(bits = "01 110")
        FMIN,
        @Case(bits = "10 110")
        FMAXP,
        @Case(bits = "11 110")
        FMINP,
        @Case(bits = "00 111")
        FRECPS,
        @Case(bits = "01 111")
        FRSQRTS
    }

    enum Estimate {
        @Case(bits = "0")
        FRECPE,
        @Case(bits = "1")
        FRSQRTE
    }

    enum LongProduct {
        @Case(bits = "0")
        SMULL,
        @Case(bits = "1")
        UMULL
    }

    enum PairwiseSum {
        @Case(bits = "0")
        SADDLP,
        @Case(bits = "1")
        UADDLP
    }

    /** U and opcode. */
    enum Narrowing {
        @Case(bits = "0 10100")
        SQXTN,
        @Case(bits = "1 10100")
        UQXTN,
        @Case(bits = "1 10010")
        SQXTUN
    }

    enum NarrowingShift {
        @Case(bits = "1 00")
        SQSHRUN,
        @Case(bits = "0 01")
        RSHRN,
        @Case(bits = "1 01")
        SQRSHRUN,
        @Case(bits = "0 10")
        SQSHRN,
        @Case(bits = "1 10")
        UQSHRN,
        @Case(bits = "0 11")
        SQRSHRN,
        @Case(bits = "1 11")
        UQRSHRN
    }

    /** U and opcode. */
    enum OneSame {
        @Case(bits = "0 01011")
        ABS,
        @Case(bits = "0 00111")
        SQABS,
        @Case(bits = "1 00111")
        SQNEG
    }

    /** U, the upper bit of size, and opcode. */
    enum Rounding {
        @Case(bits = "00 11010")
        FCVTNS,
        @Case(bits = "00 11011")
        FCVTMS,
        @Case(bits = "00 11100")
        FCVTAS,
        @Case(bits = "01 11010")
        FCVTPS,
        @Case(bits = "01 11011")
        FCVTZS,
        @Case(bits = "11 11011")
        FCVTZU
    }

    enum FloatExtreme {
        @Case(bits = "0")
        FMAXV,
        @Case(bits = "1")
        FMINV
    }

    enum Insertion {
        @Case(node = "vsri", bits = "0")
        SRI,
        @Case(node = "vsli", bits = "1")
        SLI
    }

    @Immediate(bits = 6)
    record Places(long value) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, b)",
            when = "t != V2I64 || op >> 6 == 1",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "0 {t[0]} {op[5]} 01110 {t[2:1]} 1 {b} {op[4:0]} 1 {a} {d}")
    record ThreeSame(SameWidth op, Arrangement t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, b)",
            when = "t >> 1 == 1 || t >> 1 == 2",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "0 {t[0]} {op} 01110 {t[2:1]} 1 {b} 101101 {a} {d}")
    record DoublingProduct(Doubling op, Arrangement t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, b)",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "0 {t[0]} {op[4]} 01110 {op[3]} {t[1]} 1 {b} 11 {op[2:0]} 1 {a} {d}")
    record ThreeFloats(
            SameFloats op, FloatArrangement t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a)",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}",
            bits = "0 {t[0]} {op} 01110 1 {t[1]} 10000 11101 10 {a} {d}")
    record Reciprocal(Estimate op, FloatArrangement t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a)",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}",
            bits = "0 {t[0]} {op[5]} 01110 {t[2:1]} 10000 {op[4:0]} 10 {a} {d}")
    record TwoSame(OneSame op, Arrangement t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.i.t(a)",
            when = "i == t + 4",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}",
            bits = "0 {t[0]} {op[6]} 01110 {op[5]} {t[1]} 10000 {op[4:0]} 10 {a} {d}")
    record RoundToIntegers(
            Rounding op,
            Arrangement i,
            FloatArrangement t,
            @Def Fpr d,
            Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(into, a, k)",
            when = "k + op >= 1 && k + op <= 8 << t / 2",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}, #{k}",
            bits = "0 {t[0]} 101111 0 {(op == SLI ? (8 << t / 2) + k : (16 << t / 2) - k)[6:0]} 010 {op} 01 {a} {d}")
    record ShiftAndInsert(
            Insertion op, Arrangement t, @Def @Tied("into") Fpr d, Fpr into, Fpr a, Places k) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.wide(a, b)",
            when = "(t & 1) == 0 && wide == t + 3",
            asm = "{op} {d:v}.{wide.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "00 {op} 01110 {t[2:1]} 1 {b} 110000 {a} {d}")
    record MultiplyLong(
            LongProduct op,
            Arrangement wide,
            Arrangement t,
            @Def Fpr d,
            Fpr a,
            Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.wide.t(a)",
            when = "wide == t + 2",
            asm = "{op} {d:v}.{wide.0}, {a:v}.{t.0}",
            bits = "0 {t[0]} {op} 01110 {t[2:1]} 10000 00010 10 {a} {d}")
    record AddPairs(
            PairwiseSum op,
            Arrangement wide,
            Arrangement t,
            @Def Fpr d,
            Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a)",
            when = "(t & 1) == 0 && wide == t + 3",
            asm = "{op} {d:v}.{t.0}, {a:v}.{wide.0}",
            bits = "00 {op[5]} 01110 {t[2:1]} 10000 {op[4:0]} 10 {a} {d}")
    record Saturate(
            Narrowing op,
            Arrangement wide,
            Arrangement t,
            @Def Fpr d,
            Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, k)",
            when = "(t & 1) == 0 && wide == t + 3 && k >= 1 && k <= 8 << t / 2",
            asm = "{op} {d:v}.{t.0}, {a:v}.{wide.0}, #{k}",
            bits = "00 {op[2]} 01111 0 {((16 << t / 2) - k)[6:0]} 100 {op[1:0]} 1 {a} {d}")
    record ShiftAndNarrow(
            NarrowingShift op,
            Arrangement wide,
            Arrangement t,
            @Def Fpr d,
            Fpr a,
            Places k) {}

    /** The sum lies in the lowest lane, and the rest of the register is clear. */
    @Instruction(
            intrinsic = "d.i32 = llvm.aarch64.neon.uaddlv.i32.t(a)",
            when = "t < 4 && wide == t + 2",
            asm = "uaddlv {wide.1}{sum + 0}, {a:v}.{t.0}; fmov {d}, {sum:s}",
            bits = "0 {t[0]} 101110 {t[2:1]} 11000 00011 10 {a} {sum}; 0x1E26 000000 {sum} {d}")
    record SumUnsigned(Arrangement t, @Def Gpr d, @Def Fpr sum, Fpr a, Arrangement wide) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.aarch64.neon.faddv.f32.v4f32(a)",
            asm = "faddp {d:v}.4s, {a:v}.4s, {a:v}.4s; faddp {d}, {d:v}.2s",
            bits = "0x6E 001 {a} 110101 {a} {d}; 0x7E30 110110 {d} {d}")
    record SumFloats(@Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d.f64 = llvm.aarch64.neon.faddv.f64.v2f64(a)",
            asm = "faddp {d}, {a:v}.2d",
            bits = "0x7E70 110110 {a} {d}")
    record SumDoubles(@Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.aarch64.neon.op.f32.v4f32(a)",
            asm = "{op} {d}, {a:v}.4s",
            bits = "0x6E {op} 0 11000 01111 10 {a} {d}")
    record ExtremeFloat(FloatExtreme op, @Def Fpr d, Fpr a) {}
}
