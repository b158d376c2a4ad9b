package dev.inlay.targets.riscv;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.riscv.Operands.Simm12;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** Comparisons as values. Sign extension keeps both orders, so one instruction serves both widths. */
public interface Comparisons {
    enum Less {
        @Case(node = "slt", asm = "", bits = "010")
        SIGNED,
        @Case(node = "ult", asm = "u", bits = "011")
        UNSIGNED
    }

    @Instruction(means = "d = op(a, b)", asm = "slt{op} {d}, {a}, {b}", bits = "0000000 {b} {a} {op} {d} 0110011")
    record Slt(Less op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(means = "d = op(a, c)", asm = "slti{op} {d}, {a}, {c}", bits = "{c} {a} {op} {d} 0010011")
    record Slti(Less op, @Def Gpr d, Gpr a, Simm12 c) {}

    @Instruction(means = "d = eq(a, 0)", asm = "seqz {d}, {a}", bits = "0x001 {a} 011 {d} 0010011")
    record Seqz(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = ne(a, 0)", asm = "snez {d}, {a}", bits = "0000000 {a} 00000 011 {d} 0110011")
    record Snez(@Def Gpr d, Gpr a) {}

    @Rule(match = "eq(a, b)", emit = "Seqz(Logic(XOR, a, b))")
    @Rule(match = "ne(a, b)", emit = "Snez(Logic(XOR, a, b))")
    @Rule(match = "sge(a, b)", emit = "Logici(XOR, Slt(SIGNED, a, b), 1)")
    @Rule(match = "uge(a, b)", emit = "Logici(XOR, Slt(UNSIGNED, a, b), 1)")
    record CompareRegisters(Gpr a, Gpr b) {}

    @Rule(match = "eq(a, c)", emit = "Seqz(Logici(XOR, a, c))")
    @Rule(match = "ne(a, c)", emit = "Snez(Logici(XOR, a, c))")
    @Rule(match = "sge(a, c)", emit = "Logici(XOR, Slti(SIGNED, a, c), 1)")
    @Rule(match = "uge(a, c)", emit = "Logici(XOR, Slti(UNSIGNED, a, c), 1)")
    @Rule(match = "sle(a, c)", when = "c < 2047", emit = "Slti(SIGNED, a, c + 1)")
    @Rule(match = "ule(a, c)", when = "c < 2047 && c != -1", emit = "Slti(UNSIGNED, a, c + 1)")
    record CompareWithConstant(Gpr a, Simm12 c) {}

    @Rule(match = "zext(op(a, b))", emit = "Slt(op, a, b)")
    record WidenOrdering(Less op, Gpr a, Gpr b) {}
}
