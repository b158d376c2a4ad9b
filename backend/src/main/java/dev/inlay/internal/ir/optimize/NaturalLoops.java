package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.IntMultimap;

/** The loops whose header dominates them. A loop is named by its header. */
final class NaturalLoops {
    /** A loop that has so many levels of loops within it is not listed, which bounds the work on each block. */
    private static final int TALLEST = 6;

    /** The listed loops, inner ones first. */
    final IntList headers = new IntList();

    private final Body body;
    private final Cfg cfg;

    // By block: its innermost loop. By header: the loop around it, the outermost one found so far, and its height.
    private final IntList innermost = new IntList();
    private final IntList parents = new IntList();
    private final IntList outermost = new IntList();
    private final IntList heights = new IntList();

    private final IntMultimap members = new IntMultimap();
    private final IntList worklist = new IntList();

    NaturalLoops(Body body, Cfg cfg) {
        this.body = body;
        this.cfg = cfg;
    }

    /** Whether an edge between reachable blocks goes against the reverse postorder, as one of every cycle does. */
    static boolean retreats(Cfg cfg, int from, int to) {
        return cfg.orderOf(to) <= cfg.orderOf(from);
    }

    static boolean isCycleEntry(Cfg cfg, int block) {
        for (int index = 0; index < cfg.predecessorCount(block); index++) {
            if (retreats(cfg, cfg.predecessor(block, index), block)) {
                return true;
            }
        }
        return false;
    }

    void compute() {
        headers.clear();
        innermost.reset(body.blockCount(), NONE);
        parents.reset(body.blockCount(), NONE);
        outermost.reset(body.blockCount(), NONE);
        heights.reset(body.blockCount(), 0);
        members.reset(body.blockCount());
        for (int index = cfg.reachableCount() - 1; index > 0; index--) {
            discover(cfg.reversePostorder(index));
        }
        for (int index = cfg.reachableCount() - 1; index > 0; index--) {
            int block = cfg.reversePostorder(index);
            for (int loop = innermost.get(block); isListed(loop); loop = parents.get(loop)) {
                members.add(loop, block);
            }
        }
    }

    boolean isInLoop(int block) {
        return innermost.get(block) != NONE;
    }

    boolean isInnermost(int header) {
        return heights.get(header) == 0;
    }

    /** Whether a listed loop holds a block. One that is newer than the analysis, and {@link Body#NONE}, lie outside. */
    boolean contains(int header, int block) {
        int loop = block == NONE || block >= innermost.size() ? NONE : innermost.get(block);
        while (loop != header && isListed(loop)) {
            loop = parents.get(loop);
        }
        return loop == header;
    }

    /** Fills a list with the blocks of a listed loop, in reverse postorder. */
    void blocks(int header, IntList blocks) {
        blocks.clear();
        for (int link = members.first(header); link != IntMultimap.END; link = members.next(link)) {
            blocks.add(members.value(link));
        }
    }

    /** The block that does nothing but enter a listed loop, if there is no other way in; otherwise {@link Body#NONE}. */
    int preheader(int header) {
        int entry = onlyEdge(header, false);
        return entry != NONE && body.opcode(body.terminator(entry)) == Opcode.BR ? entry : NONE;
    }

    /** The block of a listed loop's only back edge, or {@link Body#NONE}. */
    int latch(int header) {
        return onlyEdge(header, true);
    }

    /** Gives the loops preheaders where their entries allow it, and says whether it added any. */
    boolean addPreheaders(GraphEditor graph, Editor editor) {
        boolean added = false;
        for (int index = 0; index < headers.size(); index++) {
            int header = headers.get(index);
            if (preheader(header) == NONE && mayGetPreheader(header, graph)) {
                addPreheader(header, graph, editor);
                added = true;
            }
        }
        return added;
    }

    private boolean mayGetPreheader(int header, GraphEditor graph) {
        for (int index = 0; index < cfg.predecessorCount(header); index++) {
            int source = cfg.predecessor(header, index);
            if (!contains(header, source)
                    && !graph.endsInBranch(source)
                    && body.opcode(body.terminator(source)) != Opcode.INVOKE) {
                return false;
            }
        }
        return !body.isLandingPad(header);
    }

    private void addPreheader(int header, GraphEditor graph, Editor editor) {
        int preheader = body.newBlock();
        int entry = NONE;
        for (int index = 0; index < cfg.predecessorCount(header); index++) {
            int source = cfg.predecessor(header, index);
            if (source != entry && !contains(header, source)) {
                entry = source;
                graph.redirect(source, header, preheader);
            }
        }
        // One entry's place in each phi is taken over by a phi of all entries.
        for (int phi = body.first(header); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
            int merged = body.copy(phi);
            body.append(preheader, merged);
            for (int index = 0; index < body.targetCount(phi); index++) {
                if (body.target(phi, index) == entry) {
                    body.setOperand(phi, index, merged);
                    body.setTarget(phi, index, preheader);
                }
            }
        }
        editor.appendJump(preheader, header, body.terminator(entry));
    }

    private boolean isListed(int loop) {
        return loop != NONE && heights.get(loop) < TALLEST;
    }

    private int onlyEdge(int header, boolean inside) {
        int only = NONE;
        for (int index = 0; index < cfg.predecessorCount(header); index++) {
            int source = cfg.predecessor(header, index);
            if (contains(header, source) == inside) {
                if (only != NONE) {
                    return NONE;
                }
                only = source;
            }
        }
        return only;
    }

    /** Walks back from the latches, stepping over the inner loops, which are known already. */
    private void discover(int header) {
        for (int index = 0; index < cfg.predecessorCount(header); index++) {
            int source = cfg.predecessor(header, index);
            if (retreats(cfg, source, header) && cfg.dominates(header, source)) {
                worklist.add(source);
            }
        }
        if (worklist.isEmpty()) {
            return;
        }
        innermost.set(header, header);
        while (!worklist.isEmpty()) {
            int block = worklist.removeLast();
            if (innermost.get(block) == NONE) {
                innermost.set(block, header);
            } else {
                block = outermostOf(innermost.get(block));
                if (block == header) {
                    continue;
                }
                parents.set(block, header);
                outermost.set(block, header);
                heights.set(header, Math.max(heights.get(header), heights.get(block) + 1));
            }
            for (int index = 0; index < cfg.predecessorCount(block); index++) {
                worklist.add(cfg.predecessor(block, index));
            }
        }
        if (isListed(header)) {
            headers.add(header);
        }
    }

    private int outermostOf(int loop) {
        int top = loop;
        while (outermost.get(top) != NONE) {
            top = outermost.get(top);
        }
        for (int at = loop, next; at != top; at = next) {
            next = outermost.get(at);
            outermost.set(at, top);
        }
        return top;
    }
}
