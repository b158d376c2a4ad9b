package dev.inlay.internal.tools.explain;

import static dev.inlay.internal.tools.explain.Explanation.ABSENT;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagPrinter;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.tools.explain.Explanation.Candidate;
import dev.inlay.internal.tools.explain.Explanation.Decision;
import dev.inlay.internal.tools.explain.Explanation.Tile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Records the selector's work on one function, and turns it into tiles. */
final class Choices implements SelectionListener {
    private static final int REFUSED = Integer.MAX_VALUE;

    /** A node, as something to be covered in one way. */
    private record Question(int node, int goal) {}

    private record Trial(int match, int cost, @Nullable Obstacle obstacle) {}

    private final Map<Question, Map<Integer, Trial>> trials = new HashMap<>();

    /** For each tile's root, the match that answered each of its questions. */
    private final Map<Integer, Map<Question, Integer>> answers = new TreeMap<>();

    private final Map<Integer, Integer> roots = new HashMap<>();

    @Override
    public void refused(int node, int goal, int match, Obstacle obstacle) {
        trialsOf(new Question(node, goal)).put(match, new Trial(match, REFUSED, obstacle));
    }

    @Override
    public void costed(int node, int goal, int match, int cost) {
        trialsOf(new Question(node, goal)).put(match, new Trial(match, cost, null));
    }

    @Override
    public void chose(int root, int node, int goal, int match) {
        answers.computeIfAbsent(root, unused -> new LinkedHashMap<>()).put(new Question(node, goal), match);
    }

    /** The root of the tile that covers a node, once {@link #tiles} has run. A shared node belongs to its first. */
    int tileOf(int node) {
        return roots.getOrDefault(node, ABSENT);
    }

    Map<Integer, Tile> tiles(Dag dag, TableMachine machine) {
        Map<Integer, Tile> tiles = new TreeMap<>();
        answers.keySet().forEach(root -> roots.put(root, root));
        answers.forEach((root, answered) -> {
            claimFolded(dag, root);
            tiles.put(
                    root,
                    new Tile(answered.entrySet().stream()
                            .sorted(comparing(answer -> answer.getKey().node() != root))
                            .map(answer -> decision(dag, machine, answer.getKey(), answer.getValue()))
                            .toList()));
        });
        return tiles;
    }

    /** Whatever a root reads that is not itself a root, a phi or a site's result has been folded into it. */
    private void claimFolded(Dag dag, int root) {
        Deque<Integer> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            int node = pending.pop();
            for (int index = 0; index < dag.operandCount(node); index++) {
                int operand = dag.operand(node, index);
                Op op = dag.op(operand);
                if (!op.isLeaf() && op.shape() != Shape.INTERNAL && roots.putIfAbsent(operand, root) == null) {
                    pending.push(operand);
                }
            }
        }
    }

    private Decision decision(Dag dag, TableMachine machine, Question question, int winner) {
        Map<Integer, Trial> tried = trialsOf(question);
        Trial best = tried.getOrDefault(
                winner, new Trial(winner, machine.tables().match(winner).cost(), null));
        List<Candidate> candidates = new ArrayList<>();
        candidates.add(new Candidate(machine.tables().origin(winner), "chosen, at cost " + best.cost()));
        tried.values().stream()
                .filter(trial -> trial.match() != winner)
                .sorted(comparing(Trial::cost).thenComparing(Trial::match))
                .map(trial -> new Candidate(machine.tables().origin(trial.match()), whyLost(machine, trial, best)))
                .distinct()
                .forEach(candidates::add);
        int node = question.node();
        String subject =
                dag.op(node).isLeaf() ? "the constant " + DagPrinter.name(dag, node) : DagPrinter.print(dag, node);
        String goal = machine.tables().header().goals()[question.goal()].name();
        return new Decision(question.goal() == Header.REGISTER_GOAL ? subject : subject + ", as " + goal, candidates);
    }

    private static String whyLost(TableMachine machine, Trial trial, Trial best) {
        if (trial.obstacle() == null) {
            return trial.cost() == best.cost() ? "costs the same, but is no more specific" : "costs " + trial.cost();
        }
        return switch (trial.obstacle()) {
            case FEATURE ->
                "needs "
                        + featureNames(
                                machine, machine.tables().match(trial.match()).features());
            case CONDITION -> "its condition fails, or a constant does not fit";
            case FOLDING -> "an inner node is needed elsewhere, or cannot move here";
            case OPERAND -> "an operand cannot take the form that it needs";
        };
    }

    private static String featureNames(Machine machine, long features) {
        List<FeatureSettings> declared = machine.isa().features();
        return BitSet.valueOf(new long[] {features}).stream()
                .mapToObj(bit -> "+" + declared.get(bit).name())
                .collect(joining(" "));
    }

    private Map<Integer, Trial> trialsOf(Question question) {
        return trials.computeIfAbsent(question, unused -> new HashMap<>());
    }
}
