package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.Match;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.LoweredValues;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns one function's DAG after another into machine code. A thread has its own.
 *
 * <pre>
 * n3 = add n1, 8   ->   %4 = Load %1, 8
 * n4 = load n3
 * </pre>
 */
public final class Selector {
    private final TableMachine machine;
    private final Dag dag;
    private final MachineCode code;
    private final Blocks blocks;
    private final Matcher matcher;
    private final CoverWriter writer;
    private final SiteWriter sites;

    /** Whether a node is emitted on its own: it has an effect, or an emitted node reads its register. */
    private boolean[] needed = new boolean[0];

    public Selector(TableMachine machine, DagBuilder build, MachineCode code) {
        this.machine = machine;
        this.dag = build.dag;
        this.code = code;
        this.blocks = dag.function.blocks;
        this.matcher = new Matcher(machine, build);
        this.writer = new CoverWriter(machine, matcher, dag, code);
        this.sites = new SiteWriter(writer, dag, code);
    }

    /** The function's loops must be current. Blocks that cannot be reached get no code. */
    public void run(@Nullable SelectionListener listener) {
        matcher.run(listener);
        writer.clear(listener);
        sites.clear();
        if (needed.length < dag.count()) {
            needed = new boolean[2 * dag.count()];
        }
        Arrays.fill(needed, 0, dag.count(), false);
        IntList order = dag.function.loops.order();
        for (int place = 0; place < order.size(); place++) {
            declarePhis(order.get(place));
        }
        for (int place = order.size() - 1; place >= 0; place--) {
            findNeeded(order.get(place));
        }
        for (int place = 0; place < order.size(); place++) {
            emit(order.get(place));
        }
        for (int index = 0; index < matcher.cleanWords.reliedOn.size(); index++) {
            writer.keepWhole(matcher.cleanWords.reliedOn.get(index));
        }
    }

    /** Starts the trail of the values that a body's debug records name, once it has been selected. */
    public void traceVariables(Body body, LoweredValues values) {
        new TermFinder(dag, writer, sites, values).run(body);
    }

    /** Each phi reads itself until its predecessors are emitted. */
    private void declarePhis(int block) {
        writer.startRegion(block);
        for (int phi = dag.first(block); dag.op(phi) == Op.PHI; phi = dag.next(phi)) {
            int register = code.newRegister(dag.type(phi));
            writer.define(phi, register);
            writer.serve(phi);
            writer.append(Pseudo.PHI);
            code.addDef(register);
            for (int index = 0; index < dag.operandCount(phi); index++) {
                code.addUse(register);
            }
            needOperands(phi, 0);
        }
    }

    private void findNeeded(int block) {
        for (int node = dag.last(block); node != Dag.NONE && dag.op(node) != Op.PHI; node = dag.previous(node)) {
            if (!needed[node] && !dag.hasEffect(node)) {
                continue;
            }
            needed[node] = true;
            if (!matcher.needsCover(node)) {
                needOperands(node, 0);
                continue;
            }
            writer.serve(node);
            needLeaves(writer.coverOf(node));
            if (dag.op(node) != Op.MACHINE) {
                needOperands(node, dag.op(node).shape().arity());
            }
        }
    }

    private void needOperands(int node, int from) {
        for (int index = from; index < dag.operandCount(node); index++) {
            needed[dag.operand(node, index)] = true;
        }
    }

    private void needLeaves(int cover) {
        for (Match.Leaf leaf : matcher.values.matchOf(cover).leaves()) {
            if (leaf.goal() == Header.REGISTER_GOAL) {
                needed[matcher.covers.node(cover, leaf.slot())] = true;
            } else {
                needLeaves(matcher.covers.inner(cover, leaf.slot()));
            }
        }
    }

    private void emit(int block) {
        writer.startRegion(block);
        for (int node = dag.first(block); node != Dag.NONE; node = dag.next(node)) {
            if (!needed[node] || dag.op(node) == Op.PHI) {
                continue;
            }
            writer.serve(node);
            if (node == dag.last(block)) {
                feedPhis(block);
            }
            Site site = dag.site(node);
            if (site != null) {
                sites.write(node, site);
            } else if (matcher.needsCover(node)) {
                writer.write(node);
            } else {
                emitGeneric(node);
            }
        }
        if (dag.op(dag.last(block)) == Op.BRANCH) {
            writer.append(machine.jump(dag.function.options.features).number());
            code.add(MachineCode.Kind.BLOCK, dag.otherTarget(dag.last(block)));
        }
    }

    private void emitGeneric(int node) {
        switch (dag.op(node)) {
            case RESULT -> sites.read(node);
            case BITCAST -> writer.alias(node, writer.registerOf(dag.operand(node, 0)));
            case COPY -> writer.define(node, writer.copy(dag.type(node), writer.registerOf(dag.operand(node, 0))));
            case READ_REGISTER -> writer.define(node, writer.copy(dag.type(node), (int) dag.payload(node)));
            case WRITE_REGISTER -> {
                int source = writer.registerOf(dag.operand(node, 0));
                writer.append(Pseudo.COPY);
                code.addDef((int) dag.payload(node));
                code.addUse(source);
            }
            case UNREACHABLE -> writer.append(Pseudo.UNREACHABLE);
            default -> throw new IllegalStateException("nothing selects " + dag.op(node));
        }
    }

    private void feedPhis(int block) {
        for (int index = 0; index < blocks.successorCount(block); index++) {
            int successor = blocks.successor(block, index);
            int phi = dag.first(successor);
            int input = dag.op(phi) == Op.PHI ? blocks.predecessorIndex(block, successor) : Blocks.NONE;
            for (int at = code.first(successor); dag.op(phi) == Op.PHI; phi = dag.next(phi), at = code.next(at)) {
                code.set(at, 1 + input, MachineCode.Kind.REGISTER, writer.registerOf(dag.operand(phi, input)));
            }
        }
    }
}
