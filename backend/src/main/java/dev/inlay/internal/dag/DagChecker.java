package dev.inlay.internal.dag;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/** Checks what every stage may assume of a DAG: types agree, definitions come first, and blocks are well formed. */
public final class DagChecker {
    private final Dag dag;
    private final BitSet defined = new BitSet();

    private DagChecker(Dag dag) {
        this.dag = dag;
    }

    /** Throws {@link IllegalStateException} at the first fault. The function's loops must be current. */
    public static void check(Dag dag) {
        DagChecker checker = new DagChecker(dag);
        IntList order = dag.function.loops.order();
        for (int index = 0; index < order.size(); index++) {
            checker.block(order.get(index));
        }
    }

    private void block(int block) {
        if (dag.last(block) == Dag.NONE) {
            throw new IllegalStateException("b" + block + " is empty");
        }
        for (int node = dag.first(block); node != Dag.NONE; node = dag.next(node)) {
            require(dag.op(node).isTerminator() == (node == dag.last(block)), node, "a block ends with its terminator");
            if (dag.op(node) == Op.PHI) {
                phi(node);
            } else {
                operation(node);
            }
            defined.set(node);
        }
    }

    private void phi(int node) {
        int previous = dag.previous(node);
        require(previous == Dag.NONE || dag.op(previous) == Op.PHI, node, "phis come first");
        require(
                dag.useCount(node) == 0
                        || dag.operandCount(node) == dag.function.blocks.predecessorCount(dag.block(node)),
                node,
                "one input for each predecessor");
        for (int index = 0; index < dag.operandCount(node); index++) {
            require(dag.type(dag.operand(node, index)) == dag.type(node), node, "inputs have the phi's type");
        }
    }

    private void operation(int node) {
        Op op = dag.op(node);
        for (int index = 0; index < dag.operandCount(node); index++) {
            int operand = dag.operand(node, index);
            require(dag.op(operand).isLeaf() || defined.get(operand), node, "operands are defined before their use");
        }
        if (op.shape() == Shape.INTERNAL) {
            return;
        }
        require(dag.operandCount(node) >= op.shape().arity(), node, "every operand is present");
        require(op.accepts(dag.type(node), dag.sourceType(node)), node, "the operation is defined on its types");
        switch (op.shape()) {
            case UNARY, BINARY, TERNARY, COMPARE -> requireType(node, 0, dag.sourceType(node));
            case SELECT, BLEND -> requireType(node, 1, dag.type(node));
            default -> {}
        }
        if (op == Op.SELECT || op == Op.BRANCH) {
            require(dag.op(dag.operand(node, 0)).isCompare(), node, "a condition is a comparison");
        }
    }

    private void requireType(int node, int from, ValueType type) {
        for (int index = from; index < dag.operandCount(node); index++) {
            require(dag.type(dag.operand(node, index)) == type, node, "operands have the operation's type");
        }
    }

    private void require(boolean holds, int node, String rule) {
        if (!holds) {
            throw new IllegalStateException("'" + DagPrinter.print(dag, node) + "' breaks the rule that " + rule);
        }
    }
}
