package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.driver.Crash;
import dev.inlay.internal.driver.Driver;
import dev.inlay.internal.driver.Observer;
import dev.inlay.internal.driver.Options;
import dev.inlay.internal.driver.Outcome;
import dev.inlay.internal.driver.Pipeline;
import dev.inlay.internal.driver.Stage;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.machine.Features;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.elf.ElfImageReader;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Source;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes every generic operation on every type through the compiler and runs it. Each is put straight into the DAG of
 * a nearly empty function, since IR cannot say them all.
 */
final class OperationCheck implements Observer, Testbed.Code {
    private static final int ROWS = 48;
    private static final int ACCESS = Access.aligned(Integer.BYTES) | Access.VOLATILE;

    /** The load shows where the row's address is. The branch, if the term is one, gets another condition. */
    private static final String FUNCTION = """
            define void @%s(ptr %%row) nounwind {
              %%word = load volatile i32, ptr %%row
              %s
              ret void
            }
            """;

    private static final String BRANCH = """
              %%taken = icmp eq i32 %%word, 0
              br i1 %%taken, label %%done, label %%mark
            mark:
              %%cell = getelementptr i8, ptr %%row, i32 %d
              store volatile i32 1, ptr %%cell
              br label %%done
            done:
            """.formatted(Experiment.RESULT);

    private final TableMachine machine;
    private final String attributes;
    private final Findings findings;
    private final Map<String, Experiment> experiments = new LinkedHashMap<>();
    /** The function being compiled, which is to blame if the compiler gives up. */
    private String current = "";

    private byte[] object = {};

    private OperationCheck(TableMachine machine, long features, Findings findings) {
        this.machine = machine;
        this.findings = findings;
        Features names = new Features(machine);
        this.attributes = Stream.concat(
                        names.names(~features).stream().map("-"::concat),
                        names.names(features).stream().map("+"::concat))
                .collect(Collectors.joining(","));
    }

    static Findings run(TableMachine machine, List<Long> featureSets, Testbed testbed) throws IOException {
        Findings findings = new Findings("operations");
        int count = 0;
        for (long features : featureSets) {
            OperationCheck check = new OperationCheck(machine, features, findings);
            check.draw(OperationTerms.all(machine.nativeOps(features)));
            check.object = check.compile(true);
            testbed.run(List.copyOf(check.experiments.values()), check, findings);
            Emulation emulation = testbed.tools().emulation();
            if (emulation != null && findings.hasFailed(Emulation.LINKING) && check.dropStranded(emulation)) {
                findings.withdraw(Emulation.LINKING);
                testbed.run(List.copyOf(check.experiments.values()), check, findings);
            }
            count += check.experiments.size();
        }
        findings.summarize(count + " functions compiled and run"
                + (featureSets.size() > 1 ? ", with the baseline's features and with all" : "") + testbed.where());
        return findings;
    }

    /** Leaves out the operations whose library routine is missing, and says whether enough are left to go on. */
    private boolean dropStranded(Emulation emulation) throws IOException {
        if (!experiments.keySet().removeAll(MissingRoutines.callersIn(new ElfFile(object), emulation, findings))) {
            return false;
        }
        object = compile(true);
        return !experiments.isEmpty();
    }

    private void draw(List<Term> terms) {
        Random random = new Random(0);
        for (Term term : terms) {
            String subject = new Operation(term.op, term.type, term.source()).toString();
            Experiment experiment = new Experiment(experiments.size(), subject, term, machine.bigEndian());
            if (experiment.drawRows(term.isConstant() ? 1 : ROWS, random)) {
                experiments.put(experiment.function, experiment);
            }
        }
    }

    @Override
    public String assembly() {
        return new String(compile(false), StandardCharsets.UTF_8);
    }

    @Override
    public byte[] object() {
        return object;
    }

    @Override
    public Image image() {
        return ElfImageReader.read(machine, new ElfFile(object));
    }

    /** Gives an object or assembly, after dropping each operation that does not compile. */
    private byte[] compile(boolean asObject) {
        Driver driver = new Driver(
                Options.forTools(machine.name(), attributes, asObject),
                List.of(machine.tables().target()));
        while (!experiments.isEmpty()) {
            String module = experiments.values().stream()
                    .map(each -> FUNCTION.formatted(each.function, each.term.op == Op.BRANCH ? BRANCH : ""))
                    .collect(Collectors.joining());
            String reason;
            try {
                Outcome outcome = driver.compile(new ModuleReader(Source.of("operations.ll", module)), this);
                if (outcome.errors().isEmpty()) {
                    return outcome.output();
                }
                CompileError error = outcome.errors().get(0);
                reason = error.getMessage();
                current = error.position() < 0 ? current : functionAt(module, error.position());
            } catch (Crash crash) {
                reason = crash.getMessage();
                current = functionAt(new String(crash.reproducer(), StandardCharsets.UTF_8), Integer.MAX_VALUE);
            }
            Experiment culprit = experiments.getOrDefault(
                    current, experiments.values().iterator().next());
            findings.fail(culprit.subject, culprit.term + " does not compile: " + reason);
            experiments.values().removeIf(each -> each.subject.equals(culprit.subject));
        }
        return new byte[0];
    }

    private static String functionAt(String module, int position) {
        int start = module.indexOf('@', module.lastIndexOf("define ", position)) + 1;
        return module.substring(start, Math.max(start, module.indexOf('(', start)));
    }

    @Override
    public void after(Stage stage, Function function, Pipeline pipeline) {
        current = function.name();
        Experiment experiment = Objects.requireNonNull(experiments.get(current));
        if (stage == Stage.LOWER) {
            insert(experiment, pipeline.builder);
        } else if (stage == Stage.SELECT) {
            MachineCode code = pipeline.code;
            List<String> used = IntStream.range(0, code.count())
                    .map(code::opcode)
                    .filter(opcode -> !Pseudo.is(opcode))
                    .mapToObj(opcode -> Trial.recordOf(machine.opcode(opcode)))
                    .distinct()
                    .toList();
            experiment.label = experiment.subject + ", by way of " + String.join(", ", used);
            findings.noteUses(experiment.subject, used);
        }
    }

    private static void insert(Experiment experiment, DagBuilder builder) {
        Dag dag = builder.dag;
        int marker = dag.first(Blocks.ENTRY);
        while (dag.op(marker) != Op.LOAD) {
            marker = dag.next(marker);
        }
        int row = dag.operand(marker, 0);
        builder.insertBefore(dag.next(marker));
        Map<Term, Integer> nodes = new HashMap<>();
        Term root = experiment.term;
        for (Term term : root.parts()) {
            int[] operands = {Dag.NONE, Dag.NONE, Dag.NONE};
            for (int index = 0; index < term.operands.size(); index++) {
                operands[index] = Objects.requireNonNull(nodes.get(term.operand(index)));
            }
            nodes.put(
                    term,
                    term.isVariable()
                            ? builder.load(
                                    Op.LOAD,
                                    term.type,
                                    builder.withConstant(Op.ADD, row, experiment.cellOf(term)),
                                    ACCESS)
                            : node(term, operands, builder));
        }
        if (root.type != ValueType.VOID) {
            int cell = builder.withConstant(Op.ADD, row, Experiment.RESULT);
            builder.store(Op.STORE, cell, Objects.requireNonNull(nodes.get(root)), ACCESS);
        }
    }

    private static int node(Term term, int[] operands, DagBuilder builder) {
        if (term.isConstant()) {
            return builder.leaf(term.op, term.type, term.number);
        }
        if (term.op == Op.BRANCH) {
            builder.dag.setOperand(builder.dag.last(Blocks.ENTRY), 0, operands[0]);
            return Dag.NONE;
        }
        return term.op.isPure()
                ? builder.verbatim(term.op, term.type, 0, operands[0], operands[1], operands[2])
                : builder.effect(
                        term.op, term.type, Access.aligned(term.accessBytes()), operands[0], operands[1], operands[2]);
    }
}
