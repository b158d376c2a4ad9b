package dev.inlay.internal.dag.lower.control;

import dev.inlay.internal.dag.lower.stack.FunctionTraits;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.machine.code.Blocks;
import org.jspecify.annotations.Nullable;

/** Conditional branches. One on a conjunction or disjunction of comparisons becomes a branch on each. */
public final class Branches {
    private static final int DEEPEST_SPLIT = 4;

    /** Out of 32: how often two values turn out equal, or a value negative, when nothing else is known. */
    private static final int RARE_SHARE = 12;

    private static final int ALL_SHARES = 32;

    private final LoweringContext context;
    private final Edges edges;
    private final FunctionTraits survey;

    public Branches(LoweringContext context, Edges edges, FunctionTraits survey) {
        this.context = context;
        this.edges = edges;
        this.survey = survey;
    }

    public void lower(int branch) {
        Body body = context.body();
        int condition = body.operand(branch, 0);
        int[] stated = body.branchWeights(branch);
        long trueWeight = edges.weight(branch, 0, stated);
        long falseWeight = edges.weight(branch, 1, stated);
        if (stated == null && trueWeight == falseWeight) {
            int share = guessShare(body, condition);
            trueWeight = (long) Blocks.DEFAULT_WEIGHT * share;
            falseWeight = (long) Blocks.DEFAULT_WEIGHT * (ALL_SHARES - share);
        }
        boolean splits = context.function.options.optimize && !body.has(branch, Flags.UNPREDICTABLE);
        lower(
                condition,
                body.block(branch),
                body.target(branch, 0),
                body.target(branch, 1),
                trueWeight,
                falseWeight,
                splits ? DEEPEST_SPLIT : 0);
    }

    private void lower(
            int condition, int block, int ifTrue, int ifFalse, long trueWeight, long falseWeight, int depth) {
        Body body = context.body();
        Opcode junction = depth > 0 ? junction(body, condition, block) : null;
        if (junction == null) {
            edges.branch(context.values.get(condition), ifTrue, ifFalse, trueWeight, falseWeight);
            return;
        }
        // Each half takes half of the way out that both share.
        int second = edges.newBlock();
        int left = body.operand(condition, 0);
        int right = right(body, condition, junction);
        if (junction == Opcode.AND) {
            lower(left, block, second, ifFalse, 2 * trueWeight + falseWeight, falseWeight, depth - 1);
            context.build.appendTo(second);
            lower(right, block, ifTrue, ifFalse, 2 * trueWeight, falseWeight, depth - 1);
        } else {
            lower(left, block, ifTrue, second, trueWeight, trueWeight + 2 * falseWeight, depth - 1);
            context.build.appendTo(second);
            lower(right, block, ifTrue, ifFalse, trueWeight, 2 * falseWeight, depth - 1);
        }
    }

    /** {@code AND} or {@code OR}, if the condition is one in either spelling and serves only this branch. */
    private @Nullable Opcode junction(Body body, int condition, int block) {
        if (body.block(condition) != block || survey.useCount(condition) != 1) {
            return null;
        }
        Opcode opcode = body.opcode(condition);
        if (opcode == Opcode.SELECT) {
            if (is(body, body.operand(condition, 2), false)) {
                return Opcode.AND;
            }
            return is(body, body.operand(condition, 1), true) ? Opcode.OR : null;
        }
        return opcode == Opcode.AND || opcode == Opcode.OR ? opcode : null;
    }

    private static int right(Body body, int condition, Opcode junction) {
        return body.operand(condition, body.opcode(condition) == Opcode.SELECT && junction == Opcode.OR ? 2 : 1);
    }

    private static boolean is(Body body, int value, boolean truth) {
        return body.isInt(value) && (body.intValue(value) != 0) == truth;
    }

    /** Pointers are seldom equal, and integers seldom 0, -1 or negative. */
    private static int guessShare(Body body, int condition) {
        if (body.opcode(condition) != Opcode.ICMP) {
            return ALL_SHARES / 2;
        }
        int right = body.operand(condition, 1);
        Predicate predicate = body.predicate(condition);
        boolean zero = body.isInt(right) && body.intValue(right) == 0;
        boolean minusOne = body.isInt(right) && body.intValue(right) == -1;
        boolean special = zero || minusOne || body.type(right).isPointer();
        if ((special && predicate == Predicate.EQ) || (zero && predicate == Predicate.SLT)) {
            return RARE_SHARE;
        }
        boolean usual = (special && predicate == Predicate.NE) || ((zero || minusOne) && predicate == Predicate.SGT);
        return usual ? ALL_SHARES - RARE_SHARE : ALL_SHARES / 2;
    }
}
