package dev.inlay.internal.tools.selftest;

import dev.inlay.internal.machine.Features;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.object.text.SystemTools;
import dev.inlay.target.Target;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs every check of a target for which the tools are there. */
public final class SelfTest {
    private final TableMachine machine;
    private final List<Long> featureSets;
    private final Catalog catalog;
    /** The features that are left without those under which instructions are replaced. */
    private final long unreplacing;

    /** All features are on, but for those that a list such as {@code -a,-b} switches off. */
    public SelfTest(Target target, String attributes) {
        machine = new TableMachine(target);
        Features features = new Features(machine);
        long all =
                features.withAttributes(features.withAttributes(0, String.join(",", features.names(-1))), attributes);
        featureSets = Stream.of(features.baseline() & all, all).distinct().toList();
        catalog = new Catalog(machine, all);
        long replacing = catalog.opcodes()
                .mapToLong(opcode -> opcode.under(all).requiredFeatures() & ~opcode.requiredFeatures())
                .reduce(0, (some, more) -> some | more);
        unreplacing = features.withAttributes(
                all, features.names(replacing).stream().map("-"::concat).collect(Collectors.joining(",")));
    }

    /**
     * Hands over each check's findings as it ends.
     *
     * @param given commands in place of the usual ones, where they are not empty
     * @param compare whether the simulator runs even where there is an emulator
     */
    public void run(Emulation given, boolean prove, boolean compare, Consumer<Findings> listener) throws IOException {
        Optional<String> solver = prove ? pathOf(SystemTools.find(List.of("z3"))) : Optional.empty();
        Findings rules = RuleCheck.run(catalog, new Prover(solver, machine.bigEndian()));
        if (prove && solver.isEmpty()) {
            rules.skip("no proofs, since z3 is not on PATH");
        }
        listener.accept(rules);
        listener.accept(ExpansionCheck.run(machine, featureSets, new Prover(solver, machine.bigEndian())));
        listener.accept(EncodingCheck.run(catalog));
        List<String> linkers = SystemTools.namesOf(machine, "gcc");
        List<String> emulators = SystemTools.isHost(machine) ? List.of() : List.of("qemu-" + machine.name());
        List<String> linker = given.linker().isEmpty()
                ? pathOf(SystemTools.find(linkers))
                        .map(gcc -> List.of(gcc, "-lm"))
                        .orElse(List.of())
                : given.linker();
        List<String> emulator = given.emulator().isEmpty() ? emulators : given.emulator();
        boolean runs = !given.emulator().isEmpty() || emulators.isEmpty() || SystemTools.find(emulators) != null;
        Testbed testbed =
                new Testbed(machine, runs && !linker.isEmpty() ? new Emulation(linker, emulator) : null, compare);
        listener.accept(InstructionCheck.run(catalog, unreplacing, testbed));
        listener.accept(OperationCheck.run(machine, featureSets, testbed));
        if (testbed.emulation() == null) {
            listener.accept(skipped(linker.isEmpty() ? String.join(" or ", linkers) : emulators.get(0)));
        }
    }

    private static Optional<String> pathOf(@Nullable File program) {
        return Optional.ofNullable(program).map(File::getAbsolutePath);
    }

    private static Findings skipped(String tool) {
        Findings findings = new Findings("comparing with an emulator");
        findings.skip("PATH has no " + tool);
        return findings;
    }
}
