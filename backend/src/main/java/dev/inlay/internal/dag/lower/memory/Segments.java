package dev.inlay.internal.dag.lower.memory;

import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.machine.code.Access;

/**
 * Address spaces that a target reaches with instructions of its own. Its records declare them as the intrinsics
 * {@code llvm.inlay.load.p256.i8}, {@code llvm.inlay.store.p256.i64} and so on, with {@code cmpxchg} for atomic updates.
 */
public final class Segments {
    private Segments() {}

    static boolean exists(LoweringContext context, int addressSpace) {
        return context.machine.intrinsic(name("load", addressSpace, 1)) != null;
    }

    /** Applies {@code load}, {@code store} or {@code cmpxchg} to some bytes, and gives the old value if there is one. */
    public static int apply(LoweringContext context, String operation, int bytes, int access, int... operands) {
        int result = new TargetIntrinsics(context).call(name(operation, Access.segment(access), bytes), operands);
        return result == Packs.EMPTY ? result : context.build.resize(result, AccessSplitter.carrier(bytes), false);
    }

    private static String name(String operation, int addressSpace, int bytes) {
        return "llvm.inlay." + operation + ".p" + addressSpace + ".i" + bytes * Byte.SIZE;
    }
}
