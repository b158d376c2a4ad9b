package dev.inlay.api;

import dev.inlay.internal.machine.Targets;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.tools.selftest.Emulation;
import dev.inlay.internal.tools.selftest.SelfTest;
import dev.inlay.target.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Checks a built target against the generic operations, its assembler, its hardware and its C compiler, as {@code inlay verify-target}
 * does. A target's own tests call it so:
 *
 * <pre>{@code
 * TargetVerifier.Report report = TargetVerifier.of("mytarget").verify();
 * assertTrue(report.passed(), report.text());
 * }</pre>
 *
 * <p>The inputs are the same on every run. An instance is not safe to share between threads.
 */
public final class TargetVerifier {
    private final Target target;
    private String features = "";
    private List<String> assembler = List.of();
    private boolean records = true;
    private boolean platform = true;
    private List<String> linker = List.of();
    private List<String> emulator = List.of();
    private boolean proofs = true;
    private boolean comparesSimulator = true;
    private Consumer<String> progress = text -> {};

    /**
     * What the checks found.
     *
     * @param failures for each record or operation that is wrong, its name and inputs that show it
     * @param skipped the checks that were left out, mostly for want of a tool
     * @param text all of it for a person to read, with what was proved, only tested and not run
     */
    public record Report(List<String> failures, List<String> skipped, String text) {
        /** Whether nothing failed. Checks may still have been skipped. */
        public boolean passed() {
            return failures.isEmpty();
        }
    }

    private TargetVerifier(Target target) {
        this.target = target;
    }

    /**
     * A verifier for a target on the class path.
     *
     * @throws IllegalArgumentException if there is no such target
     */
    public static TargetVerifier of(String name) {
        return of(name, TargetVerifier.class.getClassLoader());
    }

    /**
     * A verifier for a target that a class loader sees.
     *
     * @throws IllegalArgumentException if there is no such target
     */
    public static TargetVerifier of(String name, ClassLoader loader) {
        List<Target> installed = Targets.installed(loader);
        Target target = Targets.find(installed, name);
        if (target == null) {
            throw new IllegalArgumentException("no target is named '" + name + "'; the targets are "
                    + installed.stream().map(each -> each.names().get(0)).collect(Collectors.joining(", ")));
        }
        return new TargetVerifier(target);
    }

    /** Leaves out features that the machine lacks, as in {@code -a,-b}. By default all are checked. */
    public TargetVerifier features(String attributes) {
        features = attributes;
        return this;
    }

    /**
     * The target's assembler, GNU's or LLVM's, with its flags. It is given a file and {@code -o FILE}. By default, {@code
     * NAME-linux-gnu-as}.
     */
    public TargetVerifier assembler(String... command) {
        assembler = List.of(command);
        return this;
    }

    /** Whether the rules, encodings, instructions and operations are checked. By default they are. */
    public TargetVerifier records(boolean enabled) {
        records = enabled;
        return this;
    }

    /** Whether conventions, addresses, unwinding and object files are checked. By default they are. */
    public TargetVerifier platform(boolean enabled) {
        platform = enabled;
        return this;
    }

    /**
     * The target's C compiler, then the flags, files and libraries that a static program needs to reach {@code main}
     * and to call {@code write}. By default, {@code NAME-linux-gnu-gcc -lm}.
     */
    public TargetVerifier linker(String... command) {
        linker = List.of(command);
        return this;
    }

    /** What precedes a program in the command that runs it. By default nothing on the target itself, or {@code qemu-NAME}. */
    public TargetVerifier emulator(String... command) {
        emulator = List.of(command);
        return this;
    }

    /** Whether {@code z3} is asked to prove the rules and expansions on integers. By default it is. */
    public TargetVerifier proofs(boolean enabled) {
        proofs = enabled;
        return this;
    }

    /** Whether the simulator runs the trials too where an emulator does, as by default. Without one, it always does. */
    public TargetVerifier compareSimulator(boolean enabled) {
        comparesSimulator = enabled;
        return this;
    }

    /** Receives the report's text a piece at a time, as each check ends. */
    public TargetVerifier progress(Consumer<String> listener) {
        progress = listener;
        return this;
    }

    /**
     * Runs the checks.
     *
     * @throws UncheckedIOException if a tool cannot be started, or a temporary file cannot be written
     */
    public Report verify() {
        Map<String, String> failures = new LinkedHashMap<>();
        List<String> skipped = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        try {
            new SelfTest(target, features)
                    .run(
                            new SelfTest.Request(
                                    assembler,
                                    new Emulation(linker, emulator),
                                    proofs,
                                    comparesSimulator,
                                    records,
                                    platform),
                            findings -> {
                                findings.failures()
                                        .forEach((subject, message) ->
                                                failures.merge(subject, message, (first, next) -> first + "\n" + next));
                                skipped.addAll(findings.skips());
                                text.append(findings);
                                progress.accept(findings.toString());
                            });
        } catch (CompileError unusable) {
            failures.put(unusable.toString(), String.valueOf(unusable.getMessage()));
            text.append("FAILED " + unusable.getMessage() + "\n");
            progress.accept("FAILED " + unusable.getMessage() + "\n");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return new Report(List.copyOf(failures.values()), List.copyOf(skipped), text.toString());
    }
}
