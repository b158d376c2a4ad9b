package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Def;
import dev.inlay.dsl.Follows;
import dev.inlay.dsl.Format;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;
import dev.inlay.targets.aarch64.Shapes.Shape;

/** NEON lookups in a {@linkplain VectorLists list} of registers. An index beyond it gives zero, or keeps the old byte. */
public interface VectorTables {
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
            Shape t, @Def Fpr d, Fpr a, @Follows("a") Fpr b, Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbx2.t(kept, a, b, index)",
            when = "t >> 1 == 0",
            asm = "tbx {d:t}, {{{a:v}.16b-{b:v}.16b}}, {index:t}",
            bits = "{TableLookup(1, 2, t, d, a, index)}")
    record LookUpOrKeepInTwo(
            Shape t,
            @Def @Tied("kept") Fpr d,
            Fpr kept,
            Fpr a,
            @Follows("a") Fpr b,
            Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl3.t(a, b, c, index)",
            when = "t >> 1 == 0",
            asm = "tbl {d:t}, {{{a:v}.16b-{c:v}.16b}}, {index:t}",
            bits = "{TableLookup(0, 3, t, d, a, index)}")
    record LookUpInThree(
            Shape t,
            @Def Fpr d,
            Fpr a,
            @Follows("a") Fpr b,
            @Follows("b") Fpr c,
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
            Fpr a,
            @Follows("a") Fpr b,
            @Follows("b") Fpr c,
            Fpr index) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.tbl4.t(a, b, c, last, index)",
            when = "t >> 1 == 0",
            asm = "tbl {d:t}, {{{a:v}.16b-{last:v}.16b}}, {index:t}",
            bits = "{TableLookup(0, 4, t, d, a, index)}")
    record LookUpInFour(
            Shape t,
            @Def Fpr d,
            Fpr a,
            @Follows("a") Fpr b,
            @Follows("b") Fpr c,
            @Follows("c") Fpr last,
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
            Fpr a,
            @Follows("a") Fpr b,
            @Follows("b") Fpr c,
            @Follows("c") Fpr last,
            Fpr index) {}
}
