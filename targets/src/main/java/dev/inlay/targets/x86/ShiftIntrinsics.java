package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V4I32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Shifts of lanes that programs ask for by name. A count of the width or more clears a lane, or fills it with its sign. */
public interface ShiftIntrinsics {
    enum VectorShift {
        @Case(node = "llvm.x86.sse2.psrl.w llvm.x86.avx2.psrl.w", bits = "0x660FD1", wide = "avx2")
        PSRLW,
        @Case(node = "llvm.x86.sse2.psrl.d llvm.x86.avx2.psrl.d", bits = "0x660FD2", wide = "avx2")
        PSRLD,
        @Case(node = "llvm.x86.sse2.psrl.q llvm.x86.avx2.psrl.q", bits = "0x660FD3", wide = "avx2")
        PSRLQ,
        @Case(node = "llvm.x86.sse2.psra.w llvm.x86.avx2.psra.w", bits = "0x660FE1", wide = "avx2")
        PSRAW,
        @Case(node = "llvm.x86.sse2.psra.d llvm.x86.avx2.psra.d", bits = "0x660FE2", wide = "avx2")
        PSRAD,
        @Case(node = "llvm.x86.sse2.psll.w llvm.x86.avx2.psll.w", bits = "0x660FF1", wide = "avx2")
        PSLLW,
        @Case(node = "llvm.x86.sse2.psll.d llvm.x86.avx2.psll.d", bits = "0x660FF2", wide = "avx2")
        PSLLD,
        @Case(node = "llvm.x86.sse2.psll.q llvm.x86.avx2.psll.q", bits = "0x660FF3", wide = "avx2")
        PSLLQ
    }

    enum CountedShift {
        @Case(node = "llvm.x86.sse2.psrli.w llvm.x86.avx2.psrli.w", type = I32, bits = "0x660FD1", wide = "avx2")
        PSRLW,
        @Case(node = "llvm.x86.sse2.psrli.d llvm.x86.avx2.psrli.d", type = I32, bits = "0x660FD2", wide = "avx2")
        PSRLD,
        @Case(node = "llvm.x86.sse2.psrli.q llvm.x86.avx2.psrli.q", type = I32, bits = "0x660FD3", wide = "avx2")
        PSRLQ,
        @Case(node = "llvm.x86.sse2.psrai.w llvm.x86.avx2.psrai.w", type = I32, bits = "0x660FE1", wide = "avx2")
        PSRAW,
        @Case(node = "llvm.x86.sse2.psrai.d llvm.x86.avx2.psrai.d", type = I32, bits = "0x660FE2", wide = "avx2")
        PSRAD,
        @Case(node = "llvm.x86.sse2.pslli.w llvm.x86.avx2.pslli.w", type = I32, bits = "0x660FF1", wide = "avx2")
        PSLLW,
        @Case(node = "llvm.x86.sse2.pslli.d llvm.x86.avx2.pslli.d", type = I32, bits = "0x660FF2", wide = "avx2")
        PSLLD,
        @Case(node = "llvm.x86.sse2.pslli.q llvm.x86.avx2.pslli.q", type = I32, bits = "0x660FF3", wide = "avx2")
        PSLLQ
    }

    enum LanewiseShift {
        @Case(node = "llvm.x86.avx2.psllv.d llvm.x86.avx2.psllv.d.256", type = V4I32, bits = "0x660F3847")
        VPSLLVD,
        @Case(node = "llvm.x86.avx2.psllv.q llvm.x86.avx2.psllv.q.256", type = V2I64, bits = "0x660F3847")
        VPSLLVQ,
        @Case(node = "llvm.x86.avx2.psrlv.d llvm.x86.avx2.psrlv.d.256", type = V4I32, bits = "0x660F3845")
        VPSRLVD,
        @Case(node = "llvm.x86.avx2.psrlv.q llvm.x86.avx2.psrlv.q.256", type = V2I64, bits = "0x660F3845")
        VPSRLVQ,
        @Case(node = "llvm.x86.avx2.psrav.d llvm.x86.avx2.psrav.d.256", type = V4I32, bits = "0x660F3846")
        VPSRAVD
    }

    @Instruction(intrinsic = "d = op(a, n.v2i64)", asm = "{op} {n}, {d}", bits = "{RegRm(32, op, d, n)}", cost = 2)
    @Replacement(requires = "avx", asm = "v{op} {n}, {a}, {d}", bits = "{Avx(wide, op, d, a, n)}")
    record ShiftByVector(VectorShift op, @Def @Tied("a") Xmm d, Xmm a, Xmm n) {}

    @Instruction(
            intrinsic = "d = op(a, n)",
            asm = "movd {n}, {t}; {op} {t}, {d}",
            bits = "{RegRm(32, 0x660F6E, t, n)}; {RegRm(32, op, d, t)}",
            cost = 3)
    @Replacement(
            requires = "avx",
            asm = "vmovd {n}, {t:x}; v{op} {t:x}, {a}, {d}",
            bits = "{Avx(false, 0x660F6E, t, 0, n)}; {Avx(wide, op, d, a, t)}")
    record ShiftOrClear(
            CountedShift op,
            @Def @Tied("a") Xmm d,
            @Def(early = true) Xmm t,
            Xmm a,
            Gpr n) {}

    @Instruction(
            intrinsic = "d = op(a, b)",
            asm = "{op} {b}, {a}, {d}",
            bits = "{Vex(width, wide, op, d, a, b)}",
            requires = "avx2",
            wide = "avx2")
    record ShiftEachOrClear(LanewiseShift op, @Def Xmm d, Xmm a, Xmm b) {}
}
