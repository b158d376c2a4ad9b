package dev.inlay.internal.dag.stackify;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.support.IntList;

/**
 * Turns operations on named floats into instructions on a stack. An operand that dies is overwritten or popped.
 *
 * <pre>
 * p = stacked mul x, y   ->   copy 0      x x y z
 * s = stacked add p, z        mul 2       p x y z
 * (x and y live on)           add.pop 3   x y s
 * </pre>
 */
public final class Stackifier {
    private final DagBuilder build;
    private final Dag dag;
    private final RegisterStack stack;
    private final StackLiveness liveness;

    private Stackifier(DagBuilder build, Machine machine) {
        this.build = build;
        this.dag = build.dag;
        this.stack = new RegisterStack(build, machine);
        this.liveness = new StackLiveness(dag);
    }

    /** The DAG must have no dead nodes. The function's loops must be current, and are so afterwards. */
    public static void run(DagBuilder build, Machine machine) {
        new Stackifier(build, machine).run();
    }

    private void run() {
        StackEdges edges = new StackEdges(build, stack, liveness);
        IntList order = dag.function.loops.order();
        int firstNew = dag.count();
        for (int place = 0; place < order.size(); place++) {
            int block = order.get(place);
            stack.restart(edges.entryOf(block));
            for (int node = dag.first(block); node != NONE; node = dag.next(node)) {
                if (node < firstNew) {
                    visit(node);
                }
            }
            edges.leave(block);
        }
        dag.function.loops.compute();
        dag.removeDead();
    }

    private void visit(int node) {
        if (dag.op(node) == Op.STACKED) {
            build.insertBefore(node);
            StackOperation operation = StackOperation.of(dag, node);
            int result = rewrite(node, operation);
            if (operation.givesFloat() && !liveness.isUsed(node)) {
                stack.drop(node);
            }
            if (result == NONE) {
                dag.remove(node);
            } else {
                dag.replace(node, result);
            }
        } else if (dag.site(node) != null || dag.op(node) == Op.TLS_GENERAL_DYNAMIC) {
            build.insertBefore(node);
            stack.saveAllBut(NONE);
        }
    }

    /** Gives the node of a result that is no float, or {@code NONE}. */
    private int rewrite(int node, StackOperation operation) {
        int first = dag.operandCount(node) == 0 ? NONE : dag.operand(node, 0);
        boolean stays = operation.inputs > 0 && !liveness.diesAt(first, node);
        if (operation.transfer != null && operation.givesFloat()) {
            stack.push(operation.transfer, first, node);
            return NONE;
        } else if (operation.transfer != null) {
            stack.raise(first, stays);
            stack.pop(operation.transfer, dag.operand(node, 1));
            return NONE;
        }
        switch (operation) {
            case TAKE -> stack.addBeneath(node);
            case GIVE -> give(first, stays);
            case NEG, ABS, SQRT -> {
                stack.raise(first, stays);
                stack.emit(operation.toString(), 0, NONE);
                stack.rename(0, node);
            }
            case ADD, SUB, MUL, DIV, SELECT -> binary(node, operation);
            case BITS -> {
                stack.save(first, stays);
                return loadBits(node, stack.homeOf(first));
            }
            default -> {
                return compare(node, operation);
            }
        }
        return NONE;
    }

    private void give(int value, boolean stays) {
        stack.saveAllBut(stays ? NONE : value);
        stack.raise(value, false);
        stack.popped();
    }

    private int loadBits(int node, int home) {
        long offset = dag.payload(dag.operand(node, 1));
        boolean isLast = StackOperation.FLOAT_BYTES - offset == Short.BYTES;
        int address = offset == 0
                ? home
                : build.verbatim(Op.ADD, build.pointer, 0, home, build.constant(build.pointer, offset), NONE);
        ValueType type = dag.type(node);
        return build.load(
                isLast ? Op.ULOAD16 : Op.LOAD, type, address, Access.aligned(isLast ? Short.BYTES : type.bytes()));
    }

    private void binary(int node, StackOperation operation) {
        int left = dag.operand(node, 0);
        int right = dag.operand(node, 1);
        fetch(left, right);
        boolean leftDies = liveness.diesAt(left, node);
        boolean rightDies = liveness.diesAt(right, node);
        boolean reversed = rightDies && (!leftDies || stack.placeOf(right) == 0);
        int other = reversed ? left : right;
        stack.raise(reversed ? right : left, !leftDies && !rightDies);
        boolean commutes = operation == StackOperation.ADD || operation == StackOperation.MUL;
        String name = reversed && !commutes ? operation + "_reversed" : operation.toString();
        boolean bothDie = leftDies && rightDies && left != right;
        int place = stack.placeOf(other);
        if (bothDie && operation != StackOperation.SELECT) {
            stack.emit(name + ".pop", place, NONE);
            stack.rename(place, node);
            stack.popped();
        } else {
            stack.emit(name, place, operation == StackOperation.SELECT ? dag.operand(node, 2) : NONE);
            stack.rename(0, node);
            dropIfDead(other, node);
        }
    }

    private int compare(int node, StackOperation comparison) {
        int left = dag.operand(node, 0);
        int right = dag.operand(node, 1);
        fetch(left, right);
        stack.raise(left, false);
        int truth = stack.emit(comparison.toString(), stack.placeOf(right), NONE);
        dropIfDead(left, node);
        dropIfDead(right, node);
        return truth;
    }

    /** Brings two floats onto the stack, and leaves room for a copy. */
    private void fetch(int left, int right) {
        stack.makeRoom(1 + (stack.placeOf(left) < 0 ? 1 : 0) + (stack.placeOf(right) < 0 ? 1 : 0), left, right);
        if (stack.placeOf(right) < 0) {
            stack.pushCopy(right, right);
        }
        if (stack.placeOf(left) < 0) {
            stack.pushCopy(left, left);
        }
    }

    private void dropIfDead(int value, int user) {
        if (liveness.diesAt(value, user)) {
            stack.drop(value);
        }
    }
}
