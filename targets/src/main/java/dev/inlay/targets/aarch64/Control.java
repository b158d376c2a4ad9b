package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Label;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Conditions.Cond;
import dev.inlay.targets.aarch64.Operands.Name;
import dev.inlay.targets.aarch64.Operands.Width;

/** Branches, jumps and calls. */
public interface Control {
    enum Zero {
        @Case(node = "eq", bits = "0")
        Z,
        @Case(node = "ne", bits = "1")
        NZ
    }

    enum Sign {
        @Case(node = "sge", asm = "z", bits = "0")
        CLEAR,
        @Case(node = "slt", asm = "nz", bits = "1")
        SET
    }

    @Label(bits = 16)
    record Near() {}

    @Label(bits = 21)
    record Middle() {}

    @Label(bits = 28)
    record Far() {}

    @Immediate(
            bits = 6,
            test = "Immediates.ones(value, width) == 1",
            encode = "Immediates.trailing(value)",
            decode = "Immediates.extended(1 << field, width)")
    record Bit(long value) {}

    @Instruction(means = "branch(cc, to)", asm = "b.{cc} {to}", bits = "0x54 {to[20:2]} 0 {cc}")
    record Branch(Cond cc, Middle to) {}

    @Instruction(means = "branch(op.w(a, 0), to)", asm = "cb{op} {a}, {to}", bits = "{w} 011010 {op} {to[20:2]} {a}")
    record BranchOnZero(Zero op, Width w, Gpr a, Middle to) {}

    @Instruction(
            means = "branch(op.w(and(a, bit), 0), to)",
            asm = "tb{op} {a}, #{Immediates.trailing(bit)}, {to}",
            bits = "{bit[5]} 011011 {op} {bit[4:0]} {to[15:2]} {a}")
    record BranchOnBit(Zero op, Width w, Gpr a, Bit bit, Near to) {}

    @Instruction(
            means = "branch(op.w(a, 0), to)",
            asm = "tb{op} {a}, #{width - 1}, {to}",
            bits = "{w} 011011 {op} 11111 {to[15:2]} {a}")
    record BranchOnSign(Sign op, Width w, Gpr a, Near to) {}

    @Rule(match = "branch(sgt.w(a, -1), to)", emit = "BranchOnSign(CLEAR, w, a, to)")
    @Rule(match = "branch(sle.w(a, -1), to)", emit = "BranchOnSign(SET, w, a, to)")
    record BranchAroundMinusOne(Width w, Gpr a, Near to) {}

    @Instruction(means = "jump(to)", asm = "b {to}", bits = "000101 {to[27:2]}")
    record Jump(Far to) {}

    @Instruction(means = "jump_indirect(a)", asm = "br {a}", bits = "0xD61F 000000 {a} 00000")
    record Br(Gpr a) {}

    @Instruction(means = "call(s)", asm = "bl {s}", bits = "@CALL26(s) 0x94000000")
    record Bl(Name s) {}

    @Instruction(means = "call(a)", asm = "blr {a}", bits = "0xD63F 000000 {a} 00000")
    record Blr(Gpr a) {}

    @Instruction(means = "tail_call(s)", asm = "b {s}", bits = "@JUMP26(s) 0x14000000")
    record Tail(Name s) {}

    @Instruction(means = "tail_call(a)", asm = "br {a}", bits = "0xD61F 000000 {a} 00000")
    record TailIndirect(@Fixed("x17") Gpr a) {}

    @Instruction(means = "return()", asm = "ret", bits = "0xD65F03C0")
    record Ret() {}

    @Instruction(means = "nop()", asm = "nop", bits = "0xD503201F")
    record Nop() {}

    @Instruction(means = "trap()", asm = "brk #1", bits = "0xD4200020")
    record Trap() {}

    @Instruction(means = "debugtrap()", asm = "brk #0xf000", bits = "0xD43E0000")
    record DebugTrap() {}
}
