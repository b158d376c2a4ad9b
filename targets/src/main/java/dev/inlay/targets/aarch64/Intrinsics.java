package dev.inlay.targets.aarch64;

import static dev.inlay.dsl.ValueType.I32;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Immediate;
import dev.inlay.dsl.Instruction;
import dev.inlay.targets.aarch64.AArch64.Gpr;

/** Instructions that only an intrinsic reaches. */
final class Intrinsics {
    private Intrinsics() {}

    /** The polynomial, then the size. */
    enum Checksum {
        @Case(node = "llvm.aarch64.crc32b", type = I32, bits = "0 00")
        CRC32B,
        @Case(node = "llvm.aarch64.crc32h", type = I32, bits = "0 01")
        CRC32H,
        @Case(node = "llvm.aarch64.crc32w", type = I32, bits = "0 10")
        CRC32W,
        @Case(node = "llvm.aarch64.crc32cb", type = I32, bits = "1 00")
        CRC32CB,
        @Case(node = "llvm.aarch64.crc32ch", type = I32, bits = "1 01")
        CRC32CH,
        @Case(node = "llvm.aarch64.crc32cw", type = I32, bits = "1 10")
        CRC32CW
    }

    enum Barrier {
        @Case(node = "llvm.aarch64.dsb", bits = "00")
        DSB,
        @Case(node = "llvm.aarch64.dmb", bits = "01")
        DMB,
        @Case(node = "llvm.aarch64.isb", bits = "10")
        ISB
    }

    @Immediate(bits = 4)
    record Domain(long value) {}

    @Immediate(bits = 7)
    record HintNumber(long value) {}

    @Instruction(
            intrinsic = "d = op(a, b)",
            asm = "{op} {d}, {a}, {b}",
            bits = "0x1A 110 {b} 010 {op} {a} {d}",
            requires = "crc",
            cost = 2)
    record Crc(Checksum op, @Def Gpr d, Gpr a, Gpr b) {}

    @Instruction(intrinsic = "op(domain)", asm = "{op} #{domain}", bits = "0xD5033 {domain} 1 {op} 11111")
    record Synchronize(Barrier op, Domain domain) {}

    @Instruction(intrinsic = "llvm.aarch64.hint(number)", asm = "hint #{number}", bits = "0xD5032 {number} 11111")
    record Hint(HintNumber number) {}
}
