package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Encoding;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.x86.Segments.Size;
import dev.inlay.targets.x86.X86.Gpr;
import dev.inlay.targets.x86.X86.Xmm;

/** Locked instructions that no generic operation describes: those that give a flag, and the one on two words. */
public interface LockedIntrinsics {
    enum LockedOperation {
        @Case(node = "add", asm = "add", bits = "0x01")
        LOCK_ADD,
        @Case(node = "or", asm = "or", bits = "0x09")
        LOCK_OR,
        @Case(node = "and", asm = "and", bits = "0x21")
        LOCK_AND,
        @Case(node = "sub", asm = "sub", bits = "0x29")
        LOCK_SUB,
        @Case(node = "xor", asm = "xor", bits = "0x31")
        LOCK_XOR
    }

    /** Its bits are the opcode's extension. */
    enum BitUpdate {
        @Case(bits = "0101")
        BTS,
        @Case(bits = "0110")
        BTR,
        @Case(bits = "0111")
        BTC
    }

    @Immediate(bits = 4)
    record ConditionNumber(long value) {}

    @Immediate(bits = 6)
    record BitNumber(long value) {}

    String WIDEN = "{FromByte(32, 0x0FB6, d, d)}";
    String CARRY = "; {FromByte(32, 0x0F92, 0, d)}; " + WIDEN;

    /** The bytes are {@code setCC %al}, for a condition that comes as a number. */
    @Instruction(
            intrinsic = "d.i32 = llvm.x86.atomic.op.cc.n(p, v, condition)",
            asm = "lock {op}{n.0} {n.3}, ({p}); .byte 15, {0x90 + condition}, 192; movzbl {d:b}, {d}",
            bits = "{Locked(n, op, 1, p)}; 0x0F; 1001 {condition}; 0xC0; " + WIDEN,
            clobbers = "flags",
            cost = 20)
    record UpdateAndTest(
            LockedOperation op,
            Size n,
            @Def @Fixed("rax") Gpr d,
            Gpr p,
            @Fixed("rcx") Gpr v,
            ConditionNumber condition) {}

    /** Gives the old bit in its place. */
    @Instruction(
            intrinsic = "d = llvm.x86.atomic.op.n(p, bit)",
            when = "n != I8",
            asm = "lock {op}{n.0} ${bit}, ({p}); setb {d:b}; movzbl {d:b}, {d:k}; shlq ${bit}, {d}",
            bits = "{Locked(n, 0x0FBA, op, p)}; 00 {bit}" + CARRY + "; {Digit(64, 0xC1, 4, d)}; 00 {bit}",
            clobbers = "flags",
            cost = 20)
    @Encoding(when = "bit == 1", bits = "{Locked(n, 0x0FBA, op, p)}; 00 {bit}" + CARRY + "; {Digit(64, 0xD1, 4, d)}")
    record UpdateBit(BitUpdate op, Size n, @Def Gpr d, Gpr p, BitNumber bit) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.x86.atomic.op.rm.n(p, bit)",
            when = "n != I8",
            asm = "lock {op}{n.0} {n.3}, ({p}); setb {d:b}; movzbl {d:b}, {d}",
            bits = "{Locked(n, 0x0F83 | op << 3, 1, p)}" + CARRY,
            clobbers = "flags",
            cost = 20)
    record UpdateChosenBit(
            BitUpdate op,
            Size n,
            @Def Gpr d,
            Gpr p,
            @Fixed("rcx") Gpr bit) {}

    @Instruction(
            intrinsic = "low, high = llvm.inlay.cmpxchg.pair(p, oldLow, oldHigh, newLow, newHigh)",
            asm = "lock cmpxchg16b ({p})",
            bits = "{Locked(64, 0x0FC7, 1, p)}",
            clobbers = "flags",
            requires = "cx16",
            cost = 25)
    record Cmpxchg16b(
            @Def @Fixed("rax") Gpr low,
            @Def @Fixed("rdx") Gpr high,
            Gpr p,
            @Fixed("rax") Gpr oldLow,
            @Fixed("rdx") Gpr oldHigh,
            @Fixed("rbx") Gpr newLow,
            @Fixed("rcx") Gpr newHigh) {}

    /** Processors with AVX read sixteen aligned bytes at once, and so need not write to memory that may be read-only. */
    @Instruction(
            intrinsic = "low, high = llvm.inlay.load.pair(p)",
            asm = "vmovdqa ({p}), {t}; vmovq {t}, {low}; vpextrq $1, {t}, {high}",
            bits = "{AvxIndirect(32, false, 0x660F6F, t, 0, p)}; {Vex(64, false, 0x660F7E, t, 0, low)};"
                    + " {Vex(64, false, 0x660F3A16, t, 0, high)}; 0x01",
            requires = "avx",
            cost = 6)
    record LoadPair(@Def Gpr low, @Def Gpr high, @Def Xmm t, Gpr p) {}
}
