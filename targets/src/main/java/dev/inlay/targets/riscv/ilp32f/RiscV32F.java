package dev.inlay.targets.riscv.ilp32f;

import static dev.inlay.dsl.ValueType.F32;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Extends;
import dev.inlay.dsl.Feature;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.Registers;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.riscv.Control.Condition;
import dev.inlay.targets.riscv.RiscV64;
import dev.inlay.targets.riscv.ilp32d.RiscV32D;
import dev.inlay.targets.riscv.ilp32d.RiscV32D.Gpr;

@Extends(RiscV32D.class)
@Isa(
        name = "riscv32f",
        aliases = "riscv32",
        abi = "ilp32f",
        toolFlags = "-march=rv32imafc -mabi=ilp32f",
        assumes = "32bit m a f c",
        features = {@Feature(name = "d"), @Feature(name = "zce"), @Feature(name = "zcmp"), @Feature(name = "zcmt")},
        elfFlags = RiscV64.ELF_COMPRESSED | RiscV64.ELF_SINGLE_FLOAT_ABI)
public interface RiscV32F {
    @Registers(names = RiscV64.FLOAT_REGISTERS, types = F32, dwarf = "32..63")
    record Fpr() {}

    @Instruction(means = "d = a", asm = "fmv.s {d}, {a}", bits = "0010000 {a} {a} 000 {d} 1010011")
    record Fmv(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = select(cc(a, b), x, y)",
            asm = "b{cc} {a}, {b}, 1f; fmv.s {d}, {y}; 1:",
            bits = "{Control.skip(cc, a, b, 0)}; 0010000 {y} {y} 000 {d} 1010011",
            cost = 3)
    record SelectFloat(Condition cc, @Def @Tied("x") Fpr d, Gpr a, Gpr b, Fpr x, Fpr y) {}
}
