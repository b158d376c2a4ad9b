package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.KnownBits;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.support.IntList;

/** One walk over a lowered function, for the rules that need use counts, phis or the order of memory accesses. */
public final class Combiner {
    private final DagBuilder build;
    private final Dag dag;
    private final PhiSimplifier phis;
    private final PhiOffsets phiOffsets;
    private final LoadNarrowing loads;
    private final AddressReassociation addresses;
    private final LoadForwarding forwarding;
    private final StoreMerging merging;
    private final LoadMerging loadMerging;
    private final DemandedBits demands;

    /** For each node, 1 if its users may now simplify further. */
    private final IntList improved = new IntList();

    public Combiner(DagBuilder build, Machine machine) {
        this.build = build;
        this.dag = build.dag;
        this.phis = new PhiSimplifier(build);
        this.phiOffsets = new PhiOffsets(build);
        this.loads = new LoadNarrowing(build, machine);
        this.addresses = new AddressReassociation(build, machine);
        this.forwarding = new LoadForwarding(build);
        WideAccesses wide = new WideAccesses(build, machine);
        this.merging = new StoreMerging(build, wide);
        this.loadMerging = new LoadMerging(build, wide);
        this.demands = new DemandedBits(build);
    }

    /** Rewrites through the builder's simplifier. The function's loops must be current. */
    public void run() {
        dag.removeDead();
        improved.clear();
        IntList order = dag.function.loops.order();
        for (int index = 0; index < order.size(); index++) {
            phiOffsets.run(order.get(index));
            build.appendTo(order.get(index));
            merging.forget();
            loadMerging.forget();
            forwarding.forget();
            for (int node = dag.first(order.get(index)); node != NONE; node = dag.next(node)) {
                build.advanceTo(node);
                visit(node);
            }
        }
    }

    private void visit(int node) {
        Op op = dag.op(node);
        long zeros = dag.knownZeros(node);
        int signBits = dag.signBits(node);
        int better = NONE;
        if (!op.isPure() && !(op.isStore() && Access.isPlain(dag.access(node)))) {
            merging.forget();
        }
        if (dag.hasEffect(node)) {
            loadMerging.forget();
        }
        if (op == Op.PHI) {
            better = phi(node);
        } else if (op.isLoad() || op.isStore()) {
            better = access(node);
        } else if (op == Op.BRANCH || op == Op.SELECT) {
            better = conditional(node);
        } else if (!op.isPure()) {
            forwarding.forget();
            if (dag.mayCollect(node)) {
                build.forgetShared();
            }
        } else if (op != Op.COPY && dag.operandCount(node) > 0) {
            better = pure(node);
        }
        if (better != NONE && better != node) {
            dag.replace(node, better);
            markImproved(better);
        } else if (zeros != dag.knownZeros(node) || signBits != dag.signBits(node)) {
            markImproved(node);
        }
    }

    private int phi(int node) {
        int sole = phis.soleInput(node);
        if (sole == NONE && dag.type(node).isInteger()) {
            phis.infer(node);
        }
        return sole;
    }

    private int access(int node) {
        dag.setOperand(node, 0, addresses.gather(node));
        if (dag.op(node) == Op.STORE8 || dag.op(node) == Op.STORE16) {
            dag.setOperand(node, 1, demands.narrow(dag.operand(node, 1), dag.op(node) == Op.STORE8 ? 0xFF : 0xFFFF));
        }
        if (!Access.isPlain(dag.access(node))) {
            forwarding.forget();
        } else if (dag.op(node).isStore()) {
            forwarding.store(node);
            merging.store(node);
        } else {
            loadMerging.load(node);
            return forwarding.load(node);
        }
        return NONE;
    }

    /** A condition that has simplified to a plain value becomes a comparison again. */
    private int conditional(int node) {
        dag.setOperand(node, 0, build.asCompare(dag.operand(node, 0)));
        return dag.op(node) == Op.SELECT ? rebuild(node) : NONE;
    }

    private int pure(int node) {
        int load = loads.absorb(node);
        if (load != NONE) {
            build.insertBefore(node);
            forwarding.forget();
            return load;
        }
        int merged = dag.op(node) == Op.OR ? loadMerging.merge(node) : NONE;
        if (merged != NONE) {
            return merged;
        }
        int first = dag.operand(node, 0);
        long low = lowBitsRead(node);
        int narrowed = low == 0 ? first : demands.narrow(first, low);
        return narrowed == first
                ? rebuild(node)
                : build.apply(dag.op(node), dag.type(node), narrowed, operand(node, 1), NONE);
    }

    /** The mask of the bits that a node reads from its first operand, if it reads only low ones; otherwise 0. */
    private long lowBitsRead(int node) {
        return switch (dag.op(node)) {
            case SEXT8 -> 0xFF;
            case SEXT16 -> 0xFFFF;
            case AND -> {
                long mask = dag.isConstant(dag.operand(node, 1)) ? dag.payload(dag.operand(node, 1)) : 0;
                yield mask <= 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(mask);
            }
            default -> 0;
        };
    }

    private int rebuild(int node) {
        int simpler = NONE;
        if (isImproved(operand(node, 0)) || isImproved(operand(node, 1)) || isImproved(operand(node, 2))) {
            KnownBits.infer(dag, node);
            simpler = build.simplified(
                    dag.op(node), dag.type(node), operand(node, 0), operand(node, 1), operand(node, 2));
        }
        return simpler != NONE ? simpler : build.share(node);
    }

    private int operand(int node, int index) {
        return index < dag.operandCount(node) ? dag.operand(node, index) : NONE;
    }

    private boolean isImproved(int node) {
        return node != NONE && node < improved.size() && improved.get(node) != 0;
    }

    private void markImproved(int node) {
        improved.growTo(node + 1, 0);
        improved.set(node, 1);
    }
}
