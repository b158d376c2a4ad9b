package dev.inlay.internal.tools.explain;

import static dev.inlay.internal.tools.explain.Explanation.ABSENT;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Origin;
import dev.inlay.internal.dag.Dag;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Records the selector's work on one function, and turns it into tiles. */
final class Choices implements SelectionListener {
    private static final int REFUSED = Integer.MAX_VALUE;
    private static final int MOST_NOTES = 3;

    /** A node, as something to be covered in one way. What it may take in depends on the root that it is an operand of. */
    private record Question(int root, int node, int goal) {
        Question {
            root = goal == Header.REGISTER_GOAL ? node : root;
        }
    }

    private record Trial(
            int match,
            int cost,
            @Nullable Obstacle obstacle,
            @Nullable Barred barred) {}

    private final Map<Question, Map<Integer, Trial>> trials = new HashMap<>();

    /** For each tile's root, the match that answered each of its questions. */
    private final Map<Integer, Map<Question, Integer>> answers = new TreeMap<>();

    private final Map<Integer, Integer> roots = new HashMap<>();

    /** The times that a pattern would have taken a load in. */
    private final Set<Barred> barredLoads = new LinkedHashSet<>();

    /** By virtual register, the first node that it holds. */
    private final Map<Integer, Integer> nodes = new HashMap<>();

    private final Map<Integer, Origin> origins = new HashMap<>();
    private final TableMachine machine;
    private final Dag dag;
    private final Provenance provenance;

    Choices(TableMachine machine, Dag dag, Provenance provenance) {
        this.machine = machine;
        this.dag = dag;
        this.provenance = provenance;
    }

    @Override
    public void barred(int node, int goal, int match, Barred barred) {
        trialsOf(new Question(barred.root(), node, goal)).put(match, new Trial(match, REFUSED, null, barred));
        if (dag.op(barred.node()).isLoad()) {
            barredLoads.add(barred);
        }
    }

    @Override
    public void assigned(int node, int register) {
        nodes.putIfAbsent(register, node);
    }

    @Override
    public void refused(int root, int node, int goal, int match, Obstacle obstacle) {
        trialsOf(new Question(root, node, goal)).put(match, new Trial(match, REFUSED, obstacle, null));
    }

    @Override
    public void costed(int root, int node, int goal, int match, int cost) {
        trialsOf(new Question(root, node, goal)).put(match, new Trial(match, cost, null, null));
    }

    @Override
    public void chose(int root, int node, int goal, int match) {
        answers.computeIfAbsent(root, unused -> new LinkedHashMap<>()).put(new Question(root, node, goal), match);
    }

    /** The root of the tile that covers a node, once {@link #tiles} has run. A shared node belongs to its first. */
    int tileOf(int node) {
        return roots.getOrDefault(node, ABSENT);
    }

    /** The node whose value a virtual register holds, or {@code ABSENT} for one that a pattern uses within itself. */
    int nodeIn(int register) {
        return nodes.getOrDefault(register, ABSENT);
    }

    Map<Integer, Tile> tiles() {
        answers.keySet().forEach(root -> roots.put(root, root));
        answers.keySet().forEach(this::claimFolded);
        Barriers barriers = new Barriers(dag, provenance, this::tileOf);
        Map<Integer, Set<String>> notes = whyNotFolded(barriers);
        Map<Integer, Tile> tiles = new TreeMap<>();
        answers.forEach((root, answered) -> tiles.put(
                root,
                new Tile(
                        answered.entrySet().stream()
                                .sorted(comparing(answer -> answer.getKey().node() != root))
                                .map(answer -> decision(answer.getKey(), answer.getValue(), barriers))
                                .toList(),
                        List.copyOf(notes.getOrDefault(root, Set.of())))));
        return tiles;
    }

    /** By tile, why its load stands alone, or why it has not taken in the load that it reads. */
    private Map<Integer, Set<String>> whyNotFolded(Barriers barriers) {
        Map<Integer, Set<String>> notes = new HashMap<>();
        Set<String> told = new HashSet<>();
        for (Barred barred : barredLoads) {
            int load = barred.node();
            Set<String> own = notes.computeIfAbsent(load, unused -> new LinkedHashSet<>());
            // Roots come in order, so the one nearest to the load speaks for a cause.
            if (tileOf(load) == load && own.size() < MOST_NOTES && told.add(load + barriers.describe(barred))) {
                String note = "The load %s was not folded into %s: it %s."
                        .formatted(provenance.nameOf(load), provenance.cite(barred.root()), barriers.describe(barred));
                own.add(note);
                notes.computeIfAbsent(tileOf(barred.root()), unused -> new LinkedHashSet<>())
                        .add(note);
            }
        }
        return notes;
    }

    /** Whatever a root reads that is not itself a root, a phi or a site's result has been folded into it. */
    private void claimFolded(int root) {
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

    private Decision decision(Question question, int winner, Barriers barriers) {
        Map<Integer, Trial> tried = trialsOf(question);
        Trial best = tried.getOrDefault(
                winner, new Trial(winner, machine.tables().match(winner).cost(), null, null));
        List<Candidate> candidates = new ArrayList<>();
        candidates.add(new Candidate(originOf(winner), "chosen, at cost " + best.cost()));
        tried.values().stream()
                .filter(trial -> trial.match() != winner)
                .sorted(comparing(Trial::cost).thenComparing(Trial::match))
                .map(trial -> new Candidate(originOf(trial.match()), whyLost(trial, best, barriers)))
                .distinct()
                .forEach(candidates::add);
        String subject = provenance.print(question.node());
        String goal = machine.tables().header().goals()[question.goal()].name();
        return new Decision(question.goal() == Header.REGISTER_GOAL ? subject : subject + ", as " + goal, candidates);
    }

    private Origin originOf(int match) {
        return origins.computeIfAbsent(match, machine.tables()::origin);
    }

    private String whyLost(Trial trial, Trial best, Barriers barriers) {
        if (trial.barred() != null) {
            return "n" + trial.barred().node() + " " + barriers.describe(trial.barred());
        }
        if (trial.obstacle() == null) {
            return trial.cost() == best.cost() ? "costs the same, but is no more specific" : "costs " + trial.cost();
        }
        return switch (trial.obstacle()) {
            case FEATURE ->
                "needs "
                        + featureNames(
                                machine, machine.tables().match(trial.match()).features());
            case CONDITION -> "its condition fails, or a constant does not fit";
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
