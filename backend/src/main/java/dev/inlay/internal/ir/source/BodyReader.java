package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.support.CompileError;

/** Reads the function bodies of one module, in any order and as often as asked. For one thread. */
public interface BodyReader {
    /**
     * Reads a function that {@linkplain Function#hasBody has a body}. The caller may change the result, which is valid
     * until the next call.
     *
     * @throws CompileError at the first fault
     */
    Body read(Function function);
}
