package dev.inlay.targets.x86;

import static dev.inlay.dsl.Instruction.Role.END_WIDE;
import static dev.inlay.dsl.ValueType.V16I16;
import static dev.inlay.dsl.ValueType.V16I8;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V32I8;
import static dev.inlay.dsl.ValueType.V4F32;
import static dev.inlay.dsl.ValueType.V4F64;
import static dev.inlay.dsl.ValueType.V4I32;
import static dev.inlay.dsl.ValueType.V4I64;
import static dev.inlay.dsl.ValueType.V8F32;
import static dev.inlay.dsl.ValueType.V8I16;
import static dev.inlay.dsl.ValueType.V8I32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.x86.Floats.Predicate;
import dev.inlay.targets.x86.Floats.Scalar;
import dev.inlay.targets.x86.Operands.Imm8;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.VectorRm;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** What AVX and AVX2 add to SSE: moves across halves, broadcasts, blends, shifts by a count for each lane, masked accesses. */
public interface Avx2 {
    String ALL = "xmm0..xmm15";

    @Instruction(
            role = END_WIDE,
            intrinsic = "llvm.x86.avx.vzeroupper()",
            asm = "vzeroupper",
            bits = "0xC5; 0xF8; 0x77",
            clobbers = ALL,
            requires = "avx")
    record Vzeroupper() {}

    @Instruction(
            intrinsic = "llvm.x86.avx.vzeroall()",
            asm = "vzeroall",
            bits = "0xC5; 0xFC; 0x77",
            clobbers = ALL,
            requires = "avx")
    record Vzeroall() {}

    @Rule(match = "low_half.v2i64.v4i64(a)", emit = "a", requires = "avx")
    record LowHalf(Xmm a) {}

    @Instruction(
            means = "d = high_half.v2i64.v4i64(a)",
            asm = "vextractf128 $1, {a}, {d}",
            bits = "{Avx(true, 0x660F3A19, a, 0, d)}; 0x01",
            requires = "avx",
            cost = 3)
    record Vextractf128(@Def Xmm d, Xmm a) {}

    @Instruction(
            means = "d = concat.v4i64(a, b)",
            asm = "vinsertf128 $1, {b}, {a:t}, {d}",
            bits = "{Avx(true, 0x660F3A18, d, a, b)}; 0x01",
            requires = "avx",
            cost = 3)
    record Vinsertf128(@Def Xmm d, Xmm a, VectorRm b) {}

    /** Each half of the constant picks one of the four halves of the operands. */
    @Instruction(
            asm = "vperm2f128 ${c}, {b:t}, {a:t}, {d:t}",
            bits = "{Avx(true, 0x660F3A06, d, a, b)}; {c}",
            requires = "avx",
            cost = 3)
    record Vperm2f128(@Def Xmm d, Xmm a, Xmm b, Imm8 c) {}

    @Rule(match = "concat.v4i64(high_half(a), high_half(b))", emit = "Vperm2f128(a, b, 0x31)")
    @Rule(match = "concat.v4i64(high_half(a), b)", emit = "Vperm2f128(a, b, 0x21)")
    @Rule(match = "concat.v4i64(a, high_half(b))", emit = "Vperm2f128(a, b, 0x30)")
    record JoinHalves(Xmm a, Xmm b) {}

    @Instruction(
            means = "d = permute.v4i64(a, c)",
            asm = "vpermq ${c}, {a}, {d}",
            bits = "{Vex(64, true, 0x660F3A00, d, 0, a)}; {c}",
            requires = "avx2",
            cost = 3)
    record Vpermq(@Def Xmm d, Xmm a, Imm8 c) {}

    enum FloatBroadcast {
        @Case(
                type = {V4F32, V8F32},
                bits = "0x660F3818")
        VBROADCASTSS,
        @Case(type = V4F64, bits = "0x660F3819")
        VBROADCASTSD
    }

    @Instruction(means = "d = splat.op(a)", asm = "{op} {a}, {d}", bits = "{Avx(wide, op, d, 0, a)}", requires = "avx2")
    record BroadcastFloat(FloatBroadcast op, @Def Xmm d, Xmm a) {}

    enum LoadedBroadcast {
        @Case(
                type = {V4I32, V4F32, V8I32, V8F32},
                bits = "0x660F3818")
        VBROADCASTSS,
        @Case(
                type = {V4I64, V4F64},
                bits = "0x660F3819")
        VBROADCASTSD,
        @Case(
                type = {V2I64, V2F64},
                bits = "0xF20F12")
        VMOVDDUP
    }

    @Instruction(
            means = "d = splat.op(load(m))",
            asm = "{op} {m}, {d}",
            bits = "{Avx(wide, op, d, 0, m)}",
            requires = "avx",
            cost = 3)
    record LoadBroadcast(LoadedBroadcast op, @Def Xmm d, Memory m) {}

    enum IntegerBroadcast {
        @Case(
                type = {V16I8, V32I8},
                asm = "d|b",
                bits = "0x660F3878")
        BYTES,
        @Case(
                type = {V8I16, V16I16},
                asm = "d|w",
                bits = "0x660F3879")
        WORDS,
        @Case(type = V8I32, asm = "d|d", bits = "0x660F3858")
        DOUBLEWORDS,
        @Case(type = V4I64, asm = "q|q", bits = "0x660F3859")
        QUADWORDS
    }

    @Instruction(
            means = "d = splat.t(a)",
            asm = "vmov{t.0} {a}, {d:x}; vpbroadcast{t.1} {d:x}, {d}",
            bits = "{Vex(width, false, 0x660F6E, d, 0, a)}; {Avx(wide, t, d, 0, d)}",
            requires = "avx2",
            cost = 3)
    record BroadcastInteger(IntegerBroadcast t, @Def Xmm d, Gpr a) {}

    enum Blending {
        @Case(
                type = {V16I8, V8I16},
                bits = "0x660F3A4C",
                wide = "avx2")
        VPBLENDVB,
        @Case(
                type = {V4I32, V2I64, V4F32, V2F64},
                bits = "0x660F3A4A",
                wide = "avx")
        VBLENDVPS
    }

    @Instruction(
            means = "d = blend.op(m, a, b)",
            asm = "{op} {m}, {a}, {b}, {d}",
            bits = "{Avx(wide, op, d, b, a)}; {m} 0000",
            requires = "avx",
            cost = 2)
    record Blendv(Blending op, @Def Xmm d, Xmm m, Xmm a, Xmm b) {}

    @Rule(
            match = "select.p(op.p(a, b), x, y)",
            when = "op == EQ || op == LT || op == AT_MOST || op == UNORD",
            emit = "Blendv(Blending.VBLENDVPS, Mask(op, p, a, b), x, y)")
    record SelectByBlend(Predicate op, Scalar p, Xmm a, Xmm b, Xmm x, Xmm y) {}

    enum EachShift {
        @Case(node = "shl", type = V4I32, bits = "0x660F3847")
        VPSLLVD,
        @Case(node = "shl", type = V2I64, bits = "0x660F3847")
        VPSLLVQ,
        @Case(node = "lshr", type = V4I32, bits = "0x660F3845")
        VPSRLVD,
        @Case(node = "lshr", type = V2I64, bits = "0x660F3845")
        VPSRLVQ,
        @Case(node = "ashr", type = V4I32, bits = "0x660F3846")
        VPSRAVD
    }

    @Instruction(
            means = "d = op(a, b)",
            asm = "{op} {b}, {a}, {d}",
            bits = "{Vex(width, wide, op, d, a, b)}",
            requires = "avx2",
            wide = "avx2")
    record ShiftEach(EachShift op, @Def Xmm d, Xmm a, VectorRm b) {}

    /** Its bits are the opcode of the load; that of the store is two more. */
    enum Masking {
        @Case(type = V4I32, bits = "0x660F382C")
        VMASKMOVPS,
        @Case(type = V2I64, bits = "0x660F382D")
        VMASKMOVPD
    }

    @Instruction(
            means = "d = masked_load.op(m, mask)",
            asm = "{op} {m}, {mask}, {d}",
            bits = "{Avx(wide, op, d, mask, m)}",
            requires = "avx",
            cost = 4,
            wide = "avx")
    record MaskedLoad(Masking op, @Def Xmm d, Memory m, Xmm mask) {}

    @Instruction(
            means = "masked_store.op(m, mask, v)",
            asm = "{op} {v}, {mask}, {m}",
            bits = "{Avx(wide, op + 2, v, mask, m)}",
            requires = "avx",
            cost = 4,
            wide = "avx")
    record MaskedStore(Masking op, Memory m, Xmm mask, Xmm v) {}
}
