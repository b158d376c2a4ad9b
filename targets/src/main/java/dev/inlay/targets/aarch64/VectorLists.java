package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.ValueType.F64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Follows;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.VectorMoves.Lane;

/** NEON loads and stores of lists of registers. */
public interface VectorLists {
    /** The mnemonic's number. Registers of one lane have nothing to interleave, and only {@code ld1} takes them. */
    String MEMBERS = "{t == 6 && (op & 32) == 0 ? 1 : op >> 6 & 7}";

    String HAS_LANE = "i < (8 << (t & 1)) >> (t >> 1)";

    /** Spelled as itself and as one lane. The bits are size and Q. */
    enum Contents {
        @Case(asm = "v.8b|b", bits = "00 0")
        V8I8,
        @Case(asm = "v.16b|b", bits = "00 1")
        V16I8,
        @Case(asm = "v.4h|h", bits = "01 0")
        V4I16,
        @Case(asm = "v.4h|h", bits = "01 0")
        V4F16,
        @Case(asm = "v.8h|h", bits = "01 1")
        V8I16,
        @Case(asm = "v.8h|h", bits = "01 1")
        V8F16,
        @Case(asm = "v.2s|s", bits = "10 0")
        V2I32,
        @Case(asm = "v.2s|s", bits = "10 0")
        V2F32,
        @Case(asm = "v.4s|s", bits = "10 1")
        V4I32,
        @Case(asm = "v.4s|s", bits = "10 1")
        V4F32,
        @Case(type = F64, asm = "v.1d|d", bits = "11 0")
        V1I64,
        @Case(type = F64, asm = "v.1d|d", bits = "11 0")
        V1F64,
        @Case(asm = "v.2d|d", bits = "11 1")
        V2I64,
        @Case(asm = "v.2d|d", bits = "11 1")
        V2F64
    }

    /** The number of registers, that in the mnemonic, whether one structure is repeated, R, and opcode. */
    enum ListLoad {
        @Case(asm = "", bits = "010 010 00 1000")
        LD2,
        @Case(asm = "", bits = "011 011 00 0100")
        LD3,
        @Case(asm = "", bits = "100 100 00 0000")
        LD4,
        @Case(asm = "", bits = "010 001 00 1010")
        LD1X2,
        @Case(asm = "", bits = "011 001 00 0110")
        LD1X3,
        @Case(asm = "", bits = "100 001 00 0010")
        LD1X4,
        @Case(asm = "r", bits = "010 010 11 1100")
        LD2R,
        @Case(asm = "r", bits = "011 011 10 1110")
        LD3R,
        @Case(asm = "r", bits = "100 100 11 1110")
        LD4R
    }

    enum ListStore {
        @Case(bits = "010 010 00 1000")
        ST2,
        @Case(bits = "011 011 00 0100")
        ST3,
        @Case(bits = "100 100 00 0000")
        ST4,
        @Case(bits = "010 001 00 1010")
        ST1X2,
        @Case(bits = "011 001 00 0110")
        ST1X3,
        @Case(bits = "100 001 00 0010")
        ST1X4
    }

    @Format(
            bits =
                    "0 {t[0]} 00110 {op[5]} 0 {load[0]} {op[4]} 00000 {(t == 6 && (op & 32) == 0 ? op | 2 : op)[3:0]} {t[2:1]} {p[4:0]} {first[4:0]}")
    record WholeList(long load, long op, long t, long first, long p) {}

    /** The lane's offset in bytes is spread over Q, S and size. */
    @Format(
            bits =
                    "0 {(i << e)[3]} 0011010 {load[0]} {(count - 1)[0]} 00000 {(e == 3 ? 2 : e)[1:0]} {(count - 1)[1]} {(i << e | e / 3)[2:0]} {p[4:0]} {first[4:0]}")
    record LaneOfList(long load, long count, long e, long i, long first, long p) {}

    @Instruction(
            intrinsic = "a, b = llvm.aarch64.neon.op.t(p)",
            when = "op >> 9 == 2",
            asm = "ld" + MEMBERS + "{op} {{{a:t}-{b:t}}}, [{p}]",
            bits = "{WholeList(1, op, t, a, p)}")
    record LoadTwo(
            ListLoad op,
            Contents t,
            @Def Fpr a,
            @Def @Follows("a") Fpr b,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.op.t(a, b, p)",
            when = "op >> 9 == 2",
            asm = "st" + MEMBERS + " {{{a:t}-{b:t}}}, [{p}]",
            bits = "{WholeList(0, op, t, a, p)}")
    record StoreTwo(
            ListStore op,
            Contents t,
            Fpr a,
            @Follows("a") Fpr b,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b = llvm.aarch64.neon.ld2lane.t(a0, b0, i, p)",
            when = HAS_LANE,
            asm = "ld2 {{{a:v}.{t.1}-{b:v}.{t.1}}}[{i}], [{p}]",
            bits = "{LaneOfList(1, 2, t >> 1, i, a, p)}")
    record LoadLaneOfTwo(
            Contents t,
            @Def @Tied("a0") Fpr a,
            @Def @Tied("b0") Fpr b,
            Fpr a0,
            @Follows("a0") Fpr b0,
            Lane i,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.st2lane.t(a, b, i, p)",
            when = HAS_LANE,
            asm = "st2 {{{a:v}.{t.1}-{b:v}.{t.1}}}[{i}], [{p}]",
            bits = "{LaneOfList(0, 2, t >> 1, i, a, p)}")
    record StoreLaneOfTwo(
            Contents t,
            Fpr a,
            @Follows("a") Fpr b,
            Lane i,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b, c = llvm.aarch64.neon.op.t(p)",
            when = "op >> 9 == 3",
            asm = "ld" + MEMBERS + "{op} {{{a:t}-{c:t}}}, [{p}]",
            bits = "{WholeList(1, op, t, a, p)}")
    record LoadThree(
            ListLoad op,
            Contents t,
            @Def Fpr a,
            @Def @Follows("a") Fpr b,
            @Def @Follows("b") Fpr c,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.op.t(a, b, c, p)",
            when = "op >> 9 == 3",
            asm = "st" + MEMBERS + " {{{a:t}-{c:t}}}, [{p}]",
            bits = "{WholeList(0, op, t, a, p)}")
    record StoreThree(
            ListStore op,
            Contents t,
            Fpr a,
            @Follows("a") Fpr b,
            @Follows("b") Fpr c,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b, c = llvm.aarch64.neon.ld3lane.t(a0, b0, c0, i, p)",
            when = HAS_LANE,
            asm = "ld3 {{{a:v}.{t.1}-{c:v}.{t.1}}}[{i}], [{p}]",
            bits = "{LaneOfList(1, 3, t >> 1, i, a, p)}")
    record LoadLaneOfThree(
            Contents t,
            @Def @Tied("a0") Fpr a,
            @Def @Tied("b0") Fpr b,
            @Def @Tied("c0") Fpr c,
            Fpr a0,
            @Follows("a0") Fpr b0,
            @Follows("b0") Fpr c0,
            Lane i,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.st3lane.t(a, b, c, i, p)",
            when = HAS_LANE,
            asm = "st3 {{{a:v}.{t.1}-{c:v}.{t.1}}}[{i}], [{p}]",
            bits = "{LaneOfList(0, 3, t >> 1, i, a, p)}")
    record StoreLaneOfThree(
            Contents t,
            Fpr a,
            @Follows("a") Fpr b,
            @Follows("b") Fpr c,
            Lane i,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b, c, d = llvm.aarch64.neon.op.t(p)",
            when = "op >> 9 == 4",
            asm = "ld" + MEMBERS + "{op} {{{a:t}-{d:t}}}, [{p}]",
            bits = "{WholeList(1, op, t, a, p)}")
    record LoadFour(
            ListLoad op,
            Contents t,
            @Def Fpr a,
            @Def @Follows("a") Fpr b,
            @Def @Follows("b") Fpr c,
            @Def @Follows("c") Fpr d,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.op.t(a, b, c, d, p)",
            when = "op >> 9 == 4",
            asm = "st" + MEMBERS + " {{{a:t}-{d:t}}}, [{p}]",
            bits = "{WholeList(0, op, t, a, p)}")
    record StoreFour(
            ListStore op,
            Contents t,
            Fpr a,
            @Follows("a") Fpr b,
            @Follows("b") Fpr c,
            @Follows("c") Fpr d,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b, c, d = llvm.aarch64.neon.ld4lane.t(a0, b0, c0, d0, i, p)",
            when = HAS_LANE,
            asm = "ld4 {{{a:v}.{t.1}-{d:v}.{t.1}}}[{i}], [{p}]",
            bits = "{LaneOfList(1, 4, t >> 1, i, a, p)}")
    record LoadLaneOfFour(
            Contents t,
            @Def @Tied("a0") Fpr a,
            @Def @Tied("b0") Fpr b,
            @Def @Tied("c0") Fpr c,
            @Def @Tied("d0") Fpr d,
            Fpr a0,
            @Follows("a0") Fpr b0,
            @Follows("b0") Fpr c0,
            @Follows("c0") Fpr d0,
            Lane i,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.st4lane.t(a, b, c, d, i, p)",
            when = HAS_LANE,
            asm = "st4 {{{a:v}.{t.1}-{d:v}.{t.1}}}[{i}], [{p}]",
            bits = "{LaneOfList(0, 4, t >> 1, i, a, p)}")
    record StoreLaneOfFour(
            Contents t,
            Fpr a,
            @Follows("a") Fpr b,
            @Follows("b") Fpr c,
            @Follows("c") Fpr d,
            Lane i,
            @NotZero Gpr p) {}
}
