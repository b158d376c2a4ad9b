package dev.inlay.internal.layout;

import dev.inlay.internal.code.Blocks;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Opcode;
import dev.inlay.internal.machine.Opcode.Flow;

/** Reads and edits the instructions that end blocks. */
final class Transfers {
    private final Machine machine;
    private final Code code;

    Transfers(Machine machine, Code code) {
        this.machine = machine;
        this.code = code;
    }

    /** How an instruction passes control on; {@code NEXT} for a pseudo instruction or none. */
    Flow flow(int instruction) {
        if (instruction == Code.NONE || Pseudo.is(code.opcode(instruction))) {
            return Flow.NEXT;
        }
        return machine.opcode(code.opcode(instruction)).flow();
    }

    /** Whether it is a branch or a jump to a block. */
    boolean hasTarget(int instruction) {
        Flow flow = flow(instruction);
        return flow == Flow.BRANCH || flow == Flow.JUMP;
    }

    /** The jump that ends a block, or {@link Code#NONE}. */
    int jump(int block) {
        int last = code.last(block);
        return flow(last) == Flow.JUMP ? last : Code.NONE;
    }

    /** The conditional branch directly before a jump, or {@link Code#NONE}. */
    int branchBefore(int jump) {
        int previous = code.previous(jump);
        return flow(previous) == Flow.BRANCH ? previous : Code.NONE;
    }

    /** Where a block goes if it ends in a jump alone, or {@link Blocks#NONE}. */
    int soleTarget(int block) {
        int jump = jump(block);
        return jump == Code.NONE || branchBefore(jump) != Code.NONE ? Blocks.NONE : target(jump);
    }

    int labelOperand(int transfer) {
        int operand = 0;
        while (code.kind(transfer, operand) != Code.Kind.BLOCK) {
            operand++;
        }
        return operand;
    }

    int target(int transfer) {
        return code.id(transfer, labelOperand(transfer));
    }

    void setTarget(int transfer, int block) {
        code.set(transfer, labelOperand(transfer), Code.Kind.BLOCK, block);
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
    int newJump(int target, int origin) {
        Opcode opcode = machine.jump(code.routine.features);
        int jump = code.create(opcode.number(), origin);
        code.add(Code.Kind.BLOCK, target);
        return jump;
    }
}
