package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.DeepStack;
import dev.inlay.internal.support.LongIntMap;

/** Makes sure that none of a module's types contains itself or is nested too deeply. */
public final class TypeNesting {
    private static final int IN_PROGRESS = -1;

    private final LongIntMap depths = new LongIntMap();

    public void check(Type type, int position) {
        depth(type, 0, position);
    }

    private int depth(Type type, int above, int position) {
        if (!type.isAggregate()) {
            return 0;
        }
        int depth = depths.get(type.id(), 0);
        if (depth == IN_PROGRESS) {
            throw new CompileError(position, "type " + type + " contains itself");
        }
        DeepStack.requireFor(above + depth);
        if (above + Math.max(depth, 1) > Limits.NESTING) {
            throw new CompileError(
                    position, "type is nested more than " + Limits.NESTING + " deep, which is the limit");
        }
        if (depth == 0) {
            depths.put(type.id(), IN_PROGRESS);
            for (int index = type.isStruct() ? type.fieldCount() - 1 : 0; index >= 0; index--) {
                depth = Math.max(depth, depth(type.member(index), above + 1, position));
            }
            depths.put(type.id(), ++depth);
        }
        return depth;
    }
}
