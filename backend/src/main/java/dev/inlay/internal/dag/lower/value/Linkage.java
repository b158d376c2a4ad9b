package dev.inlay.internal.dag.lower.value;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Type;

/** What the lowering of values needs from the lowering of calls. Each method builds at the insertion point. */
public interface Linkage {
    /**
     * Calls a routine of the run-time libraries by the C convention. An {@code i32} is passed as a C {@code int}.
     *
     * @param arguments a pack for each parameter
     * @return the pack of the result
     */
    int callLibrary(String name, Type result, Type[] parameters, int[] arguments);

    /** The address of a thread-local variable in the running thread. */
    int threadLocal(GlobalValue variable);

    int blockAddress(Constant.BlockAddress block);
}
