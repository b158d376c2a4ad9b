package dev.inlay.internal.tools.explain;

import static dev.inlay.internal.tools.explain.Explanation.ABSENT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagPrinter;
import dev.inlay.internal.driver.Observer;
import dev.inlay.internal.driver.Pipeline;
import dev.inlay.internal.driver.Stage;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.print.IrPrinter;
import dev.inlay.internal.machine.CodePrinter;
import dev.inlay.internal.machine.OperandNames;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.tools.explain.Explanation.Line;
import dev.inlay.internal.tools.explain.Explanation.Node;
import dev.inlay.internal.tools.explain.Explanation.Operand;
import dev.inlay.internal.tools.explain.Explanation.Tile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Watches a compilation, and keeps what happens to one function. */
public final class Explainer implements Observer {
    private static final Pattern GLOBAL = Pattern.compile("@?\\bglobal(\\d+)");

    private final String name;
    private final Choices choices = new Choices();
    private final Map<Integer, List<Node>> blocks = new LinkedHashMap<>();
    private Map<Integer, Tile> tiles = Map.of();
    private List<Line> ir = List.of();
    private List<Line> selected = List.of();
    private @Nullable Explanation explanation;

    /** @param name the function's name, without {@code @} or quotes */
    public Explainer(String name) {
        this.name = name;
    }

    /** What was seen, unless the module defines no such function. */
    public synchronized @Nullable Explanation explanation() {
        return explanation;
    }

    @Override
    public @Nullable SelectionListener selectionOf(Function function) {
        return isWanted(function) ? choices : null;
    }

    @Override
    public synchronized void after(Stage stage, Function function, Pipeline pipeline) {
        if (!isWanted(function)) {
            return;
        }
        switch (stage) {
            case PREPARE -> ir = listIr(pipeline.body());
            case SELECT -> {
                tiles = choices.tiles(pipeline.dag, pipeline.machine);
                listNodes(pipeline);
            }
            case OPTIMIZE -> selected = listCode(pipeline, pipeline.machineFunction.loops.order(), false);
            case LAYOUT ->
                explanation = new Explanation(
                        name,
                        pipeline.machine.name(),
                        ir,
                        blocks,
                        tiles,
                        selected,
                        listCode(pipeline, pipeline.machineFunction.layout.order, true));
            default -> {}
        }
    }

    private boolean isWanted(Function function) {
        return decode(function.name()).equals(name);
    }

    private static List<Line> listIr(Body body) {
        IrPrinter printer = new IrPrinter(body);
        List<Line> lines = new ArrayList<>(List.of(Line.label(decode(printer.header()))));
        for (int block = 0; block < body.blockCount(); block++) {
            lines.add(Line.label(decode(printer.label(block)) + ":"));
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                lines.add(new Line(decode(printer.instruction(at)).strip(), false, at, ABSENT));
            }
        }
        return lines;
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
        Op op = dag.op(node);
        List<Operand> operands = new ArrayList<>();
        for (int index = 0; index < dag.operandCount(node); index++) {
            int operand = dag.operand(node, index);
            boolean local = op != Op.PHI && dag.block(operand) == dag.block(node);
            int tile = choices.tileOf(dag.op(operand).isLeaf() ? node : operand);
            operands.add(new Operand(operand, named(pipeline, DagPrinter.name(dag, operand)), local, tile));
        }
        // The suffix is the one that a pattern would have.
        ValueType type = op.isCompare() || op.isStore() ? dag.sourceType(node) : dag.type(node);
        String label = op + (type == ValueType.VOID ? "" : "." + type);
        if (op == Op.JUMP || op == Op.BRANCH) {
            label += " b" + dag.target(node) + (op == Op.BRANCH ? " b" + dag.otherTarget(node) : "");
        }
        boolean alone = dag.useCount(node) != 1 || dag.hasEffect(node) || op == Op.PHI || op == Op.RESULT;
        return new Node(
                node,
                label,
                named(pipeline, DagPrinter.print(dag, node)),
                operands,
                alone,
                dag.origin(node),
                choices.tileOf(node));
    }

    private List<Line> listCode(Pipeline pipeline, IntList order, boolean asAssembly) {
        MachineCode code = pipeline.code;
        List<Line> lines = new ArrayList<>();
        for (int block : order.toArray()) {
            lines.add(Line.label("b" + block + ":"));
            for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
                if (code.opcode(at) == Pseudo.CFI) {
                    continue;
                }
                String text = asAssembly && !Pseudo.is(code.opcode(at))
                        ? assembly(pipeline, at)
                        : CodePrinter.print(pipeline.machine, code, at);
                int node = code.node(at);
                int instruction = node == MachineCode.NONE ? ABSENT : pipeline.dag.origin(node);
                lines.add(new Line(named(pipeline, text), false, instruction, choices.tileOf(node)));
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

    /** The printers know a global only by its index. */
    private static String named(Pipeline pipeline, String text) {
        List<GlobalValue> globals = pipeline.body().module().globals();
        return GLOBAL.matcher(text).replaceAll(found -> {
            int index = Integer.parseInt(found.group(1));
            return Matcher.quoteReplacement(
                    index < globals.size() ? decode(globals.get(index).toString()) : found.group());
        });
    }

    /** The IR's names hold one byte in each character. */
    private static String decode(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }
}
