package dev.inlay.internal.mir.frame;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.support.IntList;

/**
 * Moves the prologue past the tests that lead to an early return. The blocks before it, which have no cycle, are
 * <em>bare</em>. A returning block that both bare and framed blocks lead to is copied.
 *
 * <pre>
 * prologue                      branch.eq early
 * branch.eq done           ->   prologue; call f
 * call f                        epilogue; return
 * done: epilogue; return        early: return
 * </pre>
 */
final class ShrinkWrapping {
    /** Sets of blocks are masks over {@link #bare}, in which a block follows its predecessors. */
    private static final int MAX_BARE = 32;

    private static final int MAX_COPIED = 8;

    private final FrameRequirements demands;
    private final FramelessCode bareCode;
    private final ArgumentRelays relays;
    private final IntList bare = new IntList();
    private final IntList indexes = new IntList();
    private final IntList intactAfter = new IntList();
    private final IntList candidates = new IntList();
    private final IntList exits = new IntList();

    ShrinkWrapping(FrameRequirements demands, FramelessCode bareCode, ArgumentRelays relays) {
        this.relays = relays;
        this.demands = demands;
        this.bareCode = bareCode;
    }

    /** Sets the function's prologue block, and leaves among the demands only the exits that come after it. */
    void run(MachineCode code) {
        if (movePrologue(code) || !relays.insert(code)) {
            return;
        }
        if (!movePrologue(code)) {
            relays.undo(code);
            return;
        }
        for (int index = 0; index < relays.inserted.size(); index++) {
            demands.unresolved.add(relays.inserted.get(index));
        }
    }

    private boolean movePrologue(MachineCode code) {
        findBareBlocks(code);
        int best = Blocks.NONE;
        int bestRegion = 0;
        for (int index = 0; index < candidates.size(); index++) {
            int region = regionBefore(code, candidates.get(index));
            if (Integer.bitCount(region) > Integer.bitCount(bestRegion)) {
                best = candidates.get(index);
                bestRegion = region;
            }
        }
        if (best == Blocks.NONE) {
            return false;
        }
        regionBefore(code, best);
        for (int index = 0; index < exits.size(); index++) {
            bareCode.readSources(code, separate(code, exits.get(index), bestRegion));
        }
        bareCode.sinkCopies(code, best);
        for (int index = 0; index < bare.size(); index++) {
            if ((bestRegion >>> index & 1) != 0) {
                bareCode.readSources(code, bare.get(index));
            }
        }
        code.function.frame.prologueBlock = best;
        code.function.loops.compute();
        return true;
    }

    /** Finds the blocks that can run before the prologue, and those that it could start. */
    private void findBareBlocks(MachineCode code) {
        Blocks blocks = code.function.blocks;
        bare.clear();
        intactAfter.clear();
        candidates.clear();
        indexes.reset(blocks.count(), Blocks.NONE);
        admit(code, Blocks.ENTRY, bareCode.scanEntry(code));
        for (int next = 0; next < bare.size(); next++) {
            int block = bare.get(next);
            for (int index = 0; index < blocks.successorCount(block) && candidates.size() < MAX_BARE; index++) {
                int successor = blocks.successor(block, index);
                int region = next == MAX_BARE - 1 ? -1 : (2 << next) - 1;
                if (isEnteredOnlyFrom(blocks, successor, region) && indexes.get(successor) == Blocks.NONE) {
                    int intact = intactBefore(blocks, successor, region);
                    if (bareCode.areAll(intact)) {
                        candidates.add(successor);
                    }
                    admit(code, successor, bareCode.scan(code, successor, intact));
                }
            }
        }
    }

    private void admit(MachineCode code, int block, int intact) {
        if (intact != FramelessCode.NEEDS_FRAME && bare.size() < MAX_BARE && !demands.isExit(code, code.last(block))) {
            indexes.set(block, bare.size());
            bare.add(block);
            intactAfter.add(intact);
        }
    }

    /** The blocks that stay bare if the prologue starts this one, with their {@link #exits}; 0 if that cannot be. */
    private int regionBefore(MachineCode code, int prologue) {
        Blocks blocks = code.function.blocks;
        int region = 1;
        for (int index = 1; index < bare.size(); index++) {
            if (bare.get(index) != prologue && isEnteredOnlyFrom(blocks, bare.get(index), region)) {
                region |= 1 << index;
            }
        }
        exits.clear();
        for (int rest = region; rest != 0; rest &= rest - 1) {
            int block = bare.get(Integer.numberOfTrailingZeros(rest));
            for (int index = 0; index < blocks.successorCount(block); index++) {
                int successor = blocks.successor(block, index);
                if (successor != prologue && !holds(region, successor) && !addExit(code, successor, region)) {
                    return 0;
                }
            }
        }
        return exits.isEmpty() || !isEnteredOnlyFrom(blocks, prologue, region) ? 0 : region;
    }

    private boolean addExit(MachineCode code, int block, int region) {
        for (int index = 0; index < exits.size(); index++) {
            if (exits.get(index) == block) {
                return true;
            }
        }
        Blocks blocks = code.function.blocks;
        exits.add(block);
        return exits.size() <= MAX_BARE
                && demands.isExit(code, code.last(block))
                && (isEnteredOnlyFrom(blocks, block, region) || mayCopy(code, block))
                && bareCode.scan(code, block, intactBefore(blocks, block, region)) != FramelessCode.NEEDS_FRAME;
    }

    private static boolean mayCopy(MachineCode code, int block) {
        int instruction = code.first(block);
        for (int count = 0; count < MAX_COPIED && instruction != MachineCode.NONE; count++) {
            instruction = code.next(instruction);
        }
        return instruction == MachineCode.NONE && code.function.blocks.addressLabel(block) == Blocks.NONE;
    }

    /** Gives the region an exit of its own. */
    private int separate(MachineCode code, int exit, int region) {
        Blocks blocks = code.function.blocks;
        if (isEnteredOnlyFrom(blocks, exit, region)) {
            demands.dropExit(code.last(exit));
            return exit;
        }
        int copy = blocks.add();
        indexes.add(Blocks.NONE);
        for (int instruction = code.first(exit);
                instruction != MachineCode.NONE;
                instruction = code.next(instruction)) {
            int duplicate = code.duplicate(instruction);
            code.append(copy, duplicate);
            if (code.opcode(duplicate) == Pseudo.COPY) {
                demands.unresolved.add(duplicate);
            }
        }
        for (int rest = region; rest != 0; rest &= rest - 1) {
            int block = bare.get(Integer.numberOfTrailingZeros(rest));
            if (blocks.predecessorIndex(block, exit) != Blocks.NONE) {
                blocks.redirectEdge(block, exit, copy);
                retarget(code, block, exit, copy);
            }
        }
        return copy;
    }

    private static void retarget(MachineCode code, int block, int from, int to) {
        for (int instruction = code.first(block);
                instruction != MachineCode.NONE;
                instruction = code.next(instruction)) {
            for (int operand = 0; operand < code.operandCount(instruction); operand++) {
                if (code.kind(instruction, operand) == MachineCode.Kind.BLOCK
                        && code.id(instruction, operand) == from) {
                    code.set(instruction, operand, MachineCode.Kind.BLOCK, to);
                }
            }
        }
    }

    private boolean isEnteredOnlyFrom(Blocks blocks, int block, int region) {
        for (int index = 0; index < blocks.predecessorCount(block); index++) {
            if (!holds(region, blocks.predecessor(block, index))) {
                return false;
            }
        }
        return true;
    }

    private int intactBefore(Blocks blocks, int block, int region) {
        int intact = Integer.MAX_VALUE;
        for (int index = 0; index < bare.size(); index++) {
            if ((region >>> index & 1) != 0 && blocks.predecessorIndex(bare.get(index), block) != Blocks.NONE) {
                intact &= intactAfter.get(index);
            }
        }
        return intact;
    }

    private boolean holds(int region, int block) {
        return indexes.get(block) != Blocks.NONE && (region >>> indexes.get(block) & 1) != 0;
    }
}
