package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.ValueType.V16I8;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V4F32;
import static dev.inlay.dsl.ValueType.V4I32;
import static dev.inlay.dsl.ValueType.V8I16;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.Arithmetic.Bitwise;
import dev.inlay.targets.aarch64.Floats.FromInteger;
import dev.inlay.targets.aarch64.Floats.Function;
import dev.inlay.targets.aarch64.Floats.ToInteger;

/** NEON arithmetic on whole registers. */
public interface Vectors {
    /** Spelled as an arrangement and as one lane. */
    enum Lanes {
        @Case(type = V16I8, asm = "16b|b", bits = "00")
        BYTES,
        @Case(type = V8I16, asm = "8h|h", bits = "01")
        HALFWORDS,
        @Case(type = V4I32, asm = "4s|s", bits = "10")
        WORDS,
        @Case(type = V2I64, asm = "2d|d", bits = "11")
        DOUBLEWORDS
    }

    enum FloatLanes {
        @Case(type = V4F32, asm = "4s|s", bits = "0")
        SINGLES,
        @Case(type = V2F64, asm = "2d|d", bits = "1")
        DOUBLES
    }

    /** The fields U and opcode. */
    enum Lanewise {
        @Case(node = "add", bits = "0 10000")
        ADD,
        @Case(node = "sub", bits = "1 10000")
        SUB,
        @Case(node = "sadd_sat", bits = "0 00001")
        SQADD,
        @Case(node = "uadd_sat", bits = "1 00001")
        UQADD,
        @Case(node = "ssub_sat", bits = "0 00101")
        SQSUB,
        @Case(node = "usub_sat", bits = "1 00101")
        UQSUB,
        @Case(node = "shl", bits = "1 01000")
        USHL,
        @Case(node = "eq", bits = "1 10001")
        CMEQ,
        @Case(node = "sgt", bits = "0 00110")
        CMGT,
        @Case(node = "ugt", bits = "1 00110")
        CMHI,
        @Case(node = "sge", bits = "0 00111")
        CMGE,
        @Case(node = "uge", bits = "1 00111")
        CMHS
    }

    /** These have no form for doublewords. */
    enum ShortLanewise {
        @Case(node = "mul", bits = "0 10011", cost = 2)
        MUL,
        @Case(node = "uavg", bits = "1 00010")
        URHADD,
        @Case(node = "smax", bits = "0 01100")
        SMAX,
        @Case(node = "umax", bits = "1 01100")
        UMAX,
        @Case(node = "smin", bits = "0 01101")
        SMIN,
        @Case(node = "umin", bits = "1 01101")
        UMIN
    }

    enum AgainstZero {
        @Case(node = "sgt", asm = "gt", bits = "0 00")
        POSITIVE,
        @Case(node = "sge", asm = "ge", bits = "1 00")
        NOT_NEGATIVE,
        @Case(node = "eq", asm = "eq", bits = "0 01")
        ZERO,
        @Case(node = "sle", asm = "le", bits = "1 01")
        NOT_POSITIVE,
        @Case(node = "slt", asm = "lt", bits = "0 10")
        NEGATIVE
    }

    enum Signing {
        @Case(node = "abs", bits = "0")
        ABS,
        @Case(node = "neg", bits = "1")
        NEG
    }

    /** The fields U, the upper bit of size, and opcode. */
    enum FloatLanewise {
        @Case(node = "fmaxnum", bits = "00 000")
        FMAXNM,
        @Case(node = "fminnum", bits = "01 000")
        FMINNM,
        @Case(node = "fadd", bits = "00 010")
        FADD,
        @Case(node = "fsub", bits = "01 010")
        FSUB,
        @Case(node = "fmul", bits = "10 011", cost = 1)
        FMUL,
        @Case(node = "foeq", bits = "00 100")
        FCMEQ,
        @Case(node = "foge", bits = "10 100")
        FCMGE,
        @Case(node = "fogt", bits = "11 100")
        FCMGT,
        @Case(node = "fmaximum", bits = "00 110")
        FMAX,
        @Case(node = "fminimum", bits = "01 110")
        FMIN,
        @Case(node = "fdiv", bits = "10 111", cost = 10)
        FDIV
    }

    @Instruction(
            means = "d = op.t(a, b)",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "01 {op[5]} 01110 {t} 1 {b} {op[4:0]} 1 {a} {d}")
    record VectorBinary(Lanewise op, Lanes t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = op.t(a, b)",
            when = "t != DOUBLEWORDS",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "01 {op[5]} 01110 {t} 1 {b} {op[4:0]} 1 {a} {d}")
    record ShortBinary(ShortLanewise op, Lanes t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = add.t(c, mul(a, b))",
            when = "t != DOUBLEWORDS",
            asm = "mla {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "0x4E {t} 1 {b} 100101 {a} {d}",
            cost = 3)
    record Mla(Lanes t, @Def @Tied("c") Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = umul_halves.v2i64(a, b)",
            asm = "xtn {t:v}.2s, {a:v}.2d; xtn {d:v}.2s, {b:v}.2d; umull {d:v}.2d, {t:v}.2s, {d:v}.2s",
            bits = "0x0EA1 001010 {a} {t}; 0x0EA1 001010 {b} {d}; 0x2E 101 {d} 110000 {t} {d}",
            cost = 5)
    record MultiplyHalves(@Def Fpr d, @Def(early = true) Fpr t, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = op.t(a, 0)",
            asm = "cm{op} {d:v}.{t.0}, {a:v}.{t.0}, #0",
            bits = "01 {op[2]} 01110 {t} 10000 010 {op[1:0]} 10 {a} {d}")
    record CompareWithZero(AgainstZero op, Lanes t, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = op.t(a)",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}",
            bits = "01 {op} 01110 {t} 10000 01011 10 {a} {d}")
    record ChangeSigns(Signing op, Lanes t, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = op(a, b)",
            asm = "{op.0} {d:v}.16b, {a:v}.16b, {b:v}.16b",
            bits = "01 {op[1]} 01110 {op[0]} 01 {b} 000111 {a} {d}")
    record VectorLogic(Bitwise op, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = op(a, not(b))",
            when = "op != EOR",
            asm = "{op.1} {d:v}.16b, {a:v}.16b, {b:v}.16b",
            bits = "0x4E {op[0]} 11 {b} 000111 {a} {d}")
    record VectorLogicInverted(Bitwise op, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(means = "d = not(a)", asm = "mvn {d:v}.16b, {a:v}.16b", bits = "0x6E20 010110 {a} {d}")
    record VectorNot(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = blend(mask, x, y)",
            asm = "bsl {d:v}.16b, {x:v}.16b, {y:v}.16b",
            bits = "0x6E 011 {y} 000111 {x} {d}")
    record Bsl(@Def @Tied("mask") Fpr d, Fpr mask, Fpr x, Fpr y) {}

    @Rule(match = "blend(not(mask), x, y)", emit = "Bsl(mask, y, x)")
    record BlendInverted(Fpr mask, Fpr x, Fpr y) {}

    @Instruction(
            means = "d = ctlz.t(a)",
            when = "t != DOUBLEWORDS",
            asm = "clz {d:v}.{t.0}, {a:v}.{t.0}",
            bits = "0x6E {t} 10000 00100 10 {a} {d}")
    record VectorClz(Lanes t, @Def Fpr d, Fpr a) {}

    @Instruction(means = "d = ctpop.v16i8(a)", asm = "cnt {d:v}.16b, {a:v}.16b", bits = "0x4E20 010110 {a} {d}")
    record Cnt(@Def Fpr d, Fpr a) {}

    @Instruction(means = "d = bitreverse.v16i8(a)", asm = "rbit {d:v}.16b, {a:v}.16b", bits = "0x6E60 010110 {a} {d}")
    record VectorRbit(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = bswap.t(a)",
            when = "t != BYTES",
            asm = "rev{width} {d:v}.16b, {a:v}.16b",
            bits = "01 {t == WORDS} 01110 0x20 000 {t == HALFWORDS} 10 {a} {d}")
    record VectorRev(Lanes t, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = op.t(a, b)",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "01 {op[4]} 01110 {op[3]} {t} 1 {b} 11 {op[2:0]} 1 {a} {d}",
            cost = 2)
    record FloatBinary(FloatLanewise op, FloatLanes t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = op.t(a)",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}",
            bits = "01 {op[6]} 01110 {op[5]} {t} 10000 {op[4:0]} 10 {a} {d}",
            cost = 2)
    record FloatUnary(Function op, FloatLanes t, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = fma.t(a, b, c)",
            asm = "fmla {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "0x4E 0 {t} 1 {b} 110011 {a} {d}",
            cost = 4)
    record Fmla(FloatLanes t, @Def @Tied("c") Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = fma.t(fneg(a), b, c)",
            asm = "fmls {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "0x4E 1 {t} 1 {b} 110011 {a} {d}",
            cost = 4)
    record Fmls(FloatLanes t, @Def @Tied("c") Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = fmul.t(a, splat(b))",
            asm = "fmul {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.1}[0]",
            bits = "0x4F 1 {t} 0 {b} 100100 {a} {d}",
            cost = 3)
    record FmulByScalar(FloatLanes t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = op.i.t(a)",
            when = "i == t + 2",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}",
            bits = "01 {op} 01110 1 {t} 10000 11011 10 {a} {d}",
            cost = 3)
    record VectorTruncate(
            ToInteger op, Lanes i, FloatLanes t, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = op.t.i(a)",
            when = "i == t + 2",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}",
            bits = "01 {op} 01110 0 {t} 10000 11101 10 {a} {d}",
            cost = 3)
    record VectorConvert(
            FromInteger op, Lanes i, FloatLanes t, @Def Fpr d, Fpr a) {}

    @Instruction(means = "d = fpext_low(a)", asm = "fcvtl {d:v}.2d, {a:v}.2s", bits = "0x0E61 011110 {a} {d}", cost = 3)
    record Fcvtl(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = fptrunc_low(a)",
            asm = "fcvtn {d:v}.2s, {a:v}.2d",
            bits = "0x0E61 011010 {a} {d}",
            cost = 3)
    record Fcvtn(@Def Fpr d, Fpr a) {}
}
