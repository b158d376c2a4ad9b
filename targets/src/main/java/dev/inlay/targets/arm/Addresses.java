package dev.inlay.targets.arm;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.arm.Arm.Gpr;
import dev.inlay.targets.arm.Operands.Name;

/** The addresses of symbols. Some relocations fit only a whole word, which then lies amid the code at r12. */
public interface Addresses {
    String LITERAL = "mov r12, pc; b.n 1f; .word {s}";
    String SKIP = "0x46FC; 0xE001; ";
    String READ = "; 1: ldr.w {d}, [r12]";
    String READ_BITS = " 0x00000000; 0xF8DC; {d} 0x000";
    String IN_THREAD = "; mrc p15, 0, r12, c13, c0, 3; add {d}, r12";
    String IN_THREAD_BITS = "; 0xEE1D; 0xCF70; 0x44 {d[3]} 1100 {d[2:0]}";

    @Instruction(
            means = "d = symbol(s)",
            when = "!pic",
            asm = "movw {d}, #:lower16:{s}; movt {d}, #:upper16:{s}",
            bits = "@THM_MOVW_ABS_NC(s) 0xF240; 0x0 {d} 0x00; @THM_MOVT_ABS(s) 0xF2C0; 0x0 {d} 0x00",
            cost = 4)
    record Absolute(@Def Gpr d, Name s) {}

    /** Given the distance to a function of the same section, GNU as would work it out and lose the Thumb bit. */
    @Instruction(
            means = "d = symbol(s)",
            asm = ".reloc ., R_ARM_THM_MOVW_PREL_NC, {s}; movw {d}, #-12 & 0xFFFF;"
                    + " .reloc ., R_ARM_THM_MOVT_PREL, {s}; movt {d}, #-8 & 0xFFFF; add {d}, pc",
            bits =
                    "@THM_MOVW_PREL_NC(s, -12) 0xF240; 0x0 {d} 0x00; @THM_MOVT_PREL(s, -8) 0xF2C0; 0x0 {d} 0x00; 0x44 {d[3]} 1111 {d[2:0]}",
            cost = 5)
    record Relative(@Def Gpr d, Name s) {}

    @Instruction(
            means = "d = got(s)",
            asm = LITERAL + "(GOT_PREL)" + READ + "; ldr.w {d}, [r12, {d}]",
            bits = SKIP + "@GOT_PREL(s)" + READ_BITS + "; 0xF85C; {d} 0x00 {d}",
            cost = 9)
    record FromTable(@Def Gpr d, Name s) {}

    @Instruction(
            intrinsic = "d = llvm.thread.pointer()",
            asm = "mrc p15, 0, {d}, c13, c0, 3",
            bits = "0xEE1D; {d} 0xF70",
            requires = "aclass")
    record ThreadPointer(@Def Gpr d) {}

    @Instruction(
            means = "d = tls_local_exec(s)",
            asm = LITERAL + "(TPOFF)" + READ + IN_THREAD,
            bits = SKIP + "@TLS_LE32(s)" + READ_BITS + IN_THREAD_BITS,
            requires = "aclass",
            cost = 9)
    record LocalExec(@Def Gpr d, Name s) {}

    @Instruction(
            means = "d = tls_initial_exec(s)",
            asm = LITERAL + "(GOTTPOFF)" + READ + "; ldr.w {d}, [r12, {d}]" + IN_THREAD,
            bits = SKIP + "@TLS_IE32(s)" + READ_BITS + "; 0xF85C; {d} 0x00 {d}" + IN_THREAD_BITS,
            requires = "aclass",
            cost = 11)
    record InitialExec(@Def Gpr d, Name s) {}

    @Instruction(
            means = "d = tls_general_dynamic(s)",
            asm = LITERAL + "(TLSGD)" + READ + "; add r0, r12; bl __tls_get_addr",
            bits = SKIP + "@TLS_GD32(s)" + READ_BITS + "; 0x4460; @THM_CALL(__tls_get_addr, -4) 0xF000; 0xD000",
            requires = "aclass",
            calls = true,
            cost = 20)
    record GeneralDynamic(@Def @Fixed("r0") Gpr d, Name s) {}
}
