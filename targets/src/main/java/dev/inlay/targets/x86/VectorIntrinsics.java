package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Operands.Imm8;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Vector instructions that programs ask for by name. A second name is that of 256 bits, which takes two. */
final class VectorIntrinsics {
    private VectorIntrinsics() {}

    enum TwoVectors {
        @Case(node = "llvm.x86.sse.min.ps llvm.x86.avx.min.ps.256", bits = "0x0F5D")
        MINPS,
        @Case(node = "llvm.x86.sse.max.ps llvm.x86.avx.max.ps.256", bits = "0x0F5F")
        MAXPS,
        @Case(node = "llvm.x86.sse.min.ss", bits = "0xF30F5D")
        MINSS,
        @Case(node = "llvm.x86.sse.max.ss", bits = "0xF30F5F")
        MAXSS,
        @Case(node = "llvm.x86.sse2.min.pd llvm.x86.avx.min.pd.256", bits = "0x660F5D")
        MINPD,
        @Case(node = "llvm.x86.sse2.max.pd llvm.x86.avx.max.pd.256", bits = "0x660F5F")
        MAXPD,
        @Case(node = "llvm.x86.sse2.min.sd", bits = "0xF20F5D")
        MINSD,
        @Case(node = "llvm.x86.sse2.max.sd", bits = "0xF20F5F")
        MAXSD,
        @Case(node = "llvm.x86.sse2.cvtsd2ss", bits = "0xF20F5A")
        CVTSD2SS,
        @Case(node = "llvm.x86.sse2.pmadd.wd llvm.x86.avx2.pmadd.wd", bits = "0x660FF5")
        PMADDWD,
        @Case(node = "llvm.x86.sse2.pmulh.w llvm.x86.avx2.pmulh.w", bits = "0x660FE5")
        PMULHW,
        @Case(node = "llvm.x86.sse2.pmulhu.w llvm.x86.avx2.pmulhu.w", bits = "0x660FE4")
        PMULHUW,
        @Case(node = "llvm.x86.sse2.psad.bw llvm.x86.avx2.psad.bw", bits = "0x660FF6")
        PSADBW,
        @Case(node = "llvm.x86.sse2.pavg.b llvm.x86.avx2.pavg.b", bits = "0x660FE0")
        PAVGB,
        @Case(node = "llvm.x86.sse2.pavg.w llvm.x86.avx2.pavg.w", bits = "0x660FE3")
        PAVGW,
        @Case(node = "llvm.x86.sse2.psrl.w llvm.x86.avx2.psrl.w", bits = "0x660FD1")
        PSRLW,
        @Case(node = "llvm.x86.sse2.psrl.d llvm.x86.avx2.psrl.d", bits = "0x660FD2")
        PSRLD,
        @Case(node = "llvm.x86.sse2.psrl.q llvm.x86.avx2.psrl.q", bits = "0x660FD3")
        PSRLQ,
        @Case(node = "llvm.x86.sse2.psra.w llvm.x86.avx2.psra.w", bits = "0x660FE1")
        PSRAW,
        @Case(node = "llvm.x86.sse2.psra.d llvm.x86.avx2.psra.d", bits = "0x660FE2")
        PSRAD,
        @Case(node = "llvm.x86.sse2.psll.w llvm.x86.avx2.psll.w", bits = "0x660FF1")
        PSLLW,
        @Case(node = "llvm.x86.sse2.psll.d llvm.x86.avx2.psll.d", bits = "0x660FF2")
        PSLLD,
        @Case(node = "llvm.x86.sse2.psll.q llvm.x86.avx2.psll.q", bits = "0x660FF3")
        PSLLQ,
        @Case(node = "llvm.x86.sse3.hadd.ps llvm.x86.avx.hadd.ps.256", bits = "0xF20F7C", requires = "sse3")
        HADDPS,
        @Case(node = "llvm.x86.sse3.hadd.pd llvm.x86.avx.hadd.pd.256", bits = "0x660F7C", requires = "sse3")
        HADDPD,
        @Case(node = "llvm.x86.sse3.hsub.ps llvm.x86.avx.hsub.ps.256", bits = "0xF20F7D", requires = "sse3")
        HSUBPS,
        @Case(node = "llvm.x86.sse3.hsub.pd llvm.x86.avx.hsub.pd.256", bits = "0x660F7D", requires = "sse3")
        HSUBPD,
        @Case(node = "llvm.x86.sse3.addsub.ps llvm.x86.avx.addsub.ps.256", bits = "0xF20FD0", requires = "sse3")
        ADDSUBPS,
        @Case(node = "llvm.x86.sse3.addsub.pd llvm.x86.avx.addsub.pd.256", bits = "0x660FD0", requires = "sse3")
        ADDSUBPD,
        @Case(node = "llvm.x86.ssse3.pshuf.b.128 llvm.x86.avx2.pshuf.b", bits = "0x660F3800", requires = "ssse3")
        PSHUFB,
        @Case(node = "llvm.x86.ssse3.phadd.w.128 llvm.x86.avx2.phadd.w", bits = "0x660F3801", requires = "ssse3")
        PHADDW,
        @Case(node = "llvm.x86.ssse3.phadd.d.128 llvm.x86.avx2.phadd.d", bits = "0x660F3802", requires = "ssse3")
        PHADDD,
        @Case(node = "llvm.x86.ssse3.phadd.sw.128 llvm.x86.avx2.phadd.sw", bits = "0x660F3803", requires = "ssse3")
        PHADDSW,
        @Case(node = "llvm.x86.ssse3.phsub.w.128 llvm.x86.avx2.phsub.w", bits = "0x660F3805", requires = "ssse3")
        PHSUBW,
        @Case(node = "llvm.x86.ssse3.phsub.d.128 llvm.x86.avx2.phsub.d", bits = "0x660F3806", requires = "ssse3")
        PHSUBD,
        @Case(node = "llvm.x86.ssse3.phsub.sw.128 llvm.x86.avx2.phsub.sw", bits = "0x660F3807", requires = "ssse3")
        PHSUBSW,
        @Case(
                node = "llvm.x86.ssse3.pmadd.ub.sw.128 llvm.x86.avx2.pmadd.ub.sw",
                bits = "0x660F3804",
                requires = "ssse3")
        PMADDUBSW,
        @Case(node = "llvm.x86.ssse3.psign.b.128 llvm.x86.avx2.psign.b", bits = "0x660F3808", requires = "ssse3")
        PSIGNB,
        @Case(node = "llvm.x86.ssse3.psign.w.128 llvm.x86.avx2.psign.w", bits = "0x660F3809", requires = "ssse3")
        PSIGNW,
        @Case(node = "llvm.x86.ssse3.psign.d.128 llvm.x86.avx2.psign.d", bits = "0x660F380A", requires = "ssse3")
        PSIGND,
        @Case(node = "llvm.x86.ssse3.pmul.hr.sw.128 llvm.x86.avx2.pmul.hr.sw", bits = "0x660F380B", requires = "ssse3")
        PMULHRSW,
        @Case(node = "llvm.x86.aesni.aesenc llvm.x86.aesni.aesenc.256", bits = "0x660F38DC", requires = "aes")
        AESENC,
        @Case(node = "llvm.x86.aesni.aesenclast llvm.x86.aesni.aesenclast.256", bits = "0x660F38DD", requires = "aes")
        AESENCLAST,
        @Case(node = "llvm.x86.aesni.aesdec llvm.x86.aesni.aesdec.256", bits = "0x660F38DE", requires = "aes")
        AESDEC,
        @Case(node = "llvm.x86.aesni.aesdeclast llvm.x86.aesni.aesdeclast.256", bits = "0x660F38DF", requires = "aes")
        AESDECLAST,
        @Case(node = "llvm.x86.sha1nexte", bits = "0x0F38C8", requires = "sha")
        SHA1NEXTE,
        @Case(node = "llvm.x86.sha1msg1", bits = "0x0F38C9", requires = "sha")
        SHA1MSG1,
        @Case(node = "llvm.x86.sha1msg2", bits = "0x0F38CA", requires = "sha")
        SHA1MSG2,
        @Case(node = "llvm.x86.sha256msg1", bits = "0x0F38CC", requires = "sha")
        SHA256MSG1,
        @Case(node = "llvm.x86.sha256msg2", bits = "0x0F38CD", requires = "sha")
        SHA256MSG2
    }

    enum OneVector {
        @Case(node = "llvm.x86.sse.rcp.ps llvm.x86.avx.rcp.ps.256", bits = "0x0F53")
        RCPPS,
        @Case(node = "llvm.x86.sse.rcp.ss", bits = "0xF30F53")
        RCPSS,
        @Case(node = "llvm.x86.sse.rsqrt.ps llvm.x86.avx.rsqrt.ps.256", bits = "0x0F52")
        RSQRTPS,
        @Case(node = "llvm.x86.sse.rsqrt.ss", bits = "0xF30F52")
        RSQRTSS,
        @Case(node = "llvm.x86.sse2.cvtps2dq llvm.x86.avx.cvt.ps2dq.256", bits = "0x660F5B")
        CVTPS2DQ,
        @Case(node = "llvm.x86.sse2.cvttps2dq llvm.x86.avx.cvtt.ps2dq.256", bits = "0xF30F5B")
        CVTTPS2DQ,
        @Case(node = "llvm.x86.sse2.cvtpd2dq", bits = "0xF20FE6")
        CVTPD2DQ,
        @Case(node = "llvm.x86.sse2.cvttpd2dq", bits = "0x660FE6")
        CVTTPD2DQ,
        @Case(node = "llvm.x86.sse2.cvtpd2ps", bits = "0x660F5A")
        CVTPD2PS,
        @Case(node = "llvm.x86.sse41.phminposuw", bits = "0x660F3841", requires = "sse4.1")
        PHMINPOSUW,
        @Case(node = "llvm.x86.aesni.aesimc", bits = "0x660F38DB", requires = "aes")
        AESIMC
    }

    /** The predicates above 7 need AVX's encoding. */
    @Immediate(bits = 3)
    record SsePredicate(long value) {}

    enum Comparison {
        @Case(node = "llvm.x86.sse.cmp.ps llvm.x86.avx.cmp.ps.256", bits = "0x0FC2")
        CMPPS,
        @Case(node = "llvm.x86.sse.cmp.ss", bits = "0xF30FC2")
        CMPSS,
        @Case(node = "llvm.x86.sse2.cmp.pd llvm.x86.avx.cmp.pd.256", bits = "0x660FC2")
        CMPPD,
        @Case(node = "llvm.x86.sse2.cmp.sd", bits = "0xF20FC2")
        CMPSD
    }

    enum VectorsAndConstant {
        @Case(node = "llvm.x86.sse41.dpps llvm.x86.avx.dp.ps.256", bits = "0x660F3A40", requires = "sse4.1")
        DPPS,
        @Case(node = "llvm.x86.sse41.round.ss", bits = "0x660F3A0A", requires = "sse4.1")
        ROUNDSS,
        @Case(node = "llvm.x86.sse41.round.sd", bits = "0x660F3A0B", requires = "sse4.1")
        ROUNDSD,
        @Case(node = "llvm.x86.sse41.dppd", bits = "0x660F3A41", requires = "sse4.1")
        DPPD,
        @Case(node = "llvm.x86.sse41.mpsadbw", bits = "0x660F3A42", requires = "sse4.1")
        MPSADBW,
        @Case(node = "llvm.x86.sse41.insertps", bits = "0x660F3A21", requires = "sse4.1")
        INSERTPS,
        @Case(node = "llvm.x86.pclmulqdq llvm.x86.pclmulqdq.256", bits = "0x660F3A44", requires = "pclmul")
        PCLMULQDQ,
        @Case(node = "llvm.x86.sha1rnds4", bits = "0x0F3ACC", requires = "sha")
        SHA1RNDS4
    }

    enum VectorAndConstant {
        @Case(node = "llvm.x86.sse41.round.ps llvm.x86.avx.round.ps.256", bits = "0x660F3A08", requires = "sse4.1")
        ROUNDPS,
        @Case(node = "llvm.x86.sse41.round.pd llvm.x86.avx.round.pd.256", bits = "0x660F3A09", requires = "sse4.1")
        ROUNDPD,
        @Case(node = "llvm.x86.aesni.aeskeygenassist", bits = "0x660F3ADF", requires = "aes")
        AESKEYGENASSIST
    }

    enum ThreeVectors {
        @Case(node = "llvm.x86.sse41.pblendvb llvm.x86.avx2.pblendvb", bits = "0x660F3810", requires = "sse4.1")
        PBLENDVB,
        @Case(node = "llvm.x86.sse41.blendvps llvm.x86.avx.blendv.ps.256", bits = "0x660F3814", requires = "sse4.1")
        BLENDVPS,
        @Case(node = "llvm.x86.sse41.blendvpd llvm.x86.avx.blendv.pd.256", bits = "0x660F3815", requires = "sse4.1")
        BLENDVPD,
        @Case(node = "llvm.x86.sha256rnds2", bits = "0x0F38CB", requires = "sha")
        SHA256RNDS2
    }

    /** Its text and its bits are those of the condition that gives the result. */
    enum VectorTest {
        @Case(node = "llvm.x86.sse41.ptestz", asm = "e", bits = "0100")
        NONE_SET,
        @Case(node = "llvm.x86.sse41.ptestc", asm = "b", bits = "0010")
        ALL_SET,
        @Case(node = "llvm.x86.sse41.ptestnzc", asm = "a", bits = "0111")
        SOME_SET
    }

    /** Its bits are the opcode, then its extension. */
    enum OnAddress {
        @Case(node = "llvm.x86.sse.ldmxcsr", bits = "0x0FAE 010")
        LDMXCSR,
        @Case(node = "llvm.x86.sse.stmxcsr", bits = "0x0FAE 011")
        STMXCSR,
        @Case(node = "llvm.x86.sse2.clflush", bits = "0x0FAE 111")
        CLFLUSH
    }

    enum CountedShift {
        @Case(node = "llvm.x86.sse2.psrli.w llvm.x86.avx2.psrli.w", type = I32, bits = "0x660FD1")
        PSRLW,
        @Case(node = "llvm.x86.sse2.psrli.d llvm.x86.avx2.psrli.d", type = I32, bits = "0x660FD2")
        PSRLD,
        @Case(node = "llvm.x86.sse2.psrli.q llvm.x86.avx2.psrli.q", type = I32, bits = "0x660FD3")
        PSRLQ,
        @Case(node = "llvm.x86.sse2.psrai.w llvm.x86.avx2.psrai.w", type = I32, bits = "0x660FE1")
        PSRAW,
        @Case(node = "llvm.x86.sse2.psrai.d llvm.x86.avx2.psrai.d", type = I32, bits = "0x660FE2")
        PSRAD,
        @Case(node = "llvm.x86.sse2.pslli.w llvm.x86.avx2.pslli.w", type = I32, bits = "0x660FF1")
        PSLLW,
        @Case(node = "llvm.x86.sse2.pslli.d llvm.x86.avx2.pslli.d", type = I32, bits = "0x660FF2")
        PSLLD,
        @Case(node = "llvm.x86.sse2.pslli.q llvm.x86.avx2.pslli.q", type = I32, bits = "0x660FF3")
        PSLLQ
    }

    enum VectorToInteger {
        @Case(node = "llvm.x86.sse2.pmovmskb.128", type = I32, bits = "0x660FD7")
        PMOVMSKB,
        @Case(node = "llvm.x86.sse.movmsk.ps", type = I32, bits = "0x0F50")
        MOVMSKPS,
        @Case(node = "llvm.x86.sse2.movmsk.pd", type = I32, bits = "0x660F50")
        MOVMSKPD,
        @Case(node = "llvm.x86.sse.cvtss2si", type = I32, bits = "0xF30F2D")
        CVTSS2SIL,
        @Case(node = "llvm.x86.sse.cvttss2si", type = I32, bits = "0xF30F2C")
        CVTTSS2SIL,
        @Case(node = "llvm.x86.sse2.cvtsd2si", type = I32, bits = "0xF20F2D")
        CVTSD2SIL,
        @Case(node = "llvm.x86.sse2.cvttsd2si", type = I32, bits = "0xF20F2C")
        CVTTSD2SIL,
        @Case(node = "llvm.x86.sse.cvtss2si64", type = I64, bits = "0xF30F2D")
        CVTSS2SIQ,
        @Case(node = "llvm.x86.sse.cvttss2si64", type = I64, bits = "0xF30F2C")
        CVTTSS2SIQ,
        @Case(node = "llvm.x86.sse2.cvtsd2si64", type = I64, bits = "0xF20F2D")
        CVTSD2SIQ,
        @Case(node = "llvm.x86.sse2.cvttsd2si64", type = I64, bits = "0xF20F2C")
        CVTTSD2SIQ
    }

    @Instruction(intrinsic = "d = op(a, b)", asm = "{op} {b}, {d}", bits = "{RegRm(32, op, d, b)}", cost = 3)
    record Combine(TwoVectors op, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    /** The scalar forms keep the other lanes of their operand. */
    @Instruction(intrinsic = "d = op(a)", asm = "{op} {d}, {d}", bits = "{RegRm(32, op, d, d)}", cost = 3)
    record Transform(OneVector op, @Def @Tied("a") Xmm d, Xmm a) {}

    @Instruction(
            intrinsic = "d = op(a, b, c)",
            asm = "{op} ${c}, {b}, {d}",
            bits = "{RegRm(32, op, d, b)}; {c}",
            cost = 3)
    record CombineAs(VectorsAndConstant op, @Def @Tied("a") Xmm d, Xmm a, Xmm b, Imm8 c) {}

    @Instruction(intrinsic = "d = op(a, c)", asm = "{op} ${c}, {a}, {d}", bits = "{RegRm(32, op, d, a)}; {c}", cost = 3)
    record TransformAs(VectorAndConstant op, @Def Xmm d, Xmm a, Imm8 c) {}

    @Instruction(intrinsic = "d = op(a, b, c)", asm = "{op} {c}, {b}, {d}", bits = "{RegRm(32, op, d, b)}", cost = 2)
    record CombineWithXmm0(
            ThreeVectors op,
            @Def @Tied("a") Xmm d,
            Xmm a,
            Xmm b,
            @Fixed("xmm0") Xmm c) {}

    @Instruction(
            intrinsic = "d.i32 = op(a, b)",
            asm = "ptest {b}, {a}; set{op} {d:b}; movzbl {d:b}, {d:k}",
            bits = "{RegRm(32, 0x660F3817, a, b)}; {PlusCc(8, 0x0F90, op, 0, d)}; {FromByte(32, 0x0FB6, d, d)}",
            clobbers = "flags",
            requires = "sse4.1",
            cost = 4)
    record Ptest(VectorTest op, @Def Gpr d, Xmm a, Xmm b) {}

    @Instruction(intrinsic = "op(p)", asm = "{op} ({p})", bits = "{Indirect(op >> 3, op & 7, p)}", cost = 10)
    record Through(OnAddress op, Gpr p) {}

    @Instruction(
            intrinsic = "d = llvm.x86.sse3.ldu.dq(p)",
            asm = "lddqu ({p}), {d}",
            bits = "{Indirect(0xF20FF0, d, p)}",
            requires = "sse3",
            cost = 3)
    record Lddqu(@Def Xmm d, Gpr p) {}

    @Instruction(
            intrinsic = "d = op(a, n)",
            asm = "movd {n}, {t}; {op} {t}, {d}",
            bits = "{RegRm(32, 0x660F6E, t, n)}; {RegRm(32, op, d, t)}",
            cost = 3)
    record ShiftOrClear(
            CountedShift op,
            @Def @Tied("a") Xmm d,
            @Def(early = true) Xmm t,
            Xmm a,
            Gpr n) {}

    @Instruction(intrinsic = "d = op(a)", asm = "{op} {a}, {d}", bits = "{RegRm(width, op, d, a)}", cost = 3)
    record Summarize(VectorToInteger op, @Def Gpr d, Xmm a) {}

    @Instruction(
            intrinsic = "d = op(a, b, c)",
            asm = "{op} ${c}, {b}, {d}",
            bits = "{RegRm(32, op, d, b)}; 00000 {c}",
            cost = 3)
    record CompareAs(Comparison op, @Def @Tied("a") Xmm d, Xmm a, Xmm b, SsePredicate c) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.x86.sse42.pcmpistri128(a, b, c)",
            asm = "pcmpistri ${c}, {b}, {a}",
            bits = "{RegRm(32, 0x660F3A63, a, b)}; {c}",
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
    record StringIndex(@Def @Fixed("rcx") Gpr d, Xmm a, Xmm b, Imm8 c) {}

    @Instruction(
            intrinsic = "d = llvm.x86.sse42.pcmpistrm128(a, b, c)",
            asm = "pcmpistrm ${c}, {b}, {a}",
            bits = "{RegRm(32, 0x660F3A62, a, b)}; {c}",
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
    record StringMask(@Def @Fixed("xmm0") Xmm d, Xmm a, Xmm b, Imm8 c) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.x86.sse42.pcmpestri128(a, m.i32, b, n.i32, c)",
            asm = "pcmpestri ${c}, {b}, {a}",
            bits = "{RegRm(32, 0x660F3A61, a, b)}; {c}",
            clobbers = "flags",
            requires = "sse4.2",
            cost = 10)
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
    record SizedStringMask(
            @Def @Fixed("xmm0") Xmm d,
            Xmm a,
            @Fixed("rax") Gpr m,
            Xmm b,
            @Fixed("rdx") Gpr n,
            Imm8 c) {}
}
