package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Features;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.object.text.SystemTools;
import dev.inlay.internal.support.CompileError;
import dev.inlay.target.Target;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
     * What to check, and with which commands. The usual one takes the place of each that is empty.
     *
     * @param compare whether the simulator runs even where there is an emulator
     */
    public record Request(
            List<String> assembler,
            Emulation emulation,
            boolean prove,
            boolean compare,
            boolean records,
            boolean platform) {}

    /** Hands over each check's findings as it ends. */
    public void run(Request request, Consumer<Findings> listener) throws IOException {
        Findings missing = new Findings("comparing with an emulator");
        Toolchain tools = new Toolchain(assembler(request.assembler), emulation(request.emulation, missing));
        List<String> lacking = lackingForTrials();
        if (request.records) {
            checkRecords(request, tools, lacking, listener);
        }
        if (request.platform && lacking.isEmpty()) {
            listener.accept(PlatformCheck.run(catalog, tools));
        }
        listener.accept(missing);
    }

    private void checkRecords(Request request, Toolchain tools, List<String> lacking, Consumer<Findings> listener)
            throws IOException {
        Optional<String> solver = request.prove ? pathOf(SystemTools.find(List.of("z3"))) : Optional.empty();
        Findings rules = RuleCheck.run(catalog, new Prover(solver, machine.bigEndian()));
        if (request.prove && solver.isEmpty()) {
            rules.skip("no proofs, since z3 is not on PATH");
        }
        listener.accept(rules);
        listener.accept(ExpansionCheck.run(machine, featureSets, new Prover(solver, machine.bigEndian())));
        Findings encodings = EncodingCheck.run(catalog, tools);
        listener.accept(encodings);
        Findings instructions = new Findings("instructions");
        if (lacking.isEmpty()) {
            Testbed testbed = new Testbed(machine, tools, request.compare, encodings.unassembled());
            instructions = InstructionCheck.run(catalog, unreplacing, testbed);
            Set<String> faulty = new HashSet<>(encodings.failedRecords());
            faulty.addAll(instructions.failedRecords());
            faulty.addAll(rules.failedRecords());
            instructions.excuse(faulty);
            listener.accept(instructions);
            Findings operations = OperationCheck.run(machine, featureSets, testbed);
            operations.excuse(faulty);
            listener.accept(operations);
        } else {
            instructions.skip("nothing can run until the target has " + String.join(", ", lacking));
            listener.accept(instructions);
        }
        if (tools.assembler().isEmpty() && (!lacking.isEmpty() || !instructions.hasRunSome())) {
            Findings nothing = new Findings("");
            nothing.fail("", "no instruction could be checked: there is no assembler, and none could be run");
            listener.accept(nothing);
        }
    }

    /** What a partial port has yet to describe before any function can be built. */
    private List<String> lackingForTrials() {
        List<String> lacking = new ArrayList<>();
        if (catalog.returning.isEmpty()) {
            lacking.add("return()");
        }
        for (ValueType type : ValueType.values()) {
            if (machine.nativeOps(catalog.features).holds(type)) {
                lacking.addAll(lackingFor(type));
            }
        }
        return lacking;
    }

    private List<String> lackingFor(ValueType type) {
        List<String> lacking = new ArrayList<>();
        if (machine.loads(type, catalog.features).isEmpty()) {
            lacking.add("load." + type);
        }
        if (machine.stores(type, catalog.features).isEmpty()) {
            lacking.add("store." + type);
        }
        try {
            machine.copy(type, catalog.features);
        } catch (CompileError absent) {
            lacking.add("copy." + type);
        }
        return lacking;
    }

    private List<String> assembler(List<String> given) {
        if (given.isEmpty()) {
            return usual("as");
        }
        // It runs in a folder of its own.
        List<String> command = new ArrayList<>(given);
        command.set(0, given.get(0).contains(File.separator) ? new File(given.get(0)).getAbsolutePath() : given.get(0));
        return command;
    }

    private @Nullable Emulation emulation(Emulation given, Findings missing) {
        List<String> linker = given.linker().isEmpty() ? usual("gcc", "-lm") : given.linker();
        List<String> qemu = SystemTools.isHost(machine) ? List.of() : List.of("qemu-" + machine.name());
        if (linker.isEmpty()) {
            missing.skip("PATH has no " + String.join(" or ", SystemTools.namesOf(machine, "gcc")));
        } else if (given.emulator().isEmpty() && !qemu.isEmpty() && SystemTools.find(qemu) == null) {
            missing.skip("PATH has no " + qemu.get(0));
        } else {
            return new Emulation(linker, given.emulator().isEmpty() ? qemu : given.emulator());
        }
        return null;
    }

    /** The command for one of the target's GNU tools; empty if that is not installed. */
    private List<String> usual(String tool, String... flags) {
        return pathOf(SystemTools.find(SystemTools.namesOf(machine, tool)))
                .map(path -> Stream.of(List.of(path), machine.isa().toolFlags(), List.of(flags))
                        .flatMap(List::stream)
                        .toList())
                .orElse(List.of());
    }

    private static Optional<String> pathOf(@Nullable File program) {
        return Optional.ofNullable(program).map(File::getAbsolutePath);
    }
}
