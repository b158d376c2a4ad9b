package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/**
 * Gives each invoke a normal block and a landing pad of its own, without phis, to hold its relocates.
 *
 * <pre>{@code
 * invoke @f to %next unwind %pad   ->   invoke @f to %next.f unwind %pad.f
 * invoke @g to %done unwind %pad        invoke @g to %done.g unwind %pad.g
 * }</pre>
 */
final class InvokeEdges {
    private final Body body;

    /** From an edge, as a pair of blocks, to the block that now lies on it. */
    private final LongIntMap inserted = new LongIntMap();

    private InvokeEdges(Body body) {
        this.body = body;
    }

    static void split(Body body, Cfg cfg) {
        InvokeEdges edges = new InvokeEdges(body);
        int blocks = body.blockCount();
        for (int block = 0; block < blocks; block++) {
            if (body.opcode(body.terminator(block)) == Opcode.INVOKE) {
                edges.insertBlock(body.terminator(block), 0);
            }
        }
        for (int block = 0; block < blocks; block++) {
            if (body.isLandingPad(block)) {
                edges.splitLandingPad(block, cfg);
            }
        }
        for (int block = 0; block < blocks; block++) {
            edges.renameSources(block);
        }
        body.applyReplacements();
        cfg.compute(body);
    }

    private int insertBlock(int invoke, int edge) {
        int block = body.newBlock();
        int destination = body.target(invoke, edge);
        new Editor(body).appendJump(block, destination, invoke);
        body.setTarget(invoke, edge, block);
        inserted.put(LongIntMap.pair(body.block(invoke), destination), block);
        return block;
    }

    /** The old landingpad becomes a phi of its copies, unless it is a token, which only explicit relocates can use. */
    private void splitLandingPad(int block, Cfg cfg) {
        int pad = body.firstNonPhi(block);
        IntList copies = new IntList();
        IntList sources = new IntList();
        for (int index = 0; index < cfg.predecessorCount(block); index++) {
            sources.add(insertBlock(body.terminator(cfg.predecessor(block, index)), 1));
            copies.add(body.copy(pad));
            body.prepend(sources.last(), copies.last());
        }
        if (body.type(pad) == Type.TOKEN || copies.size() == 1) {
            body.replace(pad, copies.get(0));
            body.remove(pad);
        } else {
            body.redefine(pad, Opcode.PHI, body.type(pad), 0, 0);
            body.setOperands(pad, copies, sources);
        }
    }

    private void renameSources(int block) {
        for (int phi = body.first(block); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
            for (int index = 0; index < body.targetCount(phi); index++) {
                int source = body.target(phi, index);
                body.setTarget(phi, index, inserted.get(LongIntMap.pair(source, block), source));
            }
        }
    }
}
