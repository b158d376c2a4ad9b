package dev.inlay.targets.arm;

import static dev.inlay.targets.arm.Operands.CONSTANT;
import static dev.inlay.targets.arm.Operands.SECOND;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.arm.Arm.Gpr;
import dev.inlay.targets.arm.Operands.Modified;
import dev.inlay.targets.arm.Operands.Second;
import dev.inlay.targets.arm.Operands.Shifted;

/** Sums, products and quotients. A cost is about the halfwords that a record takes. */
public interface Arithmetic {
    /** The opcode of the 32-bit form. */
    enum Sum {
        @Case(node = "add", bits = "1000")
        ADD,
        @Case(node = "sub", bits = "1101")
        SUB
    }

    enum Product {
        @Case(node = "mulhs", bits = "0")
        SMULL,
        @Case(node = "mulhu", bits = "1")
        UMULL
    }

    enum Quotient {
        @Case(node = "sdiv", bits = "0")
        SDIV,
        @Case(node = "udiv", bits = "1")
        UDIV
    }

    @Immediate(bits = 31, test = "value >= 0 && isAddend(value)")
    record Addend(long value) {}

    @Immediate(bits = 32, test = "value < 0 && isAddend(-value)", encode = "-value", decode = "-field")
    record Subtrahend(long value) {}

    /** Adds or subtracts a magnitude, and keeps the flags. */
    @Format(when = "d == SP && a == SP && (c & ~0x1FC) == 0", bits = "0xB0 {sub[0]} {c[8:2]}")
    @Format(when = "!sub && low(d) && a == SP && (c & ~0x3FC) == 0", bits = "10101 {d[2:0]} {c[9:2]}")
    @Format(
            when = "Operands.isModified(c)",
            bits =
                    "11110 {Operands.modified(c)[11]} 01 {sub[0]} 0 {sub[0]} 0 {a[3:0]}; 0 {Operands.modified(c)[10:8]} {d[3:0]} {Operands.modified(c)[7:0]}")
    @Format(bits = "11110 {c[11]} 10 {sub[0]} 0 {sub[0]} 0 {a[3:0]}; 0 {c[10:8]} {d[3:0]} {c[7:0]}")
    record Offset(long sub, long d, long a, long c) {}

    @Format(when = "isShort(d, a, c) && d == a", bits = "0011 {sub[0]} {d[2:0]} {c[7:0]}")
    @Format(when = "isShort(d, a, c)", bits = "000111 {sub[0]} {c[2:0]} {a[2:0]} {d[2:0]}")
    @Format(bits = "{Offset(sub, d, a, c)}")
    record ShortOffset(long sub, long d, long a, long c) {}

    @Instruction(means = "d = a", asm = "mov {d}, {a}", bits = "0x46 {d[3]} {a} {d[2:0]}")
    record Mov(@Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = add(a, c)",
            asm = "add{Operands.suffix(isShort(d, a, c))} {d}, {a}, #{c}",
            bits = "{ShortOffset(0, d, a, c)}",
            clobbers = "flags")
    record AddsImmediate(@Def Gpr d, Gpr a, Addend c) {}

    @Instruction(
            means = "d = add(a, c)",
            asm = "sub{Operands.suffix(isShort(d, a, -c))} {d}, {a}, #{-c}",
            bits = "{ShortOffset(1, d, a, -c)}",
            clobbers = "flags")
    record SubsImmediate(@Def Gpr d, Gpr a, Subtrahend c) {}

    @Instruction(means = "d = add(a, c)", asm = "add {d}, {a}, #{c}", bits = "{Offset(0, d, a, c)}", cost = 2)
    record AddImmediate(@Def Gpr d, Gpr a, Addend c) {}

    @Instruction(means = "d = add(a, c)", asm = "sub {d}, {a}, #{-c}", bits = "{Offset(1, d, a, -c)}", cost = 2)
    record SubImmediate(@Def Gpr d, Gpr a, Subtrahend c) {}

    @Instruction(
            means = "d = op(a, b)",
            asm = "{op}{Operands.suffix(low(d | a | b))} {d}, {a}, {b}",
            bits = "1110101 {op} 0 {a}; 0x0 {d} 0x0 {b}",
            clobbers = "flags")
    @Encoding(when = "low(d | a | b)", bits = "000110 {op[0]} {b[2:0]} {a[2:0]} {d[2:0]}")
    @Encoding(when = "op == ADD && d == a", bits = "0x44 {d[3]} {b} {d[2:0]}")
    @Encoding(when = "op == ADD && d == b", bits = "0x44 {d[3]} {a} {d[2:0]}")
    record Add(Sum op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = op(a, b)", asm = "{op}.w {d}, {a}, {b}", bits = "1110101 {op} 0 {a}" + SECOND, cost = 2)
    record AddShifted(Sum op, @Def Gpr d, Gpr a, Second b) {}

    @Instruction(means = "d = sub(b, a)", asm = "rsb {d}, {a}, {b}", bits = "1110101 1110 0 {a}" + SECOND, cost = 2)
    record ReverseSubtract(@Def Gpr d, Gpr a, Shifted b) {}

    @Instruction(
            means = "d = sub(c, a)",
            asm = "rsbs {d}, {a}, #{c}",
            bits = "11110 {c[11]} 0 1110 1 {a}" + CONSTANT,
            clobbers = "flags",
            cost = 2)
    @Encoding(when = "c == 0 && low(d | a)", bits = "0x42 01 {a[2:0]} {d[2:0]}")
    record SubtractFrom(@Def Gpr d, Gpr a, Modified c) {}

    @Instruction(
            means = "d = mul(a, b)",
            asm = "mul{Operands.suffix(low(d | b))} {d}, {b}, {d}",
            bits = "0xFB0 {b}; 0xF {d} 0x0 {d}",
            clobbers = "flags",
            cost = 2)
    @Encoding(when = "low(d | b)", bits = "0x43 01 {b[2:0]} {d[2:0]}")
    record Muls(@Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = mul(a, b)", asm = "mul {d}, {a}, {b}", bits = "0xFB0 {a}; 0xF {d} 0x0 {b}", cost = 3)
    record Mul(@Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = add(c, mul(a, b))",
            asm = "mla {d}, {a}, {b}, {c}",
            bits = "0xFB0 {a}; {c} {d} 0x0 {b}",
            cost = 3)
    record Mla(@Def Gpr d, Gpr a, Gpr b, Gpr c) {}

    @Instruction(
            means = "d = sub(c, mul(a, b))",
            asm = "mls {d}, {a}, {b}, {c}",
            bits = "0xFB0 {a}; {c} {d} 0x1 {b}",
            cost = 3)
    record Mls(@Def Gpr d, Gpr a, Gpr b, Gpr c) {}

    @Instruction(
            means = "high = op(a, b); product = mul(a, b)",
            asm = "{op} {product}, {high}, {a}, {b}",
            bits = "0xFB 10 {op} 0 {a}; {product} {high} 0x0 {b}",
            cost = 4)
    record MulLong(Product op, @Def Gpr high, @Def Gpr product, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "0xFB 10 {op} 1 {a}; 0xF {d} 0xF {b}",
            requires = "hwdiv",
            cost = 10)
    record Divide(Quotient op, @Def Gpr d, Gpr a, Gpr b) {}

    @Rule(
            match = "mul(a, c)",
            when = "c > 2 && Operands.ones(c - 1) == 1",
            emit = "AddShifted(ADD, a, Shifted(LSL, a, Operands.trailing(c - 1)))")
    @Rule(
            match = "mul(a, c)",
            when = "c > 2 && Operands.ones(c + 1) == 1",
            emit = "ReverseSubtract(a, Shifted(LSL, a, Operands.trailing(c + 1)))")
    record MultiplyByShift(Gpr a, long c) {}

    static boolean isAddend(long magnitude) {
        return magnitude < 0x1000 || Operands.isModified(magnitude);
    }

    static boolean isShort(long d, long a, long magnitude) {
        return Arm.low(d | a) && magnitude < (d == a ? 0x100 : 8);
    }
}
