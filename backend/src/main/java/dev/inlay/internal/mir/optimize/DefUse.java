package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.Purity;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.Dominators;
import dev.inlay.internal.support.IntList;

/**
 * What the passes need to know about a function. An <i>epoch</i> is a stretch of code without calls: a value that is
 * defined and used in one epoch costs no saved register.
 */
final class DefUse {
    private static final int MOVABLE = 1;
    private static final int AMID_FLAGS = 2;
    private static final int FREE_LOAD = Access.INVARIANT | Access.DEREFERENCEABLE;

    final Machine machine;
    final MachineCode code;
    final Blocks blocks;
    final Loops loops;
    final BlockFrequencies frequencies;
    final Dominators dominators = new Dominators();

    private final IntList traits = new IntList();
    private final IntList epochs = new IntList();
    private final IntList startEpochs = new IntList();
    private final IntList endEpochs = new IntList();
    private final IntList definitions = new IntList();
    private final IntList plainReads = new IntList();
    private int epochCount;

    DefUse(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
        blocks = code.function.blocks;
        loops = code.function.loops;
        frequencies = new BlockFrequencies(code);
    }

    void compute() {
        frequencies.compute();
        loops.findDominators(dominators);
        traits.reset(code.count(), 0);
        epochs.reset(code.count(), 0);
        startEpochs.reset(blocks.count(), 0);
        endEpochs.reset(blocks.count(), 0);
        definitions.reset(code.registerLimit(), MachineCode.NONE);
        plainReads.reset(code.registerLimit(), 0);
        epochCount = 0;
        for (int place = 0; place < loops.order().size(); place++) {
            markFlags(loops.order().get(place));
            survey(loops.order().get(place));
        }
    }

    private void markFlags(int block) {
        boolean live = false;
        for (int at = code.last(block); at != MachineCode.NONE; at = code.previous(at)) {
            if (!Pseudo.is(code.opcode(at))) {
                MachineOpcode opcode = machine.opcode(code.opcode(at));
                live = opcode.flagsLiveBefore(live);
            }
            traits.set(at, live ? AMID_FLAGS : 0);
        }
    }

    private void survey(int block) {
        int epoch = inheritedEpoch(block);
        startEpochs.set(block, epoch);
        // What follows an invoke does not dominate the landing pad, though its block does.
        boolean pastInvoke = false;
        for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
            boolean touchesHeap = noteOperands(at);
            if (code.site(at) != null) {
                pastInvoke |= isInvoke(at);
                epoch = ++epochCount;
            } else if (!touchesHeap && !pastInvoke && isPure(at)) {
                traits.set(at, traits.get(at) | MOVABLE);
            }
            epochs.set(at, epoch);
        }
        endEpochs.set(block, epoch);
    }

    /** The epoch in which all the predecessors end, if there is one; a back edge is not yet known. */
    private int inheritedEpoch(int block) {
        int epoch = block == Blocks.ENTRY ? 0 : endEpochs.get(blocks.predecessor(block, 0));
        for (int index = 1; index < blocks.predecessorCount(block); index++) {
            epoch = endEpochs.get(blocks.predecessor(block, index)) == epoch ? epoch : 0;
        }
        return epoch == 0 ? ++epochCount : epoch;
    }

    /** Tells whether any operand is a reference. */
    private boolean noteOperands(int instruction) {
        boolean references = false;
        for (int index = code.operandCount(instruction) - 1; index >= 0; index--) {
            if (code.isVirtual(instruction, index)) {
                int value = code.id(instruction, index);
                int constraint = code.constraint(instruction, index);
                references |= code.isReference(value);
                if (Constraint.isDef(constraint)) {
                    definitions.set(value, instruction);
                } else if (constraint == Constraint.REGISTER && !Pseudo.is(code.opcode(instruction))) {
                    plainReads.set(value, 1);
                }
            }
        }
        return references;
    }

    private boolean isPure(int instruction) {
        boolean invariant = (code.access(instruction) & FREE_LOAD) == FREE_LOAD;
        return Purity.isPure(machine, code, instruction, invariant)
                && !(isAmidFlags(code.next(instruction)) && opcode(instruction).writesFlags());
    }

    MachineOpcode opcode(int instruction) {
        return machine.opcode(code.opcode(instruction));
    }

    /** Whether an instruction may go wherever its inputs are defined and the flags are dead. */
    boolean isMovable(int instruction) {
        return (traits.get(instruction) & MOVABLE) != 0;
    }

    /** Whether the flags are live just before an instruction. */
    boolean isAmidFlags(int instruction) {
        return (traits.get(instruction) & AMID_FLAGS) != 0;
    }

    /** Whether an instruction is among those that end its block. */
    boolean isTransfer(int instruction) {
        return code.next(instruction) == MachineCode.NONE
                || (!Pseudo.is(code.opcode(instruction)) && opcode(instruction).flow() == MachineOpcode.Flow.BRANCH);
    }

    boolean isInvoke(int instruction) {
        Site site = code.site(instruction);
        return site != null && site.landingPad != Blocks.NONE;
    }

    boolean hasLandingPad(int block) {
        return blocks.successorCount(block) == 2
                && (blocks.isLandingPad(blocks.successor(block, 0)) || blocks.isLandingPad(blocks.successor(block, 1)));
    }

    boolean hasInputs(int instruction) {
        for (int index = 1; index < code.operandCount(instruction); index++) {
            if (code.isVirtual(instruction, index)) {
                return true;
            }
        }
        return false;
    }

    boolean mentions(int instruction, int value) {
        for (int index = 0; index < code.operandCount(instruction); index++) {
            if (code.isVirtual(instruction, index) && code.id(instruction, index) == value) {
                return true;
            }
        }
        return false;
    }

    int definition(int value) {
        return definitions.get(value);
    }

    /** Whether some instruction wants the value in a register of the allocator's choice. */
    boolean isReadPlainly(int value) {
        return plainReads.get(value) != 0;
    }

    int epoch(int instruction) {
        return epochs.get(instruction);
    }

    int startEpoch(int block) {
        return startEpochs.get(block);
    }

    int endEpoch(int block) {
        return endEpochs.get(block);
    }

    /** Removes an instruction whose result another now gives. It stays that result's definition, and cannot be moved. */
    void remove(int instruction) {
        code.remove(instruction);
        traits.set(instruction, 0);
    }

    /** Moves an instruction in front of one before which the flags are dead. */
    void move(int instruction, int anchor, int epoch) {
        code.remove(instruction);
        code.insertBefore(anchor, instruction);
        traits.set(instruction, MOVABLE);
        epochs.set(instruction, epoch);
    }
}
