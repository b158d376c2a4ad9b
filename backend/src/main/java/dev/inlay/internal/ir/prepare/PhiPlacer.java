package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.IntMultimap;

/** Finds the blocks where a variable needs a phi: those of its definitions' iterated dominance frontier where it is live. */
final class PhiPlacer {
    private static final int NONE = Body.NONE;

    private final Cfg cfg;
    private final IntMultimap frontiers = new IntMultimap();
    private final IntMultimap definitions = new IntMultimap();

    /** The blocks that read a variable before they write it. */
    private final IntMultimap exposedUses = new IntMultimap();

    private final IntList worklist = new IntList();

    // By block: the last variable that is defined in it, is live into it, and has a phi in it.
    private final IntList defined = new IntList();
    private final IntList live = new IntList();
    private final IntList placed = new IntList();

    private long budget;

    PhiPlacer(Cfg cfg) {
        this.cfg = cfg;
    }

    /** Starts on a function, for all of which there are {@code steps} to spend. */
    void start(int variables, long steps) {
        budget = steps;
        definitions.reset(variables);
        exposedUses.reset(variables);
        defined.reset(cfg.blockCount(), NONE);
        live.reset(cfg.blockCount(), NONE);
        placed.reset(cfg.blockCount(), NONE);
        findFrontiers();
    }

    /** Notes a read or write. Those of one block must come together, and in order. */
    void note(int variable, int block, boolean writes) {
        if (!definitions.isNewest(variable, block) && (writes || !exposedUses.isNewest(variable, block))) {
            (writes ? definitions : exposedUses).add(variable, block);
        }
    }

    /** Appends the blocks that need a phi, and says whether the budget sufficed to find them all. */
    boolean place(int variable, IntList blocks) {
        if (exposedUses.first(variable) == NONE) {
            return true;
        }
        if (budget < 0 || !markDefinitions(variable)) {
            return budget >= 0;
        }
        markLive(variable);
        addAll(definitions, variable);
        while (!worklist.isEmpty() && budget >= 0) {
            for (int link = frontiers.first(worklist.removeLast()); link != NONE; link = frontiers.next(link)) {
                int join = frontiers.value(link);
                budget--;
                if (live.get(join) == variable && placed.get(join) != variable) {
                    placed.set(join, variable);
                    blocks.add(join);
                    worklist.add(join);
                    budget -= cfg.predecessorCount(join);
                }
            }
        }
        return budget >= 0;
    }

    private void findFrontiers() {
        frontiers.reset(cfg.blockCount());
        for (int join = 0; join < cfg.blockCount() && budget >= 0; join++) {
            for (int index = 0; index < cfg.predecessorCount(join); index++) {
                int at = cfg.predecessor(join, index);
                for (;
                        at != cfg.immediateDominator(join) && !frontiers.isNewest(at, join);
                        at = cfg.immediateDominator(at)) {
                    frontiers.add(at, join);
                    budget--;
                }
            }
        }
    }

    /** Says whether any definition has a frontier, without which there can be no phi. */
    private boolean markDefinitions(int variable) {
        boolean meets = false;
        for (int link = definitions.first(variable); link != NONE; link = definitions.next(link)) {
            defined.set(definitions.value(link), variable);
            meets |= frontiers.first(definitions.value(link)) != NONE;
        }
        return meets;
    }

    private void markLive(int variable) {
        addAll(exposedUses, variable);
        for (int index = 0; index < worklist.size(); index++) {
            live.set(worklist.get(index), variable);
        }
        while (!worklist.isEmpty() && budget >= 0) {
            int block = worklist.removeLast();
            budget -= cfg.predecessorCount(block);
            for (int index = cfg.predecessorCount(block) - 1; index >= 0; index--) {
                int source = cfg.predecessor(block, index);
                if (live.get(source) != variable && defined.get(source) != variable) {
                    live.set(source, variable);
                    worklist.add(source);
                }
            }
        }
    }

    private void addAll(IntMultimap blocks, int variable) {
        worklist.clear();
        for (int link = blocks.first(variable); link != NONE; link = blocks.next(link)) {
            worklist.add(blocks.value(link));
        }
    }
}
