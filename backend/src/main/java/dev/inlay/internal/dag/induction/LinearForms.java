package dev.inlay.internal.dag.induction;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;

/**
 * Writes the pointer-wide integers of a loop as {@code counter * scale + base + offset}. The counter is a phi of the
 * header, scale and base are nodes from before the loop, and the offset is a number. The nodes that this takes are
 * built at the end of the loop's entry, where equal ones are shared and unused ones die.
 */
final class LinearForms {
    /** The counter of a value that is the same in every round. */
    private static final int INVARIANT = -2;

    private final DagBuilder build;
    private final Dag dag;
    private final SimpleLoops loops;
    private int header;

    // By node; a counter of NONE means that the node has no such form.
    private final IntList counters = new IntList();
    private final IntList scales = new IntList();
    private final IntList bases = new IntList();
    private final LongList offsets = new LongList();

    LinearForms(DagBuilder build, SimpleLoops loops) {
        this.build = build;
        this.dag = build.dag;
        this.loops = loops;
    }

    /** Works out the forms in one loop, and leaves the insertion point at the end of its entry. */
    void compute(int loop) {
        header = loop;
        counters.growTo(dag.count(), NONE);
        scales.growTo(dag.count(), NONE);
        bases.growTo(dag.count(), NONE);
        while (offsets.size() < dag.count()) {
            offsets.add(0);
        }
        build.insertBefore(dag.last(loops.entry(header)));
        for (int block = header; block != NONE; block = loops.nextMember(block)) {
            for (int node = dag.first(block); node != NONE; node = dag.next(node)) {
                counters.set(node, NONE);
                if (dag.type(node) == build.pointer) {
                    visit(node);
                }
            }
        }
    }

    /** Whether a node of the loop moves by the same amount in every round. */
    boolean isProgression(int node) {
        int counter = loops.holds(header, node) ? counter(node) : NONE;
        if (counter < 0) {
            return false;
        }
        int next = loops.nextValue(counter);
        return counter(next) == counter && dag.isConstant(scale(next), 1);
    }

    /** What the counter of a progression gains in each round. */
    int step(int counter) {
        return rest(loops.nextValue(counter));
    }

    int counter(int node) {
        return loops.holds(header, node) ? counters.get(node) : INVARIANT;
    }

    int scale(int node) {
        return loops.holds(header, node) ? scales.get(node) : number(0);
    }

    int base(int node) {
        if (loops.holds(header, node)) {
            return bases.get(node);
        }
        return dag.isConstant(node) ? number(0) : isDisplaced(node) ? dag.operand(node, 0) : node;
    }

    long offset(int node) {
        if (loops.holds(header, node)) {
            return offsets.get(node);
        }
        return dag.isConstant(node) ? dag.payload(node) : isDisplaced(node) ? dag.payload(dag.operand(node, 1)) : 0;
    }

    /** Whether a node from before the loop adds a constant to a value that may be read in its place. */
    private boolean isDisplaced(int node) {
        return dag.op(node) == Op.ADD && dag.isConstant(dag.operand(node, 1)) && !dag.isReference(dag.operand(node, 0));
    }

    private void visit(int node) {
        Op op = dag.op(node);
        if (op == Op.PHI && dag.block(node) == header) {
            set(node, node, number(1), number(0), 0);
        } else if (op == Op.ADD || op == Op.SUB || op == Op.MUL || op == Op.SHL) {
            int left = dag.operand(node, 0);
            int right = dag.operand(node, 1);
            if (counter(left) == NONE || counter(right) == NONE) {
                return;
            }
            if (op == Op.ADD || op == Op.SUB) {
                add(node, op, left, right);
            } else if (counter(right) == INVARIANT) {
                multiply(node, left, op == Op.SHL ? build.binary(op, number(1), rest(right)) : rest(right));
            } else if (op == Op.MUL && counter(left) == INVARIANT) {
                multiply(node, right, rest(left));
            }
        }
    }

    private void add(int node, Op op, int left, int right) {
        int counter = counter(left) == INVARIANT ? counter(right) : counter(left);
        if (counter(right) == INVARIANT || counter(right) == counter) {
            long offset = op == Op.ADD ? offset(left) + offset(right) : offset(left) - offset(right);
            set(
                    node,
                    counter,
                    build.binary(op, scale(left), scale(right)),
                    build.binary(op, base(left), base(right)),
                    offset);
        }
    }

    private void multiply(int node, int value, int factor) {
        boolean constant = dag.isConstant(factor);
        int scale = build.binary(Op.MUL, scale(value), factor);
        int base = build.binary(Op.MUL, constant ? base(value) : rest(value), factor);
        set(node, counter(value), scale, base, constant ? offset(value) * dag.payload(factor) : 0);
    }

    /** The base plus the offset. */
    private int rest(int node) {
        return loops.holds(header, node) ? build.withConstant(Op.ADD, base(node), offset(node)) : node;
    }

    private void set(int node, int counter, int scale, int base, long offset) {
        counters.set(node, counter);
        scales.set(node, scale);
        bases.set(node, base);
        offsets.set(node, Semantics.wrap(offset, build.pointer));
    }

    private int number(long value) {
        return build.constant(build.pointer, value);
    }
}
