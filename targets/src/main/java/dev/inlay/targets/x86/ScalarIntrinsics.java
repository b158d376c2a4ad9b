package dev.inlay.targets.x86;

import static dev.inlay.dsl.ValueType.I32;
import static dev.inlay.dsl.ValueType.I64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.X86.Gpr;

/** Instructions on integers and on the processor's state that programs ask for by name. */
public interface ScalarIntrinsics {
    String JOIN_HALVES = "0x48; 0xC1; 0xE2; 0x20; 0x48; 0x09; 0xD0";

    @Instruction(
            intrinsic = "d.i32 = llvm.x86.sse42.crc32.32.8(a.i32, b.i32)",
            asm = "crc32b {b:b}, {d}",
            bits = "{FromByte(32, 0xF20F38F0, d, b)}",
            requires = "crc32",
            cost = 3)
    record Crc32Byte(@Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    @Instruction(
            intrinsic = "d.i32 = llvm.x86.sse42.crc32.32.16(a.i32, b.i32)",
            asm = "crc32w {b:w}, {d}",
            bits = "{RegRm(16, 0xF20F38F1, d, b)}",
            requires = "crc32",
            cost = 3)
    record Crc32Word(@Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    enum Checksum {
        @Case(node = "llvm.x86.sse42.crc32.32.32", type = I32)
        CRC32L,
        @Case(node = "llvm.x86.sse42.crc32.64.64", type = I64)
        CRC32Q
    }

    @Instruction(
            intrinsic = "d = op(a, b)",
            asm = "{op} {b}, {d}",
            bits = "{RegRm(width, 0xF20F38F1, d, b)}",
            requires = "crc32",
            cost = 3)
    record Crc32(Checksum op, @Def @Tied("a") Gpr d, Gpr a, Gpr b) {}

    enum CarryIntrinsic {
        @Case(node = "llvm.x86.addcarry.32", type = I32, bits = "0x11")
        ADCL,
        @Case(node = "llvm.x86.addcarry.64", type = I64, bits = "0x11")
        ADCQ,
        @Case(node = "llvm.x86.subborrow.32", type = I32, bits = "0x19")
        SBBL,
        @Case(node = "llvm.x86.subborrow.64", type = I64, bits = "0x19")
        SBBQ
    }

    @Instruction(
            intrinsic = "out.i32, d = op(in.i32, a, b)",
            asm = "cmpb $1, {in:b}; cmc; {op} {b}, {d}; setb {out:b}; movzbl {out:b}, {out:k}",
            bits = "{WithConstant(8, 7, in, 1)}; 0xF5; {RegRm(width, op, b, d)};"
                    + " {FromByte(32, 0x0F92, 0, out)}; {FromByte(32, 0x0FB6, out, out)}",
            clobbers = "flags",
            cost = 5)
    record AddCarry(
            CarryIntrinsic op, @Def Gpr out, @Def @Tied("a") Gpr d, Gpr in, Gpr a, Gpr b) {}

    @Instruction(
            intrinsic = "d, processor.i32 = llvm.x86.rdtscp()",
            asm = "rdtscp; shlq $32, %rdx; orq %rdx, %rax",
            bits = "0x0F; 0x01; 0xF9; " + JOIN_HALVES,
            clobbers = "rdx flags",
            cost = 20)
    record Rdtscp(
            @Def @Fixed("rax") Gpr d, @Def @Fixed("rcx") Gpr processor) {}

    /** Its bits are a little-endian word. */
    enum Hint {
        @Case(node = "llvm.x86.sse2.pause", bits = "0x90F3")
        PAUSE,
        @Case(node = "llvm.x86.sse.sfence", bits = "0xF8AE0F")
        SFENCE,
        @Case(node = "llvm.x86.sse2.lfence", bits = "0xE8AE0F")
        LFENCE,
        @Case(node = "llvm.x86.sse2.mfence", bits = "0xF0AE0F")
        MFENCE
    }

    @Instruction(intrinsic = "op()", asm = "{op}", bits = "{op}")
    record Wait(Hint op) {}

    enum Counter {
        @Case(node = "llvm.x86.rdtsc")
        TIME_STAMP,
        @Case(node = "llvm.readcyclecounter")
        CYCLES
    }

    @Instruction(
            intrinsic = "d = op()",
            asm = "rdtsc; shlq $32, %rdx; orq %rdx, %rax",
            bits = "0x0F; 0x31; " + JOIN_HALVES,
            clobbers = "rdx flags",
            cost = 20)
    record Rdtsc(Counter op, @Def @Fixed("rax") Gpr d) {}

    /** Bits 13 and 14 of MXCSR pick one of C's four numbers, which 45 holds in two bits each. */
    @Instruction(
            intrinsic = "d.i32 = llvm.get.rounding(cell)",
            asm = "stmxcsr (%rdx); movl (%rdx), %ecx; shrl $12, %ecx; andl $6, %ecx; movl $45, %eax; shrl %cl, %eax;"
                    + " andl $3, %eax",
            bits = "0x1AAE0F; 0x0A8B; 0x0CE9C1; 0x06E183; 0xB8; 0x0000002D; 0xE8D3; 0x03E083",
            clobbers = "rcx flags",
            cost = 8)
    record RoundingMode(
            @Def @Fixed("rax") Gpr d, @Fixed("rdx") Gpr cell) {}

    @Instruction(
            intrinsic = "d = llvm.x86.xgetbv(number.i32)",
            asm = "xgetbv; shlq $32, %rdx; orq %rdx, %rax",
            bits = "0x0F; 0x01; 0xD0; " + JOIN_HALVES,
            clobbers = "rdx flags",
            cost = 20)
    record Xgetbv(@Def @Fixed("rax") Gpr d, @Fixed("rcx") Gpr number) {}

    /** Its bits are the opcode's extension. */
    enum Randomness {
        @Case(node = "llvm.x86.rdrand.32", type = I32, asm = "rdrand", bits = "110", requires = "rdrnd")
        RDRANDL,
        @Case(node = "llvm.x86.rdrand.64", type = I64, asm = "rdrand", bits = "110", requires = "rdrnd")
        RDRANDQ,
        @Case(node = "llvm.x86.rdseed.32", type = I32, asm = "rdseed", bits = "111", requires = "rdseed")
        RDSEEDL,
        @Case(node = "llvm.x86.rdseed.64", type = I64, asm = "rdseed", bits = "111", requires = "rdseed")
        RDSEEDQ
    }

    @Instruction(
            intrinsic = "d, valid.i32 = op()",
            asm = "{op} {d}; setb {valid:b}; movzbl {valid:b}, {valid:k}",
            bits = "{Digit(width, 0x0FC7, op, d)}; {FromByte(32, 0x0F92, 0, valid)};"
                    + " {FromByte(32, 0x0FB6, valid, valid)}",
            clobbers = "flags",
            cost = 20)
    record Random(Randomness op, @Def Gpr d, @Def Gpr valid) {}
}
