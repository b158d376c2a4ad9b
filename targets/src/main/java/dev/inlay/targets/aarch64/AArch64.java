package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;
import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;
import static dev.inlay.dsl.ValueType.V16I8;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V4F32;
import static dev.inlay.dsl.ValueType.V4I32;
import static dev.inlay.dsl.ValueType.V8I16;

import dev.inlay.dsl.Feature;
import dev.inlay.dsl.InlineAssembly;
import dev.inlay.dsl.InlineAssembly.Extension;
import dev.inlay.dsl.InlineAssembly.Letter;
import dev.inlay.dsl.InlineAssembly.Modifier;
import dev.inlay.dsl.Isa;
import dev.inlay.dsl.Registers;
import dev.inlay.dsl.View;

@Isa(
        name = "aarch64",
        aliases = "arm64",
        abi = "aapcs",
        pointerBits = 64,
        storedConstantBits = 32,
        dataLayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
        signedAddressSpace = 270,
        stackPointer = "sp",
        framePointer = "x29",
        returnAddress = "x30",
        scratch = "x16",
        features = {
            // Its directive replaces the extensions that are on, so it comes first.
            @Feature(name = "dotprod", reported = "asimddp", directive = ".arch armv8.2-a+dotprod"),
            @Feature(name = "crc", reported = "crc32", directive = ".arch_extension crc"),
            @Feature(name = "lse", reported = "atomics", directive = ".arch_extension lse"),
            @Feature(name = "rdm", reported = "asimdrdm", directive = ".arch_extension rdma"),
            @Feature(name = "fullfp16", reported = "asimdhp", directive = ".arch_extension fp16"),
            @Feature(name = "aes", directive = ".arch_extension aes"),
            @Feature(name = "sha2", directive = ".arch_extension sha2"),
            @Feature(name = "v8.1a", implies = "crc lse rdm"),
            @Feature(name = "strict-align", strictAlignment = true),
            @Feature(name = "fix-cortex-a53-835769", padded = "MulAdd MulAddLong"),
            @Feature(name = "implicit-float", baseline = true, implicitFloat = true)
        },
        comment = "//",
        assumes = "fp-armv8 neon",
        threadDataOffset = 16,
        trampoline = "0xD503245F 0x5800006F 0x58000091 0xD61F0220 nest function", // bti c; ldr x15; ldr x17; br x17
        elfMachine = 183)
public record AArch64() {
    /** Some platforms keep x18 for themselves. */
    @Registers(
            names = "x0..x30 sp xzr",
            numbers = "0..31 31",
            types = {I32, I64},
            reserved = "x16 x18 x30 sp xzr",
            order = "x8..x15 x17 x0..x7 x19..x29",
            zero = "xzr",
            dwarf = "0..31 31",
            views = {
                @View(name = "w", names = "w0..w30 wsp wzr", types = I32),
                @View(name = "x", names = "x0..x30 sp xzr")
            })
    public record Gpr() {}

    @Registers(
            names = "v0..v31",
            types = {F32, F64, V16I8, V8I16, V4I32, V2I64, V4F32, V2F64},
            order = "v0..v7 v16..v31 v8..v15",
            dwarf = "64..95",
            views = {
                @View(name = "b", names = "b0..b31"),
                @View(name = "h", names = "h0..h31"),
                @View(name = "s", names = "s0..s31", types = F32),
                @View(name = "d", names = "d0..d31", types = F64),
                @View(
                        name = "q",
                        names = "q0..q31",
                        types = {V16I8, V8I16, V4I32, V2I64, V4F32, V2F64}),
                @View(name = "v", names = "v0..v31")
            })
    public record Fpr() {}

    @InlineAssembly(
            constraints = {
                @Letter(name = "r", bank = "x0"),
                @Letter(name = "w", bank = "v0"),
                @Letter(name = "x", registers = "v0..v15"),
                @Letter(name = "y", registers = "v0..v7"),
                @Letter(name = "I", least = 0, greatest = 0xFFF000),
                @Letter(name = "J", least = -0xFFF000, greatest = 0),
                @Letter(name = "K L M N"),
                @Letter(name = "Z z", least = 0, greatest = 0)
            },
            memory = "Q",
            address = "[$0]",
            defaultViews = {"x", "v"},
            modifiers = {@Modifier(name = "w", zero = "wzr"), @Modifier(name = "x", zero = "xzr")},
            aliases = {"r0..r30=x0", "fp=x29", "lr=x30", "z0..z31=v0"},
            condition = "cset ${0:w}, $1",
            move = "mov ${0:w}, #$1",
            copy = "mov $0, $1",
            jump = "b $0",
            extensions = {
                // The assembler takes these extensions only from that version on.
                @Extension(
                        directive = ".arch armv8.2-a" + Assembly.USED,
                        names = "v8.1a bf16 dotprod f32mm f64mm fp16fml i8mm sha3 sm4"),
                @Extension(directive = ".arch armv8.5-a" + Assembly.USED, names = "mte"),
                @Extension(directive = ".arch armv8.7-a" + Assembly.USED, names = "ls64"),
                @Extension(directive = ".cpu $0" + Assembly.USED, names = """
                        cortex-a510 cortex-a55 cortex-a65 cortex-a65ae cortex-a710 cortex-a75 cortex-a76 cortex-a76ae
                        cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-x1 cortex-x2 neoverse-e1 neoverse-n1
                        neoverse-n2 neoverse-v1 neoverse-v2=neoverse-n2
                        """),
                @Extension(directive = ".arch armv$0-a" + Assembly.USED, names = """
                        v8.2a=8.2 v8.3a=8.3 v8.4a=8.4 v8.5a=8.5 v8.6a=8.6 v8.7a=8.7 v8.8a=8.8 v8.9a=8.8
                        v9a=9 v9.1a=9.1 v9.2a=9.2 v9.3a=9.3 v9.4a=9.3 v9.5a=9.3 v9.6a=9.3 v9.7a=9.3
                        """),
                @Extension(directive = ".arch_extension $0", names = """
                        aes bf16 complxnum=compnum crypto cssc dotprod f32mm f64mm flagm fp16fml fullfp16=fp16 hbc i8mm
                        lor ls64 mops mte=memtag pan pauth predres rand=rng ras rcpc rdm=rdma sb sha2 sha3 sm4 sme
                        sme-f64f64=sme-f64 sme-i16i64=sme-i64 spe=profile ssbs sve sve2 sve2-aes sve2-bitperm sve2-sha3
                        sve2-sm4 tme
                        """)
            })
    public record Assembly() {
        /** A version or a processor replaces the extensions that are on, among them these, which the records use. */
        static final String USED = "+crc+lse+dotprod+fp16+aes+sha2";
    }
}
