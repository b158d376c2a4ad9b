package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Label;
import dev.inlay.targets.x86.Conditions.Cond;
import dev.inlay.targets.x86.Operands.Name;
import dev.inlay.targets.x86.X86.Gpr;

/** Jumps, calls, returns and padding. */
public interface Control {
    @Label(bits = 8, fromEnd = true)
    record ShortTarget() {}

    @Label(bits = 32, fromEnd = true)
    record NearTarget() {}

    @Instruction(means = "branch(cc, to)", asm = "j{cc} {to}", bits = "0111 {cc}; {to}")
    record ShortJcc(Cond cc, ShortTarget to) {}

    @Instruction(means = "branch(cc, to)", asm = "j{cc} {to}", bits = "0x0F; 1000 {cc}; {to}")
    record Jcc(Cond cc, NearTarget to) {}

    @Instruction(means = "jump(to)", asm = "jmp {to}", bits = "0xEB; {to}")
    record ShortJmp(ShortTarget to) {}

    @Instruction(means = "jump(to)", asm = "jmp {to}", bits = "0xE9; {to}")
    record Jmp(NearTarget to) {}

    @Instruction(means = "jump_indirect(a)", asm = "jmp *{a}", bits = "{Digit(32, 0xFF, 4, a)}")
    record JmpIndirect(Gpr a) {}

    @Instruction(means = "call(s)", asm = "call {s}@PLT", bits = "0xE8; @PLT32(s, -4) 0x00000000")
    record Call(Name s) {}

    @Instruction(means = "call(a)", asm = "call *{a}", bits = "{Digit(32, 0xFF, 2, a)}")
    record CallIndirect(Gpr a) {}

    @Instruction(means = "tail_call(s)", asm = "jmp {s}@PLT", bits = "0xE9; @PLT32(s, -4) 0x00000000")
    record TailCall(Name s) {}

    @Instruction(means = "tail_call(a)", asm = "jmp *{a}", bits = "{Digit(32, 0xFF, 4, a)}")
    record TailCallIndirect(@Fixed("r11") Gpr a) {}

    @Instruction(means = "return()", asm = "ret", bits = "0xC3")
    record Ret() {}

    @Instruction(means = "trap()", asm = "ud2", bits = "0x0F; 0x0B")
    record Ud2() {}

    @Instruction(means = "debugtrap()", asm = "int3", bits = "0xCC")
    record Int3() {}

    /** The sequences that the manual recommends, of 1 to 8 bytes. Their bits are a little-endian word. */
    enum Padding {
        @Case(asm = "nop", bits = "0x90")
        ONE,
        @Case(asm = "xchg %ax, %ax", bits = "0x9066", cost = 1)
        TWO,
        @Case(asm = "nopl (%rax)", bits = "0x001F0F", cost = 2)
        THREE,
        @Case(asm = "nopl 8(%rax)", bits = "0x08401F0F", cost = 3)
        FOUR,
        @Case(asm = "nopl 8(%rax,%rax)", bits = "0x0800441F0F", cost = 4)
        FIVE,
        @Case(asm = "nopw 8(%rax,%rax)", bits = "0x0800441F0F66", cost = 5)
        SIX,
        @Case(asm = "nopl 512(%rax)", bits = "0x00000200801F0F", cost = 6)
        SEVEN,
        @Case(asm = "nopl 512(%rax,%rax)", bits = "0x0000020000841F0F", cost = 7)
        EIGHT
    }

    @Instruction(means = "nop()", asm = "{length}", bits = "{length}")
    record Nop(Padding length) {}
}
