package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.support.Dominators;
import dev.inlay.internal.support.IntList;

/**
 * Moves each computation down to the rarer block in which all its uses lie, and removes those that have none.
 *
 * <pre>
 * t = a * b; branch rare   ->   branch rare
 * rare: call report(t)          rare: t = a * b; call report(t)
 * </pre>
 */
final class Sinker {
    /** How far up the dominator tree the search for a common block goes. */
    private static final int MAX_CLIMB = 16;

    /** A block must be at most this frequent, relative to the one that it takes an instruction from. */
    private static final float RARER = 0.8f;

    private final DefUse defUse;
    private final MachineCode code;
    private final Blocks blocks;
    private final Loops loops;
    private final Dominators dominators;

    /** For each value, a block that dominates the uses seen so far. */
    private final IntList meetings = new IntList();

    Sinker(DefUse defUse) {
        this.defUse = defUse;
        code = defUse.code;
        blocks = defUse.blocks;
        loops = defUse.loops;
        dominators = defUse.dominators;
    }

    void run() {
        meetings.reset(code.registerLimit(), Blocks.NONE);
        for (int place = 0; place < loops.order().size(); place++) {
            for (int at = code.first(loops.order().get(place)); code.opcode(at) == Pseudo.PHI; at = code.next(at)) {
                notePhi(at);
            }
        }
        for (int place = loops.order().size() - 1; place >= 0; place--) {
            for (int at = code.last(loops.order().get(place));
                    at != MachineCode.NONE && code.opcode(at) != Pseudo.PHI; ) {
                int previous = code.previous(at);
                if (defUse.isMovable(at) && meetings.get(code.id(at, 0)) == Blocks.NONE) {
                    code.remove(at);
                } else {
                    tryToSink(at);
                    noteInputs(at);
                }
                at = previous;
            }
        }
    }

    private void notePhi(int phi) {
        for (int index = 1; index < code.operandCount(phi); index++) {
            int predecessor = blocks.predecessor(code.block(phi), index - 1);
            if (loops.isReachable(predecessor)) {
                noteUse(code.id(phi, index), predecessor);
            }
        }
    }

    private void noteInputs(int instruction) {
        for (int index = code.operandCount(instruction) - 1; index >= 0; index--) {
            if (code.isVirtual(instruction, index) && !Constraint.isDef(code.constraint(instruction, index))) {
                noteUse(code.id(instruction, index), code.block(instruction));
            }
        }
    }

    private void noteUse(int value, int block) {
        int meeting = meetings.get(value) == Blocks.NONE ? block : meetings.get(value);
        for (int climbed = 0; !dominators.dominates(meeting, block); climbed++) {
            meeting = climbed < MAX_CLIMB ? dominators.immediate(meeting) : Blocks.ENTRY;
        }
        meetings.set(value, meeting);
    }

    private void tryToSink(int instruction) {
        if (!defUse.isMovable(instruction)) {
            return;
        }
        int block = code.block(instruction);
        int target = meetings.get(code.id(instruction, 0));
        for (int climbed = 0; target != block && target != Blocks.ENTRY && climbed < MAX_CLIMB; climbed++) {
            if (suits(instruction, target)) {
                int anchor = code.first(target);
                while (code.opcode(anchor) == Pseudo.PHI || code.opcode(anchor) == Pseudo.LANDING) {
                    anchor = code.next(anchor);
                }
                defUse.move(instruction, anchor, defUse.startEpoch(target));
                return;
            }
            target = dominators.immediate(target);
        }
    }

    /** Its inputs live on until it runs, which must take them across no call and past no loop's end. */
    private boolean suits(int instruction, int target) {
        int block = code.block(instruction);
        if (defUse.frequencies.of(target) > RARER * defUse.frequencies.of(block)
                || loops.depth(target) > loops.depth(block)) {
            return false;
        }
        return !defUse.hasInputs(instruction)
                || (defUse.startEpoch(target) == defUse.epoch(instruction)
                        && (loops.loopOf(target) == loops.loopOf(block) || !readsPhi(instruction)));
    }

    private boolean readsPhi(int instruction) {
        for (int index = 1; index < code.operandCount(instruction); index++) {
            if (code.isVirtual(instruction, index)
                    && code.opcode(defUse.definition(code.id(instruction, index))) == Pseudo.PHI) {
                return true;
            }
        }
        return false;
    }
}
