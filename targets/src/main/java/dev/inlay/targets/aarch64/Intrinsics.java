package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.NotZero;
import dev.inlay.targets.aarch64.AArch64.Gpr;

/** Scalar instructions that only an intrinsic reaches. */
public interface Intrinsics {
    /** The polynomial, then the size. */
    enum Checksum {
        @Case(bits = "0 00")
        CRC32B,
        @Case(bits = "0 01")
        CRC32H,
        @Case(bits = "0 10")
        CRC32W,
        @Case(bits = "1 00")
        CRC32CB,
        @Case(bits = "1 01")
        CRC32CH,
        @Case(bits = "1 10")
        CRC32CW
    }

    enum LongChecksum {
        @Case(bits = "0")
        CRC32X,
        @Case(bits = "1")
        CRC32CX
    }

    enum Barrier {
        @Case(bits = "00")
        DSB,
        @Case(bits = "01")
        DMB,
        @Case(bits = "10")
        ISB
    }

    @Immediate(bits = 4)
    record Domain(long value) {}

    @Immediate(bits = 7)
    record HintNumber(long value) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.aarch64.op(a.i32, b.i32)",
            asm = "{op} {d}, {a}, {b}",
            bits = "0x1A 110 {b} 010 {op} {a} {d}",
            requires = "crc",
            cost = 2)
    record Crc(Checksum op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.aarch64.op(a.i32, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "0x9A 110 {b} 010 {op} 11 {a} {d}",
            requires = "crc",
            cost = 2)
    record LongCrc(LongChecksum op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(intrinsic = "llvm.aarch64.op(domain)", asm = "{op} #{domain}", bits = "0xD5033 {domain} 1 {op} 11111")
    record Synchronize(Barrier op, Domain domain) {}

    @Instruction(intrinsic = "llvm.aarch64.hint(number)", asm = "hint #{number}", bits = "0xD5032 {number} 11111")
    record Hint(HintNumber number) {}

    @Instruction(intrinsic = "d = llvm.readcyclecounter()", asm = "mrs {d}, cntvct_el0", bits = "0xD53BE0 010 {d}")
    record Cycles(@Def Gpr d) {}

    /** C's number for a mode is one more than bits 22 and 23 of FPCR, modulo four. */
    @Instruction(
            intrinsic = "d.i32 = llvm.get.rounding()",
            asm = "mrs {d:x}, fpcr; add {d}, {d}, #1024, lsl #12; ubfx {d}, {d}, #22, #2",
            bits = "0xD53B44 000 {d}; 0x11500 00 {d} {d}; 0x53165 11 {d} {d}",
            cost = 3)
    record RoundingMode(@Def Gpr d) {}

    @Instruction(
            intrinsic = "llvm.set.rounding(mode.i32)",
            asm = "mrs x16, fpcr; sub {t:w}, {mode}, #1; bfi x16, {t:x}, #22, #2; msr fpcr, x16",
            bits = "0xD53B4410; 0x51000 01 {mode} {t}; 0xB36A0 01 {t} 10000; 0xD51B4410",
            cost = 10)
    record SetRoundingMode(@Def Gpr t, @NotZero Gpr mode) {}

    /** The buffer holds the frame pointer, the place to resume at, and the stack pointer. The hint is {@code bti j}. */
    @Instruction(
            intrinsic = "d.i32 = llvm.eh.sjlj.setjmp(buffer)",
            asm = "adr x16, 1f; str x16, [{buffer}, #8]; mov {d}, #0; b 2f; 1: hint #36; mov {d}, #1; 2:",
            bits = "0x10000090; 0xF9000 01 {buffer} 10000; 0x528000 000 {d}; 0x14000003; 0xD503249F; 0x528000 001 {d}",
            cost = 5)
    record SetJump(@Def @Fixed("x0") Gpr d, @NotZero Gpr buffer) {}

    @Instruction(
            intrinsic = "llvm.eh.sjlj.longjmp(buffer)",
            asm = "ldp x29, x16, [x0]; ldr x0, [x0, #16]; mov sp, x0; br x16",
            bits = "0xA940401D; 0xF9400800; 0x9100001F; 0xD61F0200",
            cost = 5)
    record LongJump(@Fixed("x0") Gpr buffer) {}
}
