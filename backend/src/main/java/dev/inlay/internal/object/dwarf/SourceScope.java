package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instance of a scope in a function: its body, a block, or the body of an inlined call. */
final class SourceScope {
    /** Where a subprogram is inlined. */
    record Call(int number, SourceScope caller, DebugInfo.Location location) {}

    final int source;
    final @Nullable SourceScope parent;

    /** Set for the body of an inlined call, and not for the blocks in it. */
    final @Nullable Call call;

    final int depth;

    /** Those with code, in the order of their first instructions. */
    final List<SourceScope> children = new ArrayList<>();

    final List<SourceVariable> variables = new ArrayList<>();

    /** Pairs of {@link CodePoints}, in order. They include the children's. */
    final IntList ranges = new IntList();

    /** The last block of the IR, in reverse postorder, that has code in it. */
    int lastBlock;

    SourceScope(int source, @Nullable SourceScope parent, @Nullable Call call) {
        this.source = source;
        this.parent = parent;
        this.call = call;
        depth = parent == null ? 0 : parent.depth + 1;
    }

    /** Adds code that lies after all that it has, here and in the scopes around. */
    void cover(int from, int to, int block) {
        for (SourceScope scope = this; scope != null; scope = scope.parent) {
            scope.lastBlock = Math.max(scope.lastBlock, block);
            if (scope.ranges.isEmpty() && scope.parent != null) {
                scope.parent.children.add(scope);
            }
            if (!scope.ranges.isEmpty() && scope.ranges.last() == from) {
                scope.ranges.removeLast();
            } else {
                scope.ranges.add(from);
            }
            scope.ranges.add(to);
        }
    }

    /** Whether any of its code lies between two points. */
    boolean meets(int from, int to) {
        int low = 0;
        for (int high = ranges.size() / 2; low < high; ) {
            int middle = (low + high) >>> 1;
            if (ranges.get(2 * middle + 1) <= from) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2 * low < ranges.size() && ranges.get(2 * low) < to;
    }
}
