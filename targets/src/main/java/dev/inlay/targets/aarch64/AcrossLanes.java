package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Shapes.Element;
import dev.inlay.targets.aarch64.Shapes.FloatShape;
import dev.inlay.targets.aarch64.Shapes.Shape;

/** NEON instructions that reduce a vector to one value. It lies in the lowest lane, and the others are clear. */
public interface AcrossLanes {
    /** U and opcode. */
    enum Reduction {
        @Case(node = "add", bits = "0 11011")
        ADDV,
        @Case(node = "smax", bits = "0 01010")
        SMAXV,
        @Case(node = "umax", bits = "1 01010")
        UMAXV,
        @Case(node = "smin", bits = "0 11010")
        SMINV,
        @Case(node = "umin", bits = "1 11010")
        UMINV
    }

    enum LongSum {
        @Case(asm = "s", bits = "0")
        SADDLV,
        @Case(asm = "u", bits = "1")
        UADDLV
    }

    /** The upper bit of size, and opcode. */
    enum FloatReduction {
        @Case(asm = "fmaxnm", bits = "0 01100")
        FMAXNMV,
        @Case(asm = "fminnm", bits = "1 01100")
        FMINNMV,
        @Case(asm = "fadd", bits = "0 01101")
        FADDV,
        @Case(asm = "fmax", bits = "0 01111")
        FMAXV,
        @Case(asm = "fmin", bits = "1 01111")
        FMINV
    }

    @Instruction(
            intrinsic = "d.f32 = llvm.vector.reduce.op.t(a)",
            when = "t >> 1 == e + 0 && t != V2I32 && t != V2I64",
            asm = "{op} {d:e}, {a:t}",
            bits = "0 {t[0]} {op[5]} 01110 {e} 11000 {op[4:0]} 10 {a} {d}")
    record Reduce(Reduction op, Element e, Shape t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.aarch64.neon.op.i32.t(a)",
            when = "t >> 1 == 0",
            asm = "{op}addlv {sum:h}, {a:t}; {op}mov {d}, {sum:v}.h[0]",
            bits = "0 {t[0]} {op} 01110 00 11000 00011 10 {a} {sum}; 0x0E02 001 {op} 11 {sum} {d}")
    record SumBytes(LongSum op, Shape t, @Def Gpr d, @Def Fpr sum, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.sum.t(a.v16i8)",
            when = "(sum == I32 && t >> 1 == 1) || (sum == I64 && t == V4I32)",
            asm = "{op}addlv {d}, {a:t}",
            bits = "0 {t[0]} {op} 01110 {t[2:1]} 11000 00011 10 {a} {d}")
    record SumLong(LongSum op, Shape sum, Shape t, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.lane.t(a.v16i8)",
            when = "lane == (t | 9) && t < 8 && t != V2F32 && t != V2F64 && op != FADDV",
            asm = "{op}v {d:lane}, {a:t}",
            bits = "0 {t[0]} {t[2]} 01110 {op[5]} 0 11000 {op[4:0]} 10 {a} {d}")
    record ReduceFloats(
            FloatReduction op,
            FloatShape lane,
            FloatShape t,
            @Def Fpr d,
            Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.op.lane.t(a.v16i8)",
            when = "lane == (t | 9) && (t == V2F32 || t == V2F64)",
            asm = "{op}p {d}, {a:t}",
            bits = "0x7E {op[5]} {t[1]} 11000 {op[4:0]} 10 {a} {d}")
    record ReducePair(
            FloatReduction op,
            FloatShape lane,
            FloatShape t,
            @Def Fpr d,
            Fpr a) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.aarch64.neon.faddv.f32.v4f32(a)",
            asm = "faddp {d:v}.4s, {a:v}.4s, {a:v}.4s; faddp {d}, {d:v}.2s",
            bits = "0x6E 001 {a} 110101 {a} {d}; 0x7E30 110110 {d} {d}")
    record SumFloats(@Def Fpr d, Fpr a) {}
}
