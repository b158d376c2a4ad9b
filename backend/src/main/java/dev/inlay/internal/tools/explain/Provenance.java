package dev.inlay.internal.tools.explain;

import static dev.inlay.internal.tools.explain.Explanation.ABSENT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagPrinter;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.print.IrPrinter;
import dev.inlay.internal.machine.code.LoweringListener;
import dev.inlay.internal.tools.explain.Explanation.Account;
import dev.inlay.internal.tools.explain.Explanation.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Ties a function's IR to the nodes that it has become, and names each in terms of the other. */
final class Provenance implements LoweringListener {
    private static final Pattern GLOBAL = Pattern.compile("@?\\bglobal(\\d+)");
    private static final int LONGEST_QUOTE = 60;
    /** How many IR instructions the search for those that took one in may visit. */
    private static final int SEARCH_BUDGET = 64;

    private final Body body;
    private final Dag dag;
    private final IrPrinter printer;

    /** By IR value, the nodes that held it after lowering. */
    private final Map<Integer, List<Integer>> holders = new LinkedHashMap<>();

    /** By IR instruction, the nodes that came from it and that the selector got. */
    private final Map<Integer, List<Integer>> descendants = new HashMap<>();

    /** By node, the first IR value that it holds. */
    private final Map<Integer, Integer> values = new HashMap<>();

    private final Map<Integer, List<Integer>> users = new HashMap<>();

    Provenance(Body body, Dag dag) {
        this.body = body;
        this.dag = dag;
        printer = new IrPrinter(body);
    }

    @Override
    public void holds(int node, int value) {
        holders.computeIfAbsent(value, unused -> new ArrayList<>()).add(node);
    }

    /** Reads the DAG, which will change no more. */
    void settle() {
        for (int node = 0; node < dag.count(); node++) {
            if (dag.block(node) != Dag.NONE) {
                descendants
                        .computeIfAbsent(dag.origin(node), unused -> new ArrayList<>())
                        .add(node);
            }
        }
        holders.forEach((value, nodes) -> nodes.forEach(node -> values.putIfAbsent(dag.current(node), value)));
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                for (int index = 0; index < body.operandCount(at); index++) {
                    users.computeIfAbsent(body.operand(at, index), unused -> new ArrayList<>())
                            .add(at);
                }
            }
        }
    }

    List<Line> listing(IntUnaryOperator tileOf) {
        List<Line> lines = new ArrayList<>(List.of(Line.label(decode(printer.header()))));
        for (int block = 0; block < body.blockCount(); block++) {
            lines.add(Line.label(decode(printer.label(block)) + ":"));
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                lines.add(new Line(text(at), false, account(at, tileOf)));
            }
        }
        return lines;
    }

    /** An instruction with no node of its own stands for the node that gives its value, or else for its users. */
    private Account account(int instruction, IntUnaryOperator tileOf) {
        List<Integer> nodes = descendants.getOrDefault(instruction, List.of());
        List<String> notes = new ArrayList<>();
        if (nodes.isEmpty()) {
            List<Integer> held = holders.getOrDefault(instruction, List.of()).stream()
                    .map(dag::current)
                    .toList();
            nodes = held.stream().filter(node -> dag.block(node) != Dag.NONE).toList();
            if (!nodes.isEmpty()) {
                notes.add("It needs no code of its own: its value is that of " + cite(nodes.get(0)) + ".");
            } else if (!held.isEmpty() && dag.op(held.get(0)).isLeaf()) {
                notes.add("Its value is " + named(DagPrinter.name(dag, held.get(0)))
                        + ", which is made where it is used.");
            } else {
                List<Integer> heirs = heirsOf(instruction);
                nodes = heirs.stream()
                        .flatMap(heir -> descendants.getOrDefault(heir, List.of()).stream())
                        .toList();
                notes.add(
                        heirs.isEmpty()
                                ? "It needs no code."
                                : "It was rewritten together with " + quote(heirs.get(0)) + andMore(heirs.size() - 1)
                                        + ".");
            }
        }
        List<Integer> tiles = nodes.stream()
                .map(tileOf::applyAsInt)
                .filter(tile -> tile != ABSENT)
                .distinct()
                .toList();
        return new Account(instruction, tiles, "", notes);
    }

    /** The nearest users of an instruction that have nodes. */
    private List<Integer> heirsOf(int instruction) {
        List<Integer> heirs = new ArrayList<>();
        List<Integer> pending = new ArrayList<>(List.of(instruction));
        Set<Integer> seen = new LinkedHashSet<>(pending);
        for (int next = 0; next < pending.size(); next++) {
            for (int user : users.getOrDefault(pending.get(next), List.of())) {
                if (seen.size() < SEARCH_BUDGET && seen.add(user)) {
                    (descendants.containsKey(user) ? heirs : pending).add(user);
                }
            }
        }
        return heirs;
    }

    static String andMore(int count) {
        return count > 0 ? " and " + count + " more" : "";
    }

    /** A node with its operands, as the DAG's column shows it. */
    String print(int node) {
        return dag.op(node).isLeaf()
                ? "the constant " + named(DagPrinter.name(dag, node))
                : named(DagPrinter.print(dag, node));
    }

    /** A node within a sentence, with the IR that it came from. */
    String cite(int node) {
        if (dag.origin(node) != Dag.NONE) {
            return quote(dag.origin(node)) + " (n" + node + ")";
        }
        return values.containsKey(node) ? nameOf(node) + " (n" + node + ")" : "`" + print(node) + "`";
    }

    /** What a node's value is called in the IR, as far as it has a name there. */
    String nameOf(int node) {
        if (dag.op(node).isLeaf()) {
            return named(DagPrinter.name(dag, node));
        }
        Integer value = values.get(node);
        if (value == null) {
            return "n" + node;
        }
        String name = decode(
                printer.operand(value).substring(body.type(value).toString().length() + 1));
        return holders.getOrDefault(value, List.of()).size() > 1 ? "a part of " + name : name;
    }

    /** The IR instruction whose value a node holds, or else the one that it came from. */
    int instructionOf(int node) {
        return dag.op(node).isLeaf() ? ABSENT : values.getOrDefault(node, dag.origin(node));
    }

    private String text(int instruction) {
        return decode(printer.instruction(instruction)).strip();
    }

    private String quote(int instruction) {
        String text = text(instruction);
        return "`" + shortened(text, LONGEST_QUOTE) + "`";
    }

    static String shortened(String text, int limit) {
        return text.codePointCount(0, text.length()) > limit
                ? text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…"
                : text;
    }

    /** The printers of nodes and of machine code know a global only by its index. */
    String named(String text) {
        List<GlobalValue> globals = body.module().globals();
        return GLOBAL.matcher(text).replaceAll(found -> {
            int index = Integer.parseInt(found.group(1));
            return Matcher.quoteReplacement(
                    index < globals.size() ? decode(globals.get(index).toString()) : found.group());
        });
    }

    /** The IR's names hold one byte in each character. */
    static String decode(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }
}
