package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.VectorIntrinsics.Arrangement;

/** NEON intrinsics on lists of registers. A list needs consecutive numbers, so it takes the last ones. */
final class VectorLists {
    private VectorLists() {}

    @Instruction(
            intrinsic = "a, b = llvm.aarch64.neon.ld2.t(p)",
            asm = "ld2 {{{a:v}.{t.0}-{b:v}.{t.0}}}, [{p}]",
            bits = "0 {t[0]} 001100 0x40 1000 {t[2:1]} {p} {a}")
    record LoadTwo(
            Arrangement t,
            @Def @Fixed("v30") Fpr a,
            @Def @Fixed("v31") Fpr b,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.st2.t(a, b, p)",
            asm = "st2 {{{a:v}.{t.0}-{b:v}.{t.0}}}, [{p}]",
            bits = "0 {t[0]} 001100 0x00 1000 {t[2:1]} {p} {a}")
    record StoreTwo(
            Arrangement t,
            @Fixed("v30") Fpr a,
            @Fixed("v31") Fpr b,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b, c = llvm.aarch64.neon.ld3.t(p)",
            asm = "ld3 {{{a:v}.{t.0}-{c:v}.{t.0}}}, [{p}]",
            bits = "0 {t[0]} 001100 0x40 0100 {t[2:1]} {p} {a}")
    record LoadThree(
            Arrangement t,
            @Def @Fixed("v29") Fpr a,
            @Def @Fixed("v30") Fpr b,
            @Def @Fixed("v31") Fpr c,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.st3.t(a, b, c, p)",
            asm = "st3 {{{a:v}.{t.0}-{c:v}.{t.0}}}, [{p}]",
            bits = "0 {t[0]} 001100 0x00 0100 {t[2:1]} {p} {a}")
    record StoreThree(
            Arrangement t,
            @Fixed("v29") Fpr a,
            @Fixed("v30") Fpr b,
            @Fixed("v31") Fpr c,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b, c, d = llvm.aarch64.neon.ld4.t(p)",
            asm = "ld4 {{{a:v}.{t.0}-{d:v}.{t.0}}}, [{p}]",
            bits = "0 {t[0]} 001100 0x40 0000 {t[2:1]} {p} {a}")
    record LoadFour(
            Arrangement t,
            @Def @Fixed("v28") Fpr a,
            @Def @Fixed("v29") Fpr b,
            @Def @Fixed("v30") Fpr c,
            @Def @Fixed("v31") Fpr d,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "llvm.aarch64.neon.st4.t(a, b, c, d, p)",
            asm = "st4 {{{a:v}.{t.0}-{d:v}.{t.0}}}, [{p}]",
            bits = "0 {t[0]} 001100 0x00 0000 {t[2:1]} {p} {a}")
    record StoreFour(
            Arrangement t,
            @Fixed("v28") Fpr a,
            @Fixed("v29") Fpr b,
            @Fixed("v30") Fpr c,
            @Fixed("v31") Fpr d,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b = llvm.aarch64.neon.ld1x2.t(p)",
            asm = "ld1 {{{a:v}.{t.0}-{b:v}.{t.0}}}, [{p}]",
            bits = "0 {t[0]} 001100 0x40 1010 {t[2:1]} {p} {a}")
    record LoadRunOfTwo(
            Arrangement t,
            @Def @Fixed("v30") Fpr a,
            @Def @Fixed("v31") Fpr b,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "a, b, c, d = llvm.aarch64.neon.ld1x4.t(p)",
            asm = "ld1 {{{a:v}.{t.0}-{d:v}.{t.0}}}, [{p}]",
            bits = "0 {t[0]} 001100 0x40 0010 {t[2:1]} {p} {a}")
    record LoadRunOfFour(
            Arrangement t,
            @Def @Fixed("v28") Fpr a,
            @Def @Fixed("v29") Fpr b,
            @Def @Fixed("v30") Fpr c,
            @Def @Fixed("v31") Fpr d,
            @NotZero Gpr p) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl1.t(a, index)",
            when = "t == V8I8 || t == V16I8",
            asm = "tbl {d:v}.{t.0}, {{{a:v}.16b}}, {index:v}.{t.0}",
            bits = "0 {t[0]} 001110 000 {index} 0 00 000 {a} {d}")
    record LookUpInOne(Arrangement t, @Def Fpr d, Fpr a, Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl2.t(a, b, index)",
            when = "t == V8I8 || t == V16I8",
            asm = "tbl {d:v}.{t.0}, {{{a:v}.16b-{b:v}.16b}}, {index:v}.{t.0}",
            bits = "0 {t[0]} 001110 000 {index} 0 01 000 {a} {d}")
    record LookUpInTwo(
            Arrangement t,
            @Def Fpr d,
            @Fixed("v30") Fpr a,
            @Fixed("v31") Fpr b,
            Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl4.t(a, b, c, last, index)",
            when = "t == V8I8 || t == V16I8",
            asm = "tbl {d:v}.{t.0}, {{{a:v}.16b-{last:v}.16b}}, {index:v}.{t.0}",
            bits = "0 {t[0]} 001110 000 {index} 0 11 000 {a} {d}")
    record LookUpInFour(
            Arrangement t,
            @Def Fpr d,
            @Fixed("v28") Fpr a,
            @Fixed("v29") Fpr b,
            @Fixed("v30") Fpr c,
            @Fixed("v31") Fpr last,
            Fpr index) {}
}
