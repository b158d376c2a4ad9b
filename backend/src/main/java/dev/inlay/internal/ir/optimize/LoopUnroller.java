package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.IntegerFolder;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;

/**
 * Puts a copy of a short loop's body before it for each round that it will run. The copies' tests are constant, so
 * value numbering then removes them and the loop.
 *
 * <pre>
 * for (i = 0; i &lt; 3; i++) a[i] = x;   ->   a[0] = x; a[1] = x; a[2] = x;
 * </pre>
 */
final class LoopUnroller {
    private static final int MOST_ROUNDS = 32;

    /** The most that all the copies of one loop may cost, in the units of {@link InlineCost}. */
    private static final int MOST_COPIED = 240;

    /** What each copy saves: the step, the test and the branch. */
    private static final int OVERHEAD = 3;

    private final Workspace work;
    private final Body body;
    private final IntList blocks = new IntList();

    LoopUnroller(Workspace work) {
        this.work = work;
        body = work.body;
    }

    boolean run() {
        if (body.function().has(Attribute.OPTSIZE) || body.function().has(Attribute.MINSIZE)) {
            return false;
        }
        NaturalLoops loops = work.loopsWithPreheaders();
        boolean changed = false;
        for (int index = 0; index < loops.headers.size(); index++) {
            int header = loops.headers.get(index);
            if (!loops.isInnermost(header) || loops.preheader(header) == NONE || loops.latch(header) == NONE) {
                continue;
            }
            loops.blocks(header, blocks);
            int rounds = rounds(header, loops.latch(header));
            if (rounds > 0 && fits(rounds)) {
                peel(header, rounds);
                changed = true;
            }
        }
        if (changed) {
            work.settle();
        }
        return changed;
    }

    private boolean fits(int rounds) {
        int limit = MOST_COPIED / rounds + OVERHEAD;
        int cost = 0;
        for (int index = 0; index < blocks.size() && cost <= limit; index++) {
            cost += work.graph.copyCost(blocks.get(index), limit);
        }
        return cost <= limit;
    }

    private void peel(int header, int rounds) {
        int latch = work.loops.latch(header);
        int entry = work.loops.preheader(header);
        for (int round = 0; round < rounds; round++) {
            work.graph.redirect(entry, header, work.graph.copy(blocks));
            entry = work.graph.copyOf(latch);
        }
    }

    /** The most times that the header runs, by a test that every round passes; 0 if that is unknown or too many. */
    private int rounds(int header, int latch) {
        for (int index = 0; index < blocks.size(); index++) {
            int branch = body.terminator(blocks.get(index));
            if (body.opcode(branch) == Opcode.COND_BR && work.cfg.dominates(blocks.get(index), latch)) {
                boolean staysIfTrue = work.loops.contains(header, body.target(branch, 0));
                int rounds = staysIfTrue == work.loops.contains(header, body.target(branch, 1))
                        ? 0
                        : count(header, body.operand(branch, 0), staysIfTrue);
                if (rounds > 0) {
                    return rounds;
                }
            }
        }
        return 0;
    }

    private int count(int header, int test, boolean staysIfTrue) {
        if (body.opcode(test) != Opcode.ICMP || !body.isInt(body.operand(test, 1))) {
            return 0;
        }
        int tested = body.operand(test, 0);
        LoopCounter counter =
                LoopCounter.of(work, header, body.opcode(tested) == Opcode.ADD ? body.operand(tested, 0) : tested);
        if (counter == null || !body.isInt(counter.first()) || (tested != counter.phi() && tested != counter.next())) {
            return 0;
        }
        Constant.Int limit = (Constant.Int) body.constant(body.operand(test, 1));
        long value = body.intValue(counter.first()) + (tested == counter.next() ? counter.step() : 0);
        for (int rounds = 1; rounds <= MOST_ROUNDS; rounds++, value += counter.step()) {
            if (IntegerFolder.compare(body.predicate(test), Constant.Int.of(limit.type(), value), limit)
                    != staysIfTrue) {
                return rounds;
            }
        }
        return 0;
    }
}
