package example.homebrew;

import static dev.inlay.dsl.Relocation.Data.ABSOLUTE_32;
import static dev.inlay.dsl.Relocation.Data.RELATIVE_32;
import static dev.inlay.dsl.Relocation.Range.ANY;
import static dev.inlay.dsl.ValueType.I32;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Case;
import dev.inlay.dsl.Convention;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.Label;
import dev.inlay.dsl.Operand;
import dev.inlay.dsl.Registers;
import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Symbol;

/** An invented processor with sixteen registers and no multiplier. A word is a group, a function and its operands. */
@Isa(
        name = "homebrew",
        pointerBits = 32,
        strictAlignment = true,
        dataLayout = "e-m:e-p:32:32-i64:32-f64:32-n32-S32",
        stackPointer = "sp",
        framePointer = "r12",
        frameRecordOffset = -8,
        returnAddress = "lr",
        scratch = "r13",
        elfMachine = 0x4842)
record Homebrew() {
    @Registers(names = "r0..r13 sp lr", types = I32, reserved = "r0 r13 sp lr", zero = "r0", dwarf = "0..15")
    record Gpr() {}

    @Convention(arguments = "r1..r4", results = "r1 r2", preserved = "r8..r12", stackAlignment = 4)
    record Abi() {}

    enum Reloc {
        @Relocation(value = 1, data = ABSOLUTE_32)
        WORD,
        @Relocation(value = 2, data = RELATIVE_32)
        DISTANCE,
        @Relocation(value = 3, formula = "S + A", field = "0x0000 {(v + 0x8000)[31:16]}")
        HIGH,
        @Relocation(value = 4, formula = "S + A", field = "0x0000 {v[15:0]}", range = ANY)
        LOW,
        @Relocation(value = 5, formula = "S + A - P", field = "0x00 {v[25:2]}", alignment = 4)
        CALL
    }

    @Immediate(bits = 16, signed = true)
    record Half(long value) {}

    @Immediate(bits = 16, signed = true, scale = "65536")
    record Upper(long value) {}

    @Label(bits = 18)
    record Near() {}

    @Label(bits = 26)
    record Far() {}

    @Symbol(offsetBits = 32)
    record Global() {}

    @Operand(
            match = {"add(base, offset)", "base"},
            asm = "[{base}, {offset}]")
    record Address(@Base("offset") Gpr base, Half offset) {}

    enum Operation {
        @Case(node = "add", bits = "0x0")
        ADD,
        @Case(node = "sub", bits = "0x1")
        SUB,
        @Case(node = "and", bits = "0x2")
        AND,
        @Case(node = "or", bits = "0x3")
        OR,
        @Case(node = "xor", bits = "0x4")
        XOR,
        @Case(node = "shl", bits = "0x5")
        SHL,
        @Case(node = "lshr", bits = "0x6")
        SHR,
        @Case(node = "ashr", bits = "0x7")
        SAR,
        @Case(node = "slt", bits = "0x8")
        LESS,
        @Case(node = "ult", bits = "0x9")
        BELOW
    }

    @Instruction(means = "d = op(a, b)", asm = "{op} {d}, {a}, {b}", bits = "0x1 {op} {d} {a} {b} 0x000")
    record Alu(Operation op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = op(a, c)", when = "op != SUB", asm = "{op}i {d}, {a}, {c}", bits = "0x2 {op} {d} {a} {c}")
    record AluImmediate(Operation op, @Def Gpr d, Gpr a, Half c) {}

    @Instruction(means = "d = a", asm = "move {d}, {a}", bits = "0x20 {d} {a} 0x0000")
    record Move(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = c", asm = "set {d}, {c}", bits = "0x20 {d} 0x0 {c}")
    record Set(@Def Gpr d, Half c) {}

    @Instruction(means = "d = add(a, c)", asm = "addhi {d}, {a}, {c >> 16}", bits = "0x30 {d} {a} {c}")
    record AddUpper(@Def Gpr d, Gpr a, Upper c) {}

    @Rule(match = "c", emit = "AddUpper(Set(c << 48 >> 48), c + 0x8000 << 32 >> 48 << 16)")
    record Constant(long c) {}

    @Instruction(
            means = "d = symbol(s)",
            asm = "set {d}, low({s}); addhi {d}, {d}, high({s})",
            bits = "@LOW(s) 0x20 {d} 0x00000; @HIGH(s) 0x30 {d} {d} 0x0000",
            cost = 2)
    record SetAddress(@Def Gpr d, Global s) {}

    enum Size {
        @Case(node = "uload8", asm = "b", bits = "0x0")
        BYTE,
        @Case(node = "uload16", asm = "h", bits = "0x1")
        HALF,
        @Case(node = "load", asm = "w", bits = "0x2")
        WORD
    }

    @Instruction(means = "d = op(m)", asm = "ld{op} {d}, {m}", bits = "0x4 {op} {d} {m.base} {m.offset}", cost = 2)
    record Load(Size op, @Def Gpr d, Address m) {}

    enum Write {
        @Case(node = "store8", bits = "0x0")
        STB,
        @Case(node = "store16", bits = "0x1")
        STH,
        @Case(node = "store", bits = "0x2")
        STW
    }

    @Instruction(means = "op(m, v)", asm = "{op} {v}, {m}", bits = "0x5 {op} {v} {m.base} {m.offset}")
    record Store(Write op, Gpr v, Address m) {}

    enum Condition {
        @Case(node = "eq", bits = "0x0")
        EQ,
        @Case(node = "ne", bits = "0x1")
        NE,
        @Case(node = "slt", bits = "0x2")
        LT,
        @Case(node = "sge", bits = "0x3")
        GE,
        @Case(node = "ult", bits = "0x4")
        LO,
        @Case(node = "uge", bits = "0x5")
        HS
    }

    @Instruction(means = "branch(cc(a, b), to)", asm = "b{cc} {a}, {b}, {to}", bits = "0x6 {cc} {b} {a} {to[17:2]}")
    record Branch(Condition cc, Gpr a, Gpr b, Near to) {}

    @Instruction(means = "jump(to)", asm = "jump {to}", bits = "0x70 {to[25:2]}")
    record Jump(Far to) {}

    @Instruction(means = "call(s)", asm = "call {s}", bits = "@CALL(s) 0x71000000")
    record Call(Global s) {}

    @Instruction(means = "jump_indirect(a)", asm = "jumpr {a}", bits = "0x80 0x0 {a} 0x0000")
    record JumpRegister(Gpr a) {}

    @Instruction(means = "call(a)", asm = "callr {a}", bits = "0x81 0x0 {a} 0x0000")
    record CallRegister(Gpr a) {}

    @Instruction(means = "return()", asm = "return", bits = "0x800F0000")
    record Return() {}

    @Instruction(means = "nop()", asm = "nop", bits = "0x20000000")
    record Nop() {}

    @Instruction(means = "trap()", asm = "trap", bits = "0x00000000")
    record Trap() {}
}
