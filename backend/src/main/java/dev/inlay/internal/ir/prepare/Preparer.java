package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import org.jspecify.annotations.Nullable;

/** Runs the passes over IR. One instance serves a thread. */
public final class Preparer {
    private final Cfg cfg = new Cfg();
    private final UnreachableBlocks pruner = new UnreachableBlocks(cfg);
    private @Nullable Optimizer optimizer;

    /** Prepares a verified body. It is optimised only if {@code optimize} is set and its function is not {@code optnone}. */
    public void run(Body body, boolean optimize) {
        run(body, optimize, true);
    }

    /** Prepares a body for the optimiser, and leaves open the questions that inlining may answer better. */
    public void runEarly(Body body) {
        run(body, true, false);
    }

    private void run(Body body, boolean optimize, boolean answersQuestions) {
        pruner.run(body);
        if (IntrinsicRewriter.run(body, answersQuestions)) {
            pruner.run(body);
        }
        if (body.hasExpressions()) {
            new ExpressionExpander(body).run();
        }
        if (optimize && !body.function().has(Attribute.OPTNONE)) {
            if (optimizer == null || optimizer.body != body) {
                optimizer = new Optimizer(body, cfg, pruner);
            }
            optimizer.run();
        }
    }
}
