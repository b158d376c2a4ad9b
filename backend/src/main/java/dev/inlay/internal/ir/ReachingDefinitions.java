package dev.inlay.internal.ir;

import dev.inlay.internal.support.Dominators;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.IntMultimap;

/**
 * Says which definition of one variable reaches a block, without visiting the blocks in between. It is the skeleton of
 * SSA form: the blocks that define the variable, and the <em>joins</em> of their iterated dominance frontier, where
 * definitions meet. Liveness walks back over this skeleton, so its cost does not grow with the length of a live range.
 */
public final class ReachingDefinitions {
    private static final int NONE = Body.NONE;

    private final Cfg cfg;
    private final IntMultimap frontiers = new IntMultimap();

    /** The defining blocks, then the joins that are not among them. */
    private final IntList members = new IntList();

    // By block: the last variable that is defined in it, and that has a join in it.
    private final IntList defined = new IntList();
    private final IntList joined = new IntList();

    // The dominator tree's preorder in runs: where each starts, and the member that is nearest to its blocks.
    private final IntList runStarts = new IntList();
    private final IntList runOwners = new IntList();
    private final IntList enclosing = new IntList();

    private int variable;
    private long budget;

    public ReachingDefinitions(Cfg cfg) {
        this.cfg = cfg;
    }

    /** Starts on a function, for all of whose variables there are {@code steps} to spend. */
    public void start(long steps) {
        budget = steps;
        variable = 0;
        defined.reset(cfg.blockCount(), NONE);
        joined.reset(cfg.blockCount(), NONE);
        frontiers.reset(cfg.blockCount());
        for (int join = 0; join < cfg.blockCount() && budget >= 0; join++) {
            for (int index = 0; index < cfg.predecessorCount(join); index++) {
                int at = cfg.predecessor(join, index);
                while (cfg.isReachable(at) && at != cfg.immediateDominator(join) && !frontiers.isNewest(at, join)) {
                    frontiers.add(at, join);
                    budget--;
                    at = cfg.immediateDominator(at);
                }
            }
        }
    }

    /** Whether the budget has lasted. Once it has not, the answers are incomplete. */
    public boolean isComplete() {
        return budget >= 0;
    }

    /** Starts on another variable. */
    public void next() {
        variable++;
        members.clear();
    }

    public void addDefinition(int block) {
        if (cfg.isReachable(block) && !defines(block)) {
            defined.set(block, variable);
            members.add(block);
        }
    }

    /**
     * Finds the joins, and says whether there are any.
     *
     * @param scope a block that defines the variable before any use, so that only joins below it matter; or none
     */
    public boolean findJoins(int scope) {
        boolean any = false;
        for (int index = 0; index < members.size() && budget >= 0; index++) {
            for (int link = frontiers.first(members.get(index)); link != NONE; link = frontiers.next(link)) {
                int join = frontiers.value(link);
                budget--;
                if (!isJoin(join) && (scope == NONE || (join != scope && cfg.dominates(scope, join)))) {
                    any = true;
                    joined.set(join, variable);
                    if (!defines(join)) {
                        members.add(join);
                    }
                }
            }
        }
        runStarts.clear();
        return any;
    }

    public boolean defines(int block) {
        return defined.get(block) == variable;
    }

    public boolean isJoin(int block) {
        return joined.get(block) == variable;
    }

    /** Appends the defining blocks and joins whose ends reach the start of a block: one, or for a join several. */
    public void addSources(int block, IntList sources) {
        int count = isJoin(block) ? cfg.predecessorCount(block) : 1;
        budget -= count;
        for (int index = 0; index < count; index++) {
            int before = isJoin(block) ? cfg.predecessor(block, index) : cfg.immediateDominator(block);
            int source = before != NONE && cfg.isReachable(before) ? nearest(before) : NONE;
            if (source != NONE) {
                sources.add(source);
            }
        }
    }

    /** The closest member that dominates a block, or none. */
    private int nearest(int block) {
        if (runStarts.isEmpty()) {
            findRuns();
        }
        int index = cfg.dominators().indexOf(block);
        int low = 0;
        for (int high = runStarts.size(); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (runStarts.get(middle) <= index) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return runOwners.get(low);
    }

    private void findRuns() {
        Dominators tree = cfg.dominators();
        for (int index = 0; index < members.size(); index++) {
            members.set(index, tree.indexOf(members.get(index)));
        }
        members.sort();
        runOwners.clear();
        enclosing.reset(1, NONE);
        startRun(0);
        for (int index = 0; index <= members.size(); index++) {
            int start = index < members.size() ? members.get(index) : cfg.reachableCount();
            while (enclosing.last() != NONE && tree.endOf(enclosing.last()) <= start) {
                startRun(tree.endOf(enclosing.removeLast()));
            }
            if (index < members.size()) {
                enclosing.add(tree.blockAt(start));
                startRun(start);
            }
        }
    }

    private void startRun(int start) {
        runStarts.add(start);
        runOwners.add(enclosing.last());
    }
}
