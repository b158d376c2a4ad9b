package dev.inlay.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.TargetVerifier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class SimulatorAgreementTest {
    @ParameterizedTest
    @ValueSource(strings = {"aarch64", "riscv64"})
    void everyInstructionAndOperationDoesWhatItDoesOnTheEmulator(String target) {
        TargetVerifier.Report report = TargetVerifier.of(target).proofs(false).verify();
        assertThat(report.failures()).isEmpty();
        assumeTrue(report.skipped().isEmpty(), report.skipped().toString());
        assertThat(report.text())
                .contains(" and in the simulator")
                .doesNotContain("the simulator cannot", "not compared");
    }
}
