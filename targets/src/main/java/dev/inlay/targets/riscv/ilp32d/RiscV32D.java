package dev.inlay.targets.riscv.ilp32d;

import static dev.inlay.dsl.Request.Kind.FEATURE;
import static dev.inlay.dsl.Request.Kind.PROCESSOR;
import static dev.inlay.dsl.Request.Verdict.REFUSED;
import static dev.inlay.dsl.ValueType.I32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Extends;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.Registers;
import dev.inlay.dsl.Request;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.riscv.RiscV64;

@Extends(value = RiscV64.class, omits = "Addiw Shiftw WordCount Doubleword Platforms")
@Isa(
        name = "riscv32d",
        aliases = "riscv32",
        abi = "ilp32d",
        pointerBits = 32,
        dataLayout = "e-m:e-p:32:32-i64:64-n32-S128",
        frameRecordOffset = -8,
        trampoline = "0x00000397 0x0143A303 0x0103A383 0x00030067 nest function", // auipc t2; lw t1; lw t2; jr t1
        toolFlags = "-march=rv32imafdc -mabi=ilp32d",
        assumes = "32bit m a f d c")
public interface RiscV32D {
    @Registers(names = RiscV64.INTEGER_REGISTERS, types = I32, dwarf = "0..31", upperBits = Registers.UpperBits.ZERO)
    record Gpr() {}

    enum Width {
        @Case(type = I32, asm = "|w", bits = "0")
        X
    }

    @Immediate(bits = 6, test = "fitsUnsigned(value, 5)")
    record Count(long value) {}

    @Rule(match = "c", emit = "Addi(Lui(Constants.word(c - Constants.low(c))), Constants.low(c))")
    record Word(long c) {}

    /** It reads again if the upper half changed meanwhile. */
    @Instruction(
            intrinsic = "low, high = llvm.readcyclecounter()",
            asm = "1: rdcycleh {high}; rdcycle {low}; rdcycleh t6; bne {high}, t6, 1b",
            bits =
                    "0xC80 00000 010 {high} 1110011; 0xC00 00000 010 {low} 1110011; 0xC8002FF3; 0xFFF {high} 001 10101 1100011")
    record Cycles(@Def Gpr low, @Def Gpr high) {}

    @Instruction(
            intrinsic = "d = llvm.eh.sjlj.setjmp(buffer)",
            asm = "jal t6, 1f; li a0, 1; j 2f; 1: sw t6, 4(a0); li a0, 0; 2:",
            bits = "0x00800FEF; 0x4505; 0xA021; 0x01F52223; 0x4501",
            cost = 5)
    record SetJump(@Def @Fixed("a0") Gpr d, @Fixed("a0") Gpr buffer) {}

    @Instruction(
            intrinsic = "llvm.eh.sjlj.longjmp(buffer)",
            asm = "lw t6, 4(a0); lw s0, 0(a0); lw sp, 8(a0); jr t6",
            bits = "0x00452F83; 0x4100; 0x00852103; 0x8F82",
            cost = 5)
    record LongJump(@Fixed("a0") Gpr buffer) {}

    @Request(kind = PROCESSOR, names = "andes-a25 andes-a45 andes-n45 generic-rv32 rocket-rv32 syntacore-scr5-rv32")
    @Request(kind = PROCESSOR, names = "sifive-e24 sifive-e34 sifive-e76", implies = "-d")
    @Request(kind = PROCESSOR, names = "sifive-e21 sifive-e31", implies = "-f -d")
    @Request(kind = PROCESSOR, names = "rp2350-hazard3", implies = "b -f -d")
    @Request(kind = PROCESSOR, implies = "-a", names = """
            sifive-e20 syntacore-scr1-base syntacore-scr1-max syntacore-scr3-rv32 syntacore-scr4-rv32
            """)
    @Request(kind = FEATURE, names = "rvi20u32", reason = "it is the base set")
    @Request(kind = FEATURE, verdict = REFUSED, names = "64bit", reason = "the target's registers have 32 bits")
    record Processors() {}
}
