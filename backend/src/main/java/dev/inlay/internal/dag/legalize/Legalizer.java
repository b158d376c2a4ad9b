package dev.inlay.internal.dag.legalize;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.LibraryCalls;
import dev.inlay.internal.dag.combine.NodeFolder;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/**
 * Walks a function and expands what the target lacks. A comparison waits for its users, since a branch or a select
 * may take it directly when its value would need expanding.
 *
 * <pre>
 * r = rotl x, 8   ->   r = or (shl x, 8), (lshr x, 24)
 * </pre>
 */
public final class Legalizer {
    private final DagBuilder build;
    private final Dag dag;
    private final Legality legality;
    private final NodeFolder folder;
    private final Expander expander;
    private final ConstantMaterializer constants;
    private final ConditionLegalizer conditions;

    /** For each comparison, the covered node that gives its value, once one is needed. */
    private final LongIntMap values = new LongIntMap();

    private final IntList phis = new IntList();

    public Legalizer(DagBuilder build, Machine machine, Legality legality, LibraryCalls library) {
        this.build = build;
        this.dag = build.dag;
        this.legality = legality;
        this.folder = new NodeFolder(build);
        this.expander = new Expander(build, legality, library);
        this.constants = new ConstantMaterializer(build, machine, legality);
        this.conditions = new ConditionLegalizer(build, legality);
    }

    /** Leaves the DAG without dead nodes. The function's loops must be current. */
    public void run() {
        dag.removeDead();
        build.use(folder);
        values.clear();
        phis.clear();
        conditions.clear();
        IntList order = dag.function.loops.order();
        for (int index = 0; index < order.size(); index++) {
            conditions.startRegion();
            constants.startRegion();
            for (int node = dag.first(order.get(index)); node != NONE; node = dag.next(node)) {
                visit(node);
            }
        }
        for (int index = 0; index < phis.size(); index++) {
            legalizeInputs(phis.get(index));
        }
        dag.removeDead();
    }

    private void visit(int node) {
        Op op = dag.op(node);
        if (op == Op.PHI) {
            phis.add(node);
        } else if (isCondition(node)) {
            conditions.defined(node);
        } else if (op == Op.BRANCH || op == Op.SELECT) {
            conditional(node);
        } else if (isCovered(node)) {
            legalizeOperands(node, 0);
            if (dag.mayCollect(node)) {
                conditions.startRegion();
                constants.startRegion();
            }
        } else {
            dag.replace(node, expand(node, dag.operand(node, 0)));
        }
    }

    private boolean isCondition(int node) {
        return dag.op(node).isCompare() && dag.type(node) == ValueType.I32;
    }

    private boolean isCovered(int node) {
        Op op = dag.op(node);
        if (!op.isPure() && !op.isLoad() || op.isOptional() || op == Op.COPY || constants.isSplat(node)) {
            return true;
        }
        if (legality.isNative(op, dag.type(node), dag.sourceType(node))) {
            return true;
        }
        return dag.operandCount(node) == 2 && constants.isImmediate(node, dag.operand(node, 1));
    }

    private void conditional(int node) {
        if (!conditions.fuse(node)) {
            int value = valueOf(dag.operand(node, 0));
            if (!conditions.test(node, value)) {
                dag.replace(node, expand(node, value));
                return;
            }
        }
        legalizeOperands(dag.operand(node, 0), 0);
        legalizeOperands(node, 1);
    }

    /** Builds a node's plan in front of it, makes that legal in turn, and gives the result. */
    private int expand(int node, int firstOperand) {
        int block = dag.block(node);
        int previous = dag.previous(node);
        build.insertBefore(node);
        int result = expander.expand(node, firstOperand);
        for (int made = previous == NONE ? dag.first(block) : dag.next(previous); made != node; made = dag.next(made)) {
            visit(made);
        }
        return dag.current(result);
    }

    private void legalizeOperands(int user, int from) {
        for (int index = from; index < dag.operandCount(user); index++) {
            int operand = dag.operand(user, index);
            int legal = constants.operandFor(user, index, isCondition(operand) ? valueOf(operand) : operand);
            if (legal != operand) {
                dag.setOperand(user, index, legal);
            }
        }
    }

    private void legalizeInputs(int phi) {
        for (int index = 0; index < dag.operandCount(phi); index++) {
            int input = dag.operand(phi, index);
            int predecessor = dag.function.blocks.predecessor(dag.block(phi), index);
            if (dag.function.loops.place(predecessor) == NONE) {
                dag.setOperand(phi, index, build.undefined(dag.type(phi)));
            } else {
                int value = isCondition(input) ? valueOf(input) : input;
                constants.startRegion();
                dag.setOperand(phi, index, constants.inRegister(value, dag.last(predecessor)));
            }
        }
    }

    /** A covered node with a comparison's value, computed where the comparison stands. */
    private int valueOf(int compare) {
        int value = values.get(compare, NONE);
        if (value == NONE) {
            constants.startRegion();
            if (isCovered(compare)) {
                legalizeOperands(compare, 0);
                value = compare;
            } else {
                value = expand(compare, dag.operand(compare, 0));
                value = isCondition(value) ? valueOf(value) : value;
            }
            values.put(compare, value);
        }
        return value;
    }
}
