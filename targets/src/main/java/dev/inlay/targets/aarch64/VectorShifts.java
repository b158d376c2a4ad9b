package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Vectors.Lanes;

/** NEON shifts. An immediate count shares its field with the width of a lane, which is the field's highest one. */
public interface VectorShifts {
    enum Right {
        @Case(node = "ashr", asm = "s", bits = "0")
        SIGNED,
        @Case(node = "lshr", asm = "u", bits = "1")
        UNSIGNED
    }

    @Immediate(bits = 7, test = "value >= 0 && value < width", encode = "width + value", decode = "field - width")
    record LeftCount(long value) {}

    @Immediate(
            bits = 7,
            test = "value > 0 && value < width",
            encode = "2 * width - value",
            decode = "2 * width - field")
    record RightCount(long value) {}

    @Instruction(
            means = "d = shl.t(a, k)",
            asm = "shl {d:v}.{t.0}, {a:v}.{t.0}, #{k}",
            bits = "0x4F 0 {k} 010101 {a} {d}")
    record LanesLeft(Lanes t, @Def Fpr d, Fpr a, LeftCount k) {}

    @Instruction(
            means = "d = op.t(a, k)",
            asm = "{op}shr {d:v}.{t.0}, {a:v}.{t.0}, #{k}",
            bits = "01 {op} 01111 0 {k} 000001 {a} {d}")
    record LanesRight(Right op, Lanes t, @Def Fpr d, Fpr a, RightCount k) {}

    @Instruction(
            means = "d = add.t(c, op(a, k))",
            asm = "{op}sra {d:v}.{t.0}, {a:v}.{t.0}, #{k}",
            bits = "01 {op} 01111 0 {k} 000101 {a} {d}")
    record AccumulateRight(
            Right op, Lanes t, @Def @Tied("c") Fpr d, Fpr c, Fpr a, RightCount k) {}

    /** A negative count shifts to the right. */
    @Instruction(
            means = "d = op.t(a, b)",
            asm = "neg {d:v}.{t.0}, {b:v}.{t.0}; {op}shl {d:v}.{t.0}, {a:v}.{t.0}, {d:v}.{t.0}",
            bits = "0x6E {t} 10000 01011 10 {b} {d}; 01 {op} 01110 {t} 1 {d} 010001 {a} {d}",
            cost = 2)
    record LanesRightByLanes(
            Right op, Lanes t, @Def(early = true) Fpr d, Fpr a, Fpr b) {}

    @Rule(match = "shl_all.t(a, n)", emit = "VectorBinary(USHL, t, a, Dup(t, Uxtw(n)))")
    @Rule(match = "lshr_all.t(a, n)", emit = "LanesRightByLanes(UNSIGNED, t, a, Dup(t, Uxtw(n)))")
    @Rule(match = "ashr_all.t(a, n)", emit = "LanesRightByLanes(SIGNED, t, a, Dup(t, Uxtw(n)))")
    record ShiftAll(Lanes t, Fpr a, Gpr n) {}

    @Rule(match = "shl_all.t(a, k)", emit = "LanesLeft(t, a, k)")
    @Rule(match = "lshr_all.t(a, k)", emit = "LanesRight(UNSIGNED, t, a, k)")
    @Rule(match = "ashr_all.t(a, k)", emit = "LanesRight(SIGNED, t, a, k)")
    record ShiftAllByConstant(Lanes t, Fpr a, RightCount k) {}

    /** Each step gathers the bits of two lanes at the bottom of one twice as wide, until each half has its own. */
    @Rule(
            match = "sign_bits.v2i64(a)",
            emit = "t = LanesRight(UNSIGNED, DOUBLEWORDS, a, 63); " + GatherSigns.JOIN + "1))")
    @Rule(
            match = "sign_bits.v4i32(a)",
            emit = "t = LanesRight(UNSIGNED, WORDS, a, 31);" + "t = AccumulateRight(UNSIGNED, DOUBLEWORDS, t, t, 31); "
                    + GatherSigns.JOIN + "2))")
    @Rule(
            match = "sign_bits.v8i16(a)",
            emit = "t = LanesRight(UNSIGNED, HALFWORDS, a, 15); t = AccumulateRight(UNSIGNED, WORDS, t, t, 15);"
                    + "t = AccumulateRight(UNSIGNED, DOUBLEWORDS, t, t, 30); " + GatherSigns.JOIN + "4))")
    @Rule(
            match = "sign_bits.v16i8(a)",
            emit = "t = LanesRight(UNSIGNED, BYTES, a, 7); t = AccumulateRight(UNSIGNED, HALFWORDS, t, t, 7);"
                    + "t = AccumulateRight(UNSIGNED, WORDS, t, t, 14); t = AccumulateRight(UNSIGNED, DOUBLEWORDS, t, t, 28); "
                    + GatherSigns.JOIN + "8))")
    record GatherSigns(Fpr a) {
        static final String JOIN = "Logic(ORR, W, Umov(BYTES, t, 0), Shifted(LSL, Umov(BYTES, t, 8), ";
    }
}
