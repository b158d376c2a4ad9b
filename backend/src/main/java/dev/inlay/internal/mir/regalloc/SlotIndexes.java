package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;

/**
 * Lays the function out on a line, in reverse postorder, with four positions for each instruction. A parallel move
 * may run on the way into any position but {@link #WRITE}:
 *
 * <pre>
 * BEFORE   on the way in: moves between intervals
 * READ     on the way in: reloads, and moves into fixed and tied operands
 * WRITE
 * AFTER    on the way in: spills, and moves out of fixed results
 * </pre>
 *
 * Phis define their values at the block's start. The branches that end a block count as one instruction.
 */
final class SlotIndexes {
    static final int BEFORE = 0;
    static final int READ = 1;
    static final int WRITE = 2;
    static final int AFTER = 3;
    static final int STEP = 4;

    private final Machine machine;
    private final MachineCode code;
    private final Blocks blocks;
    private final Loops loops;
    private final BlockFrequencies frequencies;

    private final IntList instructions = new IntList();
    private final IntList owners = new IntList();
    private final IntList ofInstructions = new IntList();
    private final IntList starts = new IntList();
    private final IntList ends = new IntList();
    private final IntList throwers = new IntList();

    SlotIndexes(Machine machine, MachineCode code, BlockFrequencies frequencies) {
        this.machine = machine;
        this.code = code;
        this.blocks = code.function.blocks;
        this.loops = code.function.loops;
        this.frequencies = frequencies;
    }

    static int phase(int position) {
        return position & AFTER;
    }

    /** The given phase of the instruction that a position belongs to. */
    static int inPhase(int position, int phase) {
        return position & ~AFTER | phase;
    }

    void compute() {
        instructions.clear();
        owners.clear();
        ofInstructions.reset(code.count(), 0);
        starts.reset(blocks.count(), 0);
        ends.reset(blocks.count(), 0);
        throwers.reset(blocks.count(), 0);
        for (int place = 0; place < loops.order().size(); place++) {
            number(loops.order().get(place));
        }
    }

    private void number(int block) {
        starts.set(block, limit());
        int terminator = code.last(block);
        while (code.previous(terminator) != MachineCode.NONE && isBranch(code.previous(terminator))) {
            terminator = code.previous(terminator);
        }
        boolean terminated = false;
        for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
            ofInstructions.set(at, terminated ? limit() - STEP : limit());
            if (terminated || code.opcode(at) == Pseudo.PHI) {
                continue;
            }
            Site site = code.site(at);
            if (site != null && site.landingPad != Blocks.NONE) {
                throwers.set(site.landingPad, limit());
            }
            instructions.add(at);
            owners.add(block);
            terminated = at == terminator;
        }
        ends.set(block, limit());
    }

    private boolean isBranch(int instruction) {
        int opcode = code.opcode(instruction);
        return !Pseudo.is(opcode) && machine.opcode(opcode).flow() == MachineOpcode.Flow.BRANCH;
    }

    Blocks blocks() {
        return blocks;
    }

    /** The reachable blocks, in the order of their positions. */
    IntList order() {
        return loops.order();
    }

    boolean isReachable(int block) {
        return loops.isReachable(block);
    }

    int limit() {
        return instructions.size() * STEP;
    }

    /** An instruction's first position. */
    int of(int instruction) {
        return ofInstructions.get(instruction);
    }

    int instruction(int position) {
        return instructions.get(position / STEP);
    }

    int block(int position) {
        return owners.get(position / STEP);
    }

    int start(int block) {
        return starts.get(block);
    }

    int end(int block) {
        return ends.get(block);
    }

    /** The first position of the transfers that end a block. */
    int terminator(int block) {
        return end(block) - STEP;
    }

    /** The position at which control takes an edge. An exception leaves from the call that throws it. */
    int exit(int from, int to) {
        return (blocks.isLandingPad(to) ? throwers.get(to) : terminator(from)) + WRITE;
    }

    float frequency(int position) {
        return frequencies.of(block(position));
    }
}
