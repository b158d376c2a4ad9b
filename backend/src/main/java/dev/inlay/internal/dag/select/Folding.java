package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.machine.SelectionListener.Barrier;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;

/**
 * Decides which nodes a pattern may take in. Folding moves a node to the root, and repeats it if it has other users.
 *
 * <p>A node's <i>context</i> is a sum of the constants here, and says what lies between it and the root.
 */
final class Folding {
    /** The node is part of an address. */
    static final int IN_ADDRESS = 1;

    /** A node above this one has other users, so this one is computed for them too. */
    static final int REPEATED = 2;

    private static final int CONSTANT_MEMORY = Access.INVARIANT | Access.DEREFERENCEABLE;

    private final Dag dag;
    private final Loops loops;

    /** Two nodes have the same epoch if they are in one block with no effect between them. */
    private int[] epochs = new int[0];

    /** Two nodes have the same region if they are in one block with no call between them. */
    private int[] regions = new int[0];

    /** Whether a node is read as anything but a part of an address. */
    private boolean[] readAsValue = new boolean[0];

    private boolean indexesWithOffset;
    private int epoch;
    private int region;

    Folding(Dag dag) {
        this.dag = dag;
        this.loops = dag.function.loops;
    }

    /** @param offsetAndIndex whether an address can have both */
    void survey(boolean offsetAndIndex) {
        indexesWithOffset = offsetAndIndex;
        if (epochs.length < dag.count()) {
            epochs = new int[2 * dag.count()];
            regions = new int[epochs.length];
            readAsValue = new boolean[epochs.length];
        }
        Arrays.fill(readAsValue, 0, dag.count(), false);
        IntList order = loops.order();
        for (int place = 0; place < order.size(); place++) {
            for (int phi = dag.first(order.get(place)); dag.op(phi) == Op.PHI; phi = dag.next(phi)) {
                noteReads(phi);
            }
        }
        epoch = 0;
        region = 0;
        for (int place = order.size() - 1; place >= 0; place--) {
            survey(order.get(place));
        }
    }

    private void survey(int block) {
        epoch++;
        region++;
        for (int node = dag.last(block); node != Dag.NONE && dag.op(node) != Op.PHI; node = dag.previous(node)) {
            if (dag.hasEffect(node)) {
                epoch++;
                region += dag.site(node) == null ? 0 : 1;
            }
            epochs[node] = epoch;
            regions[node] = region;
            noteReads(node);
        }
    }

    private void noteReads(int user) {
        Op op = dag.op(user);
        boolean inAddress = !readAsValue[user] && (op == Op.ADD || op == Op.SHL || op == Op.SEXT || op == Op.ZEXT);
        // Where an offset excludes an index, whatever it is added to must be in a register.
        if (inAddress && (indexesWithOffset || !isDisplacement(user))) {
            return;
        }
        for (int index = dag.operandCount(user) - 1; index >= 0; index--) {
            if (!op.shape().isAddress(index)) {
                readAsValue[dag.operand(user, index)] = true;
            }
        }
    }

    /** The context of a node's operands once it is folded into a root, or a negative number if it may not be. */
    int fold(int node, int context, int root) {
        Op op = dag.op(node);
        if (node == root
                || op.isLeaf()
                || (op == Op.SPLAT && dag.op(dag.operand(node, 0)).isLeaf())) {
            return context;
        }
        boolean repeated = (context & REPEATED) != 0 || dag.useCount(node) > 1;
        if (!op.isPure()) {
            if (!op.isLoad() || !Access.isPlain(dag.access(node))) {
                return barredBy(op.isLoad() ? Barrier.ORDERED : Barrier.EFFECT);
            }
            return repeated ? barredBy(Barrier.SHARED) : loadReaches(node, root) ? 0 : barredBy(Barrier.EFFECT_BETWEEN);
        }
        boolean inAddress = (context & IN_ADDRESS) != 0;
        boolean free = inAddress && isDisplacement(node);
        if (regions[node] != regions[root] && outlivesReference(node)) {
            return barredBy(Barrier.REFERENCE);
        }
        if (regions[node] != regions[root] && !free && entersLoop(node, root)) {
            return barredBy(Barrier.LOOP);
        }
        if (!repeated) {
            return context;
        }
        boolean pays = inAddress ? !readAsValue[node] || (free && keepsBaseAnyway(node)) : op.isCompare();
        return pays || op == Op.TRUNC ? context | REPEATED : barredBy(Barrier.SHARED);
    }

    /** Whether a node is read only as a part of addresses, each of which may take it in. */
    boolean servesOnlyAddresses(int node) {
        return !readAsValue[node] && dag.op(node).isPure();
    }

    private static int barredBy(Barrier barrier) {
        return ~barrier.ordinal();
    }

    /** What a negative answer of {@link #fold} means. */
    static Barrier barrier(int answer) {
        return Barrier.values()[~answer];
    }

    private boolean loadReaches(int load, int root) {
        return epochs[load] == epochs[root]
                || (regions[load] == regions[root] && (dag.access(load) & CONSTANT_MEMORY) == CONSTANT_MEMORY);
    }

    /** Whether folding a node into an address keeps no more registers alive than reading it would. */
    private boolean isDisplacement(int node) {
        return dag.operandCount(node) == 0 || isOffset(node);
    }

    /** Whether a node adds a constant. */
    boolean isOffset(int node) {
        return dag.op(node) == Op.ADD && dag.isConstant(dag.operand(node, 1));
    }

    private boolean keepsBaseAnyway(int sum) {
        return dag.operandCount(sum) == 0
                || dag.op(dag.operand(sum, 0)).isLeaf()
                || dag.useCount(dag.operand(sum, 0)) > 1;
    }

    /** A reference that is itself read at the root cannot have crossed a statepoint; any other value may have. */
    private boolean outlivesReference(int node) {
        for (int index = dag.operandCount(node) - 1; index >= 0; index--) {
            if (dag.isReference(dag.operand(node, index))) {
                return !dag.isReference(node);
            }
        }
        return false;
    }

    private boolean entersLoop(int node, int root) {
        int loop = loops.loopOf(dag.block(root));
        return loop != Blocks.NONE && !loops.contains(loop, dag.block(node));
    }
}
