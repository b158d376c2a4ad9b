package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Sends control past the blocks that hold only a jump or repeat another, and brings the flow graph up to date.
 *
 * <pre>
 * a: branch b   ->   a: branch c
 * b: jump c
 * </pre>
 */
final class BranchFolding {
    private static final int UNKNOWN = -1;
    private static final int ON_PATH = -2;

    private final IntList destinations = new IntList();
    private final TailMerging merging;
    private final BitSet pinned = new BitSet();
    private final IntList path = new IntList();
    private final IntList edges = new IntList();

    BranchFolding(Machine machine, MachineCode code) {
        merging = new TailMerging(machine, code);
    }

    void run(MachineCode code, Terminators terminators, IntList named) {
        Blocks blocks = code.function.blocks;
        destinations.reset(blocks.count(), UNKNOWN);
        pinned.clear();
        pinned.set(Blocks.ENTRY);
        pinned.set(code.function.frame.prologueBlock);
        for (int index = 0; index < named.size(); index++) {
            pinned.set(named.get(index));
        }
        for (int block = 0; block < blocks.count(); block++) {
            follow(code, terminators, block);
        }
        merging.begin();
        if (code.function.options.optimize) {
            shareDuplicates(code, terminators);
        }
        for (int block = 0; block < blocks.count(); block++) {
            redirectTransfers(code, terminators, block);
            redirectLandingPads(code, block);
        }
        redirectTables(code.function.symbols);
        redirectEdges(blocks);
    }

    /** Finds the destination of each block on the way from this one. A cycle of jumps keeps one of them. */
    private void follow(MachineCode code, Terminators terminators, int start) {
        int block = start;
        while (destinations.get(block) == UNKNOWN) {
            int jump = terminators.jump(block);
            path.add(block);
            destinations.set(block, ON_PATH);
            if (jump != MachineCode.NONE
                    && jump == code.first(block)
                    && !pinned.get(block)
                    && !code.function.blocks.isLandingPad(block)) {
                block = terminators.target(jump);
            }
        }
        int destination = destinations.get(block) == ON_PATH ? block : destinations.get(block);
        while (!path.isEmpty()) {
            destinations.set(path.removeLast(), destination);
        }
    }

    /** Goes from the exits towards the entry, since sharing a block may make its predecessors alike. */
    private void shareDuplicates(MachineCode code, Terminators terminators) {
        IntList order = code.function.loops.order();
        for (int place = order.size() - 1; place >= 0; place--) {
            int block = order.get(place);
            if (destinations.get(block) == block && !pinned.get(block)) {
                redirectTransfers(code, terminators, block);
                destinations.set(block, merging.merge(block));
                while (destinations.size() < code.function.blocks.count()) {
                    destinations.add(destinations.size());
                }
            }
        }
    }

    /** Where control goes in place of a block: past any jumps, then to the original of what it finds. */
    private int destination(int block) {
        return destinations.get(destinations.get(block));
    }

    private void redirectLandingPads(MachineCode code, int block) {
        if (code.function.exceptions.isEmpty()) {
            return;
        }
        for (int instruction = code.first(block);
                instruction != MachineCode.NONE;
                instruction = code.next(instruction)) {
            Site site = code.site(instruction);
            if (site != null && site.landingPad != Blocks.NONE) {
                site.landingPad = destination(site.landingPad);
            }
        }
    }

    private void redirectTransfers(MachineCode code, Terminators terminators, int block) {
        for (int transfer = code.last(block); terminators.hasTarget(transfer); transfer = code.previous(transfer)) {
            terminators.setTarget(transfer, destination(terminators.target(transfer)));
        }
        int jump = terminators.jump(block);
        int branch = jump == MachineCode.NONE ? MachineCode.NONE : terminators.branchBefore(jump);
        if (branch != MachineCode.NONE && terminators.target(branch) == terminators.target(jump)) {
            code.remove(branch);
        }
    }

    private void redirectTables(SymbolPool symbols) {
        for (int symbol = 0; symbol < symbols.count(); symbol++) {
            if (symbols.kind(symbol) == SymbolPool.Kind.JUMP_TABLE) {
                int[] targets = symbols.targets(symbol);
                for (int entry = 0; entry < targets.length; entry++) {
                    targets[entry] = destination(targets[entry]);
                }
            }
        }
    }

    private void redirectEdges(Blocks blocks) {
        edges.clear();
        for (int block = 0; block < blocks.count(); block++) {
            if (destinations.get(block) == block) {
                listEdges(blocks, block);
            }
        }
        blocks.clearEdges();
        for (int edge = 0; edge < edges.size(); edge += 3) {
            blocks.addEdge(edges.get(edge), edges.get(edge + 1), edges.get(edge + 2));
        }
    }

    private void listEdges(Blocks blocks, int block) {
        if (merging.tailOf(block) != Blocks.NONE) {
            listEdge(block, merging.tailOf(block), Blocks.DEFAULT_WEIGHT);
            return;
        }
        int origin = merging.originOf(block);
        for (int index = 0; index < blocks.successorCount(origin); index++) {
            listEdge(block, destination(blocks.successor(origin, index)), blocks.weight(origin, index));
        }
    }

    private void listEdge(int from, int to, int weight) {
        edges.add(from);
        edges.add(to);
        edges.add(weight);
    }
}
