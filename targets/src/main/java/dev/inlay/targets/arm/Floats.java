package dev.inlay.targets.arm;

import static dev.inlay.dsl.ValueType.F32;
import static dev.inlay.dsl.ValueType.F64;

import dev.inlay.dsl.Base;
import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Operand;
import dev.inlay.dsl.Rule;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.arm.Arm.Fpr;
import dev.inlay.targets.arm.Arm.Gpr;
import dev.inlay.targets.arm.Conditions.Cond;
import dev.inlay.targets.arm.Memory.WordOffset;

/** VFP. The number of a double is also the upper four bits of the number of the float in its lower half. */
public interface Floats {
    String FLAGS = "; 0xEEF1; 0xFA10";

    enum Precision {
        @Case(type = F32, asm = "f32|s", bits = "1010")
        SINGLE,
        @Case(type = F64, asm = "f64|d", bits = "1011")
        DOUBLE
    }

    enum Operation {
        @Case(node = "fadd", bits = "0011 0000")
        VADD,
        @Case(node = "fsub", bits = "0011 0100")
        VSUB,
        @Case(node = "fmul", bits = "0010 0000")
        VMUL,
        @Case(node = "fdiv", bits = "1000 0000", cost = 10)
        VDIV
    }

    /** These round the product, and so are exact. */
    enum Accumulation {
        @Case(node = "fadd", bits = "0000")
        VMLA,
        @Case(node = "fsub", bits = "0100")
        VMLS
    }

    enum Function {
        @Case(node = "fabs", bits = "0000 1100")
        VABS,
        @Case(node = "fneg", bits = "0001 0100")
        VNEG,
        @Case(node = "fsqrt", bits = "0001 1100", cost = 10)
        VSQRT
    }

    enum ToInteger {
        @Case(node = "fptoui_sat", bits = "0")
        U32,
        @Case(node = "fptosi_sat", bits = "1")
        S32
    }

    enum FromInteger {
        @Case(node = "uitofp", asm = "u32", bits = "0")
        UNSIGNED,
        @Case(node = "sitofp", asm = "s32", bits = "1")
        SIGNED
    }

    /** A sign, three bits of exponent and four of fraction. */
    @Immediate(
            bits = 8,
            test = "widened(shortened(value, width), width) == value",
            encode = "shortened(value, width)",
            decode = "widened(field, width)")
    record ShortFloat(long value) {}

    @Operand(
            match = {"add(base, offset)", "base"},
            asm = "[{base}, #{offset}]")
    record Place(@Base("offset") Gpr base, WordOffset offset) {}

    @Instruction(means = "d = a", asm = "vmov.f64 {d:P}, {a:P}", bits = "0xEEB0; {d} 0xB4 {a}", cost = 2)
    record Vmov(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = load.p(m)",
            asm = "vldr {d}, {m}",
            bits = "0xED {m.offset[8]} 001 {m.base}; {d} {p} {m.offset[7:0]}",
            cost = 3)
    record Vldr(Precision p, @Def Fpr d, Place m) {}

    @Instruction(
            means = "store.p(m, v)",
            asm = "vstr {v}, {m}",
            bits = "0xED {m.offset[8]} 000 {m.base}; {v} {p} {m.offset[7:0]}",
            cost = 2)
    record Vstr(Precision p, Fpr v, Place m) {}

    @Instruction(
            means = "d = op.p(a, b)",
            asm = "{op}.{p} {d}, {a}, {b}",
            bits = "0xEE {op[7:4]} {a}; {d} {p} {op[3:0]} {b}",
            cost = 3)
    record Binary(Operation op, Precision p, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "d = op.p(c, fmul(a, b))",
            asm = "{op}.{p} {d}, {a}, {b}",
            bits = "0xEE0 {a}; {d} {p} {op} {b}",
            cost = 5)
    record Accumulate(
            Accumulation op, Precision p, @Def @Tied("c") Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            means = "d = op.p(a)",
            asm = "{op}.{p} {d}, {a}",
            bits = "0xEEB {op[7:4]}; {d} {p} {op[3:0]} {a}",
            cost = 2)
    record Unary(Function op, Precision p, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = fcopysign.f64(a, b)",
            asm = "vmov r12, {b:upper}; vabs.f64 {d}, {a}; cmp.w r12, #0; it lt; vneglt.f64 {d}, {d}",
            bits = "0xEE1 {b}; 0xCA90; 0xEEB0; {d} 0xBC {a}; 0xF1BC; 0x0F00; 0xBFB8; 0xEEB1; {d} 0xB4 {d}",
            clobbers = "flags",
            cost = 9)
    record CopySign(@Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            means = "Cond = Cond.p(a, b)",
            asm = "vcmp.{p} {a}, {b}; vmrs APSR_nzcv, fpscr",
            bits = "0xEEB4; {a} {p} 0x4 {b}" + FLAGS,
            cost = 4)
    record Vcmp(Precision p, Fpr a, Fpr b) {}

    @Instruction(
            means = "Cond = Cond.p(a, 0)",
            asm = "vcmp.{p} {a}, #0; vmrs APSR_nzcv, fpscr",
            bits = "0xEEB5; {a} {p} 0x40" + FLAGS,
            cost = 4)
    record VcmpZero(Precision p, Fpr a) {}

    @Instruction(
            means = "d = select.p(cc, x, y)",
            asm = "it {cc}; vmov{cc}.{p} {d}, {x}",
            bits = "0xBF {cc} 1000; 0xEEB0; {d} {p} 0x4 {x}",
            cost = 3)
    record SelectFloat(Precision p, Cond cc, @Def @Tied("y") Fpr d, Fpr x, Fpr y) {}

    @Instruction(
            means = "d = op.i32.p(a)",
            asm = "vcvt.{op}.{p} {t:s}, {a}; vmov {d}, {t:s}",
            bits = "0xEEB 110 {op}; {t} {p} 0xC {a}; 0xEE1 {t}; {d} 0xA10",
            cost = 5)
    record Truncate(
            ToInteger op, Precision p, @Def Gpr d, @Def Fpr t, Fpr a) {}

    @Instruction(
            means = "d = op.p.i32(a)",
            asm = "vmov {d:s}, {a}; vcvt.{p}.{op} {d}, {d:s}",
            bits = "0xEE0 {d}; {a} 0xA10; 0xEEB8; {d} {p} {op} 100 {d}",
            cost = 5)
    record Convert(FromInteger op, Precision p, @Def Fpr d, Gpr a) {}

    @Instruction(means = "d = fpext(a)", asm = "vcvt.f64.f32 {d}, {a}", bits = "0xEEB7; {d} 0xAC {a}", cost = 2)
    record Widen(@Def Fpr d, Fpr a) {}

    @Instruction(means = "d = fptrunc(a)", asm = "vcvt.f32.f64 {d}, {a}", bits = "0xEEB7; {d} 0xBC {a}", cost = 2)
    record Narrow(@Def Fpr d, Fpr a) {}

    @Instruction(means = "d = bitcast.i32(a)", asm = "vmov {d}, {a}", bits = "0xEE1 {a}; {d} 0xA10", cost = 2)
    record ToBits(@Def Gpr d, Fpr a) {}

    @Instruction(means = "d = bitcast.f32(a)", asm = "vmov {d}, {a}", bits = "0xEE0 {d}; {a} 0xA10", cost = 2)
    record FromBits(@Def Fpr d, Gpr a) {}

    @Instruction(
            intrinsic = "lower, upper = llvm.inlay.split.double(a)",
            asm = "vmov {lower}, {upper}, {a}",
            bits = "0xEC5 {upper}; {lower} 0xB1 {a}",
            cost = 2)
    record SplitDouble(@Def Gpr lower, @Def Gpr upper, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.inlay.join.words(lower, upper)",
            asm = "vmov {d}, {lower}, {upper}",
            bits = "0xEC4 {upper}; {lower} 0xB1 {d}",
            cost = 2)
    record JoinWords(@Def Fpr d, Gpr lower, Gpr upper) {}

    @Instruction(
            intrinsic = "d.f64 = llvm.inlay.join.floats(lower.f32, upper.f32)",
            asm = "vmov.f32 {d:upper}, {upper}",
            bits = "0xEEF0; {d} 0xA4 {upper}",
            cost = 2)
    record JoinFloats(@Def @Tied("lower") Fpr d, Fpr lower, Fpr upper) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.inlay.upper.float(a.f64)",
            asm = "vmov.f32 {d}, {a:upper}",
            bits = "0xEEB0; {d} 0xA6 {a}",
            cost = 2)
    record UpperFloat(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = fconst.p(c)",
            asm = "fconst{p.1} {d}, #{shortened(c, width)}",
            bits = "0xEEB {c[7:4]}; {d} {p} 0x0 {c[3:0]}",
            requires = "vfp3d16",
            cost = 2)
    record FloatConstant(Precision p, @Def Fpr d, ShortFloat c) {}

    /** The address of a pool costs more than these. */
    @Rule(match = "fconst.f32(c)", emit = "FromBits(c << 32 >> 32)")
    @Rule(match = "fconst.f64(c)", when = "c << 32 == 0", emit = "JoinWords(0, c >> 32)")
    record RoundConstant(long c) {}

    static long shortened(long bits, int width) {
        return (bits >> width - 1 & 1) << 7 | bits >> (width == Float.SIZE ? 19 : 48) & 0x7F;
    }

    static long widened(long field, int width) {
        int fraction = width == Float.SIZE ? 19 : 48;
        long exponent = (1L << width - 2) - (field >> 6 & 1) * (1L << fraction + 6);
        long bits = (field >> 7) << width - 1 | exponent | (field & 0x3F) << fraction;
        return bits << -width >> -width;
    }
}
