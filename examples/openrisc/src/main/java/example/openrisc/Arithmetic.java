package example.openrisc;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import example.openrisc.OpenRisc.Gpr;
import example.openrisc.OpenRisc.Simm16;

/** Integer operations and constants. */
final class Arithmetic {
    private Arithmetic() {}

    enum Operation {
        @Case(node = "add", bits = "0x000")
        ADD,
        @Case(node = "sub", bits = "0x002")
        SUB,
        @Case(node = "and", bits = "0x003")
        AND,
        @Case(node = "or", bits = "0x004")
        OR,
        @Case(node = "xor", bits = "0x005")
        XOR,
        @Case(node = "mul", bits = "0x306", cost = 2)
        MUL,
        @Case(node = "sdiv", bits = "0x309", cost = 30)
        DIV,
        @Case(node = "udiv", bits = "0x30A", cost = 30)
        DIVU
    }

    enum Direction {
        @Case(node = "shl", bits = "00")
        SLL,
        @Case(node = "lshr", bits = "01")
        SRL,
        @Case(node = "ashr", bits = "10")
        SRA
    }

    enum Masking {
        @Case(node = "and", bits = "01")
        ANDI,
        @Case(node = "or", bits = "10")
        ORI
    }

    @Immediate(bits = 16)
    record Uimm16(long value) {}

    @Immediate(bits = 16, signed = true, scale = "65536")
    record Upper(long value) {}

    @Immediate(bits = 5)
    record Count(long value) {}

    @Instruction(means = "d = a", asm = "l.ori {d}, {a}, 0", bits = "101010 {d} {a} 0x0000")
    record Move(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = op(a, b)", asm = "l.{op} {d}, {a}, {b}", bits = "111000 {d} {a} {b} {op[10:0]}")
    record Alu(Operation op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = add(a, c)", asm = "l.addi {d}, {a}, {c}", bits = "100111 {d} {a} {c}")
    record Addi(@Def Gpr d, @Base("c") Gpr a, Simm16 c) {}

    @Instruction(means = "d = xor(a, c)", asm = "l.xori {d}, {a}, {c}", bits = "101011 {d} {a} {c}")
    record Xori(@Def Gpr d, Gpr a, Simm16 c) {}

    @Instruction(means = "d = op(a, c)", asm = "l.{op} {d}, {a}, {c}", bits = "1010 {op} {d} {a} {c}")
    record Mask(Masking op, @Def Gpr d, Gpr a, Uimm16 c) {}

    @Instruction(
            means = "d = op(a, and(b, 31))",
            asm = "l.{op} {d}, {a}, {b}",
            bits = "111000 {d} {a} {b} 000 {op} 001000")
    record Shift(Direction op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = op(a, c)", asm = "l.{op}i {d}, {a}, {c}", bits = "101110 {d} {a} 0x00 {op} 0 {c}")
    record Shifti(Direction op, @Def Gpr d, Gpr a, Count c) {}

    @Instruction(means = "d = c", asm = "l.addi {d}, r0, {c}", bits = "100111 {d} 00000 {c}")
    record Small(@Def Gpr d, Simm16 c) {}

    @Instruction(means = "d = c", asm = "l.movhi {d}, {c >> 16 & 0xFFFF}", bits = "000110 {d} 00000 {c}")
    record Movhi(@Def Gpr d, Upper c) {}

    /** Reaches far into a large frame, by way of the scratch register. */
    @Instruction(
            means = "d = add(a, c)",
            asm = "l.movhi r31, {c >> 16 & 0xFFFF}; l.add {d}, {a}, r31",
            bits = "0x1BE0 {c}; 111000 {d} {a} 0xF800",
            cost = 2)
    record AddUpper(@Def Gpr d, Gpr a, Upper c) {}

    @Rule(match = "c", emit = "Mask(ORI, Movhi(c & ~0xFFFF), c & 0xFFFF)")
    record Constant(long c) {}
}
