package dev.inlay.internal.tools.explain;

import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.machine.SelectionListener.Barred;
import dev.inlay.internal.machine.code.Access;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Says what kept a node out of a pattern, and names the other user or the effect that did. */
final class Barriers {
    private final Dag dag;
    private final Provenance provenance;
    private final IntUnaryOperator tileOf;
    private final Map<Integer, List<Integer>> users = new HashMap<>();

    /** By node, the next one in its block that has an effect. */
    private final Map<Integer, Integer> nextEffects = new HashMap<>();

    Barriers(Dag dag, Provenance provenance, IntUnaryOperator tileOf) {
        this.dag = dag;
        this.provenance = provenance;
        this.tileOf = tileOf;
        for (int block : dag.function.loops.order().toArray()) {
            int effect = dag.last(block);
            for (int node = effect; node != Dag.NONE; node = dag.previous(node)) {
                nextEffects.put(node, effect);
                effect = dag.hasEffect(node) ? node : effect;
                for (int index = 0; index < dag.operandCount(node); index++) {
                    users.computeIfAbsent(dag.operand(node, index), unused -> new ArrayList<>())
                            .add(node);
                }
            }
        }
    }

    /** A clause whose subject is the node, such as "is volatile". */
    String describe(Barred barred) {
        int node = barred.node();
        return switch (barred.barrier()) {
            case SHARED -> sharing(node, barred.root());
            case ORDERED -> (dag.access(node) & Access.VOLATILE) != 0 ? "is volatile" : "is atomic";
            case EFFECT -> "has an effect of its own";
            case EFFECT_BETWEEN ->
                dag.block(node) != dag.block(barred.root())
                        ? "is in another block, b" + dag.block(node)
                        : "cannot move past " + provenance.cite(nextEffects.getOrDefault(node, barred.root()));
            case REFERENCE -> "reads a reference that a collection may move on the way";
            case LOOP -> "would move into a loop";
        };
    }

    /** The node has other users, or the way from it to the root passes one that has. */
    private String sharing(int node, int root) {
        int shared = node;
        while (shared != root && usersOf(shared).size() == 1) {
            shared = usersOf(shared).get(0);
        }
        List<Integer> all = usersOf(shared).stream().distinct().toList();
        int own = all.contains(root)
                ? root
                : all.stream().filter(user -> leadsTo(user, root)).findFirst().orElse(Dag.NONE);
        List<Integer> others = all.stream().filter(user -> user != own).toList();
        String lead = shared == node ? "" : "feeds n" + shared + ", which ";
        return others.isEmpty()
                ? lead + "is read twice"
                : lead + "is also used by " + provenance.cite(others.get(others.size() - 1))
                        + Provenance.andMore(others.size() - 1);
    }

    /** Whether a node is a part of what a pattern at the root would cover. */
    private boolean leadsTo(int node, int root) {
        return usersOf(node).equals(List.of(root)) || tileOf.applyAsInt(node) == root;
    }

    private List<Integer> usersOf(int node) {
        return users.getOrDefault(node, List.of());
    }
}
