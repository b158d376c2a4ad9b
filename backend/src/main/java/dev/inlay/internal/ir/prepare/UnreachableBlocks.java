package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;

/**
 * Removes the blocks that cannot be reached, and the operands of phis whose edges are gone. So a pass may drop an edge
 * by changing only its terminator. The graph is current afterwards.
 *
 * <pre>
 * dead: br %join                  ->   join: phi [1, %a]
 * join: phi [1, %a], [2, %dead]
 * </pre>
 */
public final class UnreachableBlocks {
    private final Cfg cfg;
    private final IntList kept = new IntList();
    private final IntList edgesFrom = new IntList();
    private final IntList values = new IntList();
    private final IntList sources = new IntList();

    public UnreachableBlocks(Cfg cfg) {
        this.cfg = cfg;
    }

    public void run(Body body) {
        cfg.compute(body);
        kept.clear();
        edgesFrom.reset(body.blockCount(), 0);
        for (int block = 0; block < body.blockCount(); block++) {
            if (cfg.isReachable(block)) {
                kept.add(block);
                prunePhis(body, block);
            } else if (body.addressId(block) != Body.NONE) {
                kept.add(block);
                empty(body, block);
            }
        }
        if (cfg.reachableCount() < body.blockCount()) {
            body.retainBlocks(kept);
            cfg.compute(body);
        }
    }

    private void prunePhis(Body body, int block) {
        if (!body.hasPhis(block)) {
            return;
        }
        int edges = 0;
        for (int index = cfg.predecessorCount(block) - 1; index >= 0; index--) {
            edges += cfg.isReachable(cfg.predecessor(block, index)) ? 1 : 0;
        }
        for (int phi = body.first(block); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
            if (body.operandCount(phi) != edges) {
                prune(body, block, phi);
            }
        }
    }

    private void prune(Body body, int block, int phi) {
        for (int index = cfg.predecessorCount(block) - 1; index >= 0; index--) {
            int source = cfg.predecessor(block, index);
            edgesFrom.set(source, edgesFrom.get(source) + (cfg.isReachable(source) ? 1 : 0));
        }
        values.clear();
        sources.clear();
        for (int index = 0; index < body.operandCount(phi); index++) {
            int source = body.target(phi, index);
            if (edgesFrom.get(source) > 0) {
                edgesFrom.set(source, edgesFrom.get(source) - 1);
                values.add(body.operand(phi, index));
                sources.add(source);
            }
        }
        body.setOperands(phi, values, sources);
    }

    /** A block whose address is taken needs a label even if nothing can jump to it. */
    private static void empty(Body body, int block) {
        int last = body.terminator(block);
        while (body.first(block) != last) {
            body.remove(body.first(block));
        }
        body.redefine(last, Opcode.UNREACHABLE, Type.VOID, 0, 0);
    }
}
