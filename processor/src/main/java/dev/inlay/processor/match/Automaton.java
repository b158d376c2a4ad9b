package dev.inlay.processor.match;

import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.pattern.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Merges the patterns of each goal into a tree of tests. A pattern is read in preorder, so patterns that begin alike
 * share states, and give the nodes that they have seen the same slots.
 */
public final class Automaton {
    /** A state. It tests one slot, which its path through the tree decides. */
    public static final class Branch {
        public final int number;
        /** The test that leads here, as a pattern would write it. */
        public final String test;
        /** What that test finds: an operation with its types, {@code anything}, or the goal that starts here. */
        public final String found;

        public final List<Integer> matches = new ArrayList<>();
        private final Map<Integer, Branch> edges = new TreeMap<>();
        private @Nullable Branch otherwise;
        private int slot;
        private int firstFree;

        private Branch(int number, String place, String found) {
            this.number = number;
            this.test = place + found;
            this.found = found;
        }

        /** The states that its edges lead to, then the one that is always followed. */
        public List<Branch> successors() {
            return Stream.concat(edges.values().stream(), Stream.ofNullable(otherwise))
                    .toList();
        }

        public State row() {
            return new State(
                    matches.stream().mapToInt(Integer::intValue).toArray(),
                    slot,
                    firstFree,
                    edges.keySet().stream().mapToInt(Integer::intValue).toArray(),
                    edges.values().stream().mapToInt(edge -> edge.number).toArray(),
                    otherwise == null ? Table.NONE : otherwise.number);
        }
    }

    private final List<Branch> states = new ArrayList<>();
    private final List<Branch> starts = new ArrayList<>();
    private final List<Pattern> patterns = new ArrayList<>();

    public Automaton(List<Goal> goals) {
        for (Goal goal : goals) {
            Branch start = state("start of ", goal.name);
            starts.add(start);
            for (Pattern pattern : goal.patterns) {
                patterns.add(pattern);
                if (goal.number == Header.REGISTER_GOAL && pattern.tree() instanceof Tree.Hole hole) {
                    insertChain(start, Objects.requireNonNull(pattern.goals().get(hole.path())));
                } else {
                    insert(start, new Slots(pattern).inPreorder());
                }
            }
        }
    }

    public List<Branch> states() {
        return states;
    }

    public Branch start(Goal goal) {
        return starts.get(goal.number);
    }

    /** The patterns by their match numbers. */
    public List<Pattern> patterns() {
        return patterns;
    }

    private Branch state(String place, String found) {
        Branch state = new Branch(states.size(), place, found);
        states.add(state);
        return state;
    }

    /** Files a pattern that is nothing but another goal under each root of that goal, so other nodes never try it. */
    private void insertChain(Branch start, Goal inner) {
        Map<Integer, Tree> roots = new TreeMap<>();
        inner.patterns.stream()
                .map(Pattern::tree)
                .filter(tree -> !(tree instanceof Tree.Hole))
                .forEach(tree -> roots.put(tree.key(), tree));
        roots.values().forEach(root -> insert(start, List.of(new Slots.Placed(root, 0, 1))));
    }

    private void insert(Branch start, List<Slots.Placed> nodes) {
        int tested = nodes.size();
        while (tested > 0 && nodes.get(tested - 1).tree() instanceof Tree.Hole) {
            tested--;
        }
        Branch state = start;
        for (Slots.Placed node : nodes.subList(0, tested)) {
            state.slot = node.slot();
            state.firstFree = node.firstOperand();
            String place = "slot " + node.slot() + " is ";
            if (node.tree() instanceof Tree.Hole) {
                state.otherwise = state.otherwise != null ? state.otherwise : state(place, "anything");
                state = state.otherwise;
            } else {
                state = state.edges.computeIfAbsent(node.tree().key(), key -> state(place, operationOf(node.tree())));
            }
        }
        state.matches.add(patterns.size() - 1);
    }

    private static String operationOf(Tree tree) {
        if (tree instanceof Tree.Node node) {
            return new Operation(node.op(), node.type(), node.source()).toString();
        }
        return tree instanceof Tree.Address address ? address.op().toString() : State.describe(tree.key());
    }
}
