package example.extension;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Extends;
import dev.inlay.dsl.Feature;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Isa;
import dev.inlay.targets.riscv.RiscV64;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** RISC-V with one of Ventana's custom instructions. It has the name of its base, and so takes its place. */
@Extends(RiscV64.class)
@Isa(name = "riscv64", features = @Feature(name = "xventanacondops", baseline = true))
record Ventana() {
    /** {@code vt.maskc}. The assembler does not know it, so the text gives its fields. */
    @Instruction(
            means = "d = select(ne(c, 0), a, 0)",
            intrinsic = "d = llvm.ventana.maskc(a, c)",
            asm = ".insn r CUSTOM_3, 6, 0, {d}, {a}, {c}",
            bits = "0000000 {c} {a} 110 {d} 1111011",
            requires = "xventanacondops")
    record MaskIf(@Def Gpr d, Gpr a, Gpr c) {}
}
