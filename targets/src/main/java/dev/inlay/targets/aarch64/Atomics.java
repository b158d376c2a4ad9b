package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Gpr;
import dev.inlay.targets.aarch64.Operands.Width;

/** Atomic updates and fences. Every update here acquires and releases. A loop keeps its status in the scratch register. */
public interface Atomics {
    /** The bits are those of the instruction in the middle of the loop. */
    enum Combination {
        @Case(node = "atomic_add", bits = "0001011")
        ADD,
        @Case(node = "atomic_and", bits = "0001010")
        AND,
        @Case(node = "atomic_or", bits = "0101010")
        ORR,
        @Case(node = "atomic_xor", bits = "1001010")
        EOR
    }

    enum Update {
        @Case(node = "atomic_add", bits = "0000")
        LDADD,
        @Case(node = "atomic_xor", bits = "0010")
        LDEOR,
        @Case(node = "atomic_or", bits = "0011")
        LDSET,
        @Case(node = "atomic_smax", bits = "0100")
        LDSMAX,
        @Case(node = "atomic_smin", bits = "0101")
        LDSMIN,
        @Case(node = "atomic_umax", bits = "0110")
        LDUMAX,
        @Case(node = "atomic_umin", bits = "0111")
        LDUMIN,
        @Case(node = "atomic_xchg", bits = "1000")
        SWP
    }

    enum Ordering {
        @Case(node = "fence", bits = "1011")
        ISH,
        @Case(node = "fence_acquire", bits = "1001")
        ISHLD
    }

    @Instruction(
            means = "d = atomic_load.w(p)",
            asm = "ldar {d}, [{p}]",
            bits = "1 {w} 00 0x8DF 111111 {p} {d}",
            cost = 4)
    record Ldar(Width w, @Def Gpr d, @NotZero Gpr p) {}

    @Instruction(
            means = "atomic_store.w(p, v)",
            asm = "stlr {v}, [{p}]",
            bits = "1 {w} 00 0x89F 111111 {p} {v}",
            cost = 2)
    record Stlr(Width w, Gpr v, @NotZero Gpr p) {}

    @Instruction(
            means = "d = cmpxchg.w(p, expected, v)",
            asm = "1: ldaxr {d}, [{p}]; cmp {d}, {expected}; b.ne 2f; stlxr w16, {v}, [{p}]; cbnz w16, 1b; 2:",
            bits = "1 {w} 00 0x85F 111111 {p} {d}; {w} 1101011 000 {expected} 000000 {d} 11111; 0x54000061;"
                    + " 1 {w} 00 0x810 111111 {p} {v}; 0x35FFFF90",
            clobbers = "flags",
            cost = 14)
    record ExchangeIfEqual(
            Width w, @Def(early = true) Gpr d, @NotZero Gpr p, Gpr expected, Gpr v) {}

    @Instruction(
            means = "d = atomic_xchg.w(p, v)",
            asm = "1: ldaxr {d}, [{p}]; stlxr w16, {v}, [{p}]; cbnz w16, 1b",
            bits = "1 {w} 00 0x85F 111111 {p} {d}; 1 {w} 00 0x810 111111 {p} {v}; 0x35FFFFD0",
            cost = 12)
    record Exchange(
            Width w, @Def(early = true) Gpr d, @NotZero Gpr p, Gpr v) {}

    @Instruction(
            means = "d = op.w(p, v)",
            asm = "1: ldaxr {d}, [{p}]; {op} {t}, {d}, {v}; stlxr w16, {t}, [{p}]; cbnz w16, 1b",
            bits =
                    "1 {w} 00 0x85F 111111 {p} {d}; {w} {op} 000 {v} 000000 {d} {t}; 1 {w} 00 0x810 111111 {p} {t}; 0x35FFFFB0",
            cost = 13)
    record Combine(
            Combination op,
            Width w,
            @Def(early = true) Gpr d,
            @Def(early = true) Gpr t,
            @NotZero Gpr p,
            Gpr v) {}

    @Instruction(
            means = "d = cmpxchg.w(p, expected, v)",
            asm = "casal {d}, {v}, [{p}]",
            bits = "1 {w} 001000 111 {d} 111111 {p} {v}",
            requires = "lse",
            cost = 10)
    record Casal(
            Width w, @Def @Tied("expected") Gpr d, @NotZero Gpr p, Gpr expected, Gpr v) {}

    @Instruction(
            means = "d = op.w(p, v)",
            asm = "{op}al {v}, {d}, [{p}]",
            bits = "1 {w} 111000 111 {v} {op} 00 {p} {d}",
            requires = "lse",
            cost = 10)
    record UpdateAtOnce(
            Update op, Width w, @Def Gpr d, @NotZero Gpr p, Gpr v) {}

    /** Only a store that succeeds shows that both words were read at once, so a failure stores the old ones back. */
    @Instruction(
            intrinsic = "low, high = llvm.inlay.cmpxchg.pair(p, oldLow, oldHigh, newLow, newHigh)",
            asm = "1: ldaxp {low}, {high}, [{p}]; cmp {low}, {oldLow}; ccmp {high}, {oldHigh}, #0, eq;"
                    + " csel {s}, {newLow}, {low}, eq; csel {t}, {newHigh}, {high}, eq;"
                    + " stlxp w16, {s}, {t}, [{p}]; cbnz w16, 1b",
            bits =
                    "0xC87F 1 {high} {p} {low}; 0xEB 000 {oldLow} 000000 {low} 11111; 0xFA 010 {oldHigh} 000000 {high} 00000;"
                            + " 0x9A 100 {low} 000000 {newLow} {s}; 0x9A 100 {high} 000000 {newHigh} {t};"
                            + " 0xC830 1 {t} {p} {s}; 0x35FFFF50",
            clobbers = "flags",
            cost = 20)
    record ExchangePairIfEqual(
            @Def(early = true) Gpr low,
            @Def(early = true) Gpr high,
            @Def(early = true) Gpr s,
            @Def(early = true) Gpr t,
            @NotZero Gpr p,
            Gpr oldLow,
            Gpr oldHigh,
            Gpr newLow,
            Gpr newHigh) {}

    @Instruction(means = "order()", asm = "dmb {order}", bits = "0xD5033 {order} 0xBF")
    record Fence(Ordering order) {}
}
