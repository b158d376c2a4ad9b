package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;

/** Finds the place in the code for the moves of each point, splitting an edge where nothing else will do. */
final class MoveInserter {
    /** What a block of its own costs an edge, in moves. */
    private static final float JUMP_COST = 3;

    private final Machine machine;
    private final MachineCode code;
    private final Blocks blocks;
    private final BlockFrequencies frequencies;
    private final SlotIndexes positions;
    private final InterferenceMatrix interference;
    private final Moves moves;
    private final ParallelMove parallel;
    private final LongList sorted = new LongList();

    MoveInserter(Allocation allocation) {
        machine = allocation.machine;
        code = allocation.code;
        blocks = code.function.blocks;
        frequencies = allocation.frequencies;
        positions = allocation.positions;
        interference = allocation.interference;
        moves = allocation.moves;
        parallel = new ParallelMove(allocation);
    }

    void run() {
        int blockCount = blocks.count();
        parallel.reset();
        sorted.clear();
        for (int move = 0; move < moves.count(); move++) {
            sorted.add(LongIntMap.pair(moves.point(move), move));
        }
        sorted.sort();
        for (int index = 0; index < sorted.size(); index++) {
            int move = (int) sorted.get(index);
            int point = moves.point(move);
            parallel.add(move);
            if (index + 1 < sorted.size() && moves.point((int) sorted.get(index + 1)) == point) {
                continue;
            }
            if (point < Moves.FIRST_EDGE) {
                parallel.emitBefore(positions.instruction(point + 1), point);
            } else {
                emitOnEdge(moves.edgeSource(point), moves.edgeTarget(point));
            }
        }
        if (blocks.count() > blockCount) {
            code.function.loops.compute();
        }
    }

    private void emitOnEdge(int from, int to) {
        int terminator = positions.instruction(positions.terminator(from));
        int anchor;
        if (parallel.isEmpty()) {
            return;
        } else if (blocks.predecessorCount(to) == 1) {
            anchor = code.first(to);
        } else if (terminator == code.last(from) || tryToHoist(from, to)) {
            anchor = terminator;
        } else {
            anchor = splitEdge(from, to);
        }
        parallel.emitBefore(anchor, positions.start(to));
    }

    /** Moves can run before a branch if they write only registers that nothing needs there. */
    private boolean tryToHoist(int from, int to) {
        int start = positions.terminator(from) + SlotIndexes.READ;
        float probability = 0;
        for (int index = 0; index < blocks.successorCount(from); index++) {
            probability = blocks.successor(from, index) == to ? frequencies.probability(from, index) : probability;
        }
        if (parallel.size() * (1 - probability) > JUMP_COST * probability) {
            return false;
        }
        for (int index = 0; index < parallel.size(); index++) {
            int location = parallel.destination(index);
            if (!LocationMap.isRegister(location) || !interference.isFree(location, start, positions.end(from))) {
                return false;
            }
        }
        for (int index = 0; index < parallel.size(); index++) {
            interference.block(parallel.destination(index), start, positions.end(from));
        }
        return true;
    }

    /** Puts a block on an edge, and gives its jump. */
    private int splitEdge(int from, int to) {
        int middle = blocks.splitEdge(from, to);
        for (int at = positions.instruction(positions.terminator(from)); at != MachineCode.NONE; at = code.next(at)) {
            for (int index = 0; index < code.operandCount(at); index++) {
                if (code.kind(at, index) == MachineCode.Kind.BLOCK && code.id(at, index) == to) {
                    code.set(at, index, MachineCode.Kind.BLOCK, middle);
                }
            }
        }
        int jump = code.create(machine.jump(code.function.options.features).number());
        code.add(MachineCode.Kind.BLOCK, to);
        code.append(middle, jump);
        return jump;
    }
}
