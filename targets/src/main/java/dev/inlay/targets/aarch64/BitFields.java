package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Operands.Count;
import dev.inlay.targets.aarch64.Operands.Direction;
import dev.inlay.targets.aarch64.Operands.Extension;
import dev.inlay.targets.aarch64.Operands.Part;
import dev.inlay.targets.aarch64.Operands.Width;

/** Shifts, extensions, bit fields and bit counts. */
public interface BitFields {
    enum Movement {
        @Case(node = "shl", bits = "00")
        LSL,
        @Case(node = "lshr", bits = "01")
        LSR,
        @Case(node = "ashr", bits = "10")
        ASR,
        @Case(node = "rotr", bits = "11")
        ROR
    }

    enum Scan {
        @Case(node = "bitreverse", bits = "000")
        RBIT,
        @Case(node = "ctlz", bits = "100")
        CLZ
    }

    @Instruction(
            means = "d = op.i32(a, and(b, 31))",
            asm = "{op} {d}, {a}, {b}",
            bits = "0x1A 110 {b} 0010 {op} {a} {d}")
    record ShiftW(Movement op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = op.i64(a, and(b, 63))",
            asm = "{op} {d}, {a}, {b}",
            bits = "0x9A 110 {b} 0010 {op} {a} {d}")
    record ShiftX(Movement op, @Def Gpr d, Gpr a, Gpr b) {}

    @Rule(match = "op.i64(a, zext(b))", emit = "ShiftX(op, a, b)")
    @Rule(match = "op.i64(a, zext(and(b, 63)))", emit = "ShiftX(op, a, b)")
    record ShiftByWord(Movement op, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = shl.w(a, k)",
            asm = "lsl {d}, {a}, #{k}",
            bits = "{w} 10 100110 {w} {(-k & width - 1)[5:0]} {(width - 1 - k)[5:0]} {a} {d}")
    record ShiftLeft(Width w, @Def Gpr d, Gpr a, Count k) {}

    @Instruction(
            means = "d = op.w(a, k)",
            when = "op != LSL",
            asm = "{op} {d}, {a}, #{k}",
            bits = "{w} {op[0]} 0 100110 {w} {k} {w} 11111 {a} {d}")
    record ShiftRight(Direction op, Width w, @Def Gpr d, Gpr a, Count k) {}

    @Instruction(means = "d = rotr.w(a, k)", asm = "ror {d}, {a}, #{k}", bits = "{w} 00 100111 {w} 0 {a} {k} {a} {d}")
    record Rotate(Width w, @Def Gpr d, Gpr a, Count k) {}

    @Instruction(
            means = "d = or.w(shl(a, left), lshr(b, k))",
            when = "left + k == width",
            asm = "extr {d}, {a}, {b}, #{k}",
            bits = "{w} 00 100111 {w} 0 {b} {k} {a} {d}")
    record Extr(Width w, @Def Gpr d, Gpr a, Gpr b, Count left, Count k) {}

    @Instruction(
            means = "d = and.w(lshr(a, k), mask)",
            when = "Immediates.isRun(mask, 0, width) && k + Immediates.ones(mask, width) <= width",
            asm = "ubfx {d}, {a}, #{k}, #{Immediates.ones(mask, width)}",
            bits = "{w} 10 100110 {w} {k} {(k + Immediates.ones(mask, width) - 1)[5:0]} {a} {d}")
    record Ubfx(Width w, @Def Gpr d, Gpr a, Count k, long mask) {}

    @Instruction(
            means = "d = and.w(shl(a, k), mask)",
            when = "Immediates.isRun(mask, k, width)",
            asm = "ubfiz {d}, {a}, #{k}, #{Immediates.ones(mask, width)}",
            bits = "{w} 10 100110 {w} {(-k & width - 1)[5:0]} {(Immediates.ones(mask, width) - 1)[5:0]} {a} {d}")
    record Ubfiz(Width w, @Def Gpr d, Gpr a, Count k, long mask) {}

    @Rule(
            match = "shl.w(and(a, mask), k)",
            when = "Immediates.isRun(mask << k, k, width)",
            emit = "Ubfiz(w, a, k, mask << k << 64 - width >> 64 - width)")
    record MaskThenShift(Width w, Gpr a, Count k, long mask) {}

    @Instruction(
            means = "d = ashr.w(shl(a, left), right)",
            asm = "sbfm {d}, {a}, #{right - left & width - 1}, #{width - 1 - left}",
            bits = "{w} 00 100110 {w} {(right - left & width - 1)[5:0]} {(width - 1 - left)[5:0]} {a} {d}")
    record SignedField(Width w, @Def Gpr d, Gpr a, Count left, Count right) {}

    @Instruction(
            means = "d = shl(e(a), k)",
            when = "k < 32",
            asm = "{e.1}bfiz {d}, {a:x}, #{k}, #32",
            bits = "1 {e == UXTW} 0 100110 1 {(-k)[5:0]} 011111 {a} {d}")
    record ShiftWord(Extension e, @Def Gpr d, Gpr a, Count k) {}

    @Instruction(
            means = "d = or.w(and(a, kept), and(shl(b, k), mask))",
            when = "kept == ~mask && Immediates.isRun(mask, k, width)",
            asm = "bfi {d}, {b}, #{k}, #{Immediates.ones(mask, width)}",
            bits = "{w} 01 100110 {w} {(-k & width - 1)[5:0]} {(Immediates.ones(mask, width) - 1)[5:0]} {b} {d}")
    record Bfi(Width w, @Def @Tied("a") Gpr d, Gpr a, Gpr b, Count k, long mask, long kept) {}

    @Instruction(
            means = "d = or.w(and(a, kept), and(b, mask))",
            when = "kept == ~mask && Immediates.isRun(mask, 0, width)",
            asm = "bfxil {d}, {b}, #0, #{Immediates.ones(mask, width)}",
            bits = "{w} 01 100110 {w} 000000 {(Immediates.ones(mask, width) - 1)[5:0]} {b} {d}")
    record Bfxil(Width w, @Def @Tied("a") Gpr d, Gpr a, Gpr b, long mask, long kept) {}

    /** A sum of fields that do not overlap is their union. */
    @Rule(
            match = "or.w(and(b, mask), shl(a, k))",
            when = "mask == (1 << k) - 1 && k > 0",
            emit = "Bfi(w, b, a, k, ~mask, mask)")
    @Rule(
            match = "add.w(and(b, mask), shl(a, k))",
            when = "mask == (1 << k) - 1 && k > 0",
            emit = "Bfi(w, b, a, k, ~mask, mask)")
    record ShiftIn(Width w, Gpr a, Gpr b, Count k, long mask) {}

    @Instruction(
            means = "d = part.w(a)",
            asm = "{part} {d}, {a:w}",
            bits = "{w} 00 100110 {w} 000000 00 {part} 111 {a} {d}")
    record ExtendPart(Part part, Width w, @Def Gpr d, Gpr a) {}

    @Rule(match = "sext(part(a))", emit = "ExtendPart(part, X, a)")
    record ExtendPartOfWord(Part part, Gpr a) {}

    @Instruction(means = "d = sext(a)", asm = "sxtw {d}, {a}", bits = "0x9340 011111 {a} {d}")
    record Sxtw(@Def Gpr d, Gpr a) {}

    @Instruction(means = "d = zext(a)", asm = "mov {d:w}, {a}", bits = "0x2A 000 {a} 000000 11111 {d}")
    record Uxtw(@Def Gpr d, Gpr a) {}

    @Rule(match = "trunc(a)", emit = "a")
    @Rule(match = "zext(a)", when = "written(a)", emit = "a")
    record Reinterpret(Gpr a) {}

    @Instruction(means = "d = op.w(a)", asm = "{op} {d}, {a}", bits = "{w} 1011010 110 00000 000 {op} {a} {d}")
    record ScanBits(Scan op, Width w, @Def Gpr d, Gpr a) {}

    @Instruction(means = "d = bswap.w(a)", asm = "rev {d}, {a}", bits = "{w} 1011010 110 00000 00001 {w} {a} {d}")
    record Rev(Width w, @Def Gpr d, Gpr a) {}

    /** Only the vector unit counts ones. */
    @Instruction(
            means = "d = ctpop.i64(a)",
            asm = "fmov {t:d}, {a}; cnt {t:v}.8b, {t:v}.8b; addv {t:b}, {t:v}.8b; fmov {d}, {t:d}",
            bits = "0x9E67 000000 {a} {t}; 0x0E20 010110 {t} {t}; 0x0E31 101110 {t} {t}; 0x9E66 000000 {t} {d}",
            requires = "implicit-float",
            cost = 8)
    record CountOnes(@Def Gpr d, @Def Fpr t, Gpr a) {}
}
