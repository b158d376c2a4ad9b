package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.prepare.DeadCode;
import dev.inlay.internal.ir.prepare.Promoter;
import dev.inlay.internal.ir.source.BodyReader;
import org.jspecify.annotations.Nullable;

/** Runs the passes for managed runtimes, most of them only where there is a {@code gc} attribute. One instance serves a thread. */
public final class GcPasses {
    private final boolean rewriteStatepoints;
    private final @Nullable BodyReader pollReader;
    private @Nullable PollPlacer placer;

    /** Whether the module declares a statepoint, once that has been asked. */
    private @Nullable Boolean declaresStatepoints;

    /**
     * Passes that always verify, and may first rewrite.
     *
     * @param pollReader if polls are to be placed, a reader of the module for this object alone; it implies rewriting
     */
    public GcPasses(boolean rewriteStatepoints, @Nullable BodyReader pollReader) {
        this.rewriteStatepoints = rewriteStatepoints || pollReader != null;
        this.pollReader = pollReader;
    }

    public void run(Body body) {
        boolean shadowed = ShadowStackSource.STRATEGY.equals(body.function().gc());
        boolean collected = body.function().gc() != null && !shadowed;
        RuntimeCalls.run(body, collected && rewriteStatepoints);
        if (shadowed || (!collected && !RootChecks.appliesTo(body))) {
            return;
        }
        Cfg cfg = new Cfg();
        cfg.compute(body);
        if (collected && pollReader != null && PollPlacer.appliesTo(body.function())) {
            if (placer == null) {
                placer = new PollPlacer(body, pollReader);
            }
            placer.run(body, cfg);
        }
        // The verdicts below should not depend on whether the optimiser has run.
        Promoter promoter = new Promoter(body, cfg);
        for (boolean more = rewriteStatepoints || !hasStatepoints(body, cfg); more; ) {
            more = promoter.run(false);
        }
        if (collected && rewriteStatepoints) {
            new StatepointRewriter(body, cfg).run();
        }
        new DeadCode().run(body);
        if (hasStatepoints(body, cfg)) {
            RootChecks.checkSecondReturns(body, cfg);
            GcVerifier.verify(body, cfg);
            new StackRoots(body, cfg).report();
        } else if (!choosesItsSafepoints(body)) {
            RootChecks.requireNoRoots(body, cfg);
        }
    }

    private static boolean hasStatepoints(Body body, Cfg cfg) {
        return !new SafepointLiveness(body, cfg, SafepointLiveness.Points.STATEPOINTS).safepoints.isEmpty();
    }

    /** Whether the front end is known to write statepoints itself, and so means a plain call not to collect. */
    private boolean choosesItsSafepoints(Body body) {
        if (body.function().attributes().has(RootChecks.ATTRIBUTE)) {
            return false;
        }
        if (declaresStatepoints == null) {
            declaresStatepoints = false;
            for (Function function : body.module().functions()) {
                declaresStatepoints |= function.intrinsic() == Intrinsic.GC_STATEPOINT;
            }
        }
        return declaresStatepoints;
    }

    /** Whether no stale reference is used at all, though it may be compared with null or made from constants. */
    public static boolean usesOnlyFreshReferences(Body body) {
        Cfg cfg = new Cfg();
        cfg.compute(body);
        return GcVerifier.usesOnlyFreshReferences(body, cfg);
    }
}
