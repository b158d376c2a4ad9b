package dev.inlay.targets.x86;

import dev.inlay.target.Encoder;
import dev.inlay.targets.x86.Operands.Aligned;
import dev.inlay.targets.x86.Operands.Based;
import dev.inlay.targets.x86.Operands.Displaced;
import dev.inlay.targets.x86.Operands.Imm32;
import dev.inlay.targets.x86.Operands.InGpr;
import dev.inlay.targets.x86.Operands.InXmm;
import dev.inlay.targets.x86.Operands.Indexed;
import dev.inlay.targets.x86.Operands.Loaded;
import dev.inlay.targets.x86.Operands.LoadedByte;
import dev.inlay.targets.x86.Operands.LowByte;
import dev.inlay.targets.x86.Operands.Paired;
import dev.inlay.targets.x86.Operands.Place;
import dev.inlay.targets.x86.Operands.Relative;
import dev.inlay.targets.x86.Operands.Scaled;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Reloc;

/**
 * The encoding hooks for instructions with a ModRM byte. Each takes the operand size in bits, then the opcode as the
 * manual spells it, mandatory prefix included: {@code 0xF20F58}. An operand size of 8 clears the opcode's low bit.
 */
final class ModRm {
    private static final int REX = 0x40;
    private static final int DIRECT = 0xC0;
    private static final int NO_BASE = -1;

    /** As a base it announces a SIB byte, and as an index there it means none. */
    private static final int RSP = 4;

    /** As a base without a displacement it means none: an absolute address with a SIB byte, else a relative one. */
    private static final int RBP = 5;

    private ModRm() {}

    /** The manual's {@code /r}. */
    static void r(Encoder out, int bits, int opcode, int reg, int rm) {
        begin(out, bits, opcode, reg, 0, rm, bits == 8 && (needsRex(reg) || needsRex(rm)));
        out.put(DIRECT | (reg & 7) << 3 | rm & 7);
    }

    static void r(Encoder out, int bits, int opcode, int reg, Place rm) {
        int register = registerIn(rm);
        if (register >= 0) {
            r(out, bits, opcode, reg, register);
        } else {
            memory(out, bits, opcode, reg, rm, bits == 8 && needsRex(reg));
        }
    }

    /** As {@code /r} for an opcode with a direction bit, which is cleared between two registers. */
    static void directed(Encoder out, int bits, int opcode, int reg, Place rm) {
        int register = registerIn(rm);
        if (register >= 0) {
            r(out, bits, opcode & ~2, register, reg);
        } else {
            r(out, bits, opcode, reg, rm);
        }
    }

    /** As {@code /r} where only {@code rm} is a byte. */
    static void fromByte(Encoder out, int bits, int opcode, int reg, int rm) {
        begin(out, bits, opcode, reg, 0, rm, needsRex(rm));
        out.put(DIRECT | (reg & 7) << 3 | rm & 7);
    }

    /** The manual's {@code /digit}. */
    static void digit(Encoder out, int bits, int opcode, int digit, Place rm) {
        int register = registerIn(rm);
        if (register < 0) {
            memory(out, bits, opcode, digit, rm, false);
        } else if (bits == 8) {
            fromByte(out, bits, opcode, digit, register);
        } else {
            r(out, bits, opcode, digit, register);
        }
    }

    /** As {@code /digit}, on the memory that a register points to. */
    static void through(Encoder out, int opcode, int digit, Gpr pointer) {
        digit(out, 32, opcode, digit, new Based(pointer, new Imm32(0)));
    }

    /** An opcode of the {@code 0F38} map with a VEX prefix, which holds a third register. */
    static void vex(Encoder out, int bits, int opcode, int reg, int third, int rm) {
        int prefix = opcode >>> 24;
        int implied = prefix == 0x66 ? 1 : prefix == 0xF3 ? 2 : prefix == 0xF2 ? 3 : 0;
        out.put(0xC4);
        out.put(~(reg >> 3 << 7 | rm >> 3 << 5) & 0xE0 | 2);
        out.put((bits == 64 ? 0x80 : 0) | (~third & 15) << 3 | implied);
        out.put(opcode);
        out.put(DIRECT | (reg & 7) << 3 | rm & 7);
    }

    /** The manual's {@code +r}, which has the register in the opcode. */
    static void plus(Encoder out, int bits, int opcode, int register) {
        begin(out, bits, opcode + (register & 7), 0, 0, register, false);
    }

    /** One of the eight arithmetic operations with a constant, in its shortest form. */
    static void arithmetic(Encoder out, int bits, int digit, Place rm, long constant) {
        long value = constant << -bits >> -bits;
        if (bits > 8 && value == (byte) value) {
            digit(out, bits, 0x83, digit, rm);
            out.put((int) value);
        } else {
            accumulating(out, bits, 0x81, digit, digit << 3 | 5, rm, value);
        }
    }

    static void arithmetic(Encoder out, int bits, int digit, Gpr register, long constant) {
        arithmetic(out, bits, digit, new InGpr(register), constant);
    }

    /** An operation with a full-size constant, which has a second opcode for the accumulator. */
    static void accumulating(Encoder out, int bits, int opcode, int digit, int shortOpcode, Place rm, long constant) {
        if (registerIn(rm) == 0) {
            begin(out, bits, shortOpcode, 0, 0, 0, false);
        } else {
            digit(out, bits, opcode, digit, rm);
        }
        immediate(out, bits, constant);
    }

    /** A constant of the operand size, but of 32 bits at most. */
    static void immediate(Encoder out, int bits, long constant) {
        out.put(constant, Math.min(bits, Integer.SIZE) / Byte.SIZE);
    }

    /** Whether a register's low byte has a name only with a REX prefix. */
    private static boolean needsRex(int register) {
        return register >= RSP;
    }

    /** The register that an operand names; -1 for memory. */
    private static int registerIn(Place place) {
        if (place instanceof InGpr gpr) {
            return gpr.r().number();
        }
        if (place instanceof InXmm xmm) {
            return xmm.r().number();
        }
        return place instanceof LowByte low ? low.r().number() : -1;
    }

    private static Place addressOf(Place place) {
        if (place instanceof Loaded loaded) {
            return loaded.m();
        }
        if (place instanceof Aligned aligned) {
            return aligned.m();
        }
        return place instanceof LoadedByte loaded ? loaded.m() : place;
    }

    private static void memory(Encoder out, int bits, int opcode, int reg, Place place, boolean rex) {
        Place address = addressOf(place);
        if (address instanceof Relative relative) {
            begin(out, bits, opcode, reg, 0, 0, rex);
            out.put((reg & 7) << 3 | RBP);
            out.relocateFromEnd(Reloc.PC32, relative.symbol().handle(), 0);
            out.put(0, 4);
            return;
        }
        Parts parts = Parts.of(address);
        begin(out, bits, opcode, reg, parts.index, Math.max(parts.base, 0), rex);
        parts.put(out, reg);
    }

    /** The parts of an address that is computed from registers. */
    private record Parts(int base, int index, long scale, long offset) {
        static Parts of(Place address) {
            if (address instanceof Based m) {
                return new Parts(m.base().number(), RSP, 0, m.offset().value());
            }
            if (address instanceof Indexed m) {
                return new Parts(
                        m.base().number(),
                        m.index().number(),
                        m.scale().value(),
                        m.offset().value());
            }
            if (address instanceof Displaced m) {
                return new Parts(m.base().number(), RSP, 0, m.offset().value());
            }
            if (address instanceof Paired m) {
                return new Parts(m.base().number(), m.index().number(), 0, 0);
            }
            Scaled m = (Scaled) address;
            return new Parts(
                    NO_BASE, m.index().number(), m.scale().value(), m.offset().value());
        }

        void put(Encoder out, int reg) {
            int field = base == NO_BASE ? RBP : base & 7;
            int mode = base == NO_BASE || (offset == 0 && field != RBP) ? 0 : offset == (byte) offset ? 1 : 2;
            boolean sib = index != RSP || field == RSP || base == NO_BASE;
            out.put(mode << 6 | (reg & 7) << 3 | (sib ? RSP : field));
            if (sib) {
                out.put((int) scale << 6 | (index & 7) << 3 | field);
            }
            out.put(offset, base == NO_BASE || mode == 2 ? 4 : mode);
        }
    }

    /** Writes the prefixes and the opcode. REX, if there is one, comes after every other prefix. */
    private static void begin(Encoder out, int bits, int opcode, int reg, int index, int base, boolean forceRex) {
        if (bits == 16) {
            out.put(0x66);
        }
        int shift = (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(opcode | 1)) & ~7;
        int first = opcode >>> shift;
        if (shift > 0 && first != 0x0F) {
            out.put(first);
            shift -= 8;
        }
        int rex = (bits == 64 ? 8 : 0) | reg >> 3 << 2 | index >> 3 << 1 | base >> 3;
        if (rex != 0 || forceRex) {
            out.put(REX | rex);
        }
        for (; shift > 0; shift -= 8) {
            out.put(opcode >>> shift);
        }
        out.put(bits == 8 ? opcode & ~1 : opcode);
    }
}
