package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.support.FloatList;
import dev.inlay.internal.support.IntList;

/**
 * Approximates a minimum cut. Each node has a bias for or against, and links that cost their weight if their ends
 * disagree. Each node takes the cheaper side, until none changes, or the budget is spent.
 */
final class SpillPlacement {
    static final int NONE = -1;

    private static final int BUDGET = 8;

    /** The two halves of a link have consecutive numbers. */
    private final IntList targets = new IntList();

    private final IntList nextHalves = new IntList();
    private final IntList firstHalves = new IntList();
    private final FloatList weights = new FloatList();
    private final FloatList biases = new FloatList();
    private final FloatList pulls = new FloatList();
    private final IntList stances = new IntList();
    private final IntList pending = new IntList();

    void clear() {
        targets.clear();
        nextHalves.clear();
        firstHalves.clear();
    }

    int addNode() {
        firstHalves.add(NONE);
        return firstHalves.size() - 1;
    }

    int addLink(int one, int other) {
        addHalf(one, other);
        addHalf(other, one);
        return targets.size() / 2 - 1;
    }

    private void addHalf(int from, int to) {
        nextHalves.add(firstHalves.get(from));
        firstHalves.set(from, targets.size());
        targets.add(to);
    }

    /** Keeps the graph, and sets every bias and weight to zero. */
    void resetWeights() {
        biases.reset(firstHalves.size());
        weights.reset(targets.size() / 2);
    }

    /** Adds to the bias of a node, unless that is {@link #NONE}. */
    void bias(int node, float amount) {
        if (node != NONE) {
            biases.increase(node, amount);
        }
    }

    void weigh(int link, float weight) {
        weights.set(link, weight);
    }

    /** Settles the nodes, and gives the biases of those in favour less the weights of the links cut. */
    float settle() {
        int count = firstHalves.size();
        stances.reset(count, 0);
        pulls.reset(count);
        pending.clear();
        for (int node = 0; node < count; node++) {
            pulls.set(node, biases.get(node));
            if (biases.get(node) != 0) {
                pending.add(node);
            }
        }
        int budget = BUDGET * (count + targets.size());
        for (int next = 0; next < pending.size() && next < budget; next++) {
            reconsider(pending.get(next));
        }
        float gain = 0;
        for (int node = 0; node < count; node++) {
            gain += isFor(node) ? biases.get(node) : 0;
        }
        for (int half = 0; half < targets.size(); half += 2) {
            gain -= isFor(targets.get(half)) == isFor(targets.get(half + 1)) ? 0 : weights.get(half / 2);
        }
        return gain;
    }

    private void reconsider(int node) {
        int change = (int) Math.signum(pulls.get(node)) - stances.get(node);
        if (change == 0) {
            return;
        }
        stances.set(node, stances.get(node) + change);
        for (int half = firstHalves.get(node); half != NONE; half = nextHalves.get(half)) {
            int target = targets.get(half);
            pulls.increase(target, change * weights.get(half / 2));
            if ((int) Math.signum(pulls.get(target)) != stances.get(target)) {
                pending.add(target);
            }
        }
    }

    boolean isFor(int node) {
        return node != NONE && stances.get(node) > 0;
    }
}
