package dev.inlay.targets.aarch64;

import dev.inlay.dsl.Case;
import dev.inlay.dsl.Def;
import dev.inlay.dsl.Instruction;
import dev.inlay.dsl.Tied;
import dev.inlay.targets.aarch64.AArch64.Fpr;

/** AES, SHA-1 and SHA-256. */
public interface Cryptography {
    enum AesRound {
        @Case(bits = "0")
        AESE,
        @Case(bits = "1")
        AESD
    }

    enum AesMix {
        @Case(bits = "0")
        AESMC,
        @Case(bits = "1")
        AESIMC
    }

    enum Sha1Rounds {
        @Case(bits = "00")
        SHA1C,
        @Case(bits = "01")
        SHA1P,
        @Case(bits = "10")
        SHA1M
    }

    enum Sha256Rounds {
        @Case(bits = "0")
        SHA256H,
        @Case(bits = "1")
        SHA256H2
    }

    enum ScheduleOfThree {
        @Case(bits = "011")
        SHA1SU0,
        @Case(bits = "110")
        SHA256SU1
    }

    enum ScheduleOfTwo {
        @Case(bits = "01")
        SHA1SU1,
        @Case(bits = "10")
        SHA256SU0
    }

    @Instruction(
            intrinsic = "d = llvm.aarch64.crypto.op(state, key)",
            asm = "{op} {d:v}.16b, {key:v}.16b",
            bits = "0x4E28 010 {op} 10 {key} {d}",
            requires = "aes")
    record Cipher(AesRound op, @Def @Tied("state") Fpr d, Fpr state, Fpr key) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.crypto.op(a)",
            asm = "{op} {d:v}.16b, {a:v}.16b",
            bits = "0x4E28 011 {op} 10 {a} {d}",
            requires = "aes")
    record MixColumns(AesMix op, @Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.neon.pmull64(a.f64, b.f64)",
            asm = "pmull {d:v}.1q, {a:v}.1d, {b:v}.1d",
            bits = "0x0E 111 {b} 111000 {a} {d}",
            requires = "aes")
    record CarrylessProduct(@Def Fpr d, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.crypto.op(state, e.f32, words)",
            asm = "{op} {d}, {e}, {words:v}.4s",
            bits = "0x5E 000 {words} 00 {op} 00 {e} {d}",
            requires = "sha2")
    record HashSha1(Sha1Rounds op, @Def @Tied("state") Fpr d, Fpr state, Fpr e, Fpr words) {}

    @Instruction(
            intrinsic = "d.f32 = llvm.aarch64.crypto.sha1h(a.f32)",
            asm = "sha1h {d}, {a}",
            bits = "0x5E28 000010 {a} {d}",
            requires = "sha2")
    record RotateSha1(@Def Fpr d, Fpr a) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.crypto.op(state, other, words)",
            asm = "{op} {d}, {other}, {words:v}.4s",
            bits = "0x5E 000 {words} 010 {op} 00 {other} {d}",
            requires = "sha2")
    record HashSha256(Sha256Rounds op, @Def @Tied("state") Fpr d, Fpr state, Fpr other, Fpr words) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.crypto.op(words, a, b)",
            asm = "{op} {d:v}.4s, {a:v}.4s, {b:v}.4s",
            bits = "0x5E 000 {b} 0 {op} 00 {a} {d}",
            requires = "sha2")
    record ScheduleThree(
            ScheduleOfThree op, @Def @Tied("words") Fpr d, Fpr words, Fpr a, Fpr b) {}

    @Instruction(
            intrinsic = "d = llvm.aarch64.crypto.op(words, a)",
            asm = "{op} {d:v}.4s, {a:v}.4s",
            bits = "0x5E28 00 {op} 10 {a} {d}",
            requires = "sha2")
    record ScheduleTwo(ScheduleOfTwo op, @Def @Tied("words") Fpr d, Fpr words, Fpr a) {}
}
