package dev.inlay.targets.arm;

import static dev.inlay.dsl.Instruction.Role.LOAD_PAIR;
import static dev.inlay.dsl.Instruction.Role.STORE_PAIR;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Operand;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.arm.Arm.Gpr;

/**
 * Loads and stores of integers. A case's bits are the sign, the size and the direction of the 32-bit form, then the
 * opcodes of the 16-bit forms with an index and with an offset.
 */
public interface Memory {
    enum Read {
        @Case(node = "uload8", bits = "0 00 1 110 01111")
        LDRB,
        @Case(node = "sload8", bits = "1 00 1 011 00000")
        LDRSB,
        @Case(node = "uload16", bits = "0 01 1 101 10001")
        LDRH,
        @Case(node = "sload16", bits = "1 01 1 111 00000")
        LDRSH,
        @Case(node = "load", bits = "0 10 1 100 01101")
        LDR
    }

    enum Write {
        @Case(node = "store8", bits = "0 00 0 010 01110")
        STRB,
        @Case(node = "store16", bits = "0 01 0 001 10000")
        STRH,
        @Case(node = "store", bits = "0 10 0 000 01100")
        STR
    }

    @Immediate(bits = 13, signed = true, test = "value > -0x100 && value < 0x1000")
    record Displacement(long value) {}

    @Immediate(bits = 2, test = "value > 0 && value <= 3")
    record Scale(long value) {}

    /** Whether it is added, then its magnitude in words. */
    @Immediate(
            bits = 9,
            test = "(value & 3) == 0 && value > -0x400 && value < 0x400",
            encode = "value < 0 ? -value >> 2 : 0x100 | value >> 2",
            decode = "field < 0x100 ? -4 * field : 4 * (field & 0xFF)")
    record WordOffset(long value) {}

    sealed interface Address {}

    @Operand(
            match = {"add(base, offset)", "base"},
            asm = "[{base}, #{offset}]")
    record Displaced(@Base("offset") Gpr base, Displacement offset) implements Address {}

    @Operand(match = "add(base, index)", asm = "[{base}, {index}]")
    record Indexed(Gpr base, Gpr index) implements Address {}

    @Operand(match = "add(base, shl(index, k))", asm = "[{base}, {index}, lsl #{k}]")
    record Scaled(Gpr base, Gpr index, Scale k) implements Address {}

    @Format(
            when = "has(m.index) && !has(m.k) && low(t | m.base | m.index)",
            bits = "0101 {op[7:5]} {m.index[2:0]} {m.base[2:0]} {t[2:0]}")
    @Format(
            when = "has(m.index)",
            bits = "1111100 {op[11]} 0 {op[10:8]} {m.base[3:0]}; {t[3:0]} 000000 {m.k[1:0]} {m.index[3:0]}")
    @Format(
            when = "(op & 31) != 0 && low(t | m.base) && (m.offset & ~(31 * size)) == 0",
            bits = "{op[4:0]} {(m.offset >> (op >> 9 & 3))[4:0]} {m.base[2:0]} {t[2:0]}")
    @Format(
            when = "size == 4 && low(t) && m.base == SP && (m.offset & ~0x3FC) == 0",
            bits = "1001 {op[8]} {t[2:0]} {m.offset[9:2]}")
    @Format(
            when = "m.offset < 0",
            bits = "1111100 {op[11]} 0 {op[10:8]} {m.base[3:0]}; {t[3:0]} 1100 {(-m.offset)[7:0]}")
    @Format(bits = "1111100 {op[11]} 1 {op[10:8]} {m.base[3:0]}; {t[3:0]} {m.offset[11:0]}")
    record Access(long op, long t, Address m) {}

    @Instruction(means = "d = op(m)", asm = "{op} {d}, {m}", bits = "{Access(op, d, m)}", cost = 3)
    record Load(Read op, @Def Gpr d, Address m) {}

    @Instruction(means = "op(m, v)", asm = "{op} {v}, {m}", bits = "{Access(op, v, m)}")
    record Store(Write op, Gpr v, Address m) {}

    @Immediate(bits = 9, signed = true, test = "value > -0x100 && value < 0x100")
    record Step(long value) {}

    @Format(
            bits =
                    "1111100 {op[11]} 0 {op[10:8]} {p[3:0]}; {t[3:0]} 1 {before[0]} {(c >= 0)[0]} 1 {(c < 0 ? -c : c)[7:0]}")
    record Stepping(long op, long t, long p, long before, long c) {}

    @Instruction(
            means = "d = op(p); n = add(p, c)",
            asm = "{op} {d}, [{p}], #{c}",
            bits = "{Stepping(op, d, p, 0, c)}",
            cost = 4)
    record LoadThenStep(Read op, @Def Gpr d, @Def @Tied("p") Gpr n, Gpr p, Step c) {}

    @Instruction(
            means = "d = op(add(p, c)); n = add(p, c)",
            asm = "{op} {d}, [{p}, #{c}]!",
            bits = "{Stepping(op, d, p, 1, c)}",
            cost = 4)
    record StepThenLoad(Read op, @Def Gpr d, @Def @Tied("p") Gpr n, Gpr p, Step c) {}

    @Instruction(
            means = "op(p, v); n = add(p, c)",
            asm = "{op} {v}, [{p}], #{c}",
            bits = "{Stepping(op, v, p, 0, c)}",
            cost = 2)
    record StoreThenStep(
            Write op, @Def(early = true) @Tied("p") Gpr n, Gpr v, Gpr p, Step c) {}

    @Instruction(
            role = LOAD_PAIR,
            asm = "ldrd {a}, {b}, [{base}, #{offset}]",
            bits = "0xE9 {offset[8]} 101 {base}; {a} {b} {offset[7:0]}")
    record Ldrd(@Def Gpr a, @Def Gpr b, Gpr base, WordOffset offset) {}

    @Instruction(
            role = STORE_PAIR,
            asm = "strd {a}, {b}, [{base}, #{offset}]",
            bits = "0xE9 {offset[8]} 100 {base}; {a} {b} {offset[7:0]}")
    record Strd(Gpr a, Gpr b, Gpr base, WordOffset offset) {}

    @Instruction(means = "prefetch(a)", asm = "pld [{a}]", bits = "0xF89 {a}; 0xF000")
    record Pld(Gpr a) {}
}
