package example.openrisc;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Label;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Symbol;
import example.openrisc.OpenRisc.Gpr;
import example.openrisc.OpenRisc.Simm16;

/** Comparisons and transfers. A record sets the flag and uses it, and fills its own delay slot. */
final class Control {
    private static final String NOP = "0x15000000";
    private static final String SET_FLAG = "1110010 {cc} {a} {b} 00000000000";

    private Control() {}

    enum Condition {
        @Case(node = "eq", bits = "0000")
        EQ,
        @Case(node = "ne", bits = "0001")
        NE,
        @Case(node = "ugt", bits = "0010")
        GTU,
        @Case(node = "uge", bits = "0011")
        GEU,
        @Case(node = "ult", bits = "0100")
        LTU,
        @Case(node = "ule", bits = "0101")
        LEU,
        @Case(node = "sgt", bits = "1010")
        GTS,
        @Case(node = "sge", bits = "1011")
        GES,
        @Case(node = "slt", bits = "1100")
        LTS,
        @Case(node = "sle", bits = "1101")
        LES
    }

    @Label(bits = 27)
    record Destination() {}

    @Symbol
    record Callee() {}

    @Instruction(
            means = "branch(cc(a, b), to)",
            asm = "l.sf{cc} {a}, {b}; l.bf {to}; l.nop",
            bits = SET_FLAG + "; 000100 {(to - 4)[27:2]}; " + NOP)
    record Branch(Condition cc, Gpr a, Gpr b, Destination to) {}

    @Instruction(
            means = "branch(cc(a, c), to)",
            asm = "l.sf{cc}i {a}, {c}; l.bf {to}; l.nop",
            bits = "1011110 {cc} {a} {c}; 000100 {(to - 4)[27:2]}; " + NOP)
    record BranchImmediate(Condition cc, Gpr a, Simm16 c, Destination to) {}

    @Instruction(
            means = "d = select(cc(a, b), x, y)",
            asm = "l.sf{cc} {a}, {b}; l.cmov {d}, {x}, {y}",
            bits = SET_FLAG + "; 111000 {d} {x} {y} 000 0x0E",
            cost = 2)
    record Select(Condition cc, @Def Gpr d, Gpr a, Gpr b, Gpr x, Gpr y) {}

    @Rule(match = "cc(a, b)", emit = "Select(cc, a, b, 1, 0)")
    record Compare(Condition cc, Gpr a, Gpr b) {}

    @Instruction(means = "jump(to)", asm = "l.j {to}; l.nop", bits = "000000 {(to + 0)[27:2]}; " + NOP)
    record Jump(Destination to) {}

    @Instruction(means = "jump_indirect(a)", asm = "l.jr {a}; l.nop", bits = "0x4400 {a} 000 0x00; " + NOP)
    record JumpIndirect(Gpr a) {}

    @Instruction(means = "call(s)", asm = "l.jal {s}; l.nop", bits = "@CALL(s) 0x04000000; " + NOP)
    record Call(Callee s) {}

    @Instruction(means = "call(a)", asm = "l.jalr {a}; l.nop", bits = "0x4800 {a} 000 0x00; " + NOP)
    record CallIndirect(Gpr a) {}

    @Instruction(means = "return()", asm = "l.jr r9; l.nop", bits = "0x44004800; " + NOP)
    record Return() {}

    @Instruction(means = "nop()", asm = "l.nop", bits = NOP)
    record Nop() {}

    @Instruction(means = "trap()", asm = "l.trap 0", bits = "0x21000000")
    record Trap() {}
}
