package dev.inlay.internal.mir.layout;

import static dev.inlay.internal.machine.code.Blocks.NONE;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode.Flow;
import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.Arrays;

/**
 * Keeps one copy of the code in which blocks end alike. Branches, and the tails that take one more jump to reach, are
 * shared only by rare blocks: the others keep their own predictions.
 *
 * <pre>
 * a: r0 = 1; call f; jump c   ->   a: r0 = 1
 * b: r0 = 2; call f; jump c        t: call f; jump c
 *                                  b: r0 = 2; jump t
 * </pre>
 */
final class TailMerging {
    /** The fewest instructions, beside those that end a block, that are worth a jump. */
    private static final int SHORTEST_TAIL = 3;

    /** A rare block runs at most this often for each run of its function, or each pass of its loop. */
    private static final float RARE = 1f / 4;

    private static final float RARE_IN_LOOP = 1f / 32;
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final Machine machine;
    private final MachineCode code;
    private final Blocks blocks;
    private final Terminators terminators;
    private final BlockFrequencies frequencies;

    /** A block for each hash of an ending. */
    private final LongIntMap seen = new LongIntMap();

    private final IntList tails = new IntList();
    private final IntList origins = new IntList();
    private int oldBlocks;
    private boolean estimated;

    /** Where the longest tail that the last two blocks may share starts in each, if they have one. */
    private int earlierCut;

    private int laterCut;

    TailMerging(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
        this.blocks = code.function.blocks;
        this.terminators = new Terminators(machine, code);
        this.frequencies = new BlockFrequencies(code);
    }

    /** The function's loops must be current. Its edges are left as they are. */
    void begin() {
        seen.clear();
        oldBlocks = blocks.count();
        tails.reset(oldBlocks, NONE);
        origins.clear();
        estimated = false;
    }

    /** The one block to which a block leads since it lost its tail, or {@code NONE}. */
    int tailOf(int block) {
        return tails.get(block);
    }

    /** The block from which a new one was cut, and whose edges it takes; any other block itself. */
    int originOf(int block) {
        return block < oldBlocks ? block : origins.get(block - oldBlocks);
    }

    /** Shares what it can of a block. Gives another block that stands in for all of it, or else the block itself. */
    int merge(int block) {
        for (int earlier = enter(block); earlier != NONE; earlier = enter(block)) {
            if (compare(earlier, block)) {
                enter(earlier);
                code.function.trail.noteShared(earlier, earlier, block);
                return earlier;
            }
            if (laterCut == NONE || !maySplit(earlier) || !maySplit(block)) {
                break;
            }
            int tail = isWhole(earlierCut) ? earlier : split(earlier, earlierCut);
            enter(tail);
            code.function.trail.noteShared(tail, earlier, block);
            if (isWhole(laterCut)) {
                return tail;
            }
            while (code.block(laterCut) != NONE) {
                code.remove(code.last(block));
            }
            leadTo(block, tail, laterCut);
        }
        return block;
    }

    /** Lists a block under its ending, and gives the one that was there. */
    private int enter(int block) {
        long hash = 0;
        int at = code.last(block);
        for (int length = 0; at != NONE && length < SHORTEST_TAIL; at = code.previous(at)) {
            length += terminators.hasTarget(at) ? 0 : 1;
            hash = (hash + code.opcode(at)) * MULTIPLIER;
            for (int operand = 0; operand < ownOperands(at); operand++) {
                hash = (hash + code.value(at, operand)) * MULTIPLIER;
            }
        }
        if (at == NONE && blocks.isLandingPad(block)) {
            hash += Arrays.hashCode(clauses(block)) * MULTIPLIER;
        }
        int earlier = seen.get(hash >>> 1, NONE);
        seen.put(hash >>> 1, block);
        return earlier == block ? NONE : earlier;
    }

    /** Finds the cuts, and tells whether one block can stand in for the other. */
    private boolean compare(int earlier, int later) {
        laterCut = NONE;
        int one = code.last(earlier);
        int other = code.last(later);
        boolean cuts = other != NONE && (terminators.hasTarget(other) || code.opcode(other) == Pseudo.UNREACHABLE);
        boolean branches = false;
        boolean flagsLive = false;
        int length = 0;
        for (;
                one != NONE && other != NONE && areAlike(one, other);
                one = code.previous(one), other = code.previous(other)) {
            branches |= terminators.flow(other) == Flow.BRANCH;
            if (Pseudo.is(code.opcode(other))) {
                cuts &= code.opcode(other) == Pseudo.UNREACHABLE;
                continue;
            }
            length += terminators.hasTarget(other) ? 0 : 1;
            flagsLive = machine.opcode(code.opcode(other)).flagsLiveBefore(flagsLive);
            cuts &= !mentionsScratch(other);
            if (cuts && !flagsLive && length >= SHORTEST_TAIL) {
                earlierCut = one;
                laterCut = other;
            }
        }
        return one == NONE
                && other == NONE
                && areEnteredAlike(earlier, later)
                && (!branches || (isRare(earlier) && isRare(later)));
    }

    /** A long jump may overwrite the scratch register, so that must not live across a cut. */
    private boolean mentionsScratch(int instruction) {
        for (int operand = 0; operand < code.operandCount(instruction); operand++) {
            if (code.kind(instruction, operand) == MachineCode.Kind.REGISTER
                    && code.id(instruction, operand) == machine.scratch()) {
                return true;
            }
        }
        return false;
    }

    /** The edge to a landing pad would have to stay behind. */
    private boolean maySplit(int block) {
        for (int index = 0; index < blocks.successorCount(block); index++) {
            if (blocks.isLandingPad(blocks.successor(block, index))) {
                return false;
            }
        }
        return isRare(block);
    }

    private boolean isRare(int block) {
        if (!estimated) {
            frequencies.compute();
            estimated = true;
        }
        int origin = originOf(block);
        int loop = code.function.loops.loopOf(origin);
        return frequencies.of(origin) <= (loop == NONE ? RARE : RARE_IN_LOOP * frequencies.of(loop));
    }

    /** Whether a jump to its block does as well as one to the instruction. */
    private boolean isWhole(int cut) {
        return code.previous(cut) == NONE && !blocks.isLandingPad(code.block(cut));
    }

    /** Moves the instructions from the cut on into a new block. */
    private int split(int block, int cut) {
        int tail = blocks.add();
        origins.add(originOf(block));
        tails.add(tails.get(block));
        for (int at = cut; at != NONE; ) {
            int next = code.next(at);
            code.remove(at);
            code.append(tail, at);
            at = next;
        }
        leadTo(block, tail, cut);
        enter(block);
        return tail;
    }

    private void leadTo(int block, int tail, int served) {
        code.append(block, terminators.newJump(tail, served));
        tails.set(block, tail);
    }

    private boolean areEnteredAlike(int first, int second) {
        return blocks.isLandingPad(first) == blocks.isLandingPad(second)
                && (!blocks.isLandingPad(first) || Arrays.equals(clauses(first), clauses(second)));
    }

    private int[] clauses(int pad) {
        return code.function.exceptions.clauses(blocks.clauses(pad));
    }

    private boolean areAlike(int first, int second) {
        if (code.opcode(first) != code.opcode(second)
                || ownOperands(first) != ownOperands(second)
                || mayUnwind(first) != mayUnwind(second)
                || !mayShare(first)
                || !mayShare(second)) {
            return false;
        }
        for (int operand = 0; operand < ownOperands(first); operand++) {
            if (code.value(first, operand) != code.value(second, operand)) {
                return false;
            }
        }
        return true;
    }

    private boolean mayShare(int instruction) {
        Site site = code.site(instruction);
        return terminators.flow(instruction) != Flow.JUMP_INDIRECT
                && code.opcode(instruction) != Pseudo.INLINE_ASM
                && (site == null || (site.detail == null && site.landingPad == NONE && !site.returnsTwice));
    }

    /** The operands of a site leave no mark on the code. */
    private int ownOperands(int instruction) {
        Site site = code.site(instruction);
        return code.operandCount(instruction) - (site == null ? 0 : site.useCount() + site.resultCount());
    }

    private boolean mayUnwind(int instruction) {
        Site site = code.site(instruction);
        return site != null && site.mayUnwind;
    }
}
