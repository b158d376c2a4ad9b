package dev.inlay.internal.tools.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagPrinter;
import dev.inlay.internal.driver.Observer;
import dev.inlay.internal.driver.Pipeline;
import dev.inlay.internal.driver.Stage;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.machine.CodePrinter;
import dev.inlay.internal.machine.OperandNames;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.code.LoweringListener;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.tools.explain.Explanation.Account;
import dev.inlay.internal.tools.explain.Explanation.Line;
import dev.inlay.internal.tools.explain.Explanation.Node;
import dev.inlay.internal.tools.explain.Explanation.Operand;
import dev.inlay.internal.tools.explain.Explanation.Tile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Watches a compilation, and keeps what happens to one function. */
public final class Explainer implements Observer {
    /** What watches the function, from when its IR is final. */
    private record Watch(Provenance provenance, Choices choices, CodeHistory history) {}

    /** A line of machine code as a stage left it. A label has no instruction. */
    private record Listed(String text, int instruction) {}

    private final String name;
    private final Map<Integer, List<Node>> blocks = new LinkedHashMap<>();
    private final List<String> rewrites = new ArrayList<>();
    private Map<Integer, Tile> tiles = Map.of();
    private List<Listed> selected = List.of();
    private @Nullable Watch watch;
    private @Nullable Explanation explanation;

    /** @param name the function's name, bare or as IR writes it: {@code main} or {@code @main} */
    public Explainer(String name) {
        this.name = name.replaceFirst("(?s)^@(?:\"(.*)\"|(.*))$", "$1$2");
    }

    /** What was seen, unless the module defines no such function. */
    public synchronized @Nullable Explanation explanation() {
        return explanation;
    }

    @Override
    public synchronized @Nullable LoweringListener loweringOf(Function function) {
        return isWanted(function) ? watch().provenance : null;
    }

    @Override
    public @Nullable List<String> rewritesOf(Function function) {
        return isWanted(function) ? rewrites : null;
    }

    @Override
    public synchronized @Nullable SelectionListener selectionOf(Function function) {
        return isWanted(function) ? watch().choices : null;
    }

    @Override
    public synchronized void after(Stage stage, Function function, Pipeline pipeline) {
        if (!isWanted(function)) {
            return;
        }
        if (stage.compareTo(Stage.SELECT) >= 0 && stage.compareTo(Stage.LAYOUT) <= 0) {
            watch().history.record(stage);
        }
        switch (stage) {
            case PREPARE -> {
                Provenance provenance = new Provenance(pipeline.body(), pipeline.dag);
                Choices choices = new Choices(pipeline.machine, pipeline.dag, provenance);
                watch = new Watch(
                        provenance, choices, new CodeHistory(pipeline.machine, pipeline.code, provenance, choices));
            }
            case SELECT -> {
                watch().provenance.settle();
                tiles = watch().choices.tiles();
                listNodes(pipeline);
            }
            case OPTIMIZE -> selected = listCode(pipeline, pipeline.machineFunction.loops.order(), false);
            case LAYOUT ->
                explanation = new Explanation(
                        name,
                        pipeline.machine.name(),
                        withRewrites(watch().provenance.listing(watch().choices::tileOf)),
                        blocks,
                        tiles,
                        explained(selected, Account::withoutRole),
                        explained(
                                listCode(pipeline, pipeline.machineFunction.layout.order, true),
                                UnaryOperator.identity()));
            default -> {}
        }
    }

    private Watch watch() {
        return Objects.requireNonNull(watch);
    }

    /** The IR, followed by each generic rewrite that fired on it or on the DAG. */
    private List<Line> withRewrites(List<Line> ir) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        rewrites.forEach(rule -> counts.merge(rule, 1, Integer::sum));
        List<Line> lines = new ArrayList<>(ir);
        counts.forEach((rule, count) ->
                lines.add(Line.label("; rewritten by " + rule + (count > 1 ? ", " + count + " times" : ""))));
        return lines;
    }

    private boolean isWanted(Function function) {
        return Provenance.decode(function.name()).equals(name);
    }

    private List<Line> explained(List<Listed> lines, UnaryOperator<Account> adjust) {
        return lines.stream()
                .map(line -> line.instruction == MachineCode.NONE
                        ? Line.label(line.text)
                        : new Line(
                                line.text, false, adjust.apply(watch().history.of(line.instruction))))
                .toList();
    }

    private void listNodes(Pipeline pipeline) {
        Dag dag = pipeline.dag;
        for (int block : dag.function.loops.order().toArray()) {
            List<Node> nodes = new ArrayList<>();
            for (int node = dag.first(block); node != Dag.NONE; node = dag.next(node)) {
                nodes.add(describe(pipeline, node));
            }
            blocks.put(block, nodes);
        }
    }

    private Node describe(Pipeline pipeline, int node) {
        Dag dag = pipeline.dag;
        Choices choices = watch().choices;
        Provenance provenance = watch().provenance;
        Op op = dag.op(node);
        List<Operand> operands = new ArrayList<>();
        for (int index = 0; index < dag.operandCount(node); index++) {
            int operand = dag.operand(node, index);
            boolean local = op != Op.PHI && dag.block(operand) == dag.block(node);
            int tile = choices.tileOf(dag.op(operand).isLeaf() ? node : operand);
            operands.add(new Operand(operand, provenance.named(DagPrinter.name(dag, operand)), local, tile));
        }
        // The suffix is the one that a pattern would have.
        ValueType type = op.isCompare() || op.isStore() ? dag.sourceType(node) : dag.type(node);
        String label = op + (type == ValueType.VOID ? "" : "." + type);
        if (op == Op.JUMP || op == Op.BRANCH) {
            label += " b" + dag.target(node) + (op == Op.BRANCH ? " b" + dag.otherTarget(node) : "");
        }
        boolean alone = dag.useCount(node) != 1 || dag.hasEffect(node) || op == Op.PHI || op == Op.RESULT;
        return new Node(node, label, provenance.print(node), operands, alone, dag.origin(node), choices.tileOf(node));
    }

    private List<Listed> listCode(Pipeline pipeline, IntList order, boolean asAssembly) {
        MachineCode code = pipeline.code;
        List<Listed> lines = new ArrayList<>();
        for (int block : order.toArray()) {
            lines.add(new Listed("b" + block + ":", MachineCode.NONE));
            for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
                if (code.opcode(at) == Pseudo.CFI) {
                    continue;
                }
                String text = asAssembly && !Pseudo.is(code.opcode(at))
                        ? assembly(pipeline, at)
                        : CodePrinter.print(pipeline.machine, code, at);
                lines.add(new Listed(watch().provenance.named(text), at));
            }
        }
        return lines;
    }

    private static String assembly(Pipeline pipeline, int instruction) {
        ByteSink text = new ByteSink();
        OperandNames names = new OperandNames() {
            @Override
            public void symbol(int symbol, ByteSink out) {
                out.put(DagPrinter.symbol(pipeline.machineFunction.symbols, symbol));
            }

            @Override
            public void block(int block, ByteSink out) {
                out.put("b" + block);
            }
        };
        pipeline.machine.print(pipeline.code, instruction, names, text);
        return new String(text.toArray(), UTF_8)
                .lines()
                .map(line -> line.strip().replace('\t', ' '))
                .collect(joining("; "));
    }
}
