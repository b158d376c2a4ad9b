package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Rule;
import dev.inlay.targets.x86.Arithmetic.Count;
import dev.inlay.targets.x86.Operands.Width;
import dev.inlay.targets.x86.X86.Gpr;

/** BMI1 and BMI2, whose instructions overwrite no input. */
public interface BitManipulation {
    enum FreeShift {
        @Case(node = "shl", bits = "0x660F38F7")
        SHLX,
        @Case(node = "lshr", bits = "0xF20F38F7")
        SHRX,
        @Case(node = "ashr", bits = "0xF30F38F7")
        SARX
    }

    /** Each takes its field's bounds from the second operand. */
    enum Field {
        @Case(node = "llvm.x86.bmi.bextr.32", type = I32, bits = "0x0F38F7", requires = "bmi")
        BEXTRL,
        @Case(node = "llvm.x86.bmi.bextr.64", type = I64, bits = "0x0F38F7", requires = "bmi")
        BEXTRQ,
        @Case(node = "llvm.x86.bmi.bzhi.32", type = I32, bits = "0x0F38F5", requires = "bmi2")
        BZHIL,
        @Case(node = "llvm.x86.bmi.bzhi.64", type = I64, bits = "0x0F38F5", requires = "bmi2")
        BZHIQ
    }

    enum Scatter {
        @Case(node = "llvm.x86.bmi.pdep.32", type = I32, bits = "0xF20F38F5")
        PDEPL,
        @Case(node = "llvm.x86.bmi.pdep.64", type = I64, bits = "0xF20F38F5")
        PDEPQ,
        @Case(node = "llvm.x86.bmi.pext.32", type = I32, bits = "0xF30F38F5")
        PEXTL,
        @Case(node = "llvm.x86.bmi.pext.64", type = I64, bits = "0xF30F38F5")
        PEXTQ
    }

    @Instruction(
            means = "d = and.w(not(a), b)",
            asm = "andn{w} {b}, {a}, {d}",
            bits = "{Vex(width, false, 0x0F38F2, d, a, b)}",
            clobbers = "flags",
            requires = "bmi")
    record Andn(Width w, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            means = "d = and.w(add(a, -1), a)",
            asm = "blsr{w} {a}, {d}",
            bits = "{Vex(width, false, 0x0F38F3, 1, d, a)}",
            clobbers = "flags",
            requires = "bmi")
    record Blsr(Width w, @Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = and.w(neg(a), a)",
            asm = "blsi{w} {a}, {d}",
            bits = "{Vex(width, false, 0x0F38F3, 3, d, a)}",
            clobbers = "flags",
            requires = "bmi")
    record Blsi(Width w, @Def Gpr d, Gpr a) {}

    @Instruction(
            means = "d = rotr.w(a, c)",
            asm = "rorx{w} ${c}, {a}, {d}",
            bits = "{Vex(width, false, 0xF20F3AF0, d, 0, a)}; {c}",
            requires = "bmi2")
    record Rorx(Width w, @Def Gpr d, Gpr a, Count c) {}

    @Rule(match = "rotl.w(a, c)", when = "c > 0", emit = "Rorx(w, a, width - c)")
    record RotateLeftFreely(Width w, Gpr a, Count c) {}

    @Rule(match = "op.i64(a, zext(n))", emit = "FreeShiftQuad(op, a, n)")
    @Rule(match = "op.i64(a, zext(and(n, 63)))", emit = "FreeShiftQuad(op, a, n)")
    record FreeShiftByNarrowCount(FreeShift op, Gpr a, Gpr n) {}

    @Instruction(
            means = "d = op.i32(a, and(n, 31))",
            asm = "{op}l {n}, {a}, {d}",
            bits = "{Vex(32, false, op, d, n, a)}",
            requires = "bmi2")
    record FreeShiftLong(FreeShift op, @Def Gpr d, Gpr a, Gpr n) {}

    @Instruction(
            means = "d = op.i64(a, and(n, 63))",
            asm = "{op}q {n}, {a}, {d}",
            bits = "{Vex(64, false, op, d, n, a)}",
            requires = "bmi2")
    record FreeShiftQuad(FreeShift op, @Def Gpr d, Gpr a, Gpr n) {}

    @Instruction(
            intrinsic = "d = op(a, b)",
            asm = "{op} {b}, {a}, {d}",
            bits = "{Vex(width, false, op, d, b, a)}",
            clobbers = "flags")
    record CutField(Field op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            intrinsic = "d = op(a, mask)",
            asm = "{op} {mask}, {a}, {d}",
            bits = "{Vex(width, false, op, d, a, mask)}",
            requires = "bmi2",
            cost = 3)
    record MoveBits(Scatter op, @Def Gpr d, Gpr a, Gpr mask) {}
}
