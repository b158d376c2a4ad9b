package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.targets.x86.Operands.VectorRm;
import dev.inlay.targets.x86.X86.Xmm;

/** Extending the low lanes of a vector, and converting between lanes of 32 and 64 bits in wide vectors. */
public interface LaneExtensions {
    enum Extension {
        @Case(node = "sext_low.v8i16.v16i8", bits = "0x660F3820")
        PMOVSXBW,
        @Case(node = "sext_low.v4i32.v16i8", bits = "0x660F3821")
        PMOVSXBD,
        @Case(node = "sext_low.v2i64.v16i8", bits = "0x660F3822")
        PMOVSXBQ,
        @Case(node = "sext_low.v4i32.v8i16", bits = "0x660F3823")
        PMOVSXWD,
        @Case(node = "sext_low.v2i64.v8i16", bits = "0x660F3824")
        PMOVSXWQ,
        @Case(node = "sext_low.v2i64.v4i32", bits = "0x660F3825")
        PMOVSXDQ,
        @Case(node = "zext_low.v8i16.v16i8", bits = "0x660F3830")
        PMOVZXBW,
        @Case(node = "zext_low.v4i32.v16i8", bits = "0x660F3831")
        PMOVZXBD,
        @Case(node = "zext_low.v2i64.v16i8", bits = "0x660F3832")
        PMOVZXBQ,
        @Case(node = "zext_low.v4i32.v8i16", bits = "0x660F3833")
        PMOVZXWD,
        @Case(node = "zext_low.v2i64.v8i16", bits = "0x660F3834")
        PMOVZXWQ,
        @Case(node = "zext_low.v2i64.v4i32", bits = "0x660F3835")
        PMOVZXDQ
    }

    enum WideExtension {
        @Case(node = "sext_low.v16i16.v16i8", bits = "0x660F3820", requires = "avx2")
        VPMOVSXBW,
        @Case(node = "sext_low.v8i32.v16i8", bits = "0x660F3821", requires = "avx2")
        VPMOVSXBD,
        @Case(node = "sext_low.v4i64.v16i8", bits = "0x660F3822", requires = "avx2")
        VPMOVSXBQ,
        @Case(node = "sext_low.v8i32.v8i16", bits = "0x660F3823", requires = "avx2")
        VPMOVSXWD,
        @Case(node = "sext_low.v4i64.v8i16", bits = "0x660F3824", requires = "avx2")
        VPMOVSXWQ,
        @Case(node = "sext_low.v4i64.v4i32", bits = "0x660F3825", requires = "avx2")
        VPMOVSXDQ,
        @Case(node = "zext_low.v16i16.v16i8", bits = "0x660F3830", requires = "avx2")
        VPMOVZXBW,
        @Case(node = "zext_low.v8i32.v16i8", bits = "0x660F3831", requires = "avx2")
        VPMOVZXBD,
        @Case(node = "zext_low.v4i64.v16i8", bits = "0x660F3832", requires = "avx2")
        VPMOVZXBQ,
        @Case(node = "zext_low.v8i32.v8i16", bits = "0x660F3833", requires = "avx2")
        VPMOVZXWD,
        @Case(node = "zext_low.v4i64.v8i16", bits = "0x660F3834", requires = "avx2")
        VPMOVZXWQ,
        @Case(node = "zext_low.v4i64.v4i32", bits = "0x660F3835", requires = "avx2")
        VPMOVZXDQ,
        @Case(node = "fpext_low.v4f64.v4f32", bits = "0x0F5A", cost = 3)
        VCVTPS2PD,
        @Case(node = "sitofp_low.v4f64.v4i32", bits = "0xF30FE6", cost = 3)
        VCVTDQ2PD
    }

    enum WideNarrowing {
        @Case(node = "fptrunc_low.v4f32.v4f64", bits = "0x660F5A")
        VCVTPD2PS,
        @Case(node = "fptosi_low.v4i32.v4f64", bits = "0x660FE6")
        VCVTTPD2DQ
    }

    @Instruction(means = "d = op(a)", asm = "{op} {a}, {d}", bits = "{RegRm(32, op, d, a)}", requires = "sse4.1")
    @Replacement(requires = "avx", asm = "v{op} {a}, {d}", bits = "{Avx(false, op, d, 0, a)}")
    record ExtendLanes(Extension op, @Def Xmm d, Xmm a) {}

    @Instruction(means = "d = op(a)", asm = "{op} {a}, {d}", bits = "{Avx(true, op, d, 0, a)}", requires = "avx")
    record ExtendToWide(WideExtension op, @Def Xmm d, VectorRm a) {}

    @Instruction(
            means = "d = op(a)",
            asm = "{op} {a}, {d}",
            bits = "{Avx(true, op, d, 0, a)}",
            requires = "avx",
            cost = 4)
    record NarrowFromWide(WideNarrowing op, @Def Xmm d, Xmm a) {}
}
