package dev.inlay.internal.driver;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.optimize.Pass;
import dev.inlay.internal.machine.SelectionListener;
import dev.inlay.internal.machine.code.LoweringListener;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches a compilation. It is called from every compiling thread. */
public interface Observer {
    /** Watches nothing. */
    Observer NONE = new Observer() {};

    /** A stage has ended. */
    default void took(Stage stage, long nanoseconds) {}

    /** Who is to hear how a function is lowered and legalised, if anyone. */
    default @Nullable LoweringListener loweringOf(Function function) {
        return null;
    }

    /** Who is to hear how a function's instructions are selected, if anyone. */
    default @Nullable SelectionListener selectionOf(Function function) {
        return null;
    }

    /** Where the names of the generic rewrites that fire in a function go, if anywhere. */
    default @Nullable List<String> rewritesOf(Function function) {
        return null;
    }

    /** A pass of the optimiser has ended, and holds the body until this returns. */
    default void after(Pass pass, Body body, long nanoseconds) {}

    /** A function has passed a stage, and the pipeline holds it until this returns. */
    default void after(Stage stage, Function function, Pipeline pipeline) {}
}
