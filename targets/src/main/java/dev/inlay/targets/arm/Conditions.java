package dev.inlay.targets.arm;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Flags;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.arm.Arm.Gpr;
import dev.inlay.targets.arm.Bits.Small;
import dev.inlay.targets.arm.Operands.Modified;

/** Integer comparisons, and the instructions that read the flags. */
public interface Conditions {
    Cond[] ALL = Cond.values();
    String IF = "0xBF {cc} 1000; ";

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

    @Immediate(
            bits = 12,
            test = "!Operands.isModified(value) && Operands.isModified(-value)",
            encode = "Operands.modified(-value)",
            decode = "-Operands.expanded(field)")
    record Negated(long value) {}

    @Instruction(
            means = "Cond = Cond.i32(a, b); Cond.VS = ssubo(a, b)",
            asm = "cmp {a}, {b}",
            bits = "0x45 {a[3]} {b} {a[2:0]}")
    @Encoding(when = "low(a | b)", bits = "0x42 10 {b[2:0]} {a[2:0]}")
    record Cmp(Gpr a, Gpr b) {}

    @Instruction(
            means = "Cond = Cond.i32(a, c)",
            asm = "cmp {a}, #{c}",
            bits = "11110 {c[11]} 0 1101 1 {a}; 0 {c[10:8]} 0xF {c[7:0]}")
    @Encoding(when = "low(a) && fitsUnsigned(c, 8)", bits = "00101 {a[2:0]} {c[7:0]}")
    record CmpImmediate(Gpr a, Modified c) {}

    @Instruction(
            means = "Cond = Cond.i32(a, c)",
            asm = "cmn {a}, #{-c}",
            bits = "11110 {c[11]} 0 1000 1 {a}; 0 {c[10:8]} 0xF {c[7:0]}",
            cost = 2)
    record CmnImmediate(Gpr a, Negated c) {}

    @Instruction(
            means = "Cond.HS = uaddo(a, b); Cond.VS = saddo(a, b)",
            asm = "cmn {a}, {b}",
            bits = "0xEB1 {a}; 0x0F0 {b}")
    @Encoding(when = "low(a | b)", bits = "0x42 11 {b[2:0]} {a[2:0]}")
    record Cmn(Gpr a, Gpr b) {}

    @Instruction(
            means = "Cond.EQ = eq(and(a, b), 0); Cond.NE = ne(and(a, b), 0)",
            asm = "tst {a}, {b}",
            bits = "0xEA1 {a}; 0x0F0 {b}")
    @Encoding(when = "low(a | b)", bits = "0x42 00 {b[2:0]} {a[2:0]}")
    record Tst(Gpr a, Gpr b) {}

    @Instruction(
            means = "Cond.EQ = eq(and(a, c), 0); Cond.NE = ne(and(a, c), 0)",
            asm = "tst {a}, #{c}",
            bits = "11110 {c[11]} 0 0000 1 {a}; 0 {c[10:8]} 0xF {c[7:0]}",
            cost = 2)
    record TstImmediate(Gpr a, Modified c) {}

    /** Within an IT block, the 16-bit move keeps the flags. */
    @Format(when = "low(d) && c < 0x100", bits = "00100 {d[2:0]} {c[7:0]}")
    @Format(bits = "0xF04F; 0x0 {d[3:0]} {c[7:0]}")
    record MoveIf(long d, long c) {}

    @Instruction(
            means = "d = cc",
            asm = "ite {cc}; mov{cc} {d}, #1; mov{opposite(cc)} {d}, #0",
            bits = "0xBF {cc} {(~cc)[0]} 100; {MoveIf(d, 1)}; {MoveIf(d, 0)}",
            cost = 3)
    record SetIf(Cond cc, @Def Gpr d) {}

    @Instruction(
            means = "d = select(cc, x, y)",
            asm = "it {cc}; mov{cc} {d}, {x}",
            bits = IF + "0x46 {d[3]} {x} {d[2:0]}",
            cost = 2)
    record Select(Cond cc, @Def @Tied("y") Gpr d, Gpr x, Gpr y) {}

    @Instruction(
            means = "d = select(cc, c, y)",
            asm = "it {cc}; mov{cc} {d}, #{c}",
            bits = IF + "{MoveIf(d, c)}",
            cost = 2)
    record SelectConstant(Cond cc, @Def @Tied("y") Gpr d, Small c, Gpr y) {}

    @Rule(match = "select(cc, x, c)", emit = "SelectConstant(opposite(cc), c, x)")
    record SelectOtherwise(Cond cc, Gpr x, Small c) {}

    @Instruction(
            means = "d = add(add(a, b), cc)",
            when = "cc == HS",
            asm = "adcs {d}, {a}, {b}",
            bits = "0xEB5 {a}; 0x0 {d} 0x0 {b}",
            clobbers = "flags",
            cost = 2)
    @Encoding(when = "d == a && low(d | b)", bits = "0x41 01 {b[2:0]} {d[2:0]}")
    @Encoding(when = "d == b && low(d | a)", bits = "0x41 01 {a[2:0]} {d[2:0]}")
    record Adc(Cond cc, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = add(a, cc)",
            when = "cc == HS",
            asm = "adc {d}, {a}, #0",
            bits = "0xF14 {a}; 0x0 {d} 0x00",
            cost = 2)
    record AddCarry(Cond cc, @Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = sub(sub(a, b), cc)",
            when = "cc == LO",
            asm = "sbcs {d}, {a}, {b}",
            bits = "0xEB7 {a}; 0x0 {d} 0x0 {b}",
            clobbers = "flags",
            cost = 2)
    @Encoding(when = "d == a && low(d | b)", bits = "0x41 10 {b[2:0]} {d[2:0]}")
    record Sbc(Cond cc, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = sub(a, cc)",
            when = "cc == LO",
            asm = "sbc {d}, {a}, #0",
            bits = "0xF16 {a}; 0x0 {d} 0x00",
            cost = 2)
    record SubtractBorrow(Cond cc, @Def Gpr d, Gpr a) {}

    static Cond opposite(Cond cc) {
        return ALL[cc.ordinal() ^ 1];
    }
}
