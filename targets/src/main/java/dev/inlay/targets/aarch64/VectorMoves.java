package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.ValueType.V16I8;
import static dev.inlay.dsl.ValueType.V2F64;
import static dev.inlay.dsl.ValueType.V2I64;
import static dev.inlay.dsl.ValueType.V4F32;
import static dev.inlay.dsl.ValueType.V4I32;
import static dev.inlay.dsl.ValueType.V8I16;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Addresses.Address;
import dev.inlay.targets.aarch64.Floats.ShortFloat;
import dev.inlay.targets.aarch64.Vectors.FloatLanes;
import dev.inlay.targets.aarch64.Vectors.Lanes;

/** NEON constants, single lanes and permutations. */
public interface VectorMoves {
    enum Weave {
        @Case(node = "unzip_even", bits = "001")
        UZP1,
        @Case(node = "zip_low", bits = "011")
        ZIP1,
        @Case(node = "unzip_odd", bits = "101")
        UZP2,
        @Case(node = "zip_high", bits = "111")
        ZIP2
    }

    @Immediate(bits = 4)
    record Lane(long value) {}

    @Instruction(
            means = "d = splat.t(c)",
            when = "Immediates.isByteMask(Immediates.replicated(c, width))",
            asm = "movi {d:v}.2d, #{Immediates.replicated(c, width)}",
            bits = "0x6F 00000 {byteMask(c, width)[7:5]} 111001 {byteMask(c, width)[4:0]} {d}")
    record MaskOfBytes(Lanes t, @Def Fpr d, long c) {}

    @Instruction(
            means = "d = splat.v16i8(c)",
            asm = "movi {d:v}.16b, #{c & 0xFF}",
            bits = "0x4F 00000 {c[7:5]} 111001 {c[4:0]} {d}")
    record RepeatedByte(@Def Fpr d, long c) {}

    /** The first inverts nothing, the second every bit. */
    enum Polarity {
        @Case(bits = "0")
        MOVI,
        @Case(bits = "1")
        MVNI
    }

    @Instruction(
            means = "d = splat.t(c)",
            when = "(t == HALFWORDS || t == WORDS) && Immediates.isGroup(c ^ -op, 8, width)",
            asm = "{op} {d:v}.{t.0}, #{group(c ^ -op, width)}, lsl #{Immediates.place(c ^ -op, 8, width)}",
            bits =
                    "01 {op} 01111 00000 {group(c ^ -op, width)[7:5]} {t[0]} {Immediates.place(c ^ -op, 8, width)[4:3]} 001 {group(c ^ -op, width)[4:0]} {d}")
    record ShiftedByte(Polarity op, Lanes t, @Def Fpr d, long c) {}

    @Instruction(
            means = "d = fconst.t(c)",
            asm = "fmov {d:v}.{t.0}, #{Immediates.digits(c, width)}e{-Immediates.decimals(c, width)}",
            bits = "01 {t} 01111 00000 {c[7:5]} 111101 {c[4:0]} {d}")
    record RepeatedFloat(FloatLanes t, @Def Fpr d, ShortFloat c) {}

    @Instruction(
            means = "d = splat.t(a)",
            asm = "dup {d:v}.{t.0}, {a}",
            bits = "0x4E 000 {(1 << t)[4:0]} 000011 {a} {d}",
            cost = 2)
    record Dup(Lanes t, @Def Fpr d, Gpr a) {}

    @Instruction(
            means = "d = splat.t(a)",
            asm = "dup {d:v}.{t.0}, {a:v}.{t.1}[0]",
            bits = "0x4E 000 {(4 << t)[4:0]} 000001 {a} {d}")
    record DupFloat(FloatLanes t, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = splat.t(extract.t(a, i))",
            when = "i < 128 / width",
            asm = "dup {d:v}.{t.0}, {a:v}.{t.1}[{i}]",
            bits = "0x4E 000 {lane(i, width)[4:0]} 000001 {a} {d}")
    record DupLane(AnyLanes t, @Def Fpr d, Fpr a, Lane i) {}

    @Instruction(
            means = "d = splat.t(load(p))",
            when = "width >= 32",
            asm = "ld1r {{{d:v}.{t.0}}}, [{p}]",
            bits = "0x4D40C {t} {p} {d}",
            cost = 3)
    record LoadRepeated(AnyLanes t, @Def Fpr d, @NotZero Gpr p) {}

    /** An arrangement of integers or of floats. */
    enum AnyLanes {
        @Case(type = V16I8, asm = "16b|b", bits = "00")
        B16,
        @Case(type = V8I16, asm = "8h|h", bits = "01")
        H8,
        @Case(
                type = {V4I32, V4F32},
                asm = "4s|s",
                bits = "10")
        S4,
        @Case(
                type = {V2I64, V2F64},
                asm = "2d|d",
                bits = "11")
        D2
    }

    @Instruction(
            means = "d = extract.t(a, i)",
            when = "i < 16 >> t",
            asm = "umov {d}, {a:v}.{t.1}[{i}]",
            bits = "0 {t == DOUBLEWORDS} 001110 000 {(2 * i + 1 << t)[4:0]} 001111 {a} {d}",
            cost = 2)
    record Umov(Lanes t, @Def Gpr d, Fpr a, Lane i) {}

    @Instruction(
            means = "d = extract.t(a, i)",
            when = "i < 4 >> t",
            asm = "mov {d}, {a:v}.{t.1}[{i}]",
            bits = "0x5E 000 {lane(i, width)[4:0]} 000001 {a} {d}")
    record ExtractFloat(FloatLanes t, @Def Fpr d, Fpr a, Lane i) {}

    @Instruction(
            means = "d = insert.t(v, a, i)",
            when = "i < 16 >> t",
            asm = "mov {d:v}.{t.1}[{i}], {a}",
            bits = "0x4E 000 {lane(i, width)[4:0]} 000111 {a} {d}",
            cost = 2)
    record Insert(Lanes t, @Def @Tied("v") Fpr d, Fpr v, Gpr a, Lane i) {}

    @Instruction(
            means = "d = insert.t(v, a, i)",
            when = "i < 4 >> t",
            asm = "mov {d:v}.{t.1}[{i}], {a:v}.{t.1}[0]",
            bits = "0x6E 000 {lane(i, width)[4:0]} 000001 {a} {d}")
    record InsertFloat(FloatLanes t, @Def @Tied("v") Fpr d, Fpr v, Fpr a, Lane i) {}

    @Instruction(
            means = "d = insert.t(v, extract.t(a, from), i)",
            when = "i < 16 >> t && from < 16 >> t",
            asm = "mov {d:v}.{t.1}[{i}], {a:v}.{t.1}[{from}]",
            bits = "0x6E 000 {lane(i, width)[4:0]} 0 {(from << t)[3:0]} 1 {a} {d}")
    record MoveLane(AnyLanes t, @Def @Tied("v") Fpr d, Fpr v, Fpr a, Lane from, Lane i) {}

    /** A scalar float is the lowest lane of its register. */
    @Rule(match = "extract.t(a, 0)", emit = "a")
    @Rule(match = "insert.t(undef(), a, 0)", emit = "a")
    record LowestFloat(FloatLanes t, Fpr a) {}

    @Rule(match = "insert.t(undef(), a, 0)", when = "t != DOUBLEWORDS", emit = "FromBits(SINGLE, a)")
    @Rule(match = "insert.t(undef(), a, 0)", when = "t == DOUBLEWORDS", emit = "FromBits(DOUBLE, a)")
    record LowestInteger(Lanes t, Gpr a) {}

    @Rule(match = "insert.v4i32(undef(), load(m), 0)", emit = "LoadFloat(S, m)")
    @Rule(match = "insert.v2i64(undef(), load(m), 0)", emit = "LoadFloat(D, m)")
    record LoadLowest(Address m) {}

    @Instruction(
            means = "d = insert.t(v, load(p), i)",
            when = "width >= 32 && i < 16 >> t",
            asm = "ld1 {{{d:v}.{t.1}}}[{i}], [{p}]",
            bits = "0 {(i << t)[3]} 001101 0x40 100 {(i << t)[2]} 0 {t[0]} {p} {d}",
            cost = 4)
    record LoadLane(
            AnyLanes t,
            @Def @Tied("v") Fpr d,
            Fpr v,
            @NotZero Gpr p,
            Lane i) {}

    @Instruction(
            means = "store(p, extract.t(v, i))",
            when = "t >= 2 && i < 16 >> t",
            asm = "st1 {{{v:v}.{t.1}}}[{i}], [{p}]",
            bits = "0 {(i << t)[3]} 001101 0x00 100 {(i << t)[2]} 0 {t[0]} {p} {v}",
            cost = 2)
    record StoreLane(AnyLanes t, Fpr v, @NotZero Gpr p, Lane i) {}

    @Instruction(
            means = "d = op.t(a, b)",
            asm = "{op} {d:v}.{t.0}, {a:v}.{t.0}, {b:v}.{t.0}",
            bits = "0x4E {t} 0 {b} 0 {op} 10 {a} {d}")
    record Permute(Weave op, Lanes t, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = slide(a, b, k)",
            asm = "ext {d:v}.16b, {a:v}.16b, {b:v}.16b, #{k}",
            bits = "0x6E 000 {b} 0 {k} 0 {a} {d}")
    record Ext(@Def Fpr d, Fpr a, Fpr b, Lane k) {}

    @Instruction(
            means = "d = lookup(a, b)",
            asm = "tbl {d:v}.16b, {{{a:v}.16b}}, {b:v}.16b",
            bits = "0x4E 000 {b} 000000 {a} {d}",
            cost = 2)
    record Tbl(@Def Fpr d, Fpr a, Fpr b) {}

    /** The lowest one of the field gives the size of a lane, and the bits above it the lane's number. */
    static long lane(long number, int width) {
        return (2 * number + 1) * width / Byte.SIZE;
    }

    static long byteMask(long c, int width) {
        return Immediates.byteMask(Immediates.replicated(c, width));
    }

    static long group(long c, int width) {
        return c >> Immediates.place(c, Byte.SIZE, width) & 0xFF;
    }
}
