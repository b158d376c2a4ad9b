package dev.inlay.internal.dag.legalize;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Expansion;
import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.legal.Plan;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.LibraryCalls;
import dev.inlay.internal.dag.UniformShifts;
import dev.inlay.internal.support.IntList;
import java.util.List;

/** Builds the nodes of an operation's plan. They need not be legal themselves. */
final class Expander {
    private final DagBuilder build;
    private final Dag dag;
    private final Legality legality;
    private final LibraryCalls library;
    private final Scalarizer lanes;
    private final ThroughStack stack;
    private final IntList made = new IntList();

    Expander(DagBuilder build, Legality legality, LibraryCalls library) {
        this.build = build;
        this.dag = build.dag;
        this.legality = legality;
        this.library = library;
        this.lanes = new Scalarizer(build);
        this.stack = new ThroughStack(build);
    }

    /** Gives the node's value. For a select, {@code a} is the value of its condition. */
    int expand(int node, int a) {
        Op op = dag.op(node);
        ValueType type = dag.type(node);
        int b = dag.operandCount(node) > 1 ? dag.operand(node, 1) : NONE;
        int c = dag.operandCount(node) > 2 ? dag.operand(node, 2) : NONE;
        if (UniformShifts.takeScalar(legality.target(), op, type) && dag.op(b) == Op.SPLAT) {
            int count = build.withConstant(
                    Op.AND, build.resize(dag.operand(b, 0), ValueType.I32, false), type.laneBits() - 1);
            return UniformShifts.build(build, legality.target(), op, a, count);
        }
        Plan plan = legality.plan(op, type, dag.sourceType(node));
        if (dag.function.listener != null) {
            dag.function.listener.fellBack(describe(plan, new Operation(op, type, dag.sourceType(node))));
        }
        if (plan instanceof Plan.Expand expand) {
            return instantiate(expand.expansion(), a, b, c, dag.access(node));
        }
        if (plan instanceof Plan.Call call) {
            return library.call(
                    call.routine(),
                    type,
                    b == NONE ? new int[] {a} : c == NONE ? new int[] {a, b} : new int[] {a, b, c});
        }
        if (plan == Plan.Plain.MISSING) {
            throw new UnsupportedOperation(op, type, dag.sourceType(node), dag.origin(node));
        }
        return plan == Plan.Plain.LANES ? lanes.each(op, type, a, b, c) : stack.pass(op, type, a, b, c);
    }

    private static String describe(Plan plan, Operation operation) {
        if (plan instanceof Plan.Call call) {
            return "library call: " + call.routine() + " for " + operation;
        }
        return (plan instanceof Plan.Expand
                        ? "expansion: "
                        : plan == Plan.Plain.LANES ? "lane by lane: " : "through the stack: ")
                + operation;
    }

    private int instantiate(Expansion expansion, int a, int b, int c, int access) {
        made.clear();
        made.add(a);
        made.add(b);
        made.add(c);
        List<Expansion.Step> steps = expansion.steps();
        for (int index = Expansion.INPUTS; index < steps.size(); index++) {
            Expansion.Step step = steps.get(index);
            made.add(
                    switch (step.op()) {
                        case CONST -> build.constant(step.type(), step.literal());
                        case FCONST -> build.floatConstant(step.type(), step.literal());
                        case SELECT -> build.select(operand(step, 0), operand(step, 1), operand(step, 2));
                        default ->
                            step.op().isLoad()
                                    ? build.load(step.op(), step.type(), operand(step, 0), access)
                                    : build.apply(
                                            step.op(),
                                            step.type(),
                                            operand(step, 0),
                                            operand(step, 1),
                                            operand(step, 2));
                    });
        }
        return made.get(expansion.result());
    }

    private int operand(Expansion.Step step, int index) {
        return index < step.operands().length ? made.get(step.operands()[index]) : NONE;
    }
}
