package dev.inlay.internal.object.dwarf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One instance of a variable in a function, and where it is over time. */
final class SourceVariable {
    /** The variable has one location between two {@link CodePoints}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Stay(int from, int to, byte[] location) {}

    static final byte[] NOWHERE = {};

    final int source;
    final Declarations.Declaration declaration;
    final SourceScope scope;
    final List<Stay> stays = new ArrayList<>();

    /** The bits at which fragments start or end, in order; null if it is only ever assigned whole. */
    long @Nullable [] cuts;

    /** The number of its first piece among the function's, or -1 if no record names it. */
    int firstPiece = -1;

    private byte[] current = NOWHERE;
    private int since;

    SourceVariable(int source, Declarations.Declaration declaration, SourceScope scope) {
        this.source = source;
        this.declaration = declaration;
        this.scope = scope;
    }

    int pieceCount() {
        return cuts == null ? 1 : cuts.length - 1;
    }

    /** Gives it a location from a point on. Only what a debugger can see from its scope is kept. */
    void moveTo(byte[] location, int point) {
        if (Arrays.equals(location, current)) {
            return;
        }
        if (current.length > 0 && since < point && scope.meets(since, point)) {
            int from = Math.max(since, scope.ranges.get(0));
            Stay last = stays.isEmpty() ? null : stays.get(stays.size() - 1);
            if (last != null
                    && Arrays.equals(last.location, current)
                    && (last.to == from || !scope.meets(last.to, from))) {
                from = stays.remove(stays.size() - 1).from;
            }
            stays.add(new Stay(from, Math.min(point, scope.ranges.last()), current));
        }
        current = location;
        since = point;
    }

    /** Whether it has one location throughout its scope. */
    boolean isSettled() {
        return stays.size() == 1 && stays.get(0).from == scope.ranges.get(0) && stays.get(0).to == scope.ranges.last();
    }
}
