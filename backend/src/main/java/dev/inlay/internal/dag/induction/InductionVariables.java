package dev.inlay.internal.dag.induction;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;

/**
 * Removes a counter that does nothing but end its loop, and delays the steps of the others. It needs use counts.
 *
 * <pre>
 * i += 1; p += 12   ->   p += 12
 * branch i != n          branch p != end
 * </pre>
 */
final class InductionVariables {
    /** A pointer that moves by at most a page cannot go round the address space without a fault. */
    private static final int PAGE = 4096;

    /** How many phis of a header are examined. */
    private static final int BUDGET = 32;

    private static final int SINKING_BUDGET = 512;

    private final DagBuilder build;
    private final Dag dag;
    private final SimpleLoops loops;

    InductionVariables(DagBuilder build, SimpleLoops loops) {
        this.build = build;
        this.dag = build.dag;
        this.loops = loops;
    }

    void tidy(int header) {
        replaceExitTest(header);
        int budget = BUDGET;
        for (int phi = dag.first(header); dag.op(phi) == Op.PHI && budget-- > 0; phi = dag.next(phi)) {
            if (step(phi) != 0) {
                sink(loops.nextValue(phi));
            }
        }
    }

    /** The constant that a phi gains in each round, or 0. */
    private long step(int phi) {
        int next = loops.nextValue(phi);
        return withoutConstant(next) == phi && next != phi && !dag.isReference(phi)
                ? dag.payload(dag.operand(next, 1))
                : 0;
    }

    private int withoutConstant(int node) {
        return dag.op(node) == Op.ADD && dag.isConstant(dag.operand(node, 1)) ? dag.operand(node, 0) : node;
    }

    /** Moves a step down to its first user, so that the old and the new value can share a register. */
    private void sink(int sum) {
        int anchor = dag.next(sum);
        for (int budget = SINKING_BUDGET;
                budget > 0 && !dag.op(anchor).isTerminator() && !reads(anchor, sum);
                budget--) {
            anchor = dag.next(anchor);
        }
        dag.moveBefore(sum, anchor);
    }

    private boolean reads(int user, int node) {
        for (int index = 0; index < dag.operandCount(user); index++) {
            if (dag.operand(user, index) == node) {
                return true;
            }
        }
        return false;
    }

    private void replaceExitTest(int header) {
        int branch = dag.last(loops.latch(header));
        if (dag.op(branch) != Op.BRANCH) {
            return;
        }
        int test = dag.operand(branch, 0);
        Op repeats = dag.target(branch) == header ? Op.NE : Op.EQ;
        int exit = dag.target(branch) == header ? dag.otherTarget(branch) : dag.target(branch);
        if (dag.op(test) != repeats || dag.useCount(test) != 1 || dag.function.loops.loopOf(exit) == header) {
            return;
        }
        int side = loops.holds(header, dag.operand(test, 0)) ? 0 : 1;
        int tested = dag.operand(test, side);
        int bound = dag.operand(test, 1 - side);
        int counter = withoutConstant(tested);
        if (loops.holds(header, bound) || !isOnlyTested(header, counter, tested)) {
            return;
        }
        int budget = BUDGET;
        for (int other = dag.first(header); dag.op(other) == Op.PHI && budget-- > 0; other = dag.next(other)) {
            if (other != counter && canStandFor(other, counter)) {
                int end = lastValue(other, counter, tested, bound);
                build.insertBefore(branch);
                dag.setOperand(branch, 0, build.verbatim(repeats, ValueType.I32, 0, loops.nextValue(other), end, NONE));
                return;
            }
        }
    }

    private boolean isOnlyTested(int header, int counter, int tested) {
        if (dag.op(counter) != Op.PHI || dag.block(counter) != header || Long.bitCount(Math.abs(step(counter))) != 1) {
            return false;
        }
        int next = loops.nextValue(counter);
        return (tested == counter || tested == next) && dag.useCount(counter) + dag.useCount(next) == 3;
    }

    /** Whether a phi cannot reach the value that it has in the last round any earlier. */
    private boolean canStandFor(int other, int counter) {
        long step = step(other);
        if (step == 0
                || step % step(counter) != 0
                || dag.type(other).bits() < dag.type(counter).bits()) {
            return false;
        }
        boolean sameCycle = dag.type(other) == dag.type(counter) && step / step(counter) % 2 != 0;
        int header = dag.block(other);
        return sameCycle
                || (step >= -PAGE
                        && step <= PAGE
                        && loops.exitCount(header) == 1
                        && (isAccessedIn(header, other) || isAccessedIn(loops.latch(header), other)));
    }

    private boolean isAccessedIn(int block, int pointer) {
        for (int node = dag.first(block); node != NONE; node = dag.next(node)) {
            if (dag.op(node).isLoad() || dag.op(node).isStore()) {
                int sum = withoutConstant(dag.operand(node, 0));
                boolean indexed = dag.op(sum) == Op.ADD
                        && dag.operand(sum, 1) == pointer
                        && !loops.holds(dag.block(pointer), dag.operand(sum, 0));
                if (sum == pointer || indexed) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The next value of {@code other} in the round in which {@code tested} meets the bound. */
    private int lastValue(int other, int counter, int tested, int bound) {
        build.insertBefore(dag.last(loops.entry(dag.block(counter))));
        long step = step(counter);
        long ratio = step(other) / Math.abs(step);
        int start = loops.firstValue(counter);
        int distance = step > 0 ? build.binary(Op.SUB, bound, start) : build.binary(Op.SUB, start, bound);
        long extra = tested == counter ? step(other) : 0;
        if (dag.type(other) != dag.type(counter)) {
            // A distance of zero to the next value means a whole cycle, so widen the distance to the value before.
            distance = build.withConstant(Op.ADD, distance, tested == counter ? 0 : -Math.abs(step));
            distance = build.resize(distance, dag.type(other), false);
            extra = step(other);
        }
        int travel = build.withConstant(Op.ADD, build.withConstant(Op.MUL, distance, ratio), extra);
        return build.binary(Op.ADD, loops.firstValue(other), travel);
    }
}
