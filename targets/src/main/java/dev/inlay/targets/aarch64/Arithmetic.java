package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Operands.Addend;
import dev.inlay.targets.aarch64.Operands.Bitmask;
import dev.inlay.targets.aarch64.Operands.Count;
import dev.inlay.targets.aarch64.Operands.Extended;
import dev.inlay.targets.aarch64.Operands.Extension;
import dev.inlay.targets.aarch64.Operands.NegativeAddend;
import dev.inlay.targets.aarch64.Operands.Second;
import dev.inlay.targets.aarch64.Operands.Width;

/** Integer sums, bitwise operations, products and quotients. */
public interface Arithmetic {
    int STACK_POINTER = 31;

    enum Sum {
        @Case(node = "add", bits = "0")
        ADD,
        @Case(node = "sub", bits = "1")
        SUB
    }

    /** The second spelling inverts the second operand. */
    enum Bitwise {
        @Case(node = "and", asm = "and|bic", bits = "00")
        AND,
        @Case(node = "or", asm = "orr|orn", bits = "01")
        ORR,
        @Case(node = "xor", asm = "eor|eon", bits = "10")
        EOR
    }

    enum Quotient {
        @Case(node = "udiv", bits = "0")
        UDIV,
        @Case(node = "sdiv", bits = "1")
        SDIV
    }

    enum HighProduct {
        @Case(node = "mulhs", bits = "0")
        SMULH,
        @Case(node = "mulhu", bits = "1")
        UMULH
    }

    /** An {@code orr} with the zero register, or an addition where that number must mean the stack pointer. */
    @Instruction(means = "d = a", asm = "mov {d}, {a}", bits = "{width == 64} 0101010 000 {a} 000000 11111 {d}")
    @Encoding(when = "d == STACK_POINTER || a == STACK_POINTER", bits = "{width == 64} 00 100010 0 0x000 {a} {d}")
    record Mov(@Def Gpr d, @NotZero Gpr a) {}

    @Instruction(
            means = "d = op.w(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "{w} {op} 001011 {b.direction} 0 {b.r} {b.count} {a} {d}")
    record Add(Sum op, Width w, @Def Gpr d, Gpr a, Second b) {}

    @Instruction(
            means = "d = op.w(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "{w} {op} 001011 001 {b.r} {b.option} {a} {d}")
    record AddExtended(Sum op, Width w, @Def Gpr d, @NotZero Gpr a, Extended b) {}

    @Instruction(means = "d = add.w(a, c)", asm = "add {d}, {a}, #{c}", bits = "{w} 00 100010 {c} {a} {d}")
    record AddImmediate(Width w, @Def Gpr d, @NotZero Gpr a, Addend c) {}

    @Instruction(means = "d = add.w(a, c)", asm = "sub {d}, {a}, #{-c}", bits = "{w} 10 100010 {c} {a} {d}")
    record SubImmediate(Width w, @Def Gpr d, @NotZero Gpr a, NegativeAddend c) {}

    /** Two additions are shorter than building a constant of two halfwords. */
    @Rule(
            match = "add.w(a, c)",
            when = "c > 0xFFFF && c <= 0xFFFFFF",
            emit = "AddImmediate(w, AddImmediate(w, a, c & 0xFFF000), c & 0xFFF)")
    record AddInTwoSteps(Width w, Gpr a, long c) {}

    @Instruction(
            means = "d = op.w(a, b)",
            asm = "{op.0} {d}, {a}, {b}",
            bits = "{w} {op} 01010 {b.direction} 0 {b.r} {b.count} {a} {d}")
    record Logic(Bitwise op, Width w, @Def Gpr d, Gpr a, Second b) {}

    @Instruction(
            means = "d = op.w(a, not(b))",
            asm = "{op.1} {d}, {a}, {b}",
            bits = "{w} {op} 01010 {b.direction} 1 {b.r} {b.count} {a} {d}")
    record LogicInverted(Bitwise op, Width w, @Def Gpr d, Gpr a, Second b) {}

    @Instruction(
            means = "d = op.w(a, rotr(b, k))",
            asm = "{op.0} {d}, {a}, {b}, ror #{k}",
            bits = "{w} {op} 01010 110 {b} {k} {a} {d}")
    record LogicRotated(Bitwise op, Width w, @Def Gpr d, Gpr a, Gpr b, Count k) {}

    @Instruction(means = "d = op.w(a, c)", asm = "{op.0} {d}, {a}, #{c}", bits = "{w} {op} 100100 {c} {a} {d}")
    record LogicImmediate(Bitwise op, Width w, @Def Gpr d, Gpr a, Bitmask c) {}

    @Instruction(
            means = "d = not.w(b)",
            asm = "mvn {d}, {b}",
            bits = "{w} 01 01010 {b.direction} 1 {b.r} {b.count} 11111 {d}")
    record Mvn(Width w, @Def Gpr d, Second b) {}

    @Instruction(
            means = "d = mul.w(a, b)",
            asm = "mul {d}, {a}, {b}",
            bits = "{w} 0011011 000 {b} 0 11111 {a} {d}",
            cost = 3)
    record Mul(Width w, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op.w(c, mul(a, b))",
            asm = "m{op} {d}, {a}, {b}, {c}",
            bits = "{w} 0011011 000 {b} {op} {c} {a} {d}",
            cost = 3)
    record MulAdd(Sum op, Width w, @Def Gpr d, Gpr a, Gpr b, Gpr c) {}

    @Instruction(
            means = "d = mul(e(a), e(b))",
            asm = "{e.1}mull {d}, {a}, {b}",
            bits = "0x9B {e == UXTW} 01 {b} 0 11111 {a} {d}",
            cost = 2)
    record MulLong(Extension e, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op(c, mul(e(a), e(b)))",
            asm = "{e.1}m{op}l {d}, {a}, {b}, {c}",
            bits = "0x9B {e == UXTW} 01 {b} {op} {c} {a} {d}",
            cost = 2)
    record MulAddLong(Sum op, Extension e, @Def Gpr d, Gpr a, Gpr b, Gpr c) {}

    @Instruction(
            means = "d = op.i64(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "0x9B {op} 10 {b} 0 11111 {a} {d}",
            cost = 4)
    record MulHigh(HighProduct op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op.w(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "{w} 0011010 110 {b} 00001 {op} {a} {d}",
            cost = 12)
    record Divide(Quotient op, Width w, @Def Gpr d, Gpr a, Gpr b) {}

    @Rule(match = "mul(sext(a), c)", when = "fitsSigned(c, 32)", emit = "MulLong(SXTW, a, c)")
    @Rule(match = "mul(zext(a), c)", when = "fitsUnsigned(c, 32)", emit = "MulLong(UXTW, a, c << 32 >> 32)")
    record MulLongByConstant(Gpr a, long c) {}

    @Rule(match = "mul.i64(and(a, 0xFFFFFFFF), and(b, 0xFFFFFFFF))", emit = "MulLong(UXTW, a, b)")
    @Rule(match = "mul.i64(and(a, 0xFFFFFFFF), lshr(b, 32))", emit = "MulLong(UXTW, a, ShiftRight(LSR, X, b, 32))")
    record MultiplyWords(Gpr a, Gpr b) {}

    @Rule(match = "add.i64(c, mul(and(a, 0xFFFFFFFF), and(b, 0xFFFFFFFF)))", emit = "MulAddLong(ADD, UXTW, a, b, c)")
    @Rule(
            match = "add.i64(c, mul(and(a, 0xFFFFFFFF), lshr(b, 32)))",
            emit = "MulAddLong(ADD, UXTW, a, ShiftRight(LSR, X, b, 32), c)")
    record AccumulateWords(Gpr a, Gpr b, Gpr c) {}

    @Rule(match = "add(b, mul(sext(a), c))", when = "fitsSigned(c, 32)", emit = "MulAddLong(ADD, SXTW, a, c, b)")
    @Rule(match = "add(b, mul(zext(a), c))", when = "fitsUnsigned(c, 31)", emit = "MulAddLong(ADD, UXTW, a, c, b)")
    record IndexByWord(Gpr a, Gpr b, long c) {}

    @Rule(
            match = "mul.w(a, c)",
            when = "isPower(c - 1)",
            emit = "Add(ADD, w, a, Shifted(LSL, a, Immediates.trailing(c - 1)))")
    @Rule(
            match = "mul.w(a, c)",
            when = "isPower(1 - c)",
            emit = "Add(SUB, w, a, Shifted(LSL, a, Immediates.trailing(1 - c)))")
    @Rule(
            match = "mul.w(a, c)",
            when = "isPower(c + 1)",
            emit = "Add(SUB, w, ShiftLeft(w, a, Immediates.trailing(c + 1)), Plain(a))")
    record MultiplyByShift(Width w, Gpr a, long c) {}

    static boolean isPower(long c) {
        return Long.bitCount(c) == 1;
    }
}
