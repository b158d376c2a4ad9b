package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.Addresses.Address;
import dev.inlay.targets.aarch64.Floats.FromInteger;
import dev.inlay.targets.aarch64.Floats.Function;
import dev.inlay.targets.aarch64.Floats.Operation;
import dev.inlay.targets.aarch64.Floats.Precision;
import dev.inlay.targets.aarch64.Floats.ToInteger;
import dev.inlay.targets.aarch64.Vectors.FloatLanewise;

/**
 * Arithmetic on halves. No type of the patterns is a half, so lowering asks for it by the names of intrinsics. A scalar
 * half travels as the bits of an {@code f32}.
 */
public interface HalfFloats {
    @Instruction(
            intrinsic = "d.f32 = llvm.inlay.op.f16(a.f32, b.f32)",
            asm = "{op} {d:h}, {a:h}, {b:h}",
            bits = "0x1E 111 {b} {op} 10 {a} {d}",
            requires = "fullfp16")
    record HalfBinary(Operation op, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.inlay.op.f16(a.f32)",
            asm = "{op} {d:h}, {a:h}",
            bits = "0x1E 111 00 {op[10:7]} 10000 {a} {d}",
            requires = "fullfp16")
    record HalfUnary(Function op, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.inlay.fma.f16(a.f32, b.f32, c.f32)",
            asm = "fmadd {d:h}, {a:h}, {b:h}, {c:h}",
            bits = "0x1F 110 {b} 0 {c} {a} {d}",
            requires = "fullfp16")
    record HalfFmadd(@Def Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            intrinsic = "d = llvm.inlay.op.v8f16(a, b)",
            asm = "{op} {d:v}.8h, {a:v}.8h, {b:v}.8h",
            bits = "01 {op[4]} 01110 {op[3]} 10 {b} 00 {op[2:0]} 1 {a} {d}",
            requires = "fullfp16")
    record HalvesBinary(FloatLanewise op, @Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.inlay.op.v8f16(a)",
            asm = "{op} {d:v}.8h, {a:v}.8h",
            bits = "01 {op[6]} 01110 {op[5]} 1 11100 {op[4:0]} 10 {a} {d}",
            requires = "fullfp16")
    record HalvesUnary(Function op, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.inlay.fma.v8f16(a, b, c)",
            asm = "fmla {d:v}.8h, {a:v}.8h, {b:v}.8h",
            bits = "0x4E 010 {b} 000011 {a} {d}",
            requires = "fullfp16")
    record HalvesFmla(@Def @Tied("c") Fpr d, Fpr a, Fpr b, Fpr c) {}

    @Instruction(
            intrinsic = "d = llvm.inlay.op.v8f16(a)",
            asm = "{op} {d:v}.8h, {a:v}.8h",
            bits = "01 {op} 01110 0xF9 101110 {a} {d}",
            requires = "fullfp16")
    record HalvesTruncate(ToInteger op, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.inlay.op.v8f16(a)",
            asm = "{op} {d:v}.8h, {a:v}.8h",
            bits = "01 {op} 01110 0x79 110110 {a} {d}",
            requires = "fullfp16")
    record HalvesConvert(FromInteger op, @Def Fpr d, Fpr a) {}

    /** Lowering and {@code arm_neon.h} each have a name for the conversions of four lanes. */
    enum FromHalves {
        @Case(node = "inlay.fpext_low.v8f16")
        GENERIC,
        @Case(node = "aarch64.neon.vcvthf2fp")
        NEON
    }

    enum ToHalves {
        @Case(node = "inlay.fptrunc_low.v8f16")
        GENERIC,
        @Case(node = "aarch64.neon.vcvtfp2hf")
        NEON
    }

    @Instruction(intrinsic = "d = llvm.op(a)", asm = "fcvtl {d:v}.4s, {a:v}.4h", bits = "0x0E21 011110 {a} {d}")
    record WidenHalves(FromHalves op, @Def Fpr d, Fpr a) {}

    @Instruction(intrinsic = "d = llvm.op(a)", asm = "fcvtn {d:v}.4h, {a:v}.4s", bits = "0x0E21 011010 {a} {d}")
    record NarrowToHalves(ToHalves op, @Def Fpr d, Fpr a) {}

    // These keep a half in its register between memory, arithmetic and conversions.

    @Instruction(
            means = "d = fpext_half(bitcast.i32(a))",
            asm = "fcvt {d}, {a:h}",
            bits = "0x1EE2 010000 {a} {d}",
            cost = 2)
    record WidenHalf(@Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = bitcast.f32(fptrunc_half.i32.p(a))",
            asm = "fcvt {d:h}, {a}",
            bits = "0x1E 0 {p} 100011 110000 {a} {d}",
            cost = 2)
    record NarrowToHalf(Precision p, @Def Fpr d, Fpr a) {}

    @Instruction(
            means = "d = bitcast.f32(uload16(m))",
            asm = "ldr {d:h}, {m}",
            bits = "01 11110 {m.mode[12]} 01 {m.mode[11:0]} {m.base} {d}",
            cost = 3)
    record LoadHalf(@Def Fpr d, Address m) {}

    @Instruction(
            means = "store16(m, bitcast.i32(v))",
            asm = "str {v:h}, {m}",
            bits = "01 11110 {m.mode[12]} 00 {m.mode[11:0]} {m.base} {v}")
    record StoreHalf(Fpr v, Address m) {}
}
