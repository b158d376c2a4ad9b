package dev.inlay.targets.aarch64;

import static dev.inlay.targets.aarch64.Shapes.BITS;
import static dev.inlay.targets.aarch64.Shapes.DOUBLED;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.Shapes.Places;
import dev.inlay.targets.aarch64.Shapes.Shape;

/** NEON intrinsics on integers whose result has wider or narrower lanes than their operands. */
public interface DifferentWidths {
    /** U and opcode. */
    enum LongProduct {
        @Case(bits = "0 1100")
        SMULL,
        @Case(bits = "1 1100")
        UMULL,
        @Case(bits = "0 1101")
        SQDMULL,
        @Case(bits = "0 1110")
        PMULL
    }

    enum PairwiseSum {
        @Case(bits = "0")
        SADDLP,
        @Case(bits = "1")
        UADDLP
    }

    /** With one lane left, a sum of pairs is also the sum of all lanes. */
    enum SumOfWords {
        @Case(node = "saddlp.v1i64", asm = "saddlp", bits = "0")
        SADDLP_OF_TWO,
        @Case(node = "saddlv.i64", asm = "saddlp", bits = "0")
        SADDLV_OF_TWO,
        @Case(node = "uaddlp.v1i64", asm = "uaddlp", bits = "1")
        UADDLP_OF_TWO,
        @Case(node = "uaddlv.i64", asm = "uaddlp", bits = "1")
        UADDLV_OF_TWO
    }

    enum DotProduct {
        @Case(bits = "0")
        SDOT,
        @Case(bits = "1")
        UDOT
    }

    enum RoundedHighHalf {
        @Case(bits = "0")
        RADDHN,
        @Case(bits = "1")
        RSUBHN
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

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.wide(a, b)",
            when = DOUBLED + " && t != I32 && (t == V8I8 ? op != SQDMULL : op != PMULL)",
            asm = "{op} {d:wide}, {a:t}, {b:t}",
            bits = "00 {op[4]} 01110 {t[2:1]} 1 {b} {op[3:0]} 00 {a} {d}")
    record MultiplyLong(
            LongProduct op, Shape wide, Shape t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d.f64 = llvm.aarch64.neon.sqdmulls.scalar(a.f32, b.f32)",
            asm = "sqdmull {d}, {a}, {b}",
            bits = "0x5E 101 {b} 110100 {a} {d}")
    record MultiplyWordsLong(@Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.wide.t(a)",
            when = "wide == t + 2 && wide < 8",
            asm = "{op} {d:wide}, {a:t}",
            bits = "0 {t[0]} {op} 01110 {t[2:1]} 10000 00010 10 {a} {d}")
    record AddPairs(
            PairwiseSum op, Shape wide, Shape t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d.f64 = llvm.aarch64.neon.op.v2i32(a)",
            asm = "{op} {d:v}.1d, {a:v}.2s",
            bits = "00 {op} 01110 10 10000 00010 10 {a} {d}")
    record AddTwoWords(SumOfWords op, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.wide.t(c, a, b)",
            when = "t >> 1 == 0 && wide == t + 4",
            asm = "{op} {d:wide}, {a:t}, {b:t}",
            bits = "0 {t[0]} {op} 01110 100 {b} 100101 {a} {d}",
            requires = "dotprod")
    record AddFourProducts(
            DotProduct op,
            Shape wide,
            Shape t,
            @Def @Tied("c") Fpr d,
            Fpr c,
            Fpr a,
            Fpr b) {}

    /** The name by which lowering asks for it. */
    @Instruction(
            intrinsic = "d = llvm.inlay.op(c, a, b)",
            asm = "{op} {d:v}.4s, {a:v}.16b, {b:v}.16b",
            bits = "01 {op} 01110 100 {b} 100101 {a} {d}",
            requires = "dotprod")
    record SumProducts(DotProduct op, @Def @Tied("c") Fpr d, Fpr c, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, b)",
            when = DOUBLED + " && t != I32",
            asm = "{op} {d:t}, {a:wide}, {b:wide}",
            bits = "0x2E {t[2:1]} 1 {b} 01 {op} 000 {a} {d}")
    record AddAndNarrow(
            RoundedHighHalf op, Shape wide, Shape t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a)",
            when = DOUBLED + " && t != I32",
            asm = "{op} {d:t}, {a:wide}",
            bits = "00 {op[5]} 01110 {t[2:1]} 10000 {op[4:0]} 10 {a} {d}")
    record Saturate(Narrowing op, Shape wide, Shape t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.aarch64.neon.scalar.op.i32.i64(a.f64)",
            asm = "{op} {d}, {a}",
            bits = "01 {op[5]} 11110 10 10000 {op[4:0]} 10 {a} {d}")
    record SaturateScalar(Narrowing op, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, k)",
            when = DOUBLED + " && (t != I32 || op != RSHRN) && k >= 1 && k <= " + BITS,
            asm = "{op} {d:t}, {a:wide}, #{k}",
            bits = "0 {t[0]} {op[2]} {t[3]} 11110 {(2 * " + BITS + " - k)[6:0]} 100 {op[1:0]} 1 {a} {d}")
    record ShiftAndNarrow(
            NarrowingShift op, Shape wide, Shape t, @Def Fpr d, Fpr a, Places k) {}
}
