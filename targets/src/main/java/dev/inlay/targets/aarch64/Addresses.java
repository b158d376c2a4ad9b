package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.dsl.Operand;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Operands.Extension;
import dev.inlay.targets.aarch64.Operands.Global;
import dev.inlay.targets.aarch64.Operands.Name;

/** Addressing modes, and the addresses of symbols. */
public interface Addresses {
    /** An unsigned multiple of the size, or any small distance. For the latter, the assembler turns ldr into ldur. */
    @Immediate(
            bits = 13,
            test = "fitsSigned(value, 9) || (value & size - 1) == 0 && value >= 0 && value < 4096 * size",
            encode = "displacement(value, size)",
            decode = "field >= 0x1000 ? (field & 0xFFF) * size : field << 53 >> 55")
    record Displacement(long value) {}

    /** Its {@code mode} is bit 24 of the instruction, then bits 21 to 10. */
    sealed interface Address {}

    @Operand(
            match = {"add(base, offset)", "base"},
            asm = "[{base}, #{offset}]",
            bits = "mode = {offset}")
    record Displaced(@Base("offset") @NotZero Gpr base, Displacement offset) implements Address {}

    @Operand(match = "add(base, index)", asm = "[{base}, {index}]", bits = "mode = 01 {index} 011 0 10")
    record Indexed(@NotZero Gpr base, Gpr index) implements Address {}

    @Immediate(bits = 3, test = "value > 0 && value <= 4 && 1 << value == size")
    record Scale(long value) {}

    @Operand(
            match = "add(base, shl(index, k))",
            asm = "[{base}, {index}, lsl #{k}]",
            bits = "mode = 01 {index} 011 1 10")
    record Scaled(@NotZero Gpr base, Gpr index, Scale k) implements Address {}

    @Operand(match = "add(base, e(index))", asm = "[{base}, {index}, {e.0}]", bits = "mode = 01 {index} {e} 10 0 10")
    record WordIndexed(Extension e, @NotZero Gpr base, Gpr index) implements Address {}

    @Operand(
            match = "add(base, shl(e(index), k))",
            asm = "[{base}, {index}, {e.0} #{k}]",
            bits = "mode = 01 {index} {e} 10 1 10")
    record WordScaled(Extension e, @NotZero Gpr base, Gpr index, Scale k) implements Address {}

    @Instruction(
            means = "d = symbol(s)",
            asm = "adrp {d}, {s}; add {d}, {d}, :lo12:{s}",
            bits = "@PAGE(s) 0x900000 000 {d}; @ADD_LO12(s) 0x9100 000000 {d} {d}",
            cost = 2)
    record SymbolAddress(@Def Gpr d, Global s) {}

    @Instruction(
            means = "d = got(s)",
            asm = "adrp {d}, :got:{s}; ldr {d}, [{d}, :got_lo12:{s}]",
            bits = "@GOT_PAGE(s) 0x900000 000 {d}; @GOT_LO12(s) 0xF940 000000 {d} {d}",
            cost = 4)
    record TableAddress(@Def Gpr d, Name s) {}

    @Instruction(intrinsic = "d = llvm.thread.pointer()", asm = "mrs {d}, tpidr_el0", bits = "0xD53BD0 010 {d}")
    record ThreadPointer(@Def Gpr d) {}

    @Instruction(
            means = "d = tls_local_exec(s)",
            asm = "mrs {d}, tpidr_el0; add {d}, {d}, #:tprel_hi12:{s}, lsl #12; add {d}, {d}, :tprel_lo12_nc:{s}",
            bits = "0xD53BD0 010 {d}; @TPREL_HI12(s) 0x9140 000000 {d} {d}; @TPREL_LO12(s) 0x9100 000000 {d} {d}",
            cost = 3)
    record LocalExec(@Def Gpr d, Name s) {}

    @Instruction(
            means = "d = tls_initial_exec(s)",
            asm = "adrp x16, :gottprel:{s}; ldr x16, [x16, :gottprel_lo12:{s}]; mrs {d}, tpidr_el0; add {d}, {d}, x16",
            bits =
                    "@GOTTPREL_PAGE(s) 0x90000010; @GOTTPREL_LO12(s) 0xF9400210; 0xD53BD0 010 {d}; 0x8B10 000000 {d} {d}",
            cost = 5)
    record InitialExec(@Def Gpr d, Name s) {}

    @Instruction(
            means = "d = tls_general_dynamic(s)",
            asm = "adrp x0, :tlsdesc:{s}; ldr x1, [x0, :tlsdesc_lo12:{s}]; add x0, x0, :tlsdesc_lo12:{s};"
                    + " .tlsdesccall {s}; blr x1; mrs x1, tpidr_el0; add {d}, {d}, x1",
            bits = "@TLSDESC_PAGE(s) 0x90000000; @TLSDESC_LD_LO12(s) 0xF9400001; @TLSDESC_ADD_LO12(s) 0x91000000;"
                    + " @TLSDESC_CALL(s) 0xD63F0020; 0xD53BD041; 0x8B010000",
            calls = true,
            cost = 12)
    record GeneralDynamic(@Def @Fixed("x0") Gpr d, Name s) {}

    String PAGE = "@PAGE(s) 0x90000010; ";
    String ACCESS = "(s) {opcode[9:0]} 0x000 10000 {r[4:0]}";

    /** Puts a symbol's page in the scratch register, and accesses that many bytes within it. */
    @Format(when = "bytes == 1", bits = PAGE + "@LDST8_LO12" + ACCESS)
    @Format(when = "bytes == 2", bits = PAGE + "@LDST16_LO12" + ACCESS)
    @Format(when = "bytes == 4", bits = PAGE + "@LDST32_LO12" + ACCESS)
    @Format(when = "bytes == 8", bits = PAGE + "@LDST64_LO12" + ACCESS)
    @Format(bits = PAGE + "@LDST128_LO12" + ACCESS)
    record InPage(long bytes, long opcode, long r, long s) {}

    static long displacement(long offset, int size) {
        return offset >= 0 && offset % size == 0 ? 0x1000 | offset / size : (offset & 0x1FF) << 2;
    }
}
