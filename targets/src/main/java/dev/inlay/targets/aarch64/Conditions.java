package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Flags;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Operands.Addend;
import dev.inlay.targets.aarch64.Operands.Bitmask;
import dev.inlay.targets.aarch64.Operands.Extended;
import dev.inlay.targets.aarch64.Operands.NegativeAddend;
import dev.inlay.targets.aarch64.Operands.Second;
import dev.inlay.targets.aarch64.Operands.Width;

/** Integer comparisons, and the instructions that turn flags into values. */
public interface Conditions {
    Cond[] ALL = Cond.values();

    /** Each condition stands next to its opposite. */
    @Flags
    enum Cond {
        @Case(node = "eq foeq", bits = "0000")
        EQ,
        @Case(node = "ne fune", bits = "0001")
        NE,
        @Case(node = "uge fuge", bits = "0010")
        HS,
        @Case(node = "ult folt", bits = "0011")
        LO,
        @Case(node = "funo", bits = "0110")
        VS,
        @Case(node = "ford", bits = "0111")
        VC,
        @Case(node = "ugt fugt", bits = "1000")
        HI,
        @Case(node = "ule fole", bits = "1001")
        LS,
        @Case(node = "sge foge", bits = "1010")
        GE,
        @Case(node = "slt fult", bits = "1011")
        LT,
        @Case(node = "sgt fogt", bits = "1100")
        GT,
        @Case(node = "sle fule", bits = "1101")
        LE
    }

    enum Change {
        @Case(node = "not", bits = "0")
        CSINV,
        @Case(node = "neg", bits = "1")
        CSNEG
    }

    @Instruction(
            means = "Cond = Cond.w(a, b); Cond.VS = ssubo.w(a, b)",
            asm = "cmp {a}, {b}",
            bits = "{w} 11 01011 {b.direction} 0 {b.r} {b.count} {a} 11111")
    record Cmp(Width w, Gpr a, Second b) {}

    @Instruction(
            means = "Cond = Cond.w(a, b)",
            asm = "cmp {a}, {b}",
            bits = "{w} 11 01011 001 {b.r} {b.option} {a} 11111")
    record CmpExtended(Width w, @NotZero Gpr a, Extended b) {}

    @Instruction(means = "Cond = Cond.w(a, c)", asm = "cmp {a}, #{c}", bits = "{w} 11 100010 {c} {a} 11111")
    record CmpImmediate(Width w, @NotZero Gpr a, Addend c) {}

    @Instruction(means = "Cond = Cond.w(a, c)", asm = "cmn {a}, #{-c}", bits = "{w} 01 100010 {c} {a} 11111")
    record CmnImmediate(Width w, @NotZero Gpr a, NegativeAddend c) {}

    @Instruction(
            means =
                    "Cond.VS = saddo.w(a, b); Cond.HS = uaddo.w(a, b); Cond.EQ = eq.w(a, neg(b)); Cond.NE = ne.w(a, neg(b))",
            asm = "cmn {a}, {b}",
            bits = "{w} 01 01011 000 {b} 000000 {a} 11111")
    record Cmn(Width w, Gpr a, Gpr b) {}

    @Instruction(
            means = "Cond.EQ = eq.w(and(a, b), 0); Cond.NE = ne.w(and(a, b), 0)",
            asm = "tst {a}, {b}",
            bits = "{w} 11 01010 {b.direction} 0 {b.r} {b.count} {a} 11111")
    record Tst(Width w, Gpr a, Second b) {}

    @Instruction(
            means = "Cond.EQ = eq.w(and(a, c), 0); Cond.NE = ne.w(and(a, c), 0)",
            asm = "tst {a}, #{c}",
            bits = "{w} 11 100100 {c} {a} 11111")
    record TstImmediate(Width w, Gpr a, Bitmask c) {}

    /** A product overflows unless its upper half only extends the lower. */
    @Rule(
            match = "Cond.NE = smulo.i32(a, b)",
            emit = "t = MulLong(SXTW, a, b); CmpExtended(X, t, ExtendedWord(SXTW, t, 0))")
    @Rule(match = "Cond.NE = umulo.i32(a, b)", emit = "TstImmediate(X, MulLong(UXTW, a, b), -1 << 32)")
    @Rule(match = "Cond.NE = smulo.i64(a, b)", emit = "Cmp(X, MulHigh(SMULH, a, b), Shifted(ASR, Mul(X, a, b), 63))")
    @Rule(match = "Cond.NE = umulo.i64(a, b)", emit = "CmpImmediate(X, MulHigh(UMULH, a, b), 0)")
    record ProductOverflows(Gpr a, Gpr b) {}

    /** A bound that no immediate holds may still be a question about the upper bits. */
    @Rule(
            match = "Cond.NE = ugt.w(a, c)",
            when = "c > 0xFFF && Arithmetic.isPower(c + 1)",
            emit = "TstImmediate(w, a, ~c)")
    @Rule(
            match = "Cond.EQ = ule.w(a, c)",
            when = "c > 0xFFF && Arithmetic.isPower(c + 1)",
            emit = "TstImmediate(w, a, ~c)")
    @Rule(
            match = "Cond.NE = uge.w(a, c)",
            when = "c > 0xFFF000 && Arithmetic.isPower(c)",
            emit = "TstImmediate(w, a, -c)")
    @Rule(
            match = "Cond.EQ = ult.w(a, c)",
            when = "c > 0xFFF000 && Arithmetic.isPower(c)",
            emit = "TstImmediate(w, a, -c)")
    record TestUpperBits(Width w, Gpr a, long c) {}

    @Instruction(
            means = "d = select.w(cc, x, y)",
            asm = "csel {d}, {x}, {y}, {cc}",
            bits = "{w} 00 11010100 {y} {cc} 00 {x} {d}")
    record Csel(Width w, Cond cc, @Def Gpr d, Gpr x, Gpr y) {}

    @Instruction(
            means = "d = select.w(cc, x, add(y, 1))",
            asm = "csinc {d}, {x}, {y}, {cc}",
            bits = "{w} 00 11010100 {y} {cc} 01 {x} {d}")
    record Csinc(Width w, Cond cc, @Def Gpr d, Gpr x, Gpr y) {}

    @Instruction(
            means = "d = select.w(cc, x, op(y))",
            asm = "{op} {d}, {x}, {y}, {cc}",
            bits = "{w} 10 11010100 {y} {cc} 0 {op} {x} {d}")
    record SelectChanged(Change op, Width w, Cond cc, @Def Gpr d, Gpr x, Gpr y) {}

    @Instruction(means = "d = cc", asm = "cset {d}, {cc}", bits = "0x1A9F {(cc ^ 1)[3:0]} 01 11111 {d}")
    record Cset(Cond cc, @Def Gpr d) {}

    @Rule(match = "select.w(cc, add(y, 1), x)", emit = "Csinc(w, opposite(cc), x, y)")
    @Rule(match = "select.w(cc, not(y), x)", emit = "SelectChanged(CSINV, w, opposite(cc), x, y)")
    @Rule(match = "select.w(cc, neg(y), x)", emit = "SelectChanged(CSNEG, w, opposite(cc), x, y)")
    record ChangeIfTrue(Width w, Cond cc, Gpr x, Gpr y) {}

    @Rule(match = "select.w(cc, x, 1)", emit = "Csinc(w, cc, x, 0)")
    @Rule(match = "select.w(cc, 1, x)", emit = "Csinc(w, opposite(cc), x, 0)")
    @Rule(match = "select.w(cc, x, -1)", emit = "SelectChanged(CSINV, w, cc, x, 0)")
    @Rule(match = "select.w(cc, -1, x)", emit = "SelectChanged(CSINV, w, opposite(cc), x, 0)")
    @Rule(match = "add.w(x, cc)", emit = "Csinc(w, opposite(cc), x, x)")
    @Rule(match = "add.w(x, zext(cc))", emit = "Csinc(w, opposite(cc), x, x)")
    record SelectUnit(Width w, Cond cc, Gpr x) {}

    @Rule(match = "neg(cc)", emit = "SelectChanged(CSINV, W, opposite(cc), 0, 0)")
    @Rule(match = "neg(zext(cc))", emit = "SelectChanged(CSINV, X, opposite(cc), 0, 0)")
    record MaskOfCondition(Cond cc) {}

    @Rule(match = "abs.w(a)", emit = "CmpImmediate(w, a, 0); SelectChanged(CSNEG, w, GE, a, a)")
    record Absolute(Width w, Gpr a) {}

    @Rule(match = "smax.w(a, 0)", emit = "LogicInverted(AND, w, a, Shifted(ASR, a, width - 1))")
    @Rule(match = "smin.w(a, 0)", emit = "Logic(AND, w, a, Shifted(ASR, a, width - 1))")
    record ClampAtZero(Width w, Gpr a) {}

    static Cond opposite(Cond cc) {
        return ALL[cc.ordinal() ^ 1];
    }
}
