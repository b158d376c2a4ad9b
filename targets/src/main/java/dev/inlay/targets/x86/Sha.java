package dev.inlay.targets.x86;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Fixed;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.x86.Operands.Imm8;
import dev.inlay.targets.x86.X86.Xmm;

/** The SHA extensions, which have no VEX forms. */
public interface Sha {
    enum Schedule {
        @Case(node = "llvm.x86.sha1nexte", bits = "0x0F38C8")
        SHA1NEXTE,
        @Case(node = "llvm.x86.sha1msg1", bits = "0x0F38C9")
        SHA1MSG1,
        @Case(node = "llvm.x86.sha1msg2", bits = "0x0F38CA")
        SHA1MSG2,
        @Case(node = "llvm.x86.sha256msg1", bits = "0x0F38CC")
        SHA256MSG1,
        @Case(node = "llvm.x86.sha256msg2", bits = "0x0F38CD")
        SHA256MSG2
    }

    @Instruction(
            intrinsic = "d = op(a, b)",
            asm = "{op} {b}, {d}",
            bits = "{RegRm(32, op, d, b)}",
            requires = "sha",
            cost = 3)
    record ShaMessage(Schedule op, @Def @Tied("a") Xmm d, Xmm a, Xmm b) {}

    @Instruction(
            intrinsic = "d = llvm.x86.sha1rnds4(a, b, c)",
            asm = "sha1rnds4 ${c}, {b}, {d}",
            bits = "{RegRm(32, 0x0F3ACC, d, b)}; {c}",
            requires = "sha",
            cost = 3)
    record Sha1rnds4(@Def @Tied("a") Xmm d, Xmm a, Xmm b, Imm8 c) {}

    @Instruction(
            intrinsic = "d = llvm.x86.sha256rnds2(a, b, c)",
            asm = "sha256rnds2 {c}, {b}, {d}",
            bits = "{RegRm(32, 0x0F38CB, d, b)}",
            requires = "sha",
            cost = 3)
    record Sha256rnds2(
            @Def @Tied("a") Xmm d,
            Xmm a,
            Xmm b,
            @Fixed("xmm0") Xmm c) {}
}
