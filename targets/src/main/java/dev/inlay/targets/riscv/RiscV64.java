package dev.inlay.targets.riscv;

import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;
import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Feature;
import dev.inlay.dsl.InlineAssembly;
import dev.inlay.dsl.InlineAssembly.Extension;
import dev.inlay.dsl.InlineAssembly.Letter;
import dev.inlay.dsl.InlineAssembly.Modifier;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.Registers;

@Isa(
        name = "riscv64",
        abi = "lp64d",
        pointerBits = 64,
        storedConstantBits = 32,
        // Many processors trap on an unaligned access, and leave it to the firmware.
        strictAlignment = true,
        dataLayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
        stackPointer = "sp",
        framePointer = "s0",
        frameRecordOffset = -16,
        returnAddress = "ra",
        scratch = "t6",
        functionAlignment = 2,
        features = {
            @Feature(name = "zba", directive = ".option arch, +zba"),
            @Feature(name = "zbb", directive = ".option arch, +zbb"),
            @Feature(name = "zbc", directive = ".option arch, +zbc"),
            @Feature(name = "zbs", directive = ".option arch, +zbs"),
            @Feature(name = "b", implies = "zba zbb zbs"),
            @Feature(name = "zve32x", widerVectors = true),
            @Feature(name = "unaligned-scalar-mem", unalignedAccess = true)
        },
        preamble = {".option rvc", ".option norelax"},
        trampoline = "0x00000397 0x0183B303 0x0103B383 0x00030067 nest function", // auipc t2; ld t1; ld t2; jr t1
        assumes = "64bit m a f d c",
        elfMachine = 243,
        elfFlags = RiscV64.ELF_COMPRESSED | RiscV64.ELF_DOUBLE_FLOAT_ABI)
public record RiscV64() {
    public static final int ELF_COMPRESSED = 0x1;
    public static final int ELF_SINGLE_FLOAT_ABI = 0x2;
    public static final int ELF_DOUBLE_FLOAT_ABI = 0x4;
    public static final String INTEGER_REGISTERS = "zero ra sp gp tp t0..t2 s0 s1 a0..a7 s2..s11 t3..t6";
    public static final String FLOAT_REGISTERS = "ft0..ft7 fs0 fs1 fa0..fa7 fs2..fs11 ft8..ft11";

    /** The first six in {@code order} are among the eight that most compressed instructions can name. */
    @Registers(
            names = INTEGER_REGISTERS,
            types = {I32, I64},
            reserved = "zero ra sp gp tp t6",
            order = "a0..a7 t0..t5 s0..s11",
            zero = "zero",
            dwarf = "0..31",
            upperBits = Registers.UpperBits.SIGN)
    public record Gpr() {}

    @Registers(
            names = FLOAT_REGISTERS,
            types = {F32, F64},
            order = "fa0..fa7 ft0..ft11 fs0..fs11",
            dwarf = "32..63")
    public record Fpr() {}

    @InlineAssembly(
            constraints = {
                @Letter(name = "r", bank = "a0"),
                @Letter(name = "f", bank = "fa0"),
                @Letter(name = "cr", registers = "a0..a5 s0 s1"),
                @Letter(name = "cf", registers = "fa0..fa5 fs0 fs1"),
                @Letter(name = "I", least = -2048, greatest = 2047),
                @Letter(name = "J", least = 0, greatest = 0),
                @Letter(name = "K", least = 0, greatest = 31)
            },
            memory = "A",
            address = "0($0)",
            modifiers = {@Modifier(name = "z", zero = "zero"), @Modifier(name = "i", constant = "i")},
            aliases = {"x0..x31=zero", "f0..f31=ft0", "fp=s0"},
            move = "li $0, $1",
            copy = "mv $0, $1",
            jump = "j $0",
            extensions = @Extension(directive = ".option arch, +$0", names = """
                    h q svinval v xtheadba xtheadbb xtheadbs xtheadcmo xtheadcondmov xtheadfmemidx xtheadmac xtheadmemidx
                    xtheadmempair xtheadsync zawrs zba zbb zbc zbkb zbkc zbkx zbs zfh zfhmin zicbom zicbop zicboz
                    zihintpause zk zkn zknd zkne zknh zkr zks zksed zksh zve32f zve32x zve64d zve64f zve64x
                    """),
            extensionScope = {".option push", ".option pop"})
    public record Assembly() {}
}
