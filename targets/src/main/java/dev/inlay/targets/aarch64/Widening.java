package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.Arithmetic.Sum;
import dev.inlay.targets.aarch64.Vectors.Lanes;

/**
 * NEON instructions that double the width of lanes. An extension is half a register, zipped with what fills it. The text
 * counts the lanes of the lower half, but of the whole register where it means the upper.
 */
public interface Widening {
    enum Half {
        @Case(node = "zip_low", asm = "", bits = "0")
        LOWER,
        @Case(node = "zip_high", asm = "2", bits = "1")
        UPPER
    }

    @Instruction(
            means = "d = h.t(a, 0)",
            when = "wide == t + 1",
            asm = "uxtl{h} {d:v}.{wide.0}, {a:v}.{(8 << h) >> t}{t.1}",
            bits = "0 {h} 1 01111 {(8 << t)[7:0]} 101001 {a} {d}")
    record Uxtl(Half h, Lanes t, Lanes wide, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = op.wide(a, bitcast.wide(h.t(b, 0)))",
            when = "wide == t + 1",
            asm = "u{op}w{h} {d:v}.{wide.0}, {a:v}.{wide.0}, {b:v}.{(8 << h) >> t}{t.1}",
            bits = "0 {h} 1 01110 {t} 1 {b} 00 {op} 100 {a} {d}")
    record Uaddw(Sum op, Half h, Lanes t, Lanes wide, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = mul(bitcast.wide(h.t(a, 0)), bitcast.wide(h.t(b, 0)))",
            when = "wide == t + 1",
            asm = "umull{h} {d:v}.{wide.0}, {a:v}.{(8 << h) >> t}{t.1}, {b:v}.{(8 << h) >> t}{t.1}",
            bits = "0 {h} 1 01110 {t} 1 {b} 110000 {a} {d}",
            cost = 3)
    record Umull(Half h, Lanes t, Lanes wide, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = add(c, mul(bitcast.wide(h.t(a, 0)), bitcast.wide(h.t(b, 0))))",
            when = "wide == t + 1",
            asm = "umlal{h} {d:v}.{wide.0}, {a:v}.{(8 << h) >> t}{t.1}, {b:v}.{(8 << h) >> t}{t.1}",
            bits = "0 {h} 1 01110 {t} 1 {b} 100000 {a} {d}",
            cost = 3)
    record Umlal(
            Half h, Lanes t, Lanes wide, @Def @Tied("c") Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = h.t(a, slt(a, 0))",
            when = "wide == t + 1",
            asm = "sxtl{h} {d:v}.{wide.0}, {a:v}.{(8 << h) >> t}{t.1}",
            bits = "0 {h} 0 01111 {(8 << t)[7:0]} 101001 {a} {d}")
    record Sxtl(Half h, Lanes t, Lanes wide, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = op.wide(a, bitcast.wide(h.t(b, slt(b, 0))))",
            when = "wide == t + 1",
            asm = "s{op}w{h} {d:v}.{wide.0}, {a:v}.{wide.0}, {b:v}.{(8 << h) >> t}{t.1}",
            bits = "0 {h} 0 01110 {t} 1 {b} 00 {op} 100 {a} {d}")
    record Saddw(Sum op, Half h, Lanes t, Lanes wide, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = mul(bitcast.wide(h.t(a, slt(a, 0))), bitcast.wide(h.t(b, slt(b, 0))))",
            when = "wide == t + 1",
            asm = "smull{h} {d:v}.{wide.0}, {a:v}.{(8 << h) >> t}{t.1}, {b:v}.{(8 << h) >> t}{t.1}",
            bits = "0 {h} 0 01110 {t} 1 {b} 110000 {a} {d}",
            cost = 3)
    record Smull(Half h, Lanes t, Lanes wide, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = add(c, mul(bitcast.wide(h.t(a, slt(a, 0))), bitcast.wide(h.t(b, slt(b, 0)))))",
            when = "wide == t + 1",
            asm = "smlal{h} {d:v}.{wide.0}, {a:v}.{(8 << h) >> t}{t.1}, {b:v}.{(8 << h) >> t}{t.1}",
            bits = "0 {h} 0 01110 {t} 1 {b} 100000 {a} {d}",
            cost = 3)
    record Smlal(
            Half h, Lanes t, Lanes wide, @Def @Tied("c") Fpr d, Fpr a, Fpr b, Fpr c) {}
}
