package dev.inlay.internal.cli;

import dev.inlay.api.TargetVerifier;
import java.io.UncheckedIOException;
import java.util.Objects;

/** {@code inlay verify-target NAME}. */
final class VerifyCommand {
    private VerifyCommand() {}

    static int execute(Arguments arguments, Terminal terminal) {
        terminal.environment().requireOwnProcess();
        String name = arguments.soleOperand("a target's name");
        TargetVerifier verifier;
        try {
            verifier = TargetVerifier.of(name, arguments.targetLoader());
        } catch (IllegalArgumentException unknown) {
            throw Refusal.usage(String.valueOf(unknown.getMessage()));
        }
        verifier.features(String.join(",", arguments.values(Flag.FEATURES)))
                .assembler(arguments.command(Flag.ASSEMBLER))
                .linker(arguments.command(Flag.LINKER))
                .emulator(arguments.command(Flag.EMULATOR))
                .progress(terminal.out()::print);
        try {
            TargetVerifier.Report report = verifier.verify();
            terminal.out()
                    .println(name + ": " + report.failures().size() + " failed, "
                            + report.skipped().size() + " skipped");
            return report.passed() ? ExitStatus.SUCCESS : ExitStatus.BAD_INPUT;
        } catch (UncheckedIOException failure) {
            throw Refusal.input(String.valueOf(
                    Objects.requireNonNullElse(failure.getCause(), failure).getMessage()));
        }
    }
}
