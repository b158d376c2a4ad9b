package dev.inlay.selftest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.TargetVerifier;
import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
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

    @Test
    void commandRefusesAnUnknownTarget() {
        Command command = Command.run("verify-target", "vax");

        assertThat(command.status()).isEqualTo(2);
        assertThat(command.err())
                .contains(
                        "no target is named 'vax'; the targets are aarch64, arm, riscv32, riscv32d, riscv32f, riscv64");
    }
}
