package dev.inlay.targets.x86;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.x86.X86.Gpr;

/** The sequences behind the generic intrinsics that change the rounding mode, jump between frames or write code. */
public interface Environment {
    /**
     * The x87's control word has the mode in bits 10 and 11, and MXCSR in bits 13 and 14. 0x63 holds those two bits for
     * each of C's four numbers.
     */
    @Instruction(
            intrinsic = "llvm.set.rounding(mode.i32, cell)",
            asm = "leal ({mode:q},{mode:q}), %ecx; movl $99, %eax; shrl %cl, %eax; andl $3, %eax; shll $10, %eax;"
                    + " fnstcw (%rdx); andl $-3073, (%rdx); orl %eax, (%rdx); fldcw (%rdx); shll $3, %eax;"
                    + " stmxcsr (%rdx); andl $-24577, (%rdx); orl %eax, (%rdx); ldmxcsr (%rdx)",
            bits = "0x360C8D; 0xB8; 0x00000063; 0xE8D3; 0x03E083; 0x0AE0C1;"
                    + " 0x3AD9; 0x2281; 0xFFFFF3FF; 0x0209; 0x2AD9; 0x03E0C1;"
                    + " 0x1AAE0F; 0x2281; 0xFFFF9FFF; 0x0209; 0x12AE0F",
            clobbers = "rax rcx flags",
            cost = 30)
    record SetRoundingMode(
            @Fixed("rsi") Gpr mode, @Fixed("rdx") Gpr cell) {}

    /**
     * The buffer holds the frame pointer, the place to resume at, the stack pointer and the shadow stack's pointer. The
     * instructions for control-flow protection do nothing where it is off.
     */
    @Instruction(
            intrinsic = "d.i32 = llvm.eh.sjlj.setjmp(buffer)",
            asm = "leaq 1f(%rip), %rax; movq %rax, 8(%rdi); xorl %eax, %eax; rdsspq %rax; movq %rax, 24(%rdi);"
                    + " xorl %eax, %eax; jmp 2f; 1: endbr64; movl $1, %eax; 2:",
            bits = "0x058D48; 0x00000013; 0x08478948; 0xC031; 0xC81E0F48F3; 0x18478948; 0xC031; 0x09EB; 0xFA1E0FF3;"
                    + " 0xB8; 0x00000001",
            clobbers = "flags",
            cost = 5)
    record SetJump(@Def @Fixed("rax") Gpr d, @Fixed("rdi") Gpr buffer) {}

    @Instruction(
            intrinsic = "llvm.eh.sjlj.longjmp(buffer)",
            asm =
                    "movl $1, %ecx; 1: xorl %eax, %eax; rdsspq %rax; testq %rax, %rax; je 2f; cmpq 24(%rdi), %rax; jae 2f;"
                            + " incsspq %rcx; jmp 1b; 2: movq 8(%rdi), %rax; movq (%rdi), %rbp; movq 16(%rdi), %rsp; jmp *%rax",
            bits = "0xB9; 0x00000001; 0xC031; 0xC81E0F48F3; 0xC08548; 0x0D74; 0x18473B48; 0x0773;"
                    + " 0xE9AE0F48F3; 0xE7EB; 0x08478B48; 0x2F8B48; 0x10678B48; 0xE0FF",
            cost = 5)
    record LongJump(@Fixed("rdi") Gpr buffer) {}

    /** The instruction cache follows every store. */
    @Instruction(intrinsic = "llvm.clear_cache(from, to)", asm = "nop", bits = "0x90")
    record ClearCache(@Fixed("rdi") Gpr from, @Fixed("rsi") Gpr to) {}
}
