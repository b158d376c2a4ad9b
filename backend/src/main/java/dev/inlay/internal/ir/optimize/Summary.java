package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import org.jspecify.annotations.Nullable;

/** A function's body at rest, and what its callers may want to know. It does not change, so threads share it. */
final class Summary {
    final Body body;
    final GlobalReferences references;

    /** Whether the passes have run on the body. Until then nothing is inferred from it. */
    final boolean isFinished;

    /** The function's own may change meanwhile, as inlining brings one. */
    final @Nullable Constant personality;

    /** How deeply bodies are nested in this one that were inlined only because it was their last call. */
    final int nesting;

    /** The {@link CallEffects} that a call may have. */
    final int effects;

    /** A bit for each leading parameter of which no copy outlives a call. */
    final long uncaptured;

    final BodyTraits traits;

    Summary(Body body, GlobalReferences references, Workspace from, boolean isFinished) {
        this.body = body;
        this.references = references;
        this.isFinished = isFinished;
        personality = body.function().personality();
        nesting = from.nesting;
        traits = new BodyTraits(body);
        boolean infers = isFinished && body.function().isExact() && from.facts.isDefinitive(body.function());
        if (infers) {
            from.origins.compute();
        }
        effects = infers ? from.effects.ofBody(traits.hasCycle, from.origins) : CallEffects.ALL;
        uncaptured = infers ? from.origins.uncapturedParameters() : 0;
    }
}
