package dev.inlay.internal.mir.layout;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.MachineOpcode.Flow;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;

/** Reads and edits the instructions that end blocks. */
final class Terminators {
    private final Machine machine;
    private final MachineCode code;

    Terminators(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
    }

    /** How an instruction passes control on; {@code NEXT} for a pseudo instruction or none. */
    Flow flow(int instruction) {
        if (instruction == MachineCode.NONE || Pseudo.is(code.opcode(instruction))) {
            return Flow.NEXT;
        }
        return machine.opcode(code.opcode(instruction)).flow();
    }

    /** Whether it is a branch or a jump to a block. */
    boolean hasTarget(int instruction) {
        Flow flow = flow(instruction);
        return flow == Flow.BRANCH || flow == Flow.JUMP;
    }

    /** The jump that ends a block, or {@link MachineCode#NONE}. */
    int jump(int block) {
        int last = code.last(block);
        return flow(last) == Flow.JUMP ? last : MachineCode.NONE;
    }

    /** The conditional branch directly before a jump, or {@link MachineCode#NONE}. */
    int branchBefore(int jump) {
        int previous = code.previous(jump);
        return flow(previous) == Flow.BRANCH ? previous : MachineCode.NONE;
    }

    /** Where a block goes if it ends in a jump alone, or {@link Blocks#NONE}. */
    int soleTarget(int block) {
        int jump = jump(block);
        return jump == MachineCode.NONE || branchBefore(jump) != MachineCode.NONE ? Blocks.NONE : target(jump);
    }

    int labelOperand(int transfer) {
        int operand = 0;
        while (code.kind(transfer, operand) != MachineCode.Kind.BLOCK) {
            operand++;
        }
        return operand;
    }

    int target(int transfer) {
        return code.id(transfer, labelOperand(transfer));
    }

    void setTarget(int transfer, int block) {
        code.set(transfer, labelOperand(transfer), MachineCode.Kind.BLOCK, block);
    }

    /** Exchanges the targets of a branch and the jump after it, if the branch has an inverse. */
    void exchange(int branch, int jump) {
        if (machine.invert(code, branch)) {
            int taken = target(branch);
            setTarget(branch, target(jump));
            setTarget(jump, taken);
        }
    }

    /** Makes the shortest jump, in no block. */
    int newJump(int target, int served) {
        MachineOpcode opcode = machine.jump(code.function.options.features);
        int jump = code.createFor(opcode.number(), served);
        code.add(MachineCode.Kind.BLOCK, target);
        return jump;
    }
}
