package dev.inlay.targets.arm;

import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Label;
import dev.inlay.targets.arm.Arm.Gpr;
import dev.inlay.targets.arm.Conditions.Cond;
import dev.inlay.targets.arm.Operands.Name;

/** Branches, jumps and calls. A distance counts from four bytes past the instruction. */
public interface Control {
    @Label(bits = 20)
    record Near() {}

    @Label(bits = 24)
    record Far() {}

    @Instruction(
            means = "branch(cc, to)",
            asm = "b{cc} {to}",
            bits = "11110 {(to - 4)[20]} {cc} {(to - 4)[17:12]}; 10 {(to - 4)[18]} 0 {(to - 4)[19]} {(to - 4)[11:1]}")
    @Encoding(when = "fitsSigned(to - 4, 9)", bits = "1101 {cc} {(to - 4)[8:1]}")
    record Branch(Cond cc, Near to) {}

    @Format(when = "fitsSigned(x, 12)", bits = "11100 {x[11:1]}")
    @Format(bits = "11110 {x[24]} {x[21:12]}; 10 {(x ^ ~x >> 1)[23]} 1 {(x ^ ~x >> 2)[22]} {x[11:1]}")
    record Distance(long x) {}

    @Instruction(means = "jump(to)", asm = "b {to}", bits = "{Distance(to - 4)}")
    record Jump(Far to) {}

    /** Unlike {@code bx}, it needs no Thumb bit, which the address of a block lacks. */
    @Instruction(means = "jump_indirect(a)", asm = "mov pc, {a}", bits = "0x46 1 {a} 111")
    record JumpIndirect(Gpr a) {}

    @Instruction(means = "call(s)", asm = "bl {s}", bits = "@THM_CALL(s, -4) 0xF000; 0xD000")
    record Bl(Name s) {}

    @Instruction(means = "call(a)", asm = "blx {a}", bits = "0x47 1 {a} 000")
    record Blx(Gpr a) {}

    @Instruction(means = "tail_call(s)", asm = "b.w {s}", bits = "@THM_JUMP24(s, -4) 0xF000; 0x9000")
    record Tail(Name s) {}

    /** The epilogue moves the callee to r12, which far frames need until then. */
    @Instruction(means = "tail_call(a)", asm = "bx {a}", bits = "0x47 0 {a} 000")
    record TailIndirect(@Fixed("lr") Gpr a) {}

    @Instruction(means = "return()", asm = "bx lr", bits = "0x4770")
    record Return() {}

    @Instruction(means = "nop()", asm = "nop", bits = "0xBF00")
    record Nop() {}

    @Instruction(means = "trap()", asm = "udf #254", bits = "0xDEFE")
    record Trap() {}

    @Instruction(means = "debugtrap()", asm = "bkpt #0", bits = "0xBE00")
    record DebugTrap() {}
}
