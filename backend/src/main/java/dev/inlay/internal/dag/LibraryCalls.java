package dev.inlay.internal.dag;

import dev.inlay.dsl.ValueType;

/** Calls routines of the run-time libraries by the C convention, for operations that the target lacks. */
public interface LibraryCalls {
    /** Builds the call at the insertion point, and gives its result. An i32 is passed as a C {@code int}. */
    int call(String name, ValueType result, int... arguments);
}
