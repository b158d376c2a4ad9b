package dev.inlay.internal.layout;

import dev.inlay.internal.code.Blocks;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Symbols;
import dev.inlay.internal.util.IntList;

/** Sends control straight past the blocks that hold only a jump, and brings the flow graph up to date. */
final class JumpThreading {
    private static final int UNKNOWN = -1;
    private static final int ON_PATH = -2;

    private final IntList destinations = new IntList();
    private final IntList path = new IntList();
    private final IntList edges = new IntList();

    void run(Code code, Transfers transfers, IntList named) {
        Blocks blocks = code.routine.blocks;
        destinations.reset(blocks.count(), UNKNOWN);
        destinations.set(Blocks.ENTRY, Blocks.ENTRY);
        for (int index = 0; index < named.size(); index++) {
            destinations.set(named.get(index), named.get(index));
        }
        for (int block = 0; block < blocks.count(); block++) {
            follow(code, transfers, block);
        }
        for (int block = 0; block < blocks.count(); block++) {
            redirectTransfers(code, transfers, block);
        }
        redirectTables(code.routine.symbols);
        redirectEdges(blocks);
    }

    /** Finds the destination of each block on the way from this one. A cycle of jumps keeps one of them. */
    private void follow(Code code, Transfers transfers, int start) {
        int block = start;
        while (destinations.get(block) == UNKNOWN) {
            int jump = transfers.jump(block);
            path.add(block);
            destinations.set(block, ON_PATH);
            if (jump != Code.NONE && jump == code.first(block) && !code.routine.blocks.isLandingPad(block)) {
                block = transfers.target(jump);
            }
        }
        int destination = destinations.get(block) == ON_PATH ? block : destinations.get(block);
        while (!path.isEmpty()) {
            destinations.set(path.removeLast(), destination);
        }
    }

    private void redirectTransfers(Code code, Transfers transfers, int block) {
        for (int transfer = code.last(block); transfers.hasTarget(transfer); transfer = code.previous(transfer)) {
            transfers.setTarget(transfer, destinations.get(transfers.target(transfer)));
        }
        int jump = transfers.jump(block);
        int branch = jump == Code.NONE ? Code.NONE : transfers.branchBefore(jump);
        if (branch != Code.NONE && transfers.target(branch) == transfers.target(jump)) {
            code.remove(branch);
        }
    }

    private void redirectTables(Symbols symbols) {
        for (int symbol = 0; symbol < symbols.count(); symbol++) {
            if (symbols.kind(symbol) == Symbols.Kind.JUMP_TABLE) {
                int[] targets = symbols.targets(symbol);
                for (int entry = 0; entry < targets.length; entry++) {
                    targets[entry] = destinations.get(targets[entry]);
                }
            }
        }
    }

    private void redirectEdges(Blocks blocks) {
        edges.clear();
        for (int block = 0; block < blocks.count(); block++) {
            for (int index = 0; destinations.get(block) == block && index < blocks.successorCount(block); index++) {
                edges.add(block);
                edges.add(destinations.get(blocks.successor(block, index)));
                edges.add(blocks.weight(block, index));
            }
        }
        blocks.clearEdges();
        for (int edge = 0; edge < edges.size(); edge += 3) {
            blocks.addEdge(edges.get(edge), edges.get(edge + 1), edges.get(edge + 2));
        }
    }
}
