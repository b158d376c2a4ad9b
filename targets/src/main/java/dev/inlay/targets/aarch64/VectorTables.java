package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.Shapes.Shape;

/** NEON lookups in a {@linkplain VectorLists list} of registers. An index beyond it gives zero, or keeps the old byte. */
final class VectorTables {
    private VectorTables() {}

    @Format(bits = "0 {t[0]} 001110 000 {index[4:0]} 0 {(count - 1)[1:0]} {keeps[0]} 00 {first[4:0]} {d[4:0]}")
    record TableLookup(long keeps, long count, long t, long d, long first, long index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl1.t(a, index)",
            when = "t >> 1 == 0",
            asm = "tbl {d:t}, {{{a:v}.16b}}, {index:t}",
            bits = "{TableLookup(0, 1, t, d, a, index)}")
    record LookUpInOne(Shape t, @Def Fpr d, Fpr a, Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbx1.t(kept, a, index)",
            when = "t >> 1 == 0",
            asm = "tbx {d:t}, {{{a:v}.16b}}, {index:t}",
            bits = "{TableLookup(1, 1, t, d, a, index)}")
    record LookUpOrKeepInOne(Shape t, @Def @Tied("kept") Fpr d, Fpr kept, Fpr a, Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl2.t(a, b, index)",
            when = "t >> 1 == 0",
            asm = "tbl {d:t}, {{{a:v}.16b-{b:v}.16b}}, {index:t}",
            bits = "{TableLookup(0, 2, t, d, a, index)}")
    record LookUpInTwo(
            Shape t,
            @Def Fpr d,
            @Fixed("v30") Fpr a,
            @Fixed("v31") Fpr b,
            Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbx2.t(kept, a, b, index)",
            when = "t >> 1 == 0",
            asm = "tbx {d:t}, {{{a:v}.16b-{b:v}.16b}}, {index:t}",
            bits = "{TableLookup(1, 2, t, d, a, index)}")
    record LookUpOrKeepInTwo(
            Shape t,
            @Def @Tied("kept") Fpr d,
            Fpr kept,
            @Fixed("v30") Fpr a,
            @Fixed("v31") Fpr b,
            Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl3.t(a, b, c, index)",
            when = "t >> 1 == 0",
            asm = "tbl {d:t}, {{{a:v}.16b-{c:v}.16b}}, {index:t}",
            bits = "{TableLookup(0, 3, t, d, a, index)}")
    record LookUpInThree(
            Shape t,
            @Def Fpr d,
            @Fixed("v29") Fpr a,
            @Fixed("v30") Fpr b,
            @Fixed("v31") Fpr c,
            Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbx3.t(kept, a, b, c, index)",
            when = "t >> 1 == 0",
            asm = "tbx {d:t}, {{{a:v}.16b-{c:v}.16b}}, {index:t}",
            bits = "{TableLookup(1, 3, t, d, a, index)}")
    record LookUpOrKeepInThree(
            Shape t,
            @Def @Tied("kept") Fpr d,
            Fpr kept,
            @Fixed("v29") Fpr a,
            @Fixed("v30") Fpr b,
            @Fixed("v31") Fpr c,
            Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl4.t(a, b, c, last, index)",
            when = "t >> 1 == 0",
            asm = "tbl {d:t}, {{{a:v}.16b-{last:v}.16b}}, {index:t}",
            bits = "{TableLookup(0, 4, t, d, a, index)}")
    record LookUpInFour(
            Shape t,
            @Def Fpr d,
            @Fixed("v28") Fpr a,
            @Fixed("v29") Fpr b,
            @Fixed("v30") Fpr c,
            @Fixed("v31") Fpr last,
            Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbx4.t(kept, a, b, c, last, index)",
            when = "t >> 1 == 0",
            asm = "tbx {d:t}, {{{a:v}.16b-{last:v}.16b}}, {index:t}",
            bits = "{TableLookup(1, 4, t, d, a, index)}")
    record LookUpOrKeepInFour(
            Shape t,
            @Def @Tied("kept") Fpr d,
            Fpr kept,
            @Fixed("v28") Fpr a,
            @Fixed("v29") Fpr b,
            @Fixed("v30") Fpr c,
            @Fixed("v31") Fpr last,
            Fpr index) {}
}
