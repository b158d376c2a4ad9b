package dev.inlay.targets.riscv;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.riscv.Operands.Name;
import dev.inlay.targets.riscv.Operands.Width;
import dev.inlay.targets.riscv.RiscV64.Gpr;

/** The A extension, fences and thread-local storage. */
public interface Atomics {
    enum Update {
        @Case(node = "atomic_add", bits = "00000")
        AMOADD,
        @Case(node = "atomic_xchg", bits = "00001")
        AMOSWAP,
        @Case(node = "atomic_xor", bits = "00100")
        AMOXOR,
        @Case(node = "atomic_or", bits = "01000")
        AMOOR,
        @Case(node = "atomic_and", bits = "01100")
        AMOAND,
        @Case(node = "atomic_smin", bits = "10000")
        AMOMIN,
        @Case(node = "atomic_smax", bits = "10100")
        AMOMAX,
        @Case(node = "atomic_umin", bits = "11000")
        AMOMINU,
        @Case(node = "atomic_umax", bits = "11100")
        AMOMAXU
    }

    enum Ordering {
        @Case(node = "fence", asm = "rw, rw", bits = "0011 0011")
        FULL,
        @Case(node = "fence_acquire", asm = "r, rw", bits = "0010 0011")
        ACQUIRE,
        @Case(node = "fence_release", asm = "rw, w", bits = "0011 0001")
        RELEASE
    }

    @Instruction(
            means = "d = op.w(p, v)",
            asm = "{op}.{w.1}.aqrl {d}, {v}, ({p})",
            bits = "{op} 11 {v} {p} 01 {(width == 64)[0]} {d} 0101111",
            cost = 10)
    record Amo(Update op, Width w, @Def Gpr d, Gpr p, Gpr v) {}

    enum Weaker {
        @Case(asm = "", bits = "00")
        RELAXED,
        @Case(asm = ".rl", bits = "01")
        RL,
        @Case(asm = ".aq", bits = "10")
        AQ
    }

    @Instruction(
            means = "d = op.w(p, v)",
            when = "acquires(p) == (order == AQ) && releases(p) == (order == RL)",
            asm = "{op}.{w.1}{order} {d}, {v}, ({p})",
            bits = "{op} {order} {v} {p} 01 {(width == 64)[0]} {d} 0101111",
            cost = 9)
    record WeakerAmo(Update op, Width w, Weaker order, @Def Gpr d, Gpr p, Gpr v) {}

    @Instruction(
            means = "d = cmpxchg.w(p, expected, v)",
            asm = "1: lr.{w.1}.aqrl {d}, ({p}); bne {d}, {expected}, 2f; sc.{w.1}.rl t6, {v}, ({p}); bnez t6, 1b; 2:",
            bits = "0x160 {p} 01 {(width == 64)[0]} {d} 0101111; 0000000 {expected} {d} 001 01100 1100011;"
                    + " 0001101 {v} {p} 01 {(width == 64)[0]} 11111 0101111; 0xFE0F9AE3",
            cost = 12)
    record CompareAndSwap(Width w, @Def(early = true) Gpr d, Gpr p, Gpr expected, Gpr v) {}

    @Instruction(means = "order()", asm = "fence {order}", bits = "0000 {order} 0x0000F")
    record Fence(Ordering order) {}

    @Instruction(intrinsic = "d = llvm.thread.pointer()", asm = "mv {d}, tp", bits = "1000 {d} 00100 10")
    record ThreadPointer(@Def Gpr d) {}

    @Instruction(
            means = "d = tls_local_exec(s)",
            asm = "lui {d}, %tprel_hi({s}); add {d}, {d}, tp; addi {d}, {d}, %tprel_lo({s})",
            bits = "@TPREL_HI20(s) 0x00000 {d} 0110111; 1001 {d} 00100 10; @TPREL_LO12_I(s) 0x000 {d} 000 {d} 0010011",
            cost = 3)
    record LocalExec(@Def Gpr d, Name s) {}

    @Instruction(
            means = "d = tls_initial_exec(s)",
            asm = "la.tls.ie {d}, {s}; add {d}, {d}, tp",
            bits = "@TLS_GOT_HI20(s) 0x00000 {d} 0010111;"
                    + " @PCREL_LO12_I(start) 0x000 {d} 01 {(width == 64)[0]} {d} 0000011; 1001 {d} 00100 10",
            cost = 5)
    record InitialExec(@Def Gpr d, Name s) {}

    @Instruction(
            means = "d = tls_general_dynamic(s)",
            asm = "la.tls.gd {d}, {s}; call __tls_get_addr",
            bits = "@TLS_GD_HI20(s) 0x00000517; @PCREL_LO12_I(start) 0x00050513;"
                    + " @CALL_PLT(__tls_get_addr) 0x00000097; 0x000080E7",
            calls = true,
            cost = 20)
    record GeneralDynamic(@Def @Fixed("a0") Gpr d, Name s) {}

    /** Only the kernel can reach the other harts, and the compiler's library does not ask it. */
    @Instruction(
            intrinsic = "llvm.clear_cache(from, to)",
            asm = "li a2, 0; li a7, 259; ecall",
            bits = "0x4601; 0x10300893; 0x00000073",
            clobbers = "a0 a2 a7",
            cost = 50)
    record FlushInstructionCache(
            @Fixed("a0") Gpr from, @Fixed("a1") Gpr to) {}
}
