package dev.inlay.targets.arm;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.arm.Arm.Gpr;

/** Atomic updates, each a loop between two barriers with its status in r12. */
public interface Atomics {
    String BARRIER = "0xF3BF; 0x8F5B";
    String OPEN = "dmb ish; 1: ldrex {d}, [{p}]; ";
    String OPEN_BITS = BARRIER + "; 0xE85 {p}; {d} 0xF00; ";
    String CLOSE = ", [{p}]; cmp.w r12, #0; bne.n 1b; 2: dmb ish";
    String RETRY = "; 0xF1BC; 0x0F00; 0xD1 ";

    enum Combination {
        @Case(node = "atomic_add", bits = "1000")
        ADD,
        @Case(node = "atomic_and", bits = "0000")
        AND,
        @Case(node = "atomic_or", bits = "0010")
        ORR,
        @Case(node = "atomic_xor", bits = "0100")
        EOR
    }

    @Instruction(means = "fence()", asm = "dmb ish", bits = BARRIER)
    record Dmb() {}

    @Instruction(
            means = "d = cmpxchg(p, expected, v)",
            asm = OPEN + "cmp.w {d}, {expected}; bne.n 2f; strex r12, {v}" + CLOSE,
            bits = OPEN_BITS + "0xEBB {d}; 0x0F0 {expected}; 0xD104; 0xE84 {p}; {v} 0xC00" + RETRY + "0xF5; " + BARRIER,
            clobbers = "flags",
            cost = 14)
    record ExchangeIfEqual(@Def(early = true) Gpr d, Gpr p, Gpr expected, Gpr v) {}

    @Instruction(
            means = "d = atomic_xchg(p, v)",
            asm = OPEN + "strex r12, {v}" + CLOSE,
            bits = OPEN_BITS + "0xE84 {p}; {v} 0xC00" + RETRY + "0xF8; " + BARRIER,
            clobbers = "flags",
            cost = 12)
    record Exchange(@Def(early = true) Gpr d, Gpr p, Gpr v) {}

    @Instruction(
            means = "d = op(p, v)",
            asm = OPEN + "{op}.w {t}, {d}, {v}; strex r12, {t}" + CLOSE,
            bits = OPEN_BITS + "1110101 {op} 0 {d}; 0x0 {t} 0x0 {v}; 0xE84 {p}; {t} 0xC00" + RETRY + "0xF6; " + BARRIER,
            clobbers = "flags",
            cost = 13)
    record Combine(
            Combination op,
            @Def(early = true) Gpr d,
            @Def(early = true) Gpr t,
            Gpr p,
            Gpr v) {}

    @Instruction(
            intrinsic = "lower, upper = llvm.inlay.cmpxchg.pair(p, oldLow, oldHigh, newLow, newHigh)",
            asm =
                    "dmb ish; 1: ldrexd {lower}, {upper}, [{p}]; cmp.w {lower}, {oldLow}; it eq; cmpeq.w {upper}, {oldHigh};"
                            + " bne.n 2f; strexd r12, {newLow}, {newHigh}" + CLOSE,
            bits = BARRIER + "; 0xE8D {p}; {lower} {upper} 0x7F; 0xEBB {lower}; 0x0F0 {oldLow}; 0xBF08; 0xEBB {upper};"
                    + " 0x0F0 {oldHigh}; 0xD104; 0xE8C {p}; {newLow} {newHigh} 0x7C" + RETRY + "0xF2; " + BARRIER,
            clobbers = "flags",
            requires = "aclass",
            cost = 20)
    record ExchangePairIfEqual(
            @Def(early = true) Gpr lower,
            @Def(early = true) Gpr upper,
            Gpr p,
            Gpr oldLow,
            Gpr oldHigh,
            Gpr newLow,
            Gpr newHigh) {}

    @Instruction(
            intrinsic = "lower, upper = llvm.inlay.load.pair(p)",
            asm = "dmb ish; ldrexd {lower}, {upper}, [{p}]; dmb ish",
            bits = BARRIER + "; 0xE8D {p}; {lower} {upper} 0x7F; " + BARRIER,
            requires = "aclass",
            cost = 8)
    record LoadPair(@Def Gpr lower, @Def Gpr upper, Gpr p) {}
}
