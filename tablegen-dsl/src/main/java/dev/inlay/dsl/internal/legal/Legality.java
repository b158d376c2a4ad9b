package dev.inlay.dsl.internal.legal;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Expansion.Step;
import dev.inlay.dsl.internal.legal.Plan.Plain;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the cheapest plan for each operation, when first asked. An expansion costs more than any of its steps, so
 * following plans always ends. An instance serves one thread.
 */
public final class Legality {
    /** How many expansions may nest. */
    private static final int DEPTH = 7;

    private static final int INSTRUCTION = 4;
    private static final int CALL = 20 * INSTRUCTION;
    private static final int IMPOSSIBLE = 1 << 24;
    private static final int TYPES = ValueType.values().length;
    private static final Fusion[] FUSIONS = Fusion.values();

    private final NativeOps target;
    private final @Nullable Choice[] choices = new Choice[Op.values().length * TYPES * TYPES];

    public Legality(NativeOps target) {
        this.target = target;
    }

    public NativeOps target() {
        return target;
    }

    /** Whether a pattern covers the operation. For a select, that is with a condition in a register. */
    public boolean isNative(Op op, ValueType type, ValueType source) {
        return switch (op) {
            case SELECT -> target.selectsOnNonZero(type) || fusion(Op.NE, ValueType.I32, type) != null;
            case BRANCH -> fusion(Op.NE, ValueType.I32, ValueType.VOID) != null;
            default -> op == Op.BITCAST && type.isVector() || target.covers(op, type, source);
        };
    }

    /** The plan for an operation on types that the target holds. For a comparison, it gives the value. */
    public Plan plan(Op op, ValueType type, ValueType source) {
        return isNative(op, type, source)
                ? Plain.NATIVE
                : choice(op, type, source).plan();
    }

    /** About how many instructions the plan takes. */
    public int instructions(Op op, ValueType type, ValueType source) {
        return cost(op, type, source, DEPTH) / INSTRUCTION;
    }

    /** How a select of {@code type}, or a branch if that is void, takes a comparison; null if only by its value. */
    public @Nullable Fusion fusion(Op compare, ValueType source, ValueType type) {
        for (Fusion fusion : FUSIONS) {
            if (fusion == Fusion.AS_IS || compare.hasNegation()) {
                Op fused = fusion.applyTo(compare);
                if (type == ValueType.VOID ? target.branchesOn(fused, source) : target.selectsOn(fused, source, type)) {
                    return fusion;
                }
            }
        }
        return null;
    }

    private Choice choice(Op op, ValueType type, ValueType source) {
        int key = (op.ordinal() * TYPES + type.ordinal()) * TYPES + source.ordinal();
        Choice choice = choices[key];
        if (choice == null) {
            choice = new Choice(op, type, source);
            choices[key] = choice;
        }
        return choice;
    }

    private boolean holds(ValueType type) {
        return type == ValueType.VOID || target.holds(type);
    }

    private int cost(Op op, ValueType type, ValueType source, int depth) {
        if (!holds(type) || !holds(source)) {
            return IMPOSSIBLE;
        }
        if (isNative(op, type, source)) {
            return op == Op.BITCAST && type.isVector() ? 0 : INSTRUCTION;
        }
        return depth == 0 ? IMPOSSIBLE : choice(op, type, source).cost(depth);
    }

    private int cost(Expansion expansion, int depth) {
        List<Step> steps = expansion.steps();
        boolean[] needed = new boolean[steps.size()];
        needed[expansion.result()] = true;
        int total = 1;
        for (int index = steps.size() - 1; index >= Expansion.INPUTS && total < IMPOSSIBLE; index--) {
            Step step = steps.get(index);
            if (!needed[index] || step.op().isLeaf()) {
                continue;
            }
            Step condition = steps.get(step.operands()[0]);
            boolean fused = step.op() == Op.SELECT
                    && holds(step.type())
                    && holds(condition.source())
                    && fusion(condition.op(), condition.source(), step.type()) != null;
            total += fused ? 2 * INSTRUCTION : cost(step.op(), step.type(), step.source(), depth);
            for (int operand : step.operands()) {
                needed[operand] |= !fused || operand != step.operands()[0];
            }
            for (int operand : fused ? condition.operands() : step.operands()) {
                needed[operand] = true;
            }
        }
        return total;
    }

    /** The plans for one operation that is not native, and the best of them at each depth. */
    private final class Choice {
        private final Op op;
        private final ValueType type;
        private final ValueType source;
        private final List<Plan> candidates = new ArrayList<>();
        private final int[] costs = new int[DEPTH + 1];
        private Plan best = Plain.MISSING;

        Choice(Op op, ValueType type, ValueType source) {
            this.op = op;
            this.type = type;
            this.source = source;
            for (String formula : Formulas.of(op, type, source)) {
                Expansion expansion = FormulaReader.read(formula, op, type, source, target.pointer());
                if (expansion != null) {
                    candidates.add(new Plan.Expand(expansion));
                }
            }
            String routine = LibraryRoutines.of(op, type, target.pointer());
            if (routine != null) {
                candidates.add(new Plan.Call(routine));
            }
            if (op == Op.BITCAST || op == Op.EXTRACT || op == Op.INSERT || op == Op.SELECT && type.isFloat()) {
                candidates.add(Plain.STACK);
            } else if (type.isVector()
                    && (op == Op.SPLAT
                            || Semantics.describes(op) && op != Op.SELECT && op != Op.ROTL && op != Op.ROTR)) {
                candidates.add(Plain.LANES);
            }
        }

        Plan plan() {
            return cost(DEPTH) < IMPOSSIBLE ? best : Plain.MISSING;
        }

        int cost(int depth) {
            if (costs[depth] == 0) {
                int least = IMPOSSIBLE;
                for (Plan candidate : candidates) {
                    int cost = cost(candidate, depth - 1);
                    best = depth == DEPTH && cost < least ? candidate : best;
                    least = Math.min(least, cost);
                }
                costs[depth] = least;
            }
            return costs[depth];
        }

        private int cost(Plan plan, int depth) {
            if (plan instanceof Plan.Expand expand) {
                return Legality.this.cost(expand.expansion(), depth);
            }
            return plan == Plain.LANES ? laneCost(depth) : plan == Plain.STACK ? stackCost(depth) : CALL;
        }

        private int laneCost(int depth) {
            int lane = Legality.this.cost(Op.INSERT, type, type, depth);
            if (op != Op.SPLAT) {
                ValueType result = op.isCompare() ? ValueType.I32 : type.scalar();
                lane += op.shape().arity() * Legality.this.cost(Op.EXTRACT, source.scalar(), source, depth)
                        + Legality.this.cost(op, result, source.scalar(), depth);
            }
            return type.lanes() * lane;
        }

        private int stackCost(int depth) {
            ValueType pointer = target.pointer();
            return Legality.this.cost(Op.STORE, ValueType.VOID, source, depth)
                    + Legality.this.cost(Op.LOAD, type, type, depth)
                    + (op == Op.SELECT ? Legality.this.cost(Op.SELECT, pointer, pointer, depth) : 0)
                    + 4 * INSTRUCTION;
        }
    }
}
