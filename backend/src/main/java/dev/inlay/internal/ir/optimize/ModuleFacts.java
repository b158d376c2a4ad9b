package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.GlobalAlias;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.IrModule;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What the passes may know of the rest of the module. It changes only while no pass runs.
 *
 * <p>An internal variable whose address never escapes is taken as up to 64 <em>fields</em> of equal size. One that
 * nothing writes is a constant, and one that nothing reads needs no store.
 */
final class ModuleFacts {
    final IrModule module;
    final OptimizerHost host;
    final @Nullable InlinedLocations locations;

    private final boolean interposes;
    private final @Nullable Summary[] summaries;
    private final BitSet escaping = new BitSet();
    private final BitSet cycleBreakers = new BitSet();
    private final int[] callCounts;
    private final int[] lastCallers;
    private final long[] readFields;
    private final long[] writtenFields;

    ModuleFacts(IrModule module, OptimizerHost host) {
        this.module = module;
        this.host = host;
        DebugInfo info = module.debugInfo();
        locations = info == null ? null : new InlinedLocations(info);
        interposes = module.intFlag("SemanticInterposition", 0) != 0;
        int count = module.globals().size();
        summaries = new Summary[count];
        callCounts = new int[count];
        lastCallers = new int[count];
        readFields = new long[count];
        writtenFields = new long[count];
    }

    /** The fields that some bytes of a variable lie in, as a mask. */
    static long fields(DataLayout layout, GlobalVariable variable, long offset, long bytes) {
        long size = layout.allocSize(variable.valueType());
        if (offset < 0 || offset >= size || bytes <= 0) {
            return -1;
        }
        long fieldBytes = (size + Long.SIZE - 1) / Long.SIZE;
        long last = Math.min(offset + bytes, size) - 1;
        return -1L << offset / fieldBytes & -1L >>> Long.SIZE - 1 - last / fieldBytes;
    }

    /** Takes note of what one live global does with the others. */
    void add(int user, GlobalReferences references) {
        for (int index = 0; index < references.escaping.size(); index++) {
            escaping.set(references.escaping.get(index));
        }
        for (int index = 0; index < references.called.size(); index++) {
            callCounts[references.called.get(index)]++;
            lastCallers[references.called.get(index)] = user;
        }
        for (int index = 0; index < references.accesses.size(); index += 3) {
            readFields[(int) references.accesses.get(index)] |= references.accesses.get(index + 1);
            writtenFields[(int) references.accesses.get(index)] |= references.accesses.get(index + 2);
        }
    }

    /** Null for a declaration, and for a function that is left as it is. */
    @Nullable
    Summary summary(@Nullable Function function) {
        return function == null || function.index() < 0 ? null : summaries[function.index()];
    }

    void publish(Summary summary) {
        summaries[summary.body.function().index()] = summary;
    }

    /** Whether what the module says of a global holds for the definition that the program will use. */
    boolean isDefinitive(GlobalValue global) {
        return global.isDefinitive() && (!interposes || global.isDsoLocal());
    }

    /** Whether the module holds every use of a global, and none lets its address go. */
    boolean isConfined(GlobalValue global) {
        return global.linkage().isLocal()
                && global.section() == null
                && !(global instanceof GlobalAlias)
                && !(global instanceof GlobalVariable variable && variable.isExternallyInitialized())
                && !escaping.get(global.index());
    }

    /** Whether the source has one call of a function and no other use, so that inlining that call removes it. */
    boolean isOnlyCalledBy(Function callee, Function caller) {
        return isConfined(callee) && callCounts[callee.index()] == 1 && lastCallers[callee.index()] == caller.index();
    }

    /** The direct calls of a function in the source. */
    int callCount(Function callee) {
        return callCounts[callee.index()];
    }

    void breakCycleAt(int function) {
        cycleBreakers.set(function);
    }

    /** Each cycle of calls has one such function. Inlining all but those cannot go round and round. */
    boolean breaksCycle(Function function) {
        return cycleBreakers.get(function.index());
    }

    boolean isNeverWritten(GlobalVariable variable, long fields) {
        return variable.isConstant() || (isConfined(variable) && (writtenFields[variable.index()] & fields) == 0);
    }

    boolean isNeverRead(GlobalVariable variable, long fields) {
        return isConfined(variable) && (readFields[variable.index()] & fields) == 0;
    }

    /** Whether the function's loops will get safepoint polls, which run code that no pass here can see. */
    boolean polls(Function function) {
        return host.placesSafepoints() && function.gc() != null;
    }
}
