package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.ReachingDefinitions;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.IntMultimap;

/**
 * Finds the safepoints that a value is live across, by walking back from its uses to its definition. Each safepoint
 * counts as a definition of one variable, so that the walk goes from safepoint to safepoint and skips the other blocks.
 */
final class SafepointLiveness {
    private static final int NONE = Body.NONE;

    /** The safepoints, block by block. Their indices here are what the other lists hold. */
    final IntList safepoints = new IntList();

    /** The safepoints that the last {@link #walk} found, and for each an instruction that uses the value afterwards. */
    final IntList crossed = new IntList();

    final IntList laterUsers = new IntList();

    private final Body body;
    private final Cfg cfg;
    private final ReachingDefinitions lastSafepoint;

    /** By instruction: how many safepoints come before it. */
    private final IntList ranks = new IntList();

    /** From a value to indices of the two lists below. */
    private final IntMultimap uses = new IntMultimap();

    private final IntList users = new IntList();
    private final IntList operandIndices = new IntList();

    // By block: the last value that is live in it, and the rank up to which it is.
    private final IntList visitors = new IntList();
    private final IntList reached = new IntList();
    private final IntList worklist = new IntList();

    /** Which instructions count as safepoints. */
    enum Points {
        STATEPOINTS,
        /** The calls that are to become statepoints. */
        COLLECTING_CALLS,
        SECOND_RETURNS;

        boolean include(Body body, int instruction) {
            if (this == STATEPOINTS) {
                return body.intrinsic(instruction) == Intrinsic.GC_STATEPOINT;
            }
            return this == COLLECTING_CALLS ? References.mayCollect(body, instruction) : body.returnsTwice(instruction);
        }
    }

    SafepointLiveness(Body body, Cfg cfg, Points points) {
        this.body = body;
        this.cfg = cfg;
        lastSafepoint = new ReachingDefinitions(cfg);
        ranks.reset(body.valueCount(), 0);
        uses.reset(body.valueCount());
        visitors.reset(body.blockCount(), NONE);
        reached.reset(body.blockCount(), 0);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                ranks.set(at, safepoints.size());
                if (points.include(body, at)) {
                    safepoints.add(at);
                }
            }
        }
        if (!safepoints.isEmpty()) {
            lastSafepoint.start(Long.MAX_VALUE);
            for (int index = 0; index < safepoints.size(); index++) {
                lastSafepoint.addDefinition(body.block(safepoints.get(index)));
            }
            lastSafepoint.findJoins(NONE);
        }
    }

    /** Makes an operand count as a use. */
    void addUse(int user, int index) {
        uses.add(body.operand(user, index), users.size());
        users.add(user);
        operandIndices.add(index);
    }

    /** Fills {@link #crossed}, and says whether it has anything. A value can be walked only once. */
    boolean walk(int value) {
        crossed.clear();
        laterUsers.clear();
        for (int link = uses.first(value); link != IntMultimap.END; link = uses.next(link)) {
            int user = users.get(uses.value(link));
            if (body.opcode(user) == Opcode.PHI) {
                worklist.add(body.target(user, operandIndices.get(uses.value(link))));
            } else {
                extend(value, body.block(user), ranks.get(user), user);
            }
            while (!worklist.isEmpty()) {
                int block = worklist.removeLast();
                if (body.block(value) == NONE || cfg.dominates(body.block(value), block)) {
                    extend(value, block, rankAfter(body.terminator(block)), user);
                }
            }
        }
        return !crossed.isEmpty();
    }

    private int rankAfter(int instruction) {
        int rank = ranks.get(instruction);
        return rank < safepoints.size() && safepoints.get(rank) == instruction ? rank + 1 : rank;
    }

    private void extend(int value, int block, int rank, int user) {
        if (visitors.get(block) != value) {
            visitors.set(block, value);
            boolean home = body.block(value) == block;
            reached.set(block, home ? rankAfter(value) : ranks.get(body.first(block)));
            if (!home && !safepoints.isEmpty()) {
                lastSafepoint.addSources(block, worklist);
            }
        }
        for (int safepoint = reached.get(block); safepoint < rank; safepoint++) {
            crossed.add(safepoint);
            laterUsers.add(user);
        }
        reached.set(block, Math.max(rank, reached.get(block)));
    }
}
