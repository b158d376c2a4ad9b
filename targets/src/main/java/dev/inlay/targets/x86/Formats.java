package dev.inlay.targets.x86;

import dev.inlay.dsl.Format;
import dev.inlay.targets.x86.Operands.Place;

/**
 * The parts of an instruction: prefixes, REX or VEX, the opcode, ModRM, SIB, a displacement and an immediate.
 *
 * <p>{@code bits} is the operand size. {@code opcode} is spelled as in the manual, with its mandatory prefix and its
 * escape bytes: {@code 0xF20F58}.
 */
public interface Formats {
    /** As a base it announces a SIB byte, and as an index there it means none. */
    int RSP = 4;

    /** As a base without a displacement it means none: an absolute address with a SIB byte, else a relative one. */
    int RBP = 5;

    /** The register whose number REX.B or VEX.B extends. */
    String BASE = "has(rm.r) ? rm.r : rm.base";

    /** Whether an opcode has one escape byte. */
    String SHORT_ESCAPE = "(opcode >> 8 & 0xFF) == 0x0F";

    /** The manual's {@code /r}. */
    @Format(bits = "{Opcode(bits, opcode, reg, rm, bits == 8 && (reg >= RSP || rm.r >= RSP))}; {ModRm(reg, rm)}")
    record RegRm(long bits, long opcode, long reg, Place rm) {}

    /** As {@code /r} for an opcode with a direction bit, which is cleared between two registers. */
    @Format(when = "has(rm.r)", bits = "{RegRm(bits, opcode & ~2, rm.r, reg)}")
    @Format(bits = "{RegRm(bits, opcode, reg, rm)}")
    record Directed(long bits, long opcode, long reg, Place rm) {}

    /** As {@code /r} where only {@code rm} is a byte. */
    @Format(bits = "{Opcode(bits, opcode, reg, rm, rm.r >= RSP)}; {ModRm(reg, rm)}")
    record FromByte(long bits, long opcode, long reg, Place rm) {}

    /** The manual's {@code /digit}. */
    @Format(bits = "{Opcode(bits, opcode, 0, rm, bits == 8 && rm.r >= RSP)}; {ModRm(digit, rm)}")
    record Digit(long bits, long opcode, long digit, Place rm) {}

    /** As {@code /r}, on the memory that a register points to. */
    @Format(bits = "{Opcode(32, opcode, reg, pointer, false)}; {BaseOffset(reg, pointer, 0)}")
    record Indirect(long opcode, long reg, long pointer) {}

    /** The manual's {@code +r}, which has the register in the opcode. */
    @Format(bits = "{Prefixes(bits, opcode, 0, 0, register, false)}; {opcode[7:3]} {register[2:0]}")
    record PlusR(long bits, long opcode, long register) {}

    /** The manual's {@code +cc}, which has a condition in the opcode. */
    @Format(
            bits = "{Prefixes(bits, opcode, reg, 0, rm.r, bits == 8 && rm.r >= RSP)}; {opcode[7:4]} {cc[3:0]};"
                    + " {ModRm(reg, rm)}")
    record PlusCc(long bits, long opcode, long cc, long reg, Place rm) {}

    /** One of the eight arithmetic operations with a constant, in its shortest form. */
    @Format(when = "bits > 8 && fitsSigned(c, 8)", bits = "{Digit(bits, 0x83, digit, rm)}; {c[7:0]}")
    @Format(bits = "{Accumulating(bits, 0x81, digit, digit << 3 | 5, rm, c)}")
    record WithConstant(long bits, long digit, Place rm, long c) {}

    /** An operation with a full-size constant, which has a second opcode for the accumulator. */
    @Format(
            when = "has(rm.r) && rm.r == 0",
            bits = "{Prefixes(bits, shorter, 0, 0, 0, false)}; {LastByte(bits, shorter)}; {Constant(bits, c)}")
    @Format(bits = "{Digit(bits, opcode, digit, rm)}; {Constant(bits, c)}")
    record Accumulating(long bits, long opcode, long digit, long shorter, Place rm, long c) {}

    /** A constant of the operand size, but of 32 bits at most. */
    @Format(when = "bits == 8", bits = "{c[7:0]}")
    @Format(when = "bits == 16", bits = "{c[15:0]}")
    @Format(bits = "{c[31:0]}")
    record Constant(long bits, long c) {}

    /** All up to the ModRM byte. */
    @Format(bits = "{Prefixes(bits, opcode, reg, rm.index, " + BASE + ", forced)}; {LastByte(bits, opcode)}")
    record Opcode(long bits, long opcode, long reg, Place rm, long forced) {}

    /** The low bit of an opcode is clear in the form for bytes. */
    @Format(bits = "{(bits == 8 ? opcode & ~1 : opcode)[7:0]}")
    record LastByte(long bits, long opcode) {}

    /** All before the opcode's last byte. REX comes after every other prefix, and before the escape bytes. */
    @Format(when = "bits == 16", bits = "0x66; {Prefixes(32, opcode, r, x, b, forced)}")
    @Format(when = "opcode >> 8 == 0", bits = "{Rex(bits == 64, r, x, b, forced)}")
    @Format(when = SHORT_ESCAPE, bits = "{Mandatory(opcode >> 16)}; {Rex(bits == 64, r, x, b, forced)}; 0x0F")
    @Format(bits = "{Mandatory(opcode >> 24)}; {Rex(bits == 64, r, x, b, forced)}; 0x0F; {opcode[15:8]}")
    record Prefixes(long bits, long opcode, long r, long x, long b, long forced) {}

    @Format(when = "prefix == 0", bits = "")
    @Format(bits = "{prefix[7:0]}")
    record Mandatory(long prefix) {}

    /** It is {@code forced} for the low bytes of {@code rsp} to {@code rdi}, which have no name without it. */
    @Format(when = "!w && !forced && r < 8 && x < 8 && b < 8", bits = "")
    @Format(bits = "0100 {w} {r[3]} {x[3]} {b[3]}")
    record Rex(long w, long r, long x, long b, long forced) {}

    /** As {@code /r} after a VEX prefix, which holds a third register and whether the vectors are {@code wide}. */
    @Format(bits = "{VexOpcode(bits, wide, opcode, reg, third, rm.index, " + BASE + ")}; {ModRm(reg, rm)}")
    record Vex(long bits, long wide, long opcode, long reg, long third, Place rm) {}

    /** The same, on the memory that a register points to. */
    @Format(bits = "{VexOpcode(bits, wide, opcode, reg, third, 0, pointer)}; {BaseOffset(reg, pointer, 0)}")
    record AvxIndirect(long bits, long wide, long opcode, long reg, long third, long pointer) {}

    /** All up to the ModRM byte. The prefix stands for the opcode's mandatory prefix and its escape bytes. */
    @Format(when = SHORT_ESCAPE, bits = "{VexPrefix(bits == 64, wide, opcode >> 16, 1, r, third, x, b)}; {opcode[7:0]}")
    @Format(
            bits = "{VexPrefix(bits == 64, wide, opcode >> 24, (opcode >> 8 & 0xFF) == 0x38 ? 2 : 3, r, third, x, b)};"
                    + " {opcode[7:0]}")
    record VexOpcode(long bits, long wide, long opcode, long r, long third, long x, long b) {}

    /** The VEX form of an SSE instruction. An operand that it lacks is 0. */
    @Format(bits = "{Vex(32, wide, opcode, reg, third, rm)}")
    record Avx(long wide, long opcode, long reg, long third, Place rm) {}

    /** A move between registers, by the opcode for the other direction where that allows the short prefix. */
    @Format(when = "from >= 8 && to < 8", bits = "{Avx(wide, opcode | 1, from, third, to)}")
    @Format(bits = "{Avx(wide, opcode, to, third, from)}")
    record AvxMove(long wide, long opcode, long to, long third, long from) {}

    String VEX_END =
            "{(~third)[3:0]} {wide[0]} {(prefix == 0x66 ? 1 : prefix == 0xF3 ? 2 : prefix == 0xF2 ? 3 : 0)[1:0]}";

    @Format(when = "!w && map == 1 && x < 8 && b < 8", bits = "0xC5; {(~r)[3]} " + VEX_END)
    @Format(bits = "0xC4; {(~r)[3]} {(~x)[3]} {(~b)[3]} {map[4:0]}; {w} " + VEX_END)
    record VexPrefix(long w, long wide, long prefix, long map, long r, long third, long x, long b) {}

    /** The ModRM byte, and the SIB byte and the displacement that it announces. */
    @Format(when = "has(rm.r)", bits = "11 {reg[2:0]} {rm.r[2:0]}")
    @Format(when = "has(rm.symbol)", bits = "00 {reg[2:0]} 101; @PC32(rm.symbol, end) 0x00000000")
    @Format(when = "!has(rm.base)", bits = "00 {reg[2:0]} 100; {rm.scale} {rm.index[2:0]} 101; {rm.offset}")
    @Format(when = "has(rm.index)", bits = "{Sib(reg, rm.base, rm.index, rm.scale, rm.offset)}")
    @Format(bits = "{BaseOffset(reg, rm.base, rm.offset)}")
    record ModRm(long reg, Place rm) {}

    String NO_OFFSET = "offset == 0 && (base & 7) != RBP";
    String SIB = "{reg[2:0]} 100; {scale[1:0]} {index[2:0]} {base[2:0]}";

    @Format(when = "(base & 7) == RSP", bits = "{Sib(reg, base, RSP, 0, offset)}")
    @Format(when = NO_OFFSET, bits = "00 {reg[2:0]} {base[2:0]}")
    @Format(when = "fitsSigned(offset, 8)", bits = "01 {reg[2:0]} {base[2:0]}; {offset[7:0]}")
    @Format(bits = "10 {reg[2:0]} {base[2:0]}; {offset[31:0]}")
    record BaseOffset(long reg, long base, long offset) {}

    @Format(when = NO_OFFSET, bits = "00 " + SIB)
    @Format(when = "fitsSigned(offset, 8)", bits = "01 " + SIB + "; {offset[7:0]}")
    @Format(bits = "10 " + SIB + "; {offset[31:0]}")
    record Sib(long reg, long base, long index, long scale, long offset) {}
}
