package dev.inlay.targets.aarch64;

import static dev.inlay.targets.aarch64.Shapes.BITS;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.Shapes.Element;
import dev.inlay.targets.aarch64.Shapes.Places;
import dev.inlay.targets.aarch64.Shapes.Shape;
import dev.inlay.targets.aarch64.VectorMoves.Lane;

/** NEON intrinsics on integers whose operands and result have one type. Cases are named as LLVM does. */
public interface SameWidths {
    /** The first two bits of {@code op} say how many of these it also takes: {@code 2d}, {@code d} and {@code s}. */
    String TAKES = "t != I16 && op >> 6 >= (t == V2I64 ? 1 : t == I32 ? 3 : t >> 3 > 0 ? 2 : 0)";

    /** That the lanes are halfwords or words. */
    String MIDDLE = "t != I16 && ((t >> 1 & 3) == 1 || (t >> 1 & 3) == 2)";

    /** What it takes, U and opcode. */
    enum OfTwo {
        @Case(bits = "00 0 00000")
        SHADD,
        @Case(bits = "00 1 00000")
        UHADD,
        @Case(bits = "11 0 00001")
        SQADD,
        @Case(bits = "11 1 00001")
        UQADD,
        @Case(bits = "00 0 00010")
        SRHADD,
        @Case(bits = "00 1 00010")
        URHADD,
        @Case(bits = "00 0 00100")
        SHSUB,
        @Case(bits = "00 1 00100")
        UHSUB,
        @Case(bits = "11 0 00101")
        SQSUB,
        @Case(bits = "11 1 00101")
        UQSUB,
        @Case(bits = "10 0 01000")
        SSHL,
        @Case(bits = "10 1 01000")
        USHL,
        @Case(bits = "11 0 01001")
        SQSHL,
        @Case(bits = "11 1 01001")
        UQSHL,
        @Case(bits = "10 0 01010")
        SRSHL,
        @Case(bits = "10 1 01010")
        URSHL,
        @Case(bits = "11 0 01011")
        SQRSHL,
        @Case(bits = "11 1 01011")
        UQRSHL,
        @Case(bits = "00 0 01100")
        SMAX,
        @Case(bits = "00 1 01100")
        UMAX,
        @Case(bits = "00 0 01101")
        SMIN,
        @Case(bits = "00 1 01101")
        UMIN,
        @Case(bits = "00 0 01110")
        SABD,
        @Case(bits = "00 1 01110")
        UABD,
        @Case(bits = "00 0 10100")
        SMAXP,
        @Case(bits = "00 1 10100")
        UMAXP,
        @Case(bits = "00 0 10101")
        SMINP,
        @Case(bits = "00 1 10101")
        UMINP,
        @Case(bits = "01 0 10111")
        ADDP
    }

    enum OfOne {
        @Case(bits = "00 0 00100")
        CLS,
        @Case(bits = "11 0 00111")
        SQABS,
        @Case(bits = "11 1 00111")
        SQNEG,
        @Case(bits = "10 0 01011")
        ABS
    }

    /** Saturating sums of a signed and an unsigned operand. */
    enum MixedSum {
        @Case(bits = "0")
        SUQADD,
        @Case(bits = "1")
        USQADD
    }

    enum Doubling {
        @Case(bits = "0")
        SQDMULH,
        @Case(bits = "1")
        SQRDMULH
    }

    enum DoublingSum {
        @Case(bits = "0")
        SQRDMLAH,
        @Case(bits = "1")
        SQRDMLSH
    }

    /** Whether a lane is chosen from half a register or from all of it. */
    enum LaneSource {
        @Case(bits = "0")
        LANE,
        @Case(bits = "1")
        LANEQ
    }

    enum FractionEstimate {
        @Case(bits = "0")
        URECPE,
        @Case(bits = "1")
        URSQRTE
    }

    enum Insertion {
        @Case(node = "vsri", bits = "0")
        SRI,
        @Case(node = "vsli", bits = "1")
        SLI
    }

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, b)",
            when = TAKES,
            asm = "{op} {d:t}, {a:t}, {b:t}",
            bits = "0 {t[0]} {op[5]} {t[3]} 1110 {t[2:1]} 1 {b} {op[4:0]} 1 {a} {d}")
    record ThreeSame(OfTwo op, Shape t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a)",
            when = TAKES,
            asm = "{op} {d:t}, {a:t}",
            bits = "0 {t[0]} {op[5]} {t[3]} 1110 {t[2:1]} 10000 {op[4:0]} 10 {a} {d}")
    record TwoSame(OfOne op, Shape t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(c, a)",
            when = "t != I16",
            asm = "{op} {d:t}, {a:t}",
            bits = "0 {t[0]} {op} {t[3]} 1110 {t[2:1]} 10000 00011 10 {a} {d}")
    record AddMixed(MixedSum op, Shape t, @Def @Tied("c") Fpr d, Fpr c, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.pmul.t(a, b)",
            when = "t >> 1 == 0",
            asm = "pmul {d:t}, {a:t}, {b:t}",
            bits = "0 {t[0]} 101110 001 {b} 100111 {a} {d}")
    record PolynomialProduct(Shape t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a, b)",
            when = MIDDLE,
            asm = "{op} {d:t}, {a:t}, {b:t}",
            bits = "0 {t[0]} {op} {t[3]} 1110 {t[2:1]} 1 {b} 101101 {a} {d}")
    record DoublingProduct(Doubling op, Shape t, @Def Fpr d, Fpr a, Fpr b) {}

    /** The form by element cannot name every register, so the lane is spread first. */
    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.q.t.from(a, b, i)",
            when = "(e == H || e == S) && t >> 1 == e + 0 && from == 2 * e + q && i < (8 << q) >> e",
            asm = "dup {d:t}, {b:v}.{e}[{i}]; {op} {d:t}, {a:t}, {d:t}",
            bits =
                    "0 {t[0]} 001110 000 {(2 * i + 1 << e)[4:0]} 000001 {b} {d}; 0 {t[0]} {op} 01110 {e} 1 {d} 101101 {a} {d}")
    record DoublingProductByLane(
            Doubling op,
            LaneSource q,
            Element e,
            Shape t,
            Shape from,
            @Def(early = true) Fpr d,
            Fpr a,
            Fpr b,
            Lane i) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(c, a, b)",
            when = MIDDLE,
            asm = "{op} {d:t}, {a:t}, {b:t}",
            bits = "0 {t[0]} 1 {t[3]} 1110 {t[2:1]} 0 {b} 1000 {op} 1 {a} {d}",
            requires = "rdm")
    record AddDoublingProduct(
            DoublingSum op, Shape t, @Def @Tied("c") Fpr d, Fpr c, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(a)",
            when = "t >> 1 == 2",
            asm = "{op} {d:t}, {a:t}",
            bits = "0 {t[0]} {op} 01110 10 10000 11100 10 {a} {d}")
    record EstimateFraction(
            FractionEstimate op, Shape t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.t(into, a, k)",
            when = "t >> 3 != 1 && k + op >= 1 && k + op <= " + BITS,
            asm = "{op} {d:t}, {a:t}, #{k}",
            bits = "0 {t[0]} 1 {t[3]} 11110 {(op == SLI ? " + BITS + " + k : 2 * " + BITS
                    + " - k)[6:0]} 010 {op} 01 {a} {d}")
    record ShiftAndInsert(
            Insertion op, Shape t, @Def @Tied("into") Fpr d, Fpr into, Fpr a, Places k) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.sqshlu.t(a, k)",
            when = "t != I16 && k < " + BITS,
            asm = "sqshlu {d:t}, {a:t}, #{k}",
            bits = "0 {t[0]} 1 {t[3]} 11110 {(" + BITS + " + k)[6:0]} 011001 {a} {d}")
    record ShiftToUnsigned(Shape t, @Def Fpr d, Fpr a, Places k) {}
}
