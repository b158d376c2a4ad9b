package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.V4I64;
import static dev.inlay.dsl.ValueType.V8F32;
import static dev.inlay.dsl.ValueType.V8I32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** The intrinsics of AVX and AVX2 that SSE has no form of. */
public interface AvxIntrinsics {
    enum Permutation {
        @Case(node = "llvm.x86.avx.vpermilvar.ps llvm.x86.avx.vpermilvar.ps.256", bits = "0x660F380C")
        VPERMILPS,
        @Case(node = "llvm.x86.avx.vpermilvar.pd llvm.x86.avx.vpermilvar.pd.256", bits = "0x660F380D")
        VPERMILPD
    }

    @Instruction(
            intrinsic = "d = op(a, b)",
            asm = "{op} {b}, {a}, {d}",
            bits = "{Avx(wide, op, d, a, b)}",
            requires = "avx",
            wide = "avx")
    record PermuteInHalves(Permutation op, @Def Xmm d, Xmm a, Xmm b) {}

    enum WidePermutation {
        @Case(node = "llvm.x86.avx2.permd", type = V8I32, bits = "0x660F3836")
        VPERMD,
        @Case(node = "llvm.x86.avx2.permps", type = V8F32, bits = "0x660F3816")
        VPERMPS
    }

    @Instruction(
            intrinsic = "d = op(a, order)",
            asm = "{op} {a}, {order}, {d}",
            bits = "{Avx(true, op, d, order, a)}",
            requires = "avx2",
            cost = 3)
    record PermuteAcross(WidePermutation op, @Def Xmm d, Xmm a, Xmm order) {}

    enum WideConversion {
        @Case(node = "llvm.x86.avx.cvt.pd2.ps.256", bits = "0x660F5A")
        VCVTPD2PS,
        @Case(node = "llvm.x86.avx.cvt.pd2dq.256", bits = "0xF20FE6")
        VCVTPD2DQ,
        @Case(node = "llvm.x86.avx.cvtt.pd2dq.256", bits = "0x660FE6")
        VCVTTPD2DQ
    }

    @Instruction(
            intrinsic = "d = op(a.v4f64)",
            asm = "{op} {a}, {d}",
            bits = "{Avx(true, op, d, 0, a)}",
            requires = "avx",
            cost = 4)
    record ConvertWide(WideConversion op, @Def Xmm d, Xmm a) {}

    /** In the families from here on, a case's bits are VEX.W and the opcode. These are the arguments that they give. */
    String OPCODE = "32 << (op >> 8), wide, 0x660F3800 | op & 0xFF";

    enum LoadBySigns {
        @Case(
                node = "llvm.x86.avx.maskload.ps llvm.x86.avx.maskload.ps.256",
                bits = "0 0x2C",
                requires = "avx",
                wide = "avx")
        VMASKMOVPS,
        @Case(
                node = "llvm.x86.avx.maskload.pd llvm.x86.avx.maskload.pd.256",
                bits = "0 0x2D",
                requires = "avx",
                wide = "avx")
        VMASKMOVPD,
        @Case(
                node = "llvm.x86.avx2.maskload.d llvm.x86.avx2.maskload.d.256",
                bits = "0 0x8C",
                requires = "avx2",
                wide = "avx2")
        VPMASKMOVD,
        @Case(
                node = "llvm.x86.avx2.maskload.q llvm.x86.avx2.maskload.q.256",
                bits = "1 0x8C",
                requires = "avx2",
                wide = "avx2")
        VPMASKMOVQ
    }

    enum StoreBySigns {
        @Case(
                node = "llvm.x86.avx.maskstore.ps llvm.x86.avx.maskstore.ps.256",
                bits = "0 0x2E",
                requires = "avx",
                wide = "avx")
        VMASKMOVPS,
        @Case(
                node = "llvm.x86.avx.maskstore.pd llvm.x86.avx.maskstore.pd.256",
                bits = "0 0x2F",
                requires = "avx",
                wide = "avx")
        VMASKMOVPD,
        @Case(
                node = "llvm.x86.avx2.maskstore.d llvm.x86.avx2.maskstore.d.256",
                bits = "0 0x8E",
                requires = "avx2",
                wide = "avx2")
        VPMASKMOVD,
        @Case(
                node = "llvm.x86.avx2.maskstore.q llvm.x86.avx2.maskstore.q.256",
                bits = "1 0x8E",
                requires = "avx2",
                wide = "avx2")
        VPMASKMOVQ
    }

    @Instruction(
            intrinsic = "d = op(p, mask)",
            asm = "{op} ({p}), {mask}, {d}",
            bits = "{AvxIndirect(" + OPCODE + ", d, mask, p)}",
            cost = 4)
    record LoadWhereNegative(LoadBySigns op, @Def Xmm d, Gpr p, Xmm mask) {}

    @Instruction(
            intrinsic = "op(p, mask, v)",
            asm = "{op} {v}, {mask}, ({p})",
            bits = "{AvxIndirect(" + OPCODE + ", v, mask, p)}",
            cost = 4)
    record StoreWhereNegative(StoreBySigns op, Gpr p, Xmm mask, Xmm v) {}

    @Immediate(
            bits = 2,
            test = "value == 1 || value == 2 || value == 4 || value == 8",
            encode = "ConstantProducts.log2(value)",
            decode = "1 << field")
    record Factor(long value) {}

    enum Gathering {
        @Case(node = "llvm.x86.avx2.gather.d.d llvm.x86.avx2.gather.d.d.256", bits = "0 0x90", wide = "avx2")
        VPGATHERDD,
        @Case(node = "llvm.x86.avx2.gather.d.ps llvm.x86.avx2.gather.d.ps.256", bits = "0 0x92", wide = "avx2")
        VGATHERDPS,
        @Case(node = "llvm.x86.avx2.gather.q.q llvm.x86.avx2.gather.q.q.256", bits = "1 0x91", wide = "avx2")
        VPGATHERQQ,
        @Case(node = "llvm.x86.avx2.gather.q.pd llvm.x86.avx2.gather.q.pd.256", bits = "1 0x93", wide = "avx2")
        VGATHERQPD,
        @Case(node = "llvm.x86.avx2.gather.d.q", bits = "1 0x90")
        VPGATHERDQ,
        @Case(node = "llvm.x86.avx2.gather.d.pd", bits = "1 0x92")
        VGATHERDPD,
        @Case(node = "llvm.x86.avx2.gather.q.d", bits = "0 0x91")
        VPGATHERQD,
        @Case(node = "llvm.x86.avx2.gather.q.ps", bits = "0 0x93")
        VGATHERQPS
    }

    enum GatheringByNarrow {
        @Case(node = "llvm.x86.avx2.gather.d.q.256", type = V4I64, bits = "1 0x90")
        VPGATHERDQ,
        @Case(node = "llvm.x86.avx2.gather.d.pd.256", type = V4I64, bits = "1 0x92")
        VGATHERDPD
    }

    enum GatheringByWide {
        @Case(node = "llvm.x86.avx2.gather.q.d.256", bits = "0 0x91")
        VPGATHERQD,
        @Case(node = "llvm.x86.avx2.gather.q.ps.256", bits = "0 0x93")
        VGATHERQPS
    }

    /** A gather uses up its mask, and faults unless the result, the mask and the indices are three registers. */
    String GATHER = "vmovaps {a}, {d}; vmovaps {mask}, {left}; {op} {left}, ({base},{index},{scale}), {d}";

    String GATHER_BITS = "; {VexOpcode(" + OPCODE + ", d, left, index, base)}; {Sib(d, base, index, scale, 0)}";

    @Instruction(
            intrinsic = "d = op(a, base, index, mask, scale)",
            asm = GATHER,
            bits = "{AvxMove(wide, 0x0F28, d, 0, a)}; {AvxMove(wide, 0x0F28, left, 0, mask)}" + GATHER_BITS,
            requires = "avx2",
            cost = 20)
    record Gather(
            Gathering op,
            @Def(early = true) Xmm d,
            @Def(early = true) Xmm left,
            Xmm a,
            Gpr base,
            Xmm index,
            Xmm mask,
            Factor scale) {}

    @Instruction(
            intrinsic = "d = op(a, base, index.v4i32, mask, scale)",
            asm = GATHER,
            bits = "{AvxMove(true, 0x0F28, d, 0, a)}; {AvxMove(true, 0x0F28, left, 0, mask)}" + GATHER_BITS,
            requires = "avx2",
            cost = 20)
    record GatherByNarrow(
            GatheringByNarrow op,
            @Def(early = true) Xmm d,
            @Def(early = true) Xmm left,
            Xmm a,
            Gpr base,
            Xmm index,
            Xmm mask,
            Factor scale) {}

    @Instruction(
            intrinsic = "d = op(a, base, index.v4i64, mask, scale)",
            asm = GATHER,
            bits = "{AvxMove(false, 0x0F28, d, 0, a)}; {AvxMove(false, 0x0F28, left, 0, mask)}" + GATHER_BITS,
            requires = "avx2",
            cost = 20)
    record GatherByWide(
            GatheringByWide op,
            @Def(early = true) Xmm d,
            @Def(early = true) Xmm left,
            Xmm a,
            Gpr base,
            Xmm index,
            Xmm mask,
            Factor scale) {}
}
