package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Operands.Imm8;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Vector instructions that programs ask for by name. A second name is that of 256 bits. */
public interface VectorIntrinsics {
    enum TwoVectors {
        @Case(node = "llvm.x86.sse.min.ps llvm.x86.avx.min.ps.256", bits = "0x0F5D", wide = "avx")
        MINPS,
        @Case(node = "llvm.x86.sse.max.ps llvm.x86.avx.max.ps.256", bits = "0x0F5F", wide = "avx")
        MAXPS,
        @Case(node = "llvm.x86.sse.min.ss", bits = "0xF30F5D")
        MINSS,
        @Case(node = "llvm.x86.sse.max.ss", bits = "0xF30F5F")
        MAXSS,
        @Case(node = "llvm.x86.sse2.min.pd llvm.x86.avx.min.pd.256", bits = "0x660F5D", wide = "avx")
        MINPD,
        @Case(node = "llvm.x86.sse2.max.pd llvm.x86.avx.max.pd.256", bits = "0x660F5F", wide = "avx")
        MAXPD,
        @Case(node = "llvm.x86.sse2.min.sd", bits = "0xF20F5D")
        MINSD,
        @Case(node = "llvm.x86.sse2.max.sd", bits = "0xF20F5F")
        MAXSD,
        @Case(node = "llvm.x86.sse2.cvtsd2ss", bits = "0xF20F5A")
        CVTSD2SS,
        @Case(node = "llvm.x86.sse2.pmadd.wd llvm.x86.avx2.pmadd.wd", bits = "0x660FF5", wide = "avx2")
        PMADDWD,
        @Case(node = "llvm.x86.sse2.pmulh.w llvm.x86.avx2.pmulh.w", bits = "0x660FE5", wide = "avx2")
        PMULHW,
        @Case(node = "llvm.x86.sse2.pmulhu.w llvm.x86.avx2.pmulhu.w", bits = "0x660FE4", wide = "avx2")
        PMULHUW,
        @Case(node = "llvm.x86.sse2.psad.bw llvm.x86.avx2.psad.bw", bits = "0x660FF6", wide = "avx2")
        PSADBW,
        @Case(node = "llvm.x86.sse2.pavg.b llvm.x86.avx2.pavg.b", bits = "0x660FE0", wide = "avx2")
        PAVGB,
        @Case(node = "llvm.x86.sse2.pavg.w llvm.x86.avx2.pavg.w", bits = "0x660FE3", wide = "avx2")
        PAVGW,
        @Case(
                node = "llvm.x86.sse3.hadd.ps llvm.x86.avx.hadd.ps.256",
                bits = "0xF20F7C",
                requires = "sse3",
                wide = "avx")
        HADDPS,
        @Case(
                node = "llvm.x86.sse3.hadd.pd llvm.x86.avx.hadd.pd.256",
                bits = "0x660F7C",
                requires = "sse3",
                wide = "avx")
        HADDPD,
        @Case(
                node = "llvm.x86.sse3.hsub.ps llvm.x86.avx.hsub.ps.256",
                bits = "0xF20F7D",
                requires = "sse3",
                wide = "avx")
        HSUBPS,
        @Case(
                node = "llvm.x86.sse3.hsub.pd llvm.x86.avx.hsub.pd.256",
                bits = "0x660F7D",
                requires = "sse3",
                wide = "avx")
        HSUBPD,
        @Case(
                node = "llvm.x86.sse3.addsub.ps llvm.x86.avx.addsub.ps.256",
                bits = "0xF20FD0",
                requires = "sse3",
                wide = "avx")
        ADDSUBPS,
        @Case(
                node = "llvm.x86.sse3.addsub.pd llvm.x86.avx.addsub.pd.256",
                bits = "0x660FD0",
                requires = "sse3",
                wide = "avx")
        ADDSUBPD,
        @Case(
                node = "llvm.x86.ssse3.pshuf.b.128 llvm.x86.avx2.pshuf.b",
                bits = "0x660F3800",
                requires = "ssse3",
                wide = "avx2")
        PSHUFB,
        @Case(
                node = "llvm.x86.ssse3.phadd.w.128 llvm.x86.avx2.phadd.w",
                bits = "0x660F3801",
                requires = "ssse3",
                wide = "avx2")
        PHADDW,
        @Case(
                node = "llvm.x86.ssse3.phadd.d.128 llvm.x86.avx2.phadd.d",
                bits = "0x660F3802",
                requires = "ssse3",
                wide = "avx2")
        PHADDD,
        @Case(
                node = "llvm.x86.ssse3.phadd.sw.128 llvm.x86.avx2.phadd.sw",
                bits = "0x660F3803",
                requires = "ssse3",
                wide = "avx2")
        PHADDSW,
        @Case(
                node = "llvm.x86.ssse3.phsub.w.128 llvm.x86.avx2.phsub.w",
                bits = "0x660F3805",
                requires = "ssse3",
                wide = "avx2")
        PHSUBW,
        @Case(
                node = "llvm.x86.ssse3.phsub.d.128 llvm.x86.avx2.phsub.d",
                bits = "0x660F3806",
                requires = "ssse3",
                wide = "avx2")
        PHSUBD,
        @Case(
                node = "llvm.x86.ssse3.phsub.sw.128 llvm.x86.avx2.phsub.sw",
                bits = "0x660F3807",
                requires = "ssse3",
                wide = "avx2")
        PHSUBSW,
        @Case(
                node = "llvm.x86.ssse3.pmadd.ub.sw.128 llvm.x86.avx2.pmadd.ub.sw",
                bits = "0x660F3804",
                requires = "ssse3",
                wide = "avx2")
        PMADDUBSW,
        @Case(
                node = "llvm.x86.ssse3.psign.b.128 llvm.x86.avx2.psign.b",
                bits = "0x660F3808",
                requires = "ssse3",
                wide = "avx2")
        PSIGNB,
        @Case(
                node = "llvm.x86.ssse3.psign.w.128 llvm.x86.avx2.psign.w",
                bits = "0x660F3809",
                requires = "ssse3",
                wide = "avx2")
        PSIGNW,
        @Case(
                node = "llvm.x86.ssse3.psign.d.128 llvm.x86.avx2.psign.d",
                bits = "0x660F380A",
                requires = "ssse3",
                wide = "avx2")
        PSIGND,
        @Case(
                node = "llvm.x86.ssse3.pmul.hr.sw.128 llvm.x86.avx2.pmul.hr.sw",
                bits = "0x660F380B",
                requires = "ssse3",
                wide = "avx2")
        PMULHRSW,
        @Case(node = "llvm.x86.aesni.aesenc llvm.x86.aesni.aesenc.256", bits = "0x660F38DC", requires = "aes")
        AESENC,
        @Case(node = "llvm.x86.aesni.aesenclast llvm.x86.aesni.aesenclast.256", bits = "0x660F38DD", requires = "aes")
        AESENCLAST,
        @Case(node = "llvm.x86.aesni.aesdec llvm.x86.aesni.aesdec.256", bits = "0x660F38DE", requires = "aes")
        AESDEC,
        @Case(node = "llvm.x86.aesni.aesdeclast llvm.x86.aesni.aesdeclast.256", bits = "0x660F38DF", requires = "aes")
        AESDECLAST
    }

    enum OneVector {
        @Case(node = "llvm.x86.sse.rcp.ps llvm.x86.avx.rcp.ps.256", bits = "0x0F53", wide = "avx")
        RCPPS,
        @Case(node = "llvm.x86.sse.rsqrt.ps llvm.x86.avx.rsqrt.ps.256", bits = "0x0F52", wide = "avx")
        RSQRTPS,
        @Case(node = "llvm.x86.sse2.cvtps2dq llvm.x86.avx.cvt.ps2dq.256", bits = "0x660F5B", wide = "avx")
        CVTPS2DQ,
        @Case(node = "llvm.x86.sse2.cvttps2dq llvm.x86.avx.cvtt.ps2dq.256", bits = "0xF30F5B", wide = "avx")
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

    enum OneLane {
        @Case(node = "llvm.x86.sse.rcp.ss", bits = "0xF30F53")
        RCPSS,
        @Case(node = "llvm.x86.sse.rsqrt.ss", bits = "0xF30F52")
        RSQRTSS
    }

    @Immediate(bits = 5)
    record SsePredicate(long value) {}

    enum Comparison {
        @Case(node = "llvm.x86.sse.cmp.ps llvm.x86.avx.cmp.ps.256", bits = "0x0FC2", wide = "avx")
        CMPPS,
        @Case(node = "llvm.x86.sse.cmp.ss", bits = "0xF30FC2")
        CMPSS,
        @Case(node = "llvm.x86.sse2.cmp.pd llvm.x86.avx.cmp.pd.256", bits = "0x660FC2", wide = "avx")
        CMPPD,
        @Case(node = "llvm.x86.sse2.cmp.sd", bits = "0xF20FC2")
        CMPSD
    }

    enum VectorsAndConstant {
        @Case(
                node = "llvm.x86.sse41.dpps llvm.x86.avx.dp.ps.256",
                bits = "0x660F3A40",
                requires = "sse4.1",
                wide = "avx")
        DPPS,
        @Case(node = "llvm.x86.sse41.round.ss", bits = "0x660F3A0A", requires = "sse4.1")
        ROUNDSS,
        @Case(node = "llvm.x86.sse41.round.sd", bits = "0x660F3A0B", requires = "sse4.1")
        ROUNDSD,
        @Case(node = "llvm.x86.sse41.dppd", bits = "0x660F3A41", requires = "sse4.1")
        DPPD,
        @Case(
                node = "llvm.x86.sse41.mpsadbw llvm.x86.avx2.mpsadbw",
                bits = "0x660F3A42",
                requires = "sse4.1",
                wide = "avx2")
        MPSADBW,
        @Case(node = "llvm.x86.sse41.insertps", bits = "0x660F3A21", requires = "sse4.1")
        INSERTPS,
        @Case(node = "llvm.x86.pclmulqdq llvm.x86.pclmulqdq.256", bits = "0x660F3A44", requires = "pclmul")
        PCLMULQDQ
    }

    enum VectorAndConstant {
        @Case(
                node = "llvm.x86.sse41.round.ps llvm.x86.avx.round.ps.256",
                bits = "0x660F3A08",
                requires = "sse4.1",
                wide = "avx")
        ROUNDPS,
        @Case(
                node = "llvm.x86.sse41.round.pd llvm.x86.avx.round.pd.256",
                bits = "0x660F3A09",
                requires = "sse4.1",
                wide = "avx")
        ROUNDPD,
        @Case(node = "llvm.x86.aesni.aeskeygenassist", bits = "0x660F3ADF", requires = "aes")
        AESKEYGENASSIST
    }

    /** Its bits are the opcode, then that of the VEX form. */
    enum ThreeVectors {
        @Case(
                node = "llvm.x86.sse41.pblendvb llvm.x86.avx2.pblendvb",
                bits = "0x10 0x4C",
                requires = "sse4.1",
                wide = "avx2")
        PBLENDVB,
        @Case(
                node = "llvm.x86.sse41.blendvps llvm.x86.avx.blendv.ps.256",
                bits = "0x14 0x4A",
                requires = "sse4.1",
                wide = "avx")
        BLENDVPS,
        @Case(
                node = "llvm.x86.sse41.blendvpd llvm.x86.avx.blendv.pd.256",
                bits = "0x15 0x4B",
                requires = "sse4.1",
                wide = "avx")
        BLENDVPD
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

    enum UnalignedLoad {
        @Case(node = "llvm.x86.sse3.ldu.dq llvm.x86.avx.ldu.dq.256", wide = "avx")
        LDDQU
    }

    enum VectorToInteger {
        @Case(node = "llvm.x86.sse2.pmovmskb.128 llvm.x86.avx2.pmovmskb", type = I32, bits = "0x660FD7", wide = "avx2")
        PMOVMSKB,
        @Case(node = "llvm.x86.sse.movmsk.ps llvm.x86.avx.movmsk.ps.256", type = I32, bits = "0x0F50", wide = "avx")
        MOVMSKPS,
        @Case(node = "llvm.x86.sse2.movmsk.pd llvm.x86.avx.movmsk.pd.256", type = I32, bits = "0x660F50", wide = "avx")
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
    @Replacement(requires = "avx", asm = "v{op} {b}, {a}, {d}", bits = "{Avx(wide, op, d, a, b)}")
    record Combine(TwoVectors op, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    @Instruction(intrinsic = "d = op(a)", asm = "{op} {a}, {d}", bits = "{RegRm(32, op, d, a)}", cost = 3)
    @Replacement(requires = "avx", asm = "v{op} {a}, {d}", bits = "{Avx(wide, op, d, 0, a)}")
    record Transform(OneVector op, @Def Xmm d, Xmm a) {}

    /** It keeps the other lanes of its operand. */
    @Instruction(intrinsic = "d = op(a)", asm = "{op} {d}, {d}", bits = "{RegRm(32, op, d, d)}", cost = 3)
    @Replacement(requires = "avx", asm = "v{op} {a}, {a}, {d}", bits = "{Avx(wide, op, d, a, a)}")
    record TransformFirst(OneLane op, @Def @Tied("a") Xmm d, Xmm a) {}

    @Instruction(
            intrinsic = "d = op(a, b, c)",
            asm = "{op} ${c}, {b}, {d}",
            bits = "{RegRm(32, op, d, b)}; {c}",
            cost = 3)
    @Replacement(requires = "avx", asm = "v{op} ${c}, {b}, {a}, {d}", bits = "{Avx(wide, op, d, a, b)}; {c}")
    record CombineAs(VectorsAndConstant op, @Def @Tied("a") Xmm d, Xmm a, Xmm b, Imm8 c) {}

    @Instruction(intrinsic = "d = op(a, c)", asm = "{op} ${c}, {a}, {d}", bits = "{RegRm(32, op, d, a)}; {c}", cost = 3)
    @Replacement(requires = "avx", asm = "v{op} ${c}, {a}, {d}", bits = "{Avx(wide, op, d, 0, a)}; {c}")
    record TransformAs(VectorAndConstant op, @Def Xmm d, Xmm a, Imm8 c) {}

    @Instruction(
            intrinsic = "d = op(a, b, c)",
            asm = "{op} {c}, {b}, {d}",
            bits = "{RegRm(32, 0x660F3800 | op >> 8, d, b)}",
            cost = 2)
    @Replacement(
            requires = "avx",
            asm = "v{op} {c}, {b}, {a}, {d}",
            bits = "{Avx(wide, 0x660F3A00 | op & 0xFF, d, a, b)}; {c} 0000")
    record CombineWithXmm0(
            ThreeVectors op,
            @Def @Tied("a") Xmm d,
            Xmm a,
            Xmm b,
            @Fixed("xmm0") Xmm c) {}

    @Instruction(intrinsic = "op(p)", asm = "{op} ({p})", bits = "{Indirect(op >> 3, op & 7, p)}", cost = 10)
    record Through(OnAddress op, Gpr p) {}

    @Instruction(
            intrinsic = "d = op(p)",
            asm = "lddqu ({p}), {d}",
            bits = "{Indirect(0xF20FF0, d, p)}",
            requires = "sse3",
            cost = 3)
    @Replacement(requires = "avx", asm = "vlddqu ({p}), {d}", bits = "{AvxIndirect(32, wide, 0xF20FF0, d, 0, p)}")
    record Lddqu(UnalignedLoad op, @Def Xmm d, Gpr p) {}

    @Instruction(intrinsic = "d = op(a)", asm = "{op} {a}, {d}", bits = "{RegRm(width, op, d, a)}", cost = 3)
    @Replacement(requires = "avx", asm = "v{op} {a}, {d}", bits = "{Vex(width, wide, op, d, 0, a)}")
    record Summarize(VectorToInteger op, @Def Gpr d, Xmm a) {}

    @Instruction(
            intrinsic = "d = op(a, b, c)",
            when = "c < 8 || enabled(avx)",
            asm = "{op} ${c}, {b}, {d}",
            bits = "{RegRm(32, op, d, b)}; 000 {c}",
            cost = 3)
    @Replacement(requires = "avx", asm = "v{op} ${c}, {b}, {a}, {d}", bits = "{Avx(wide, op, d, a, b)}; 000 {c}")
    record CompareAs(Comparison op, @Def @Tied("a") Xmm d, Xmm a, Xmm b, SsePredicate c) {}

    @Instruction(
            intrinsic = "llvm.x86.sse2.maskmov.dqu(v, mask, p)",
            asm = "maskmovdqu {mask}, {v}",
            bits = "{RegRm(32, 0x660FF7, v, mask)}",
            cost = 10)
    @Replacement(requires = "avx", asm = "vmaskmovdqu {mask}, {v}", bits = "{Avx(false, 0x660FF7, v, 0, mask)}")
    record Maskmovdqu(Xmm v, Xmm mask, @Fixed("rdi") Gpr p) {}
}
