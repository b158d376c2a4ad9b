package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;

/**
 * Joins each block that has one edge into it, from an unconditional branch, to the block of that branch.
 *
 * <pre>
 * a: %x = ...; br %b   ->   a: %x = ...; use %x
 * b: use %x
 * </pre>
 */
public final class BlockMerger {
    private final Body body;
    private final Cfg cfg;

    /** For each block, the one that now holds its instructions. */
    private final IntList homes = new IntList();

    private final IntList kept = new IntList();

    public BlockMerger(Body body, Cfg cfg) {
        this.body = body;
        this.cfg = cfg;
    }

    /** The graph is current afterwards. */
    public void run() {
        homes.clear();
        for (int block = 0; block < body.blockCount(); block++) {
            homes.add(block);
        }
        boolean changed = false;
        for (int index = 0; index < cfg.reachableCount(); index++) {
            int block = cfg.reversePostorder(index);
            while (homes.get(block) == block && canAbsorbSuccessor(block)) {
                absorb(block, body.successor(block, 0));
                changed = true;
            }
        }
        if (changed) {
            body.applyReplacements();
            dropAbsorbedBlocks();
        }
    }

    private boolean canAbsorbSuccessor(int block) {
        if (body.opcode(body.terminator(block)) != Opcode.BR) {
            return false;
        }
        int successor = body.successor(block, 0);
        return cfg.predecessorCount(successor) == 1 && body.addressId(successor) == Body.NONE;
    }

    private void absorb(int block, int successor) {
        body.remove(body.terminator(block));
        for (int at = body.first(successor); at != Body.NONE; at = body.first(successor)) {
            if (body.opcode(at) == Opcode.PHI) {
                body.remove(at);
                body.replace(at, body.operand(at, 0));
            } else {
                body.moveToEnd(block, at);
            }
        }
        homes.set(successor, block);
    }

    private void dropAbsorbedBlocks() {
        kept.clear();
        for (int block = 0; block < body.blockCount(); block++) {
            if (homes.get(block) != block) {
                continue;
            }
            kept.add(block);
            for (int phi = body.first(block); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
                for (int index = 0; index < body.targetCount(phi); index++) {
                    body.setTarget(phi, index, homes.get(body.target(phi, index)));
                }
            }
        }
        body.retainBlocks(kept);
        cfg.compute(body);
    }
}
