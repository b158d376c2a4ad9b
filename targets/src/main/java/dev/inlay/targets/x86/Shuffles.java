package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.V16I8;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V4F32;
import static dev.inlay.dsl.ValueType.V4I32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Replacement;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Operands.Imm8;
import dev.inlay.targets.x86.Operands.Memory;
import dev.inlay.targets.x86.Operands.ScalarRm;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Moving lanes within vectors, between them, and to and from scalars. */
public interface Shuffles {
    @Immediate(bits = 8, test = "value >= 0 && value < 16")
    record ByteIndex(long value) {}

    @Immediate(bits = 8, test = "value >= 0 && value < 8")
    record WordIndex(long value) {}

    @Immediate(bits = 8, test = "value >= 0 && value < 4")
    record LongIndex(long value) {}

    /** Narrows the lanes of two vectors, clamping them. */
    enum Packing {
        @Case(node = "llvm.x86.sse2.packsswb.128 llvm.x86.avx2.packsswb", bits = "0x660F63")
        PACKSSWB,
        @Case(node = "llvm.x86.sse2.packuswb.128 llvm.x86.avx2.packuswb", bits = "0x660F67")
        PACKUSWB,
        @Case(node = "llvm.x86.sse2.packssdw.128 llvm.x86.avx2.packssdw", bits = "0x660F6B")
        PACKSSDW,
        @Case(node = "llvm.x86.sse41.packusdw llvm.x86.avx2.packusdw", bits = "0x660F382B", requires = "sse4.1")
        PACKUSDW
    }

    @Instruction(intrinsic = "d = op(a, b)", asm = "{op} {b}, {d}", bits = "{RegRm(32, op, d, b)}", wide = "avx2")
    @Replacement(requires = "avx", asm = "v{op} {b}, {a}, {d}", bits = "{Avx(wide, op, d, a, b)}")
    record Pack(Packing op, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    @Instruction(
            means = "d = pack_sat(a, b)",
            asm = "packsswb {b}, {d}",
            bits = "{RegRm(32, 0x660F63, d, b)}",
            wide = "avx2")
    @Replacement(requires = "avx", asm = "vpacksswb {b}, {a}, {d}", bits = "{Avx(wide, 0x660F63, d, a, b)}")
    record Packsswb(@Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    @Rule(match = "pack_usat(a, b)", emit = "Pack(PACKUSWB, a, b)")
    @Rule(match = "pack_sat16(a, b)", emit = "Pack(PACKSSDW, a, b)")
    record Clamp(Xmm a, Xmm b) {}

    @Instruction(
            means = "d = pick(a, a, c)",
            asm = "pshufd ${c}, {a}, {d}",
            bits = "{RegRm(32, 0x660F70, d, a)}; {c}",
            wide = "avx2")
    @Replacement(requires = "avx", asm = "vpshufd ${c}, {a}, {d}", bits = "{Avx(wide, 0x660F70, d, 0, a)}; {c}")
    record Pshufd(@Def Xmm d, Xmm a, Imm8 c) {}

    @Instruction(
            means = "d = pick(a, b, c)",
            asm = "shufps ${c}, {b}, {d}",
            bits = "{RegRm(32, 0x0FC6, d, b)}; {c}",
            wide = "avx")
    @Replacement(requires = "avx", asm = "vshufps ${c}, {b}, {a}, {d}", bits = "{Avx(wide, 0x0FC6, d, a, b)}; {c}")
    record Shufps(@Def @Tied("a") Xmm d, Xmm a, Xmm b, Imm8 c) {}

    /** As {@code pshufd}, on the four low words. */
    @Instruction(asm = "pshuflw ${c}, {a}, {d}", bits = "{RegRm(32, 0xF20F70, d, a)}; {c}")
    @Replacement(requires = "avx", asm = "vpshuflw ${c}, {a}, {d}", bits = "{Avx(wide, 0xF20F70, d, 0, a)}; {c}")
    record Pshuflw(@Def Xmm d, Xmm a, Imm8 c) {}

    @Instruction(
            means = "d = slide(a, b, c)",
            asm = "palignr ${c}, {a}, {d}",
            bits = "{RegRm(32, 0x660F3A0F, d, a)}; {c}",
            requires = "ssse3",
            wide = "avx2")
    @Replacement(requires = "avx", asm = "vpalignr ${c}, {a}, {b}, {d}", bits = "{Avx(wide, 0x660F3A0F, d, b, a)}; {c}")
    record Palignr(@Def @Tied("b") Xmm d, Xmm a, Xmm b, ByteIndex c) {}

    @Instruction(means = "d = slide(a, 0, c)", asm = "psrldq ${c}, {d}", bits = "{Digit(32, 0x660F73, 3, d)}; {c}")
    @Replacement(requires = "avx", asm = "vpsrldq ${c}, {a}, {d}", bits = "{Avx(wide, 0x660F73, 3, d, a)}; {c}")
    record Psrldq(@Def @Tied("a") Xmm d, Xmm a, ByteIndex c) {}

    /** The bytes that stay, for an instruction that counts those that go. */
    @Immediate(bits = 8, test = "value >= 0 && value < 16", encode = "16 - value", decode = "16 - field")
    record KeptBytes(long value) {}

    @Instruction(means = "d = slide(0, a, c)", asm = "pslldq ${16 - c}, {d}", bits = "{Digit(32, 0x660F73, 7, d)}; {c}")
    @Replacement(requires = "avx", asm = "vpslldq ${16 - c}, {a}, {d}", bits = "{Avx(wide, 0x660F73, 7, d, a)}; {c}")
    record Pslldq(@Def @Tied("a") Xmm d, Xmm a, KeptBytes c) {}

    @Rule(match = "slide(a, b, c)", emit = "Binary(POR, Psrldq(a, c), InXmm(Pslldq(b, c)))")
    @Rule(match = "slide(a, b, c)", when = "c == 8", emit = "Shufps(a, b, 0x4E)")
    record Slide(Xmm a, Xmm b, ByteIndex c) {}

    @Rule(match = "unzip_even.v2i64(a, b)", emit = "Binary(PUNPCKLQDQ, a, InXmm(b))")
    @Rule(match = "unzip_odd.v2i64(a, b)", emit = "Binary(PUNPCKHQDQ, a, InXmm(b))")
    @Rule(match = "unzip_even.v4i32(a, b)", emit = "Shufps(a, b, 0x88)")
    @Rule(match = "unzip_odd.v4i32(a, b)", emit = "Shufps(a, b, 0xDD)")
    @Rule(
            match = "unzip_even.v8i16(a, b)",
            emit = "Pack(PACKSSDW, ShiftLanes(PSRAD, ShiftLanes(PSLLD, a, 16), 16),"
                    + " ShiftLanes(PSRAD, ShiftLanes(PSLLD, b, 16), 16))")
    @Rule(match = "unzip_odd.v8i16(a, b)", emit = "Pack(PACKSSDW, ShiftLanes(PSRAD, a, 16), ShiftLanes(PSRAD, b, 16))")
    @Rule(
            match = "unzip_even.v16i8(a, b)",
            emit =
                    "m = ShiftLanes(PSRLW, Ones(), 8); Pack(PACKUSWB, Binary(PAND, a, InXmm(m)), Binary(PAND, b, InXmm(m)))")
    @Rule(match = "unzip_odd.v16i8(a, b)", emit = "Pack(PACKUSWB, ShiftLanes(PSRLW, a, 8), ShiftLanes(PSRLW, b, 8))")
    record Unzip(Xmm a, Xmm b) {}

    @Rule(match = "splat.v16i8(a)", emit = "t = Movd(a); Pshufd(Pshuflw(Binary(PUNPCKLBW, t, InXmm(t)), 0), 0)")
    @Rule(match = "splat.v8i16(a)", emit = "Pshufd(Pshuflw(Movd(a), 0), 0)")
    @Rule(match = "splat.v4i32(a)", emit = "Pshufd(Movd(a), 0)")
    @Rule(match = "splat.v2i64(a)", emit = "Pshufd(Movq(a), 0x44)")
    record SplatInteger(Gpr a) {}

    @Rule(match = "splat.v4f32(a)", emit = "Pshufd(a, 0)")
    @Rule(match = "splat.v2f64(a)", emit = "Pshufd(a, 0x44)")
    record SplatFloat(Xmm a) {}

    @Instruction(
            means = "d = extract.v8i16(a, c)",
            asm = "pextrw ${c}, {a}, {d}",
            bits = "{RegRm(32, 0x660FC5, d, a)}; {c}",
            cost = 3)
    @Replacement(requires = "avx", asm = "vpextrw ${c}, {a}, {d}", bits = "{Avx(wide, 0x660FC5, d, 0, a)}; {c}")
    record Pextrw(@Def Gpr d, Xmm a, WordIndex c) {}

    @Instruction(
            means = "d = extract.v16i8(a, c)",
            asm = "pextrb ${c}, {a}, {d}",
            bits = "{RegRm(32, 0x660F3A14, a, d)}; {c}",
            requires = "sse4.1",
            cost = 3)
    @Replacement(requires = "avx", asm = "vpextrb ${c}, {a}, {d}", bits = "{Avx(wide, 0x660F3A14, a, 0, d)}; {c}")
    record Pextrb(@Def Gpr d, Xmm a, ByteIndex c) {}

    @Rule(match = "extract.v16i8(a, c)", when = "(c & 1) == 0", emit = "Movzb(Pextrw(a, c >> 1))")
    @Rule(match = "extract.v16i8(a, c)", when = "(c & 1) == 1", emit = "ShiftConstant(SHR, L, Pextrw(a, c >> 1), 8)")
    record ExtractByte(Xmm a, ByteIndex c) {}

    @Rule(match = "extract.v4i32(a, c)", emit = "BitsOfSingle(Pshufd(a, c))")
    @Rule(match = "extract.v4f32(a, c)", emit = "Pshufd(a, c)")
    record ExtractLong(Xmm a, LongIndex c) {}

    @Rule(match = "extract.v4i32(a, 0)", emit = "BitsOfSingle(a)")
    @Rule(match = "extract.v2i64(a, 0)", emit = "BitsOfDouble(a)")
    @Rule(match = "extract.v2i64(a, 1)", emit = "BitsOfDouble(Pshufd(a, 0xEE))")
    @Rule(match = "extract.v4f32(a, 0)", emit = "a")
    @Rule(match = "extract.v2f64(a, 0)", emit = "a")
    @Rule(match = "extract.v2f64(a, 1)", emit = "Pshufd(a, 0xEE)")
    record ExtractLane(Xmm a) {}

    @Instruction(
            means = "d = insert.v8i16(a, v, c)",
            asm = "pinsrw ${c}, {v}, {d}",
            bits = "{RegRm(32, 0x660FC4, d, v)}; {c}",
            cost = 2)
    @Replacement(requires = "avx", asm = "vpinsrw ${c}, {v}, {a}, {d}", bits = "{Avx(wide, 0x660FC4, d, a, v)}; {c}")
    record Pinsrw(@Def @Tied("a") Xmm d, Xmm a, Gpr v, WordIndex c) {}

    enum Insertion {
        @Case(type = V16I8, bits = "0x660F3A20")
        PINSRB,
        @Case(type = V4I32, bits = "0x660F3A22")
        PINSRD,
        @Case(type = V2I64, bits = "0x660F3A22")
        PINSRQ
    }

    @Instruction(
            means = "d = insert.op(a, v, c)",
            when = "c * width < 128",
            asm = "{op} ${c}, {v}, {d}",
            bits = "{RegRm(op == PINSRQ ? 64 : 32, op, d, v)}; {c}",
            requires = "sse4.1",
            cost = 2)
    @Replacement(
            requires = "avx",
            asm = "v{op} ${c}, {v}, {a}, {d}",
            bits = "{Vex(op == PINSRQ ? 64 : 32, false, op, d, a, v)}; {c}")
    record Pinsr(Insertion op, @Def @Tied("a") Xmm d, Xmm a, Gpr v, ByteIndex c) {}

    @Instruction(
            means = "d = insert.v16i8(a, uload8(m), c)",
            asm = "pinsrb ${c}, {m}, {d}",
            bits = "{RegRm(32, 0x660F3A20, d, m)}; {c}",
            requires = "sse4.1",
            cost = 3)
    @Replacement(requires = "avx", asm = "vpinsrb ${c}, {m}, {a}, {d}", bits = "{Avx(false, 0x660F3A20, d, a, m)}; {c}")
    record PinsrbLoaded(@Def @Tied("a") Xmm d, Xmm a, Memory m, ByteIndex c) {}

    @Instruction(
            means = "d = insert.v8i16(a, uload16(m), c)",
            asm = "pinsrw ${c}, {m}, {d}",
            bits = "{RegRm(32, 0x660FC4, d, m)}; {c}",
            cost = 3)
    @Replacement(requires = "avx", asm = "vpinsrw ${c}, {m}, {a}, {d}", bits = "{Avx(false, 0x660FC4, d, a, m)}; {c}")
    record PinsrwLoaded(@Def @Tied("a") Xmm d, Xmm a, Memory m, WordIndex c) {}

    /** A lane's number, where {@code insertps} holds that of its destination. */
    @Immediate(bits = 8, test = "value >= 0 && value < 4", encode = "value << 4", decode = "field >> 4")
    record TargetLane(long value) {}

    @Instruction(
            means = "d = insert.v4f32(a, v, c)",
            asm = "insertps ${c << 4}, {v}, {d}",
            bits = "{RegRm(32, 0x660F3A21, d, v)}; {c}",
            requires = "sse4.1")
    @Replacement(
            requires = "avx",
            asm = "vinsertps ${c << 4}, {v}, {a}, {d}",
            bits = "{Avx(false, 0x660F3A21, d, a, v)}; {c}")
    record Insertps(@Def @Tied("a") Xmm d, Xmm a, ScalarRm v, TargetLane c) {}

    enum FirstLane {
        @Case(type = V4F32, bits = "0xF30F10")
        MOVSS,
        @Case(type = V2F64, bits = "0xF20F10")
        MOVSD
    }

    @Instruction(means = "d = insert.op(a, v, 0)", asm = "{op} {v}, {d}", bits = "{RegRm(32, op, d, v)}")
    @Replacement(requires = "avx", asm = "v{op} {v}, {a}, {d}", bits = "{AvxMove(false, op, d, a, v)}")
    record MoveLane(FirstLane op, @Def @Tied("a") Xmm d, Xmm a, Xmm v) {}

    @Instruction(means = "d = insert.v2f64(a, v, 1)", asm = "movlhps {v}, {d}", bits = "{RegRm(32, 0x0F16, d, v)}")
    @Replacement(requires = "avx", asm = "vmovlhps {v}, {a}, {d}", bits = "{Avx(wide, 0x0F16, d, a, v)}")
    record Movlhps(@Def @Tied("a") Xmm d, Xmm a, Xmm v) {}

    @Rule(match = "insert.v4f32(a, v, 1)", emit = "Shufps(Movlhps(v, a), a, 0xE2)")
    @Rule(match = "insert.v4f32(a, v, 2)", emit = "Shufps(a, Shufps(v, a, 0x30), 0x84)")
    @Rule(match = "insert.v4f32(a, v, 3)", emit = "Shufps(a, Shufps(v, a, 0x20), 0x24)")
    record InsertFloat(Xmm a, Xmm v) {}

    @Rule(match = "insert.v4f32(undef(), v, 0)", emit = "v")
    @Rule(match = "insert.v2f64(undef(), v, 0)", emit = "v")
    @Rule(match = "insert.v4f32(undef(), v, 1)", emit = "Pshufd(v, 0)")
    record StartFloats(Xmm v) {}

    @Rule(match = "insert.v16i8(undef(), v, 0)", emit = "Movd(v)")
    @Rule(match = "insert.v8i16(undef(), v, 0)", emit = "Movd(v)")
    @Rule(match = "insert.v4i32(undef(), v, 0)", emit = "Movd(v)")
    @Rule(match = "insert.v2i64(undef(), v, 0)", emit = "Movq(v)")
    record StartIntegers(Gpr v) {}

    @Rule(match = "insert.v4i32(undef(), load(m), 0)", emit = "LoadFloat(SS, m)")
    @Rule(match = "insert.v2i64(undef(), load(m), 0)", emit = "LoadFloat(SD, m)")
    @Rule(match = "splat.v4i32(load(m))", emit = "Pshufd(LoadFloat(SS, m), 0)")
    @Rule(match = "splat.v2i64(load(m))", emit = "Pshufd(LoadFloat(SD, m), 0x44)")
    record LoadLane(Memory m) {}

    @Rule(match = "store(m, extract.v4i32(a, 0))", emit = "StoreFloat(SS, a, m)")
    @Rule(match = "store(m, extract.v2i64(a, 0))", emit = "StoreFloat(SD, a, m)")
    record StoreLane(Memory m, Xmm a) {}

    @Rule(match = "insert.v4f32(insert(undef(), x, 0), y, 1)", emit = "Binary(PUNPCKLDQ, x, InXmm(y))")
    record PairFloats(Xmm x, Xmm y) {}

    @Rule(match = "insert.v4i32(insert(undef(), x, 0), y, 1)", emit = "Binary(PUNPCKLDQ, Movd(x), InXmm(Movd(y)))")
    record PairIntegers(Gpr x, Gpr y) {}

    @Rule(match = "insert.v4f32(insert(a, x, 2), y, 3)", emit = "Movlhps(a, Binary(PUNPCKLDQ, x, InXmm(y)))")
    record UpperFloats(Xmm a, Xmm x, Xmm y) {}

    @Rule(
            match = "insert.v4i32(insert(a, x, 2), y, 3)",
            emit = "Movlhps(a, Binary(PUNPCKLDQ, Movd(x), InXmm(Movd(y))))")
    record UpperIntegers(Xmm a, Gpr x, Gpr y) {}

    @Instruction(
            means = "d = insert.v2f64(a, load(m), 1)",
            asm = "movhps {m}, {d}",
            bits = "{RegRm(32, 0x0F16, d, m)}",
            cost = 3)
    @Replacement(requires = "avx", asm = "vmovhps {m}, {a}, {d}", bits = "{Avx(wide, 0x0F16, d, a, m)}")
    record Movhps(@Def @Tied("a") Xmm d, Xmm a, Memory m) {}

    @Rule(match = "insert.v4i32(a, v, 0)", emit = "MoveLane(MOVSS, a, Movd(v))")
    @Rule(match = "insert.v4i32(a, v, 1)", emit = "Shufps(Movlhps(Movd(v), a), a, 0xE2)")
    @Rule(match = "insert.v4i32(a, v, 2)", emit = "Shufps(a, Shufps(Movd(v), a, 0x30), 0x84)")
    @Rule(match = "insert.v4i32(a, v, 3)", emit = "Shufps(a, Shufps(Movd(v), a, 0x20), 0x24)")
    @Rule(match = "insert.v2i64(a, v, 0)", emit = "MoveLane(MOVSD, a, Movq(v))")
    @Rule(match = "insert.v2i64(a, v, 1)", emit = "Movlhps(a, Movq(v))")
    record InsertInteger(Xmm a, Gpr v) {}

    /** A byte joins its neighbour in a word. */
    @Rule(
            match = "insert.v16i8(a, v, c)",
            when = "(c & 1) == 0",
            emit = "Pinsrw(a, Alu(OR, L, AluConstant(AND, L, Pextrw(a, c >> 1), 0xFF00), InGpr(Movzb(v))), c >> 1)")
    @Rule(
            match = "insert.v16i8(a, v, c)",
            when = "(c & 1) == 1",
            emit = "Pinsrw(a, Alu(OR, L, Movzb(Pextrw(a, c >> 1)), InGpr(ShiftConstant(SHL, L, v, 8))), c >> 1)")
    record InsertByte(Xmm a, Gpr v, ByteIndex c) {}

    @Rule(
            match = "insert.v16i8(insert(a, low, c), high, next)",
            when = "(c & 1) == 0 && next == c + 1",
            emit = "Pinsrw(a, Alu(OR, L, ShiftConstant(SHL, L, high, 8), InGpr(Movzb(low))), c >> 1)")
    record InsertBytes(Xmm a, Gpr low, Gpr high, ByteIndex c, ByteIndex next) {}
}
