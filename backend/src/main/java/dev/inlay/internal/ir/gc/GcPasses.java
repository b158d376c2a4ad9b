package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.source.BodyReader;
import org.jspecify.annotations.Nullable;

/** Runs the passes for functions with a {@code gc} attribute, and leaves others alone. One instance serves a thread. */
public final class GcPasses {
    private final boolean rewriteStatepoints;
    private final @Nullable BodyReader pollReader;
    private @Nullable PollPlacer placer;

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
        if (body.function().gc() == null) {
            return;
        }
        Cfg cfg = new Cfg();
        cfg.compute(body);
        if (pollReader != null && PollPlacer.appliesTo(body.function())) {
            if (placer == null) {
                placer = new PollPlacer(body, pollReader);
            }
            placer.run(body, cfg);
        }
        if (rewriteStatepoints) {
            new StatepointRewriter(body, cfg).run();
        }
        GcVerifier.verify(body, cfg);
    }

    /** Whether no stale reference is used at all, though it may be compared with null or made from constants. */
    public static boolean usesOnlyFreshReferences(Body body) {
        Cfg cfg = new Cfg();
        cfg.compute(body);
        return GcVerifier.usesOnlyFreshReferences(body, cfg);
    }
}
