package dev.inlay.selftest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.TargetVerifier;
import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShippedTargetsTest {
    @Tag("long")
    @ParameterizedTest
    @EnumSource(Platform.class)
    void passesEveryCheck(Platform platform) {
        TargetVerifier.Report report = TargetVerifier.of(platform.target()).verify();

        assertThat(report.failures()).isEmpty();
        assumeTrue(report.skipped().isEmpty(), report.skipped().toString());
        assertThat(report.text())
                .containsPattern("rules: [1-9]\\d* proved")
                .containsPattern("expansions: [1-9]\\d* proved")
                .containsPattern("cannot be run alone: .*Ret")
                .containsPattern("operations: \\d{4} functions");
    }

    @Tag("long")
    @Test
    void agreesWithLlvmsAssembler(@TempDir Path folder) {
        Tools.run(folder, "llvm-mc-22", "--version");
        TargetVerifier.Report report = TargetVerifier.of("riscv64")
                .assembler("llvm-mc-22", "-triple=riscv64", "-mattr=+m,+a,+d,+c", "-target-abi=lp64d", "-filetype=obj")
                .proofs(false)
                .verify();

        assertThat(report.failures()).isEmpty();
        assertThat(report.text()).contains("compared with the assembler's");
    }

    @Test
    void commandRefusesAnUnknownTarget() {
        Command command = Command.run("verify-target", "vax");

        assertThat(command.status()).isEqualTo(2);
        assertThat(command.err())
                .contains(
                        "no target is named 'vax'; the targets are aarch64, arm, riscv32, riscv32d, riscv32f, riscv64");
    }
}
