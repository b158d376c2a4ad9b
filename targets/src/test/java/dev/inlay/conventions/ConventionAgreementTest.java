package dev.inlay.conventions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Inlay's functions and llc's call each other, over random signatures and conventions. Where llc refuses a signature or
 * fails to call its own function, Inlay need only agree with itself. {@code -DfirstSeed=N}, {@code -Dseeds=N} and
 * {@code -Dsignatures=N} choose other programs. A failure leaves its program in its temporary folder.
 */
class ConventionAgreementTest {
    private static final int FIRST_SEED = Integer.getInteger("firstSeed", 0);
    private static final int SEEDS = Integer.getInteger("seeds", 1);
    private static final int SIGNATURES = Integer.getInteger("signatures", 25);
    private static final String LLC = "llc-22";
    private static final String DECLARATIONS = """
            @noise = external global i8, align 64
            @sent = external global i64, align 16
            @seen = external global i64, align 16
            @originals = external global i64, align 16
            @held = external global i64, align 16
            @crosses = external global i32
            declare void @scribble()
            declare void @llvm.va_start.p0(ptr)
            """;

    static Stream<Arguments> programs() {
        String wanted = System.getProperty("targets", "");
        return IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
                .boxed()
                .flatMap(seed -> Stream.of(Platform.values())
                        .filter(platform -> wanted.isEmpty() || wanted.contains(platform.target()))
                        .map(platform -> Arguments.of(seed, platform)));
    }

    @ParameterizedTest(name = "seed {0} on {1}")
    @MethodSource("programs")
    void eachCompilerCallsTheOther(int seed, Platform platform, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
            throws IOException {
        assumeTrue(Tools.has(LLC), LLC + " is not installed");
        Random random = new Random(seed);
        List<CallCase> cases = IntStream.range(0, SIGNATURES)
                .mapToObj(number -> new CallCase(platform, random.nextLong(), number))
                .toList();
        List<String> flags = new ArrayList<>(
                List.of("-mtriple=" + platform.target() + "-linux-gnu", "-filetype=obj", "-relocation-model=pic"));
        if (seed % 4 == 1) {
            flags.add("-tailcallopt");
        }
        List<CallCase> accepted = compileWithLlc(folder, platform, cases, flags);
        compileWithInlay(folder, cases, accepted, flags, seed % 3 == 2 ? "-O0" : "-O2");
        try (InputStream driver = getClass().getResourceAsStream("/conventions/driver.c")) {
            Files.copy(driver, folder.resolve("driver.c"));
        }
        List<String> link = new ArrayList<>(List.of(platform.tool("gcc"), "driver.c", "inlay.o", "-o", "program"));
        accepted.forEach(each -> link.add(each.number + ".o"));
        Tools.run(folder, link.toArray(String[]::new));

        // A line has Inlay's call of its own callee, then of llc's; llc's call of its own, then of Inlay's.
        List<String> lines = platform.execute(folder.resolve("program")).lines().toList();
        assertThat(lines).hasSameSizeAs(cases);
        List<String> failures = new ArrayList<>();
        int excused = 0;
        for (CallCase each : cases) {
            String[] outcomes = lines.get(each.number).split(" ");
            boolean compares =
                    accepted.contains(each) && outcomes[2].equals("ok") && !spillsIntoCaller(folder, platform, each);
            excused += accepted.contains(each) && !compares ? 1 : 0;
            if (!outcomes[0].equals("ok") || (compares && !(outcomes[1].equals("ok") && outcomes[3].equals("ok")))) {
                failures.add(lines.get(each.number) + " in " + each);
            }
        }
        System.out.printf(
                "%s, seed %d: %d signatures; llc refuses %d and disagrees with itself on %d; %d fail%n",
                platform.target(), seed, cases.size(), cases.size() - accepted.size(), excused, failures.size());
        assertThat(String.join("\n", failures)).as("in %s", folder).isEmpty();
        assertThat(accepted.size() - excused).as("signatures compared").isGreaterThan(cases.size() / 2);
    }

    /** On AArch64, llc gives a function of GHC no frame, but may still use the stack. Its own caller survives by luck. */
    private static boolean spillsIntoCaller(Path folder, Platform platform, CallCase each) {
        String callee = "--disassemble=" + each.name("llc", "callee").substring(1);
        return platform == Platform.AARCH64
                && each.convention().equals("ghccc")
                && Tools.run(folder, platform.tool("objdump"), callee, each.number + ".o")
                        .contains("[sp");
    }

    /** Gives the cases that llc can compile. Each has a file of its own, since a refusal ends the run. */
    private static List<CallCase> compileWithLlc(
            Path folder, Platform platform, List<CallCase> cases, List<String> flags) throws IOException {
        List<CallCase> accepted = new ArrayList<>();
        for (CallCase each : cases) {
            Files.writeString(folder.resolve(each.number + ".ll"), DECLARATIONS + each.text("llc", "inlay", ""));
            List<String> command = new ArrayList<>(List.of(LLC, "-O1", "-disable-symbolication", each.number + ".ll"));
            command.addAll(flags);
            if (platform == Platform.RISCV64) {
                command.addAll(List.of("-mattr=+m,+a,+f,+d,+c", "-target-abi=lp64d"));
            }
            if (Tools.attempt(folder, command).status() == 0) {
                accepted.add(each);
            }
        }
        return accepted;
    }

    /** Inlay's half also has the driver's table of callers, in which those that llc refused are null. */
    private static void compileWithInlay(
            Path folder, List<CallCase> cases, List<CallCase> accepted, List<String> flags, String level)
            throws IOException {
        StringBuilder text = new StringBuilder(DECLARATIONS);
        List<String> callers = new ArrayList<>();
        for (CallCase each : cases) {
            String linkage = accepted.contains(each) ? "" : "extern_weak";
            text.append(each.text("inlay", "llc", linkage))
                    .append("declare %s void %s()\n".formatted(linkage, each.name("llc", "caller")));
            callers.addAll(List.of("ptr " + each.name("inlay", "caller"), "ptr " + each.name("llc", "caller")));
        }
        text.append("@count = global i32 %d\n".formatted(cases.size()))
                .append("@callers = global [%d x ptr] [%s]\n".formatted(callers.size(), String.join(", ", callers)));
        Path source = Files.writeString(folder.resolve("inlay.ll"), text);
        List<String> arguments = new ArrayList<>(flags);
        arguments.addAll(List.of(
                level,
                "-verify-machineinstrs",
                source.toString(),
                "-o",
                folder.resolve("inlay.o").toString()));
        Command command = Command.run(arguments.toArray(String[]::new));
        assertThat(command.status()).as(command.err()).isZero();
    }
}
