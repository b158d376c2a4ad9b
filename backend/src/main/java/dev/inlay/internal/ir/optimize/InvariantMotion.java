package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;

/**
 * Moves to a loop's preheader what is the same in every round: arithmetic, and loads of what the loop does not write.
 * What could trap only moves if the first round is sure to reach it.
 *
 * <pre>
 * do { s += p-&gt;scale * a[i]; } while (...)   ->   t = p-&gt;scale; do { s += t * a[i]; } while (...)
 * </pre>
 */
final class InvariantMotion {
    private static final int MOST_WRITES = 100;

    /** In a loop of more blocks, what only some rounds need is not worth a register all the way round. */
    private static final int SMALL_LOOP = 24;

    private final Workspace work;
    private final Body body;
    private final Cfg cfg;
    private final MemoryLocation location;
    private final IntList blocks = new IntList();
    private final IntList writes = new IntList();
    private int header;

    InvariantMotion(Workspace work) {
        this.work = work;
        body = work.body;
        cfg = work.cfg;
        location = new MemoryLocation(body);
    }

    boolean run() {
        NaturalLoops loops = work.loopsWithPreheaders();
        work.origins.compute();
        boolean changed = false;
        for (int index = 0; index < loops.headers.size(); index++) {
            header = loops.headers.get(index);
            if (loops.preheader(header) != NONE) {
                loops.blocks(header, blocks);
                findWrites();
                changed |= hoistTo(body.terminator(loops.preheader(header)));
            }
        }
        return changed;
    }

    private void findWrites() {
        writes.clear();
        for (int index = 0; index < blocks.size(); index++) {
            for (int at = body.first(blocks.get(index)); at != NONE; at = body.next(at)) {
                Opcode opcode = body.opcode(at);
                boolean onlyReads = opcode == Opcode.LOAD
                        ? body.isSimpleAccess(at)
                        : opcode.isCall() && (work.effects.of(at) & CallEffects.WRITES) == 0;
                if (AliasAnalysis.touchesMemory(opcode) && !onlyReads) {
                    writes.add(at);
                }
            }
        }
    }

    private boolean hoistTo(int anchor) {
        int latches = commonDominatorOfLatches();
        boolean changed = false;
        // Whether the first round can neither have left nor be caught in a cycle by now.
        boolean onCourse = true;
        for (int index = 0; index < blocks.size(); index++) {
            int block = blocks.get(index);
            boolean everyRound = cfg.dominates(block, latches);
            for (int at = body.firstNonPhi(block), next; at != NONE; at = next) {
                next = body.next(at);
                if ((everyRound || blocks.size() <= SMALL_LOOP)
                        && isInvariant(at)
                        && mayMove(at, onCourse && everyRound)) {
                    body.remove(at);
                    body.insertBefore(anchor, at);
                    changed = true;
                } else {
                    onCourse = onCourse && work.effects.fallsThrough(at);
                }
            }
            for (int edge = 0; edge < body.successorCount(block); edge++) {
                int successor = body.successor(block, edge);
                onCourse &= work.loops.contains(header, successor) && !NaturalLoops.retreats(cfg, block, successor);
            }
        }
        return changed;
    }

    private int commonDominatorOfLatches() {
        int common = NONE;
        for (int index = 0; index < cfg.predecessorCount(header); index++) {
            int latch = cfg.predecessor(header, index);
            if (work.loops.contains(header, latch)) {
                common = common == NONE ? latch : common;
                while (!cfg.dominates(common, latch)) {
                    common = cfg.immediateDominator(common);
                }
            }
        }
        return common;
    }

    private boolean isInvariant(int at) {
        for (int index = 0; index < body.operandCount(at); index++) {
            if (work.loops.contains(header, body.block(body.operand(at, index)))) {
                return false;
            }
        }
        return true;
    }

    private boolean mayMove(int at, boolean isSureToRun) {
        if (body.opcode(at) != Opcode.LOAD) {
            return work.speculation.isPure(at) && (isSureToRun || work.speculation.isCheapAndSafe(at));
        }
        location.ofAccess(at);
        if (!body.isSimpleAccess(at)
                || !(isSureToRun || work.speculation.isDereferenceable(location, body.alignment(at)))) {
            return false;
        }
        GlobalVariable variable = work.aliases.variable(location);
        location.isInvariant |=
                variable != null && work.facts.isNeverWritten(variable, work.aliases.fields(variable, location));
        // A collector must not be shown a reference that the program would not have loaded.
        boolean mayBeStale = !isSureToRun
                && body.function().gc() != null
                && !body.type(at).isInteger()
                && !body.type(at).isFloat();
        if (mayBeStale
                || work.aliases.changesAtPolls(location)
                || (writes.size() > MOST_WRITES && !location.isInvariant)) {
            return false;
        }
        for (int index = 0; index < writes.size() && !location.isInvariant; index++) {
            if (work.aliases.mayWrite(writes.get(index), location)) {
                return false;
            }
        }
        if (!isSureToRun) {
            // These were only promised where the load stood.
            body.setAccessTag(at, null);
            body.setFlags(at, body.flags(at) & ~Flags.INVARIANT);
        }
        return true;
    }
}
