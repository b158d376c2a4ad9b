package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.targets.x86.Operands.Imm8;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** The intrinsics that test the bits of vectors, or compare them as strings. */
public interface VectorTests {
    /** Turns the condition of a case {@code op} into a number. */
    String SET = "; set{op.1} {d:b}; movzbl {d:b}, {d:k}";

    String SET_BITS = "; {PlusCc(8, 0x0F90, op & 15, 0, d)}; {FromByte(32, 0x0FB6, d, d)}";

    String SET_ECX = "; set{op.1} %cl; movzbl %cl, %ecx";
    String SET_ECX_BITS = "; 0x0F; 1001 {op}; 0xC1; 0x0F; 0xB6; 0xC9";

    /** In this and the other families here, a case ends in the condition that gives its result. */
    enum BitTest {
        @Case(node = "llvm.x86.sse41.ptestz llvm.x86.avx.ptestz.256", asm = "ptest|e", bits = "0x4")
        PTESTZ,
        @Case(node = "llvm.x86.sse41.ptestc llvm.x86.avx.ptestc.256", asm = "ptest|b", bits = "0x2")
        PTESTC,
        @Case(node = "llvm.x86.sse41.ptestnzc llvm.x86.avx.ptestnzc.256", asm = "ptest|a", bits = "0x7")
        PTESTNZC
    }

    enum SignTest {
        @Case(node = "llvm.x86.avx.vtestz.ps llvm.x86.avx.vtestz.ps.256", asm = "vtestps|e", bits = "0x660F380E 0x4")
        VTESTZ_PS,
        @Case(node = "llvm.x86.avx.vtestc.ps llvm.x86.avx.vtestc.ps.256", asm = "vtestps|b", bits = "0x660F380E 0x2")
        VTESTC_PS,
        @Case(
                node = "llvm.x86.avx.vtestnzc.ps llvm.x86.avx.vtestnzc.ps.256",
                asm = "vtestps|a",
                bits = "0x660F380E 0x7")
        VTESTNZC_PS,
        @Case(node = "llvm.x86.avx.vtestz.pd llvm.x86.avx.vtestz.pd.256", asm = "vtestpd|e", bits = "0x660F380F 0x4")
        VTESTZ_PD,
        @Case(node = "llvm.x86.avx.vtestc.pd llvm.x86.avx.vtestc.pd.256", asm = "vtestpd|b", bits = "0x660F380F 0x2")
        VTESTC_PD,
        @Case(
                node = "llvm.x86.avx.vtestnzc.pd llvm.x86.avx.vtestnzc.pd.256",
                asm = "vtestpd|a",
                bits = "0x660F380F 0x7")
        VTESTNZC_PD
    }

    enum StringFlag {
        @Case(node = "llvm.x86.sse42.pcmpistria128", asm = "pcmpistri|a", bits = "0x7")
        PCMPISTRA,
        @Case(node = "llvm.x86.sse42.pcmpistric128", asm = "pcmpistri|b", bits = "0x2")
        PCMPISTRC,
        @Case(node = "llvm.x86.sse42.pcmpistrio128", asm = "pcmpistri|o", bits = "0x0")
        PCMPISTRO,
        @Case(node = "llvm.x86.sse42.pcmpistris128", asm = "pcmpistri|s", bits = "0x8")
        PCMPISTRS,
        @Case(node = "llvm.x86.sse42.pcmpistriz128", asm = "pcmpistri|e", bits = "0x4")
        PCMPISTRZ
    }

    enum SizedStringFlag {
        @Case(node = "llvm.x86.sse42.pcmpestria128", asm = "pcmpestri|a", bits = "0x7")
        PCMPESTRA,
        @Case(node = "llvm.x86.sse42.pcmpestric128", asm = "pcmpestri|b", bits = "0x2")
        PCMPESTRC,
        @Case(node = "llvm.x86.sse42.pcmpestrio128", asm = "pcmpestri|o", bits = "0x0")
        PCMPESTRO,
        @Case(node = "llvm.x86.sse42.pcmpestris128", asm = "pcmpestri|s", bits = "0x8")
        PCMPESTRS,
        @Case(node = "llvm.x86.sse42.pcmpestriz128", asm = "pcmpestri|e", bits = "0x4")
        PCMPESTRZ
    }

    @Instruction(
            intrinsic = "d.i32 = op(a, b)",
            asm = "{op.0} {b}, {a}" + SET,
            bits = "{RegRm(32, 0x660F3817, a, b)}" + SET_BITS,
            clobbers = "flags",
            requires = "sse4.1",
            cost = 4,
            wide = "avx")
    @Replacement(requires = "avx", asm = "v{op.0} {b}, {a}" + SET, bits = "{Avx(wide, 0x660F3817, a, 0, b)}" + SET_BITS)
    record Ptest(BitTest op, @Def Gpr d, Xmm a, Xmm b) {}

    @Instruction(
            intrinsic = "d.i32 = op(a, b)",
            asm = "{op.0} {b}, {a}" + SET,
            bits = "{Avx(wide, op >> 4, a, 0, b)}" + SET_BITS,
            clobbers = "flags",
            requires = "avx",
            cost = 4,
            wide = "avx")
    record Vtest(SignTest op, @Def Gpr d, Xmm a, Xmm b) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.x86.sse42.pcmpistri128(a, b, c)",
            asm = "pcmpistri ${c}, {b}, {a}",
            bits = "{RegRm(32, 0x660F3A63, a, b)}; {c}",
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
    @Replacement(requires = "avx", asm = "vpcmpistri ${c}, {b}, {a}", bits = "{Avx(false, 0x660F3A63, a, 0, b)}; {c}")
    record StringIndex(@Def @Fixed("rcx") Gpr d, Xmm a, Xmm b, Imm8 c) {}

    @Instruction(
            intrinsic = "d = llvm.x86.sse42.pcmpistrm128(a, b, c)",
            asm = "pcmpistrm ${c}, {b}, {a}",
            bits = "{RegRm(32, 0x660F3A62, a, b)}; {c}",
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
    @Replacement(requires = "avx", asm = "vpcmpistrm ${c}, {b}, {a}", bits = "{Avx(false, 0x660F3A62, a, 0, b)}; {c}")
    record StringMask(@Def @Fixed("xmm0") Xmm d, Xmm a, Xmm b, Imm8 c) {}

    @Instruction(
            intrinsic = "d.i32 = op(a, b, c)",
            asm = "{op.0} ${c}, {b}, {a}" + SET_ECX,
            bits = "{RegRm(32, 0x660F3A63, a, b)}; {c}" + SET_ECX_BITS,
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
    @Replacement(
            requires = "avx",
            asm = "v{op.0} ${c}, {b}, {a}" + SET_ECX,
            bits = "{Avx(false, 0x660F3A63, a, 0, b)}; {c}" + SET_ECX_BITS)
    record StringTest(StringFlag op, @Def @Fixed("rcx") Gpr d, Xmm a, Xmm b, Imm8 c) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.x86.sse42.pcmpestri128(a, m.i32, b, n.i32, c)",
            asm = "pcmpestri ${c}, {b}, {a}",
            bits = "{RegRm(32, 0x660F3A61, a, b)}; {c}",
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
    @Replacement(requires = "avx", asm = "vpcmpestri ${c}, {b}, {a}", bits = "{Avx(false, 0x660F3A61, a, 0, b)}; {c}")
    record SizedStringIndex(
            @Def @Fixed("rcx") Gpr d,
            Xmm a,
            @Fixed("rax") Gpr m,
            Xmm b,
            @Fixed("rdx") Gpr n,
            Imm8 c) {}

    @Instruction(
            intrinsic = "d = llvm.x86.sse42.pcmpestrm128(a, m.i32, b, n.i32, c)",
            asm = "pcmpestrm ${c}, {b}, {a}",
            bits = "{RegRm(32, 0x660F3A60, a, b)}; {c}",
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
    @Replacement(requires = "avx", asm = "vpcmpestrm ${c}, {b}, {a}", bits = "{Avx(false, 0x660F3A60, a, 0, b)}; {c}")
    record SizedStringMask(
            @Def @Fixed("xmm0") Xmm d,
            Xmm a,
            @Fixed("rax") Gpr m,
            Xmm b,
            @Fixed("rdx") Gpr n,
            Imm8 c) {}

    @Instruction(
            intrinsic = "d.i32 = op(a, m.i32, b, n.i32, c)",
            asm = "{op.0} ${c}, {b}, {a}" + SET_ECX,
            bits = "{RegRm(32, 0x660F3A61, a, b)}; {c}" + SET_ECX_BITS,
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
    @Replacement(
            requires = "avx",
            asm = "v{op.0} ${c}, {b}, {a}" + SET_ECX,
            bits = "{Avx(false, 0x660F3A61, a, 0, b)}; {c}" + SET_ECX_BITS)
    record SizedStringTest(
            SizedStringFlag op,
            @Def @Fixed("rcx") Gpr d,
            Xmm a,
            @Fixed("rax") Gpr m,
            Xmm b,
            @Fixed("rdx") Gpr n,
            Imm8 c) {}
}
