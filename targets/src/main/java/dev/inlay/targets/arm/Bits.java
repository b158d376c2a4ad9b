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
import dev.inlay.targets.arm.Operands.Count;
import dev.inlay.targets.arm.Operands.Direction;
import dev.inlay.targets.arm.Operands.Inverted;
import dev.inlay.targets.arm.Operands.Modified;
import dev.inlay.targets.arm.Operands.Second;

/** Constants, bitwise operations, shifts and fields. */
public interface Bits {
    /** The opcodes of the 32-bit form and of the 16-bit one. */
    enum Bitwise {
        @Case(node = "and", bits = "0000 0000")
        AND,
        @Case(node = "or", bits = "0010 1100")
        ORR,
        @Case(node = "xor", bits = "0100 0001")
        EOR
    }

    enum WithInverse {
        @Case(node = "and", bits = "0001")
        BIC,
        @Case(node = "or", bits = "0011")
        ORN
    }

    enum Signed {
        @Case(node = "sext16", bits = "0")
        SXTH,
        @Case(node = "sext8", bits = "1")
        SXTB
    }

    enum Counting {
        @Case(node = "ctlz", bits = "1011 1000")
        CLZ,
        @Case(node = "bitreverse", bits = "1001 1010")
        RBIT
    }

    @Immediate(bits = 8)
    record Small(long value) {}

    @Immediate(bits = 16)
    record Halfword(long value) {}

    @Immediate(
            bits = 5,
            test = "Operands.isMask(value)",
            encode = "Operands.ones(value) - 1",
            decode = "(2 << field) - 1")
    record Mask(long value) {}

    @Immediate(bits = 5)
    record Position(long value) {}

    @Instruction(means = "d = c", asm = "movs {d}, #{c}", bits = "0xF05F; 0x0 {d} {c}", clobbers = "flags")
    @Encoding(when = "low(d)", bits = "00100 {d[2:0]} {c}")
    record Movs(@Def Gpr d, Small c) {}

    @Instruction(means = "d = c", asm = "mov.w {d}, #{c}", bits = "11110 {c[11]} 0 0010 0 1111" + CONSTANT, cost = 2)
    record Move(@Def Gpr d, Modified c) {}

    @Instruction(means = "d = c", asm = "movw {d}, #{c}", bits = "11110 {c[11]} 100100 {c[15:12]}" + CONSTANT, cost = 2)
    record Movw(@Def Gpr d, Halfword c) {}

    @Instruction(means = "d = c", asm = "mvn {d}, #{~c}", bits = "11110 {c[11]} 0 0011 0 1111" + CONSTANT, cost = 2)
    record MoveInverted(@Def Gpr d, Inverted c) {}

    @Instruction(
            means = "d = c",
            asm = "movw {d}, #{c & 0xFFFF}; movt {d}, #{c >> 16 & 0xFFFF}",
            bits = "11110 {c[11]} 100100 {c[15:12]}" + CONSTANT
                    + "; 11110 {c[27]} 101100 {c[31:28]}; 0 {c[26:24]} {d} {c[23:16]}",
            cost = 4)
    record MoveWord(@Def Gpr d, long c) {}

    @Instruction(
            means = "d = op(a, b)",
            asm = "{op}s {d}, {b}",
            bits = "1110101 {op[7:4]} 1 {d}; 0x0 {d} 0x0 {b}",
            clobbers = "flags")
    @Encoding(when = "low(d | b)", bits = "010000 {op[3:0]} {b[2:0]} {d[2:0]}")
    record LogicInPlace(Bitwise op, @Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op(a, b)",
            asm = "{op}.w {d}, {a}, {b}",
            bits = "1110101 {op[7:4]} 0 {a}" + SECOND,
            cost = 2)
    record Logic(Bitwise op, @Def Gpr d, Gpr a, Second b) {}

    @Instruction(
            means = "d = op(a, not(b))",
            asm = "{op} {d}, {a}, {b}",
            bits = "1110101 {op} 0 {a}" + SECOND,
            cost = 2)
    record LogicInverted(WithInverse op, @Def Gpr d, Gpr a, Second b) {}

    @Instruction(
            means = "d = op(a, c)",
            asm = "{op} {d}, {a}, #{c}",
            bits = "11110 {c[11]} 0 {op[7:4]} 0 {a}" + CONSTANT,
            cost = 2)
    record LogicImmediate(Bitwise op, @Def Gpr d, Gpr a, Modified c) {}

    @Instruction(
            means = "d = op(a, c)",
            asm = "{op} {d}, {a}, #{~c}",
            bits = "11110 {c[11]} 0 {op} 0 {a}" + CONSTANT,
            cost = 2)
    record LogicInvertedImmediate(WithInverse op, @Def Gpr d, Gpr a, Inverted c) {}

    @Instruction(means = "d = not(a)", asm = "mvns {d}, {a}", bits = "0xEA7F; 0x0 {d} 0x0 {a}", clobbers = "flags")
    @Encoding(when = "low(d | a)", bits = "0x43 11 {a[2:0]} {d[2:0]}")
    record Mvns(@Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = op(a, k)",
            asm = "{op}s {d}, {a}, #{k}",
            bits = "0xEA5F; 0 {k[4:2]} {d} {k[1:0]} {op} {a}",
            clobbers = "flags")
    @Encoding(when = "op != ROR && low(d | a)", bits = "000 {op} {k} {a[2:0]} {d[2:0]}")
    record Shift(Direction op, @Def Gpr d, Gpr a, Count k) {}

    @Instruction(
            means = "d = op(a, b)",
            asm = "{op}s {d}, {a}, {b}",
            bits = "0xFA 0 {op} 1 {a}; 0xF {d} 0x0 {b}",
            clobbers = "flags",
            cost = 2)
    @Encoding(when = "op == ROR && d == a && low(d | b)", bits = "0x41 11 {b[2:0]} {d[2:0]}")
    @Encoding(when = "d == a && low(d | b)", bits = "010000 {(op + 2)[3:0]} {b[2:0]} {d[2:0]}")
    record ShiftByRegister(Direction op, @Def Gpr d, Gpr a, Gpr b) {}

    @Format(when = "low(d | a)", bits = "0xB2 {unsigned[0]} {narrower[0]} {a[2:0]} {d[2:0]}")
    @Format(bits = "0xFA 0 {narrower[0]} 0 {unsigned[0]} 0xF; 0xF {d[3:0]} 0x8 {a[3:0]}")
    record Extension(long unsigned, long narrower, long d, long a) {}

    @Instruction(means = "d = op(a)", asm = "{op} {d}, {a}", bits = "{Extension(0, op, d, a)}")
    record SignExtend(Signed op, @Def Gpr d, Gpr a) {}

    @Instruction(means = "d = and(a, 0xFF)", asm = "uxtb {d}, {a}", bits = "{Extension(1, 1, d, a)}")
    record Uxtb(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = and(a, 0xFFFF)", asm = "uxth {d}, {a}", bits = "{Extension(1, 0, d, a)}")
    record Uxth(@Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = and(lshr(a, k), m)",
            when = "k + Operands.ones(m) <= 32",
            asm = "ubfx {d}, {a}, #{k}, #{Operands.ones(m)}",
            bits = "0xF3C {a}; 0 {k[4:2]} {d} {k[1:0]} 0 {m}",
            cost = 2)
    record Ubfx(@Def Gpr d, Gpr a, Position k, Mask m) {}

    @Rule(match = "and(a, m)", when = "m > 0xFF", emit = "Ubfx(a, 0, m)")
    record LowBits(Gpr a, Mask m) {}

    @Instruction(
            means = "d = op(a)",
            asm = "{op} {d}, {a}",
            bits = "0xFA {op[7:4]} {a}; 0xF {d} {op[3:0]} {a}",
            cost = 2)
    record Scan(Counting op, @Def Gpr d, Gpr a) {}

    @Rule(match = "cttz(a)", emit = "Scan(CLZ, Scan(RBIT, a))")
    record TrailingZeros(Gpr a) {}

    @Instruction(means = "d = bswap(a)", asm = "rev {d}, {a}", bits = "0xFA9 {a}; 0xF {d} 0x8 {a}")
    @Encoding(when = "low(d | a)", bits = "0xBA 00 {a[2:0]} {d[2:0]}")
    record Rev(@Def Gpr d, Gpr a) {}
}
