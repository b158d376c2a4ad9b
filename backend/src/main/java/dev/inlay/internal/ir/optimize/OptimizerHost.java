package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the optimiser must ask of the compiler around it. It is called from every thread. */
public interface OptimizerHost {
    /** Whether a caller may use every feature that a callee may, and leaves the same registers alone. */
    boolean hasFeaturesOf(Function caller, Function callee);

    boolean placesSafepoints();

    boolean runs(Pass pass);

    /** Whether the body is verified after each pass. */
    boolean verifies();

    /** Where the names of the rewrites that fire in a function go, if anywhere. */
    @Nullable
    List<String> rewritesOf(Function function);

    /** A pass has ended. The body is only valid until this returns. */
    void after(Pass pass, Body body, long nanoseconds);
}
