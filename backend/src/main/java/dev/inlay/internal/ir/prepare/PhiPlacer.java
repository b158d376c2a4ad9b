package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.ReachingDefinitions;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.IntMultimap;

/** Finds the blocks where a variable needs a phi: those of its definitions' iterated dominance frontier where it is live. */
final class PhiPlacer {
    private static final int NONE = Body.NONE;

    private final Cfg cfg;
    private final ReachingDefinitions reaching;
    private final IntMultimap definitions = new IntMultimap();

    /** The blocks that read a variable before they write it. */
    private final IntMultimap exposedUses = new IntMultimap();

    private final IntList worklist = new IntList();
    private final IntList sources = new IntList();

    /** By block: the last variable that has a phi in it. */
    private final IntList placed = new IntList();

    PhiPlacer(Cfg cfg) {
        this.cfg = cfg;
        this.reaching = new ReachingDefinitions(cfg);
    }

    /** Starts on a function, for all of which there are {@code steps} to spend. */
    void start(int variables, long steps) {
        definitions.reset(variables);
        exposedUses.reset(variables);
        placed.reset(cfg.blockCount(), NONE);
        reaching.start(steps);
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
        reaching.next();
        for (int link = definitions.first(variable); link != NONE; link = definitions.next(link)) {
            reaching.addDefinition(definitions.value(link));
        }
        if (reaching.findJoins(scopeOf(variable))) {
            for (int link = exposedUses.first(variable); link != NONE; link = exposedUses.next(link)) {
                worklist.add(exposedUses.value(link));
            }
            placeLiveJoins(variable, blocks);
        }
        return reaching.isComplete();
    }

    /** The worklist holds blocks into which the variable is live. */
    private void placeLiveJoins(int variable, IntList blocks) {
        while (!worklist.isEmpty()) {
            int block = worklist.removeLast();
            if (placed.get(block) == variable || !reaching.isComplete()) {
                continue;
            }
            if (reaching.isJoin(block)) {
                placed.set(block, variable);
                blocks.add(block);
            }
            sources.clear();
            reaching.addSources(block, sources);
            for (int index = 0; index < sources.size(); index++) {
                if (!reaching.defines(sources.get(index))) {
                    worklist.add(sources.get(index));
                }
            }
        }
    }

    /** The highest defining block, if it strictly dominates every exposed use; outside it the variable is dead. */
    private int scopeOf(int variable) {
        int scope = NONE;
        for (int link = definitions.first(variable); link != NONE; link = definitions.next(link)) {
            int block = definitions.value(link);
            scope = scope == NONE || cfg.dominates(block, scope) ? block : scope;
        }
        for (int link = exposedUses.first(variable); link != NONE && scope != NONE; link = exposedUses.next(link)) {
            int block = exposedUses.value(link);
            scope = block != scope && cfg.dominates(scope, block) ? scope : NONE;
        }
        return scope;
    }
}
