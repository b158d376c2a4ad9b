package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.Origin;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Register;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs every instruction and every rule on the target, and compares what happens with the pattern. */
final class InstructionCheck {
    private static final int LEAST_TRIALS = 3;
    private static final int TRIALS_WITH_CONSTANTS = 6;
    private static final int SPARE_ROUNDS = 40;
    private static final int ROWS = 96;
    private static final int LEAST_ROWS = 6;

    private final Catalog catalog;
    private final TableMachine machine;
    private final Listing listing;
    private final Set<String> unassembled;
    private final Findings findings;
    private final Random random = new Random(0);
    private final List<Experiment> experiments = new ArrayList<>();
    private final List<Trial> witnesses;
    private final Set<MachineOpcode> opcodesRun = new HashSet<>();
    private final Set<String> recordsWatched = new HashSet<>();
    private final Set<String> variantsRun = new HashSet<>();

    private InstructionCheck(Catalog catalog, Testbed testbed, Findings findings) {
        this.unassembled = testbed.unassembled();
        this.findings = findings;
        this.catalog = catalog;
        this.machine = catalog.machine;
        this.listing = new Listing(machine, catalog.features);
        this.witnesses = catalog.producers().stream()
                .flatMap(entry -> TrialBuilder.build(catalog, entry, 0).stream())
                .toList();
    }

    /** Instructions that the catalog's features replace are run too, under the features {@code unreplacing}. */
    static Findings run(Catalog catalog, long unreplacing, Testbed testbed) throws IOException {
        InstructionCheck moves = new InstructionCheck(catalog, testbed, new Findings("instructions"));
        moves.addMoves();
        testbed.run(moves.experiments, moves.listing, moves.findings);
        if (!moves.findings.failures().isEmpty()) {
            moves.findings.summarize("not run, since every trial needs plain loads, stores, copies and a return");
            return moves.findings;
        }
        InstructionCheck check = new InstructionCheck(catalog, testbed, moves.findings);
        check.opcodesRun.addAll(moves.opcodesRun);
        check.addPatterns(entry -> true);
        testbed.run(check.experiments, check.listing, check.findings);
        if (unreplacing != catalog.features) {
            InstructionCheck older =
                    new InstructionCheck(new Catalog(catalog.machine, unreplacing), testbed, check.findings);
            older.addMoves();
            older.addPatterns(check::isReplaced);
            testbed.run(older.experiments, older.listing, older.findings);
            check.opcodesRun.addAll(older.opcodesRun);
            check.experiments.addAll(older.experiments);
        }
        check.summarize(testbed);
        return check.findings;
    }

    /** For each type, a load and a store alone, and then with a copy between them. */
    private void addMoves() {
        for (ValueType type : ValueType.values()) {
            if (!machine.nativeOps(catalog.features).holds(type)) {
                continue;
            }
            Term value = Term.variable(type, 0);
            int input = Register.FIRST_VIRTUAL;
            String needed = Stream.of(
                            machine.loads(type, catalog.features).get(0),
                            machine.stores(type, catalog.features).get(0),
                            catalog.returning.orElseThrow())
                    .map(MachineOpcode::name)
                    .collect(Collectors.joining(" or "));
            add(needed, needed, new Trial(value, Map.of(input, value), List.of(), input), LEAST_ROWS);
            MachineOpcode copy = machine.copy(type, catalog.features);
            Trial.Step step = new Trial.Step(copy, List.of(input + 1L, (long) input));
            Trial copying = new Trial(value, Map.of(input, value), List.of(step), input + 1);
            add(Trial.recordOf(copy), copy.name(), copying, LEAST_ROWS);
        }
    }

    /** A derived pattern counts only if it is the first to show one of an instruction's results. */
    private void addPatterns(Predicate<Catalog.Entry> wanted) {
        Set<String> results = new HashSet<>();
        catalog.roots.stream()
                .filter(wanted)
                .sorted(Comparator.comparing(entry -> entry.origin.derived()))
                .filter(entry -> results.add(resultOf(entry.origin)) || !entry.origin.derived())
                .forEach(this::addPattern);
    }

    private boolean isReplaced(Catalog.Entry entry) {
        return Stream.of(entry.match.steps())
                .flatMapToInt(step -> IntStream.of(step.opcodes()))
                .filter(number -> number != Table.NONE)
                .anyMatch(
                        number -> machine.opcode(number).under(catalog.features).number() != number);
    }

    private static String resultOf(Origin origin) {
        return origin.variant() + origin.pattern().substring(0, origin.pattern().indexOf('=') + 1);
    }

    private void addPattern(Catalog.Entry entry) {
        Origin origin = entry.origin;
        // A comparison has a pattern for each condition, and they share their operands' forms.
        boolean another = entry.setsFlags && variantsRun.contains(origin.variant());
        int trials = Math.max(entry.optionCount(), entry.constants.isEmpty() ? LEAST_TRIALS : TRIALS_WITH_CONSTANTS);
        int wanted = another ? 1 : trials;
        int first = another ? random.nextInt(trials) : 0;
        int rows = Math.max(LEAST_ROWS, ROWS / Math.max(2, wanted));
        int done = 0;
        for (int round = first; done < wanted && round < first + wanted + SPARE_ROUNDS; round++) {
            Optional<Trial> trial = TrialBuilder.build(catalog, entry, round).filter(InstructionCheck::runsAlone);
            String label = origin.variant() + " (" + origin.file() + ")";
            if (trial.isPresent() && add(origin.record(), label, trial.get(), rows)) {
                variantsRun.add(origin.variant());
                done++;
            }
        }
    }

    private static boolean runsAlone(Trial trial) {
        return trial.term().parts().stream().allMatch(part -> Interpreter.knows(part.op))
                && trial.steps().stream().noneMatch(step -> step.opcode().calls());
    }

    private boolean add(String record, String label, Trial trial, int rows) {
        Experiment experiment = new Experiment(experiments.size(), record, trial.term(), machine.bigEndian());
        List<String> used = trial.steps().stream()
                .map(step -> Trial.recordOf(step.opcode()))
                .toList();
        // Text that the assembler rejects would take all other trials down with it.
        if (used.stream().anyMatch(unassembled::contains) || !experiment.drawRows(rows, random)) {
            return false;
        }
        if (!used.contains(record)) {
            findings.noteUses(record, used);
        }
        experiment.label = label;
        Trial.Step watched = trial.steps().stream()
                .filter(step -> step.opcode().flow() == MachineOpcode.Flow.NEXT)
                .filter(step -> recordsWatched.add(Trial.recordOf(step.opcode())))
                .findFirst()
                .orElse(null);
        boolean sharing = experiments.size() % 3 != 0;
        new Harness(catalog, listing, experiment, random, sharing, watched).write(trial, witnessesFor(trial, label));
        trial.steps().forEach(step -> opcodesRun.add(step.opcode()));
        return experiments.add(experiment);
    }

    /** Once for each variant that claims to keep the flags and can be run again, some conditions to watch. */
    private List<Trial> witnessesFor(Trial trial, String label) {
        boolean keepsFlags = trial.steps().stream()
                .map(Trial.Step::opcode)
                .noneMatch(opcode -> opcode.writesFlags() || opcode.readsFlags() || opcode.hasEffects());
        if (witnesses.isEmpty() || trial.steps().isEmpty() || !keepsFlags || !variantsRun.add(label)) {
            return List.of();
        }
        return random.ints(4, 0, witnesses.size()).mapToObj(witnesses::get).toList();
    }

    private void summarize(Testbed testbed) {
        Set<String> reached = Stream.concat(
                        opcodesRun.stream().map(Trial::recordOf),
                        experiments.stream().map(each -> each.subject))
                .collect(Collectors.toSet());
        Stream.concat(
                        catalog.opcodes().map(Trial::recordOf),
                        catalog.roots.stream().map(entry -> entry.origin.record()))
                .filter(record -> !reached.contains(record))
                .forEach(record -> findings.list("cannot be run alone", record));
        findings.summarize("%d of %d opcodes run, in %d trials on %d inputs%s"
                .formatted(
                        opcodesRun.size(),
                        catalog.opcodes().count(),
                        experiments.size(),
                        experiments.stream().mapToInt(Experiment::rowCount).sum(),
                        testbed.where()));
    }
}
