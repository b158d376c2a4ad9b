package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.V16I8;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V4F32;
import static dev.inlay.dsl.ValueType.V4I32;
import static dev.inlay.dsl.ValueType.V8I16;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Arithmetic.Count;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.VectorRm;
import dev.inlay.targets.x86.ShiftIntrinsics.VectorShift;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Integer arithmetic on vectors, and the sequences that fill the gaps of SSE2. */
public interface Vectors {
    String BYTE_MASK = "m = ShiftLanes(PSRLW, Ones(), c + 8); ";

    enum Lanewise {
        @Case(node = "add", type = V16I8, bits = "0x660FFC")
        PADDB,
        @Case(node = "add", type = V8I16, bits = "0x660FFD")
        PADDW,
        @Case(node = "add", type = V4I32, bits = "0x660FFE")
        PADDD,
        @Case(node = "add", type = V2I64, bits = "0x660FD4")
        PADDQ,
        @Case(node = "sub", type = V16I8, bits = "0x660FF8")
        PSUBB,
        @Case(node = "sub", type = V8I16, bits = "0x660FF9")
        PSUBW,
        @Case(node = "sub", type = V4I32, bits = "0x660FFA")
        PSUBD,
        @Case(node = "sub", type = V2I64, bits = "0x660FFB")
        PSUBQ,
        @Case(node = "sadd_sat", type = V16I8, bits = "0x660FEC")
        PADDSB,
        @Case(node = "sadd_sat", type = V8I16, bits = "0x660FED")
        PADDSW,
        @Case(node = "uadd_sat", type = V16I8, bits = "0x660FDC")
        PADDUSB,
        @Case(node = "uadd_sat", type = V8I16, bits = "0x660FDD")
        PADDUSW,
        @Case(node = "ssub_sat", type = V16I8, bits = "0x660FE8")
        PSUBSB,
        @Case(node = "ssub_sat", type = V8I16, bits = "0x660FE9")
        PSUBSW,
        @Case(node = "usub_sat", type = V16I8, bits = "0x660FD8")
        PSUBUSB,
        @Case(node = "usub_sat", type = V8I16, bits = "0x660FD9")
        PSUBUSW,
        @Case(node = "mul", type = V8I16, bits = "0x660FD5", cost = 2)
        PMULLW,
        @Case(node = "mul", type = V4I32, bits = "0x660F3840", requires = "sse4.1", cost = 4)
        PMULLD,
        @Case(node = "mulhs", type = V8I16, bits = "0x660FE5", cost = 2)
        PMULHW,
        @Case(node = "mulhu", type = V8I16, bits = "0x660FE4", cost = 2)
        PMULHUW,
        @Case(node = "umul_halves", type = V2I64, bits = "0x660FF4", cost = 2)
        PMULUDQ,
        @Case(node = "smul_pairs", bits = "0x660FF5", cost = 2)
        PMADDWD,
        @Case(node = "sum_differences", bits = "0x660FF6", cost = 2)
        PSADBW,
        @Case(node = "uavg", type = V16I8, bits = "0x660FE0")
        PAVGB,
        @Case(node = "uavg", type = V8I16, bits = "0x660FE3")
        PAVGW,
        @Case(node = "and", bits = "0x660FDB")
        PAND,
        @Case(node = "or", bits = "0x660FEB")
        POR,
        @Case(node = "xor", bits = "0x660FEF")
        PXOR,
        @Case(node = "eq", type = V16I8, bits = "0x660F74")
        PCMPEQB,
        @Case(node = "eq", type = V8I16, bits = "0x660F75")
        PCMPEQW,
        @Case(node = "eq", type = V4I32, bits = "0x660F76")
        PCMPEQD,
        @Case(node = "eq", type = V2I64, bits = "0x660F3829", requires = "sse4.1")
        PCMPEQQ,
        @Case(node = "sgt", type = V16I8, bits = "0x660F64")
        PCMPGTB,
        @Case(node = "sgt", type = V8I16, bits = "0x660F65")
        PCMPGTW,
        @Case(node = "sgt", type = V4I32, bits = "0x660F66")
        PCMPGTD,
        @Case(node = "sgt", type = V2I64, bits = "0x660F3837", requires = "sse4.2")
        PCMPGTQ,
        @Case(node = "smin", type = V16I8, bits = "0x660F3838", requires = "sse4.1")
        PMINSB,
        @Case(node = "smin", type = V8I16, bits = "0x660FEA")
        PMINSW,
        @Case(node = "smin", type = V4I32, bits = "0x660F3839", requires = "sse4.1")
        PMINSD,
        @Case(node = "smax", type = V16I8, bits = "0x660F383C", requires = "sse4.1")
        PMAXSB,
        @Case(node = "smax", type = V8I16, bits = "0x660FEE")
        PMAXSW,
        @Case(node = "smax", type = V4I32, bits = "0x660F383D", requires = "sse4.1")
        PMAXSD,
        @Case(node = "umin", type = V16I8, bits = "0x660FDA")
        PMINUB,
        @Case(node = "umin", type = V8I16, bits = "0x660F383A", requires = "sse4.1")
        PMINUW,
        @Case(node = "umin", type = V4I32, bits = "0x660F383B", requires = "sse4.1")
        PMINUD,
        @Case(node = "umax", type = V16I8, bits = "0x660FDE")
        PMAXUB,
        @Case(node = "umax", type = V8I16, bits = "0x660F383E", requires = "sse4.1")
        PMAXUW,
        @Case(node = "umax", type = V4I32, bits = "0x660F383F", requires = "sse4.1")
        PMAXUD,
        @Case(node = "zip_low", type = V16I8, bits = "0x660F60")
        PUNPCKLBW,
        @Case(node = "zip_low", type = V8I16, bits = "0x660F61")
        PUNPCKLWD,
        @Case(node = "zip_low", type = V4I32, bits = "0x660F62")
        PUNPCKLDQ,
        @Case(node = "zip_low", type = V2I64, bits = "0x660F6C")
        PUNPCKLQDQ,
        @Case(node = "zip_high", type = V16I8, bits = "0x660F68")
        PUNPCKHBW,
        @Case(node = "zip_high", type = V8I16, bits = "0x660F69")
        PUNPCKHWD,
        @Case(node = "zip_high", type = V4I32, bits = "0x660F6A")
        PUNPCKHDQ,
        @Case(node = "zip_high", type = V2I64, bits = "0x660F6D")
        PUNPCKHQDQ,
        @Case(node = "lookup", type = V16I8, bits = "0x660F3800", requires = "ssse3")
        PSHUFB
    }

    enum Magnitude {
        @Case(type = V16I8, bits = "0x660F381C")
        PABSB,
        @Case(type = V8I16, bits = "0x660F381D")
        PABSW,
        @Case(type = V4I32, bits = "0x660F381E")
        PABSD
    }

    /** Its bits are the opcode for a count in a register, then the opcode and its extension for a constant. */
    enum LaneShift {
        @Case(node = "lshr_all", type = V8I16, bits = "0xD1 0x71 0x2")
        PSRLW,
        @Case(node = "lshr_all", type = V4I32, bits = "0xD2 0x72 0x2")
        PSRLD,
        @Case(node = "lshr_all", type = V2I64, bits = "0xD3 0x73 0x2")
        PSRLQ,
        @Case(node = "ashr_all", type = V8I16, bits = "0xE1 0x71 0x4")
        PSRAW,
        @Case(node = "ashr_all", type = V4I32, bits = "0xE2 0x72 0x4")
        PSRAD,
        @Case(node = "shl_all", type = V8I16, bits = "0xF1 0x71 0x6")
        PSLLW,
        @Case(node = "shl_all", type = V4I32, bits = "0xF2 0x72 0x6")
        PSLLD,
        @Case(node = "shl_all", type = V2I64, bits = "0xF3 0x73 0x6")
        PSLLQ
    }

    enum Signs {
        @Case(type = V16I8, bits = "0x660FD7", wide = "avx2")
        PMOVMSKB,
        @Case(type = V4I32, bits = "0x000F50", wide = "avx")
        MOVMSKPS,
        @Case(type = V2I64, bits = "0x660F50", wide = "avx")
        MOVMSKPD
    }

    enum Whole {
        @Case(type = {V16I8, V8I16, V4I32, V2I64, V4F32, V2F64})
        ANY
    }

    @Instruction(
            means = "d = load.t(m)",
            asm = "movups {m}, {d}",
            bits = "{RegRm(32, 0x0F10, d, m)}",
            cost = 3,
            wide = "avx")
    @Replacement(requires = "avx", asm = "vmovups {m}, {d}", bits = "{Avx(wide, 0x0F10, d, 0, m)}")
    record LoadVector(Whole t, @Def Xmm d, Memory m) {}

    @Instruction(means = "store.t(m, v)", asm = "movups {v}, {m}", bits = "{RegRm(32, 0x0F11, v, m)}", wide = "avx")
    @Replacement(requires = "avx", asm = "vmovups {v}, {m}", bits = "{Avx(wide, 0x0F11, v, 0, m)}")
    record StoreVector(Whole t, Xmm v, Memory m) {}

    @Instruction(means = "d = 0", asm = "pxor {d}, {d}", bits = "{RegRm(32, 0x660FEF, d, d)}", wide = "avx")
    @Replacement(requires = "avx", asm = "vpxor {d:x}, {d:x}, {d:x}", bits = "{Avx(false, 0x660FEF, d, d, d)}")
    record Zeros(@Def Xmm d) {}

    @Instruction(means = "d = -1", asm = "pcmpeqd {d}, {d}", bits = "{RegRm(32, 0x660F76, d, d)}", wide = "avx2")
    @Replacement(requires = "avx", asm = "vpcmpeqd {d}, {d}, {d}", bits = "{Avx(wide, 0x660F76, d, d, d)}")
    record Ones(@Def Xmm d) {}

    @Instruction(means = "d = op(a, b)", asm = "{op} {b}, {d}", bits = "{RegRm(32, op, d, b)}", wide = "avx2")
    @Replacement(requires = "avx", asm = "v{op} {b}, {a}, {d}", bits = "{Avx(wide, op, d, a, b)}")
    record Binary(Lanewise op, @Def @Tied("a") Xmm d, Xmm a, VectorRm b) {}

    @Instruction(
            means = "d = and(not(a), b)",
            asm = "pandn {b}, {d}",
            bits = "{RegRm(32, 0x660FDF, d, b)}",
            wide = "avx2")
    @Replacement(requires = "avx", asm = "vpandn {b}, {a}, {d}", bits = "{Avx(wide, 0x660FDF, d, a, b)}")
    record Pandn(@Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    @Instruction(
            means = "d = abs.op(a)",
            asm = "{op} {a}, {d}",
            bits = "{RegRm(32, op, d, a)}",
            requires = "ssse3",
            wide = "avx2")
    @Replacement(requires = "avx", asm = "v{op} {a}, {d}", bits = "{Avx(wide, op, d, 0, a)}")
    record Pabs(Magnitude op, @Def Xmm d, Xmm a) {}

    @Instruction(
            means = "d = op(a, c)",
            asm = "{op} ${c}, {d}",
            bits = "{RegRm(32, 0x660F00 | op >> 4 & 0xFF, op & 7, d)}; {c}",
            wide = "avx2")
    @Replacement(
            requires = "avx",
            asm = "v{op} ${c}, {a}, {d}",
            bits = "{Avx(wide, 0x660F00 | op >> 4 & 0xFF, op & 7, d, a)}; {c}")
    record ShiftLanes(LaneShift op, @Def @Tied("a") Xmm d, Xmm a, Count c) {}

    @Instruction(
            means = "d = op(a, n)",
            asm = "movd {n}, {t}; {op} {t}, {d}",
            bits = "{RegRm(32, 0x660F6E, t, n)}; {RegRm(32, 0x660F00 | op >> 12, d, t)}",
            cost = 3,
            wide = "avx2")
    @Replacement(
            requires = "avx",
            asm = "vmovd {n}, {t:x}; v{op} {t:x}, {a}, {d}",
            bits = "{Avx(false, 0x660F6E, t, 0, n)}; {Avx(wide, 0x660F00 | op >> 12, d, a, t)}")
    record ShiftLanesBy(
            LaneShift op,
            @Def @Tied("a") Xmm d,
            @Def(early = true) Xmm t,
            Xmm a,
            Gpr n) {}

    @Instruction(means = "d = sign_bits.op(a)", asm = "{op} {a}, {d}", bits = "{RegRm(32, op, d, a)}", cost = 2)
    @Replacement(requires = "avx", asm = "v{op} {a}, {d}", bits = "{Avx(wide, op, d, 0, a)}")
    record Movmsk(Signs op, @Def Gpr d, Xmm a) {}

    @Rule(match = "sign_bits.v8i16(a)", emit = "Movmsk(PMOVMSKB, Packsswb(a, Zeros()))")
    record SignsOfWords(Xmm a) {}

    @Rule(
            match = "abs.v4i32(a)",
            emit = "s = ShiftLanes(PSRAD, a, 31); Binary(PSUBD, Binary(PXOR, a, InXmm(s)), InXmm(s))")
    @Rule(
            match = "abs.v2i64(a)",
            emit = "s = ShiftLanes(PSRAD, Pshufd(a, 0xF5), 31); Binary(PSUBQ, Binary(PXOR, a, InXmm(s)), InXmm(s))")
    record MissingMagnitude(Xmm a) {}

    @Rule(match = "blend(m, a, b)", emit = "Binary(POR, Binary(PAND, a, InXmm(m)), InXmm(Pandn(m, b)))")
    record Blend(Xmm m, Xmm a, Xmm b) {}

    @Rule(match = "blend(m, a, 0)", emit = "Binary(PAND, m, InXmm(a))")
    @Rule(match = "blend(m, 0, a)", emit = "Pandn(m, a)")
    record BlendWithZeros(Xmm m, Xmm a) {}

    /** Bytes shift as words, and a mask removes what came in from the neighbour. */
    @Rule(
            match = "lshr_all.v16i8(a, n)",
            emit = "m = ShiftLanesBy(PSRLW, ShiftLanes(PSRLW, Ones(), 8), n);"
                    + " Binary(PAND, ShiftLanesBy(PSRLW, a, n), InXmm(Pack(PACKUSWB, m, m)))")
    @Rule(
            match = "shl_all.v16i8(a, n)",
            emit = "m = ShiftLanesBy(PSRLW, ShiftLanes(PSRLW, Ones(), 8), n);"
                    + " ShiftLanesBy(PSLLW, Binary(PAND, a, InXmm(Pack(PACKUSWB, m, m))), n)")
    @Rule(
            match = "ashr_all.v16i8(a, n)",
            emit = "low = ShiftLanesBy(PSRAW, ShiftLanes(PSRAW, Binary(PUNPCKLBW, a, InXmm(a)), 8), n);"
                    + " high = ShiftLanesBy(PSRAW, ShiftLanes(PSRAW, Binary(PUNPCKHBW, a, InXmm(a)), 8), n);"
                    + " Packsswb(low, high)")
    @Rule(
            match = "ashr_all.v2i64(a, n)",
            emit = "m = ShiftLanesBy(PSRLQ, ShiftLanes(PSLLQ, Ones(), 63), n);"
                    + " Binary(PSUBQ, Binary(PXOR, ShiftLanesBy(PSRLQ, a, n), InXmm(m)), InXmm(m))")
    record MissingShift(Xmm a, Gpr n) {}

    /** With a constant count the masks are constants too, and leave the loop. */
    @Rule(
            match = "lshr_all.v16i8(a, c)",
            when = "c < 8",
            emit = BYTE_MASK + "Binary(PAND, ShiftLanes(PSRLW, a, c), InXmm(Pack(PACKUSWB, m, m)))")
    @Rule(
            match = "shl_all.v16i8(a, c)",
            when = "c < 8",
            emit = BYTE_MASK + "ShiftLanes(PSLLW, Binary(PAND, a, InXmm(Pack(PACKUSWB, m, m))), c)")
    @Rule(
            match = "ashr_all.v16i8(a, c)",
            when = "c < 8",
            emit = "Packsswb(ShiftLanes(PSRAW, Binary(PUNPCKLBW, a, InXmm(a)), c + 8),"
                    + " ShiftLanes(PSRAW, Binary(PUNPCKHBW, a, InXmm(a)), c + 8))")
    @Rule(
            match = "ashr_all.v2i64(a, c)",
            emit = "m = ShiftLanes(PSRLQ, ShiftLanes(PSLLQ, Ones(), 63), c);"
                    + " Binary(PSUBQ, Binary(PXOR, ShiftLanes(PSRLQ, a, c), InXmm(m)), InXmm(m))")
    record MissingConstantShift(Xmm a, Count c) {}

    @Rule(match = "shl.v4i32(a, c)", emit = "ShiftLanes(PSLLD, a, c)")
    @Rule(match = "shl.v2i64(a, c)", emit = "ShiftLanes(PSLLQ, a, c)")
    @Rule(match = "lshr.v4i32(a, c)", emit = "ShiftLanes(PSRLD, a, c)")
    @Rule(match = "lshr.v2i64(a, c)", emit = "ShiftLanes(PSRLQ, a, c)")
    @Rule(match = "ashr.v4i32(a, c)", emit = "ShiftLanes(PSRAD, a, c)")
    record ShiftEachAlike(Xmm a, Count c) {}

    /** The whole vector is shifted by each lane's count in turn, and each result gives one lane. */
    String BY_EACH_OF_FOUR = "low = Binary(PUNPCKLDQ, b, InXmm(Zeros()));"
            + " high = Binary(PUNPCKHDQ, b, InXmm(Zeros())); Shufps("
            + "Binary(PUNPCKLQDQ, ShiftByVector(s, a, low), InXmm(ShiftByVector(s, a, Pshufd(low, 0xEE)))),"
            + "Binary(PUNPCKHQDQ, ShiftByVector(s, a, high), InXmm(ShiftByVector(s, a, Pshufd(high, 0xEE)))), 0xCC)";

    String BY_EACH_OF_TWO = "Shufps(ShiftByVector(s, a, b), ShiftByVector(s, a, Pshufd(b, 0xEE)), 0xE4)";

    @Rule(match = "lshr.v4i32(a, b)", when = "s == VectorShift.PSRLD", emit = BY_EACH_OF_FOUR)
    @Rule(match = "ashr.v4i32(a, b)", when = "s == VectorShift.PSRAD", emit = BY_EACH_OF_FOUR)
    @Rule(match = "shl.v4i32(a, b)", when = "s == VectorShift.PSLLD", emit = BY_EACH_OF_FOUR)
    @Rule(match = "shl.v2i64(a, b)", when = "s == VectorShift.PSLLQ", emit = BY_EACH_OF_TWO)
    @Rule(match = "lshr.v2i64(a, b)", when = "s == VectorShift.PSRLQ", emit = BY_EACH_OF_TWO)
    record MissingShiftOfEach(VectorShift s, Xmm a, Xmm b) {}

    @Rule(
            match = "mul.v16i8(a, b)",
            emit = "even = Binary(PAND, Binary(PMULLW, a, InXmm(b)), InXmm(ShiftLanes(PSRLW, Ones(), 8)));"
                    + " odd = Binary(PMULLW, ShiftLanes(PSRLW, a, 8), InXmm(ShiftLanes(PSRLW, b, 8)));"
                    + " Binary(POR, even, InXmm(ShiftLanes(PSLLW, odd, 8)))")
    @Rule(
            match = "mul.v4i32(a, b)",
            emit = "odd = Binary(PMULUDQ, Pshufd(a, 0xF5), InXmm(Pshufd(b, 0xF5)));"
                    + " Binary(PUNPCKLDQ, Pshufd(Binary(PMULUDQ, a, InXmm(b)), 0xE8), InXmm(Pshufd(odd, 0xE8)))")
    @Rule(
            match = "mulhu.v4i32(a, b)",
            emit = "odd = Binary(PMULUDQ, Pshufd(a, 0xF5), InXmm(Pshufd(b, 0xF5)));"
                    + " Binary(PUNPCKLDQ, Pshufd(Binary(PMULUDQ, a, InXmm(b)), 0xED), InXmm(Pshufd(odd, 0xED)))")
    @Rule(
            match = "eq.v2i64(a, b)",
            emit = "halves = Binary(PCMPEQD, a, InXmm(b)); Binary(PAND, Pshufd(halves, 0xB1), InXmm(halves))")
    @Rule(
            match = "sgt.v2i64(a, b)",
            emit = "borrow = Binary(PAND, Binary(PSUBQ, b, InXmm(a)), InXmm(Binary(PCMPEQD, a, InXmm(b))));"
                    + " Pshufd(Binary(POR, borrow, InXmm(Binary(PCMPGTD, a, InXmm(b)))), 0xF5)")
    @Rule(match = "umin.v8i16(a, b)", emit = "Binary(PSUBW, a, InXmm(Binary(PSUBUSW, a, InXmm(b))))")
    @Rule(match = "umax.v8i16(a, b)", emit = "Binary(PADDW, Binary(PSUBUSW, a, InXmm(b)), InXmm(b))")
    record MissingOperation(Xmm a, Xmm b) {}
}
