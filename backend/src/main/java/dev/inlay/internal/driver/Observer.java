package dev.inlay.internal.driver;

import dev.inlay.internal.ir.Function;

/** Watches a compilation. It is called from every compiling thread. */
public interface Observer {
    /** Watches nothing. */
    Observer NONE = new Observer() {};

    /** A stage has ended. */
    default void took(Stage stage, long nanoseconds) {}

    /** A function has passed a stage, and the pipeline holds it until this returns. */
    default void after(Stage stage, Function function, Pipeline pipeline) {}
}
