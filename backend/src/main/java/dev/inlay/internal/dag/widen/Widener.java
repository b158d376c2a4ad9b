package dev.inlay.internal.dag.widen;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.Halves;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;
import java.util.Objects;

/**
 * Does on one wide register what lowering did on two narrow ones, wherever the target can. What it cannot do stays on
 * the halves.
 *
 * <pre>
 * a0 = load p;  a1 = load p + 16          a = load.v8i32 p
 * b0 = add a0, a0;  b1 = add a1, a1  ->   b = add a, a
 * c = add b0, b1                          c = add (low_half b), (high_half b)
 * </pre>
 */
public final class Widener {
    private final DagBuilder build;
    private final Dag dag;
    private final NativeOps natives;
    private final Halves halves;
    private final Pairs pairs;
    private final RegisterSet wideRegisters;

    /** The wide phis, each followed by its halves. */
    private final IntList phis = new IntList();
    /** The stores and concatenations that are taken over, each followed by what does it. They go last, being anchors. */
    private final IntList superseded = new IntList();
    /** For each narrow node, the half of a wide one that has its value from here on. */
    private final IntList available = new IntList();

    /** Serves the features of {@code natives}, under which the target must hold wide vectors. */
    public Widener(DagBuilder build, Machine machine, NativeOps natives) {
        this.build = build;
        this.dag = build.dag;
        this.natives = natives;
        this.halves = new Halves(build);
        this.pairs = new Pairs(build, machine, natives);
        Bank bank = Objects.requireNonNull(machine.bank(ValueType.V4I64));
        this.wideRegisters = RegisterSet.of(bank.allocationOrder());
    }

    /** The DAG must have no dead nodes, and the function's loops must be current. */
    public void run() {
        if (dag.function.options.optimize && !dag.halves.isEmpty()) {
            widen();
        }
        markSites();
    }

    private void widen() {
        int originals = dag.count();
        pairs.begin();
        phis.clear();
        superseded.clear();
        for (int index = 0; index < dag.halves.size(); index += 2) {
            addPhi(suggested(index), suggested(index + 1));
        }
        for (int index = 0; index < dag.halves.size(); index += 2) {
            int low = suggested(index);
            int high = suggested(index + 1);
            if (dag.block(low) == NONE || dag.block(high) == NONE) {
                continue;
            }
            if (dag.op(low) == Op.STORE) {
                addStore(low, high);
            } else {
                pairs.widen(low, high);
            }
        }
        for (int node = 0; node < originals; node++) {
            if (dag.op(node) == Op.CONCAT && dag.block(node) != NONE) {
                replaceConcat(node);
            }
        }
        addPhiInputs();
        for (int index = 0; index < superseded.size(); index += 2) {
            dag.replace(superseded.get(index), superseded.get(index + 1));
        }
        readHalves();
        dag.removeDead();
    }

    private int suggested(int index) {
        return halves.uncast(dag.current(dag.halves.get(index)));
    }

    /** A loop's value is worth keeping wide only if there is arithmetic on it. */
    private void addPhi(int low, int high) {
        ValueType type = dag.type(low).wide();
        if (dag.op(low) == Op.PHI
                && dag.op(high) == Op.PHI
                && dag.type(low) == dag.type(high)
                && low != high
                && dag.block(low) != NONE
                && dag.block(low) == dag.block(high)
                && natives.covers(type.isFloat() ? Op.FADD : Op.ADD, type, type)
                && pairs.isNew(low, high)) {
            phis.add(pairs.phi(low, high));
            phis.add(low);
            phis.add(high);
        }
    }

    private void addPhiInputs() {
        for (int index = 0; index < phis.size(); index += 3) {
            int phi = phis.get(index);
            for (int input = 0; input < dag.operandCount(phis.get(index + 1)); input++) {
                int predecessor = dag.function.blocks.predecessor(dag.block(phi), input);
                int low = dag.operand(phis.get(index + 1), input);
                int high = dag.operand(phis.get(index + 2), input);
                if (dag.function.loops.place(predecessor) != NONE) {
                    build.addPhiInput(phi, predecessor, pairs.before(dag.last(predecessor), dag.type(phi), low, high));
                }
            }
        }
        build.finishPhis();
    }

    /** Even two unrelated halves are stored as one, since a wide load would have to wait for two stores. */
    private void addStore(int low, int high) {
        if (dag.op(high) == Op.STORE && pairs.areAdjacent(low, high)) {
            int value = pairs.before(high, dag.sourceType(low).wide(), dag.operand(low, 1), dag.operand(high, 1));
            build.insertBefore(high);
            int store = build.store(Op.STORE, dag.operand(low, 0), value, dag.access(low));
            supersede(low, store);
            supersede(high, store);
        }
    }

    private void supersede(int node, int replacement) {
        superseded.add(node);
        superseded.add(replacement);
    }

    private void replaceConcat(int concat) {
        int wide = pairs.widen(dag.operand(concat, 0), dag.operand(concat, 1));
        if (wide != NONE) {
            build.insertBefore(concat);
            supersede(concat, halves.cast(wide, ValueType.V4I64));
        }
    }

    /** Has the narrow users that are left read halves of wide nodes, so that nothing is computed twice. */
    private void readHalves() {
        available.reset(dag.count(), NONE);
        phis.clear();
        IntList order = dag.function.loops.order();
        for (int place = 0; place < order.size(); place++) {
            for (int node = dag.first(order.get(place)); node != NONE; node = dag.next(node)) {
                int narrow = pairs.standsFor(node);
                if (dag.op(node) == Op.PHI) {
                    phis.add(node);
                } else if (narrow == NONE) {
                    readHalves(node);
                } else if (available.get(narrow) == NONE) {
                    available.set(narrow, node);
                }
            }
        }
        for (int index = 0; index < phis.size(); index++) {
            readHalves(phis.get(index));
        }
    }

    private void readHalves(int user) {
        for (int index = 0; index < dag.operandCount(user); index++) {
            int operand = dag.operand(user, index);
            int source = halves.uncast(operand);
            int half = source < available.size() ? available.get(source) : NONE;
            if (half != NONE) {
                build.insertBefore(dag.op(user) == Op.PHI ? dag.next(half) : user);
                dag.setOperand(user, index, halves.cast(half, dag.type(operand)));
            }
        }
    }

    /** Notes the sites that take wide vectors. No callee is trusted to preserve one. */
    private void markSites() {
        boolean anyWide = false;
        for (int node = 0; node < dag.count() && !anyWide; node++) {
            anyWide = dag.type(node).isWide();
        }
        for (int node = 0; anyWide && node < dag.count(); node++) {
            Site site = dag.site(node);
            for (int index = 0; site != null && index < dag.operandCount(node); index++) {
                site.takesWide |= dag.type(dag.operand(node, index)).isWide();
            }
            if (site != null && dag.mayCollect(node)) {
                site.clobbers = site.clobbers.union(wideRegisters);
            }
        }
    }
}
