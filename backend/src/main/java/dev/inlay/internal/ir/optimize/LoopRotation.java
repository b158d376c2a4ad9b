package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;

/**
 * Copies a loop's test to before the loop, so that the body comes first and the test at the end. What the body does is
 * then sure to happen once the loop is entered, and can be hoisted.
 *
 * <pre>
 * while (i &lt; n) { body }   ->   if (i &lt; n) { do { body } while (i &lt; n); }
 * </pre>
 */
final class LoopRotation {
    private static final int LARGEST_HEADER = 20;

    private final Workspace work;
    private final Body body;
    private final IntList region = new IntList();

    LoopRotation(Workspace work) {
        this.work = work;
        body = work.body;
    }

    boolean run() {
        // A poll on the new back edge would come between the test and the body, which may count on there being none.
        if (work.facts.polls(body.function()) || body.function().has(Attribute.MINSIZE)) {
            return false;
        }
        NaturalLoops loops = work.loopsWithPreheaders();
        boolean changed = false;
        for (int index = 0; index < loops.headers.size(); index++) {
            int header = loops.headers.get(index);
            int preheader = loops.preheader(header);
            if (preheader != NONE
                    && isWorthRotating(header)
                    && work.graph.copyCost(header, LARGEST_HEADER) <= LARGEST_HEADER) {
                region.clear();
                region.add(header);
                work.graph.redirect(preheader, header, work.graph.copy(region));
                changed = true;
            }
        }
        if (changed) {
            work.settle();
        }
        return changed;
    }

    /** A check that only leaves the loop to fail is not its test, so the rotation goes on past it. */
    private boolean isWorthRotating(int header) {
        if (body.opcode(body.terminator(header)) != Opcode.COND_BR || exitOf(header, header) == NONE) {
            return false;
        }
        for (int index = 0; index < work.cfg.predecessorCount(header); index++) {
            int latch = work.cfg.predecessor(header, index);
            int exit = work.loops.contains(header, latch) ? exitOf(header, latch) : NONE;
            if (latch == header || (exit != NONE && body.opcode(body.terminator(exit)) != Opcode.UNREACHABLE)) {
                return false;
            }
        }
        return true;
    }

    private int exitOf(int header, int block) {
        for (int index = 0; body.opcode(body.terminator(block)) == Opcode.COND_BR && index < 2; index++) {
            if (!work.loops.contains(header, body.successor(block, index))) {
                return body.successor(block, index);
            }
        }
        return NONE;
    }
}
