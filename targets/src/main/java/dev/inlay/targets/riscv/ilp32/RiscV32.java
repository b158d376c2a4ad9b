package dev.inlay.targets.riscv.ilp32;

import dev.inlay.dsl.Convention;
import dev.inlay.dsl.Extends;
import dev.inlay.dsl.Feature;
import dev.inlay.dsl.InlineAssembly;
import dev.inlay.dsl.InlineAssembly.Letter;
import dev.inlay.dsl.Isa;
import dev.inlay.targets.riscv.RiscV64;
import dev.inlay.targets.riscv.ilp32f.RiscV32F;

@Extends(value = RiscV32F.class, omits = "Fpr Floats Ghc")
@Isa(
        name = "riscv32",
        abi = "ilp32",
        toolFlags = "-march=rv32imac -mabi=ilp32",
        assumes = "32bit m a c",
        features = {@Feature(name = "f"), @Feature(name = "zfinx"), @Feature(name = "zdinx")},
        elfFlags = RiscV64.ELF_COMPRESSED)
public interface RiscV32 {
    @Convention(arguments = "a0..a7", results = "a0 a1", preserved = "s0..s11")
    record Standard() {}

    @Convention(arguments = "a0..a7 t3..t6", preserved = "s0..s11")
    record Fast() {}

    @InlineAssembly(
            constraints = {
                @Letter(name = "r", bank = "a0"),
                @Letter(name = "cr", registers = "a0..a5 s0 s1"),
                @Letter(name = "I", least = -2048, greatest = 2047),
                @Letter(name = "J", least = 0, greatest = 0),
                @Letter(name = "K", least = 0, greatest = 31)
            },
            address = "0($0)",
            aliases = {"x0..x31=zero", "fp=s0"})
    record Assembly() {}
}
