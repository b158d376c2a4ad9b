package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Place;

/**
 * One module, for one compilation. The caller asks for the {@link #header} to choose a target, then {@linkplain #read
 * reads} everything but the bodies, which any number of threads may read afterwards. Those steps throw {@link
 * CompileError} for faulty input.
 *
 * <p>The <em>positions</em> in the model and in errors are the source's own numbers, which only it can {@link #describe}.
 * They are not negative, and they grow through the module.
 */
public interface ModuleSource {
    /**
     * What a module says of its target.
     *
     * @param triple empty if the module names none
     * @param layoutPosition {@link CompileError#NO_POSITION} if the module has no data layout
     */
    record Header(String triple, int triplePosition, int layoutPosition) {}

    Header header();

    /** Asks, before the module is read, for what only the optimiser needs, such as type-based alias information. */
    default void keepOptimizerFacts() {}

    /** Reads the module, giving it {@code defaultLayout} if it has no data layout of its own. */
    IrModule read(String defaultLayout);

    /** A reader for one thread. */
    BodyReader newBodyReader();

    /** How much work a function's body holds, as the bytes that it takes or would take in text; 0 if it has none. */
    int bodySize(Function function);

    /** Where a position is, in the user's terms. It may be asked at any time, and of {@link CompileError#NO_POSITION}. */
    Place describe(int position);

    /** The whole module as a file that Inlay reads. It may be asked for at any time. */
    byte[] reproducer();

    /** As {@link #reproducer()}, but without the bodies that {@code kept} can do without. */
    byte[] reproducer(Function kept);
}
