package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.support.IntList;

/** Replaces each virtual register by its location. */
final class Rewriter {
    private final Machine machine;
    private final MachineCode code;
    private final RegisterFile registers;
    private final SlotIndexes positions;
    private final VirtualRegisters values;
    private final InterferenceMatrix interference;
    private final LocationMap locations;
    private final Ties ties;

    /** The instructions that moves replace. They stay until those are in, as anchors. */
    private final IntList spent = new IntList();

    Rewriter(Allocation allocation) {
        machine = allocation.machine;
        code = allocation.code;
        registers = allocation.registers;
        positions = allocation.positions;
        values = allocation.values;
        interference = allocation.interference;
        locations = allocation.locations;
        ties = new Ties(code);
    }

    void run() {
        spent.clear();
        for (int place = 0; place < positions.order().size(); place++) {
            for (int at = code.first(positions.order().get(place)); at != MachineCode.NONE; at = code.next(at)) {
                if (isSpent(at)) {
                    spent.add(at);
                } else {
                    rewrite(at, positions.of(at));
                }
            }
        }
    }

    void removeSpent() {
        for (int index = 0; index < spent.size(); index++) {
            code.remove(spent.get(index));
        }
    }

    private boolean isSpent(int instruction) {
        int opcode = code.opcode(instruction);
        if (opcode == Pseudo.PHI || opcode == Pseudo.UNDEF || VirtualRegisters.isMove(code, instruction)) {
            return true;
        }
        if (code.operandCount(instruction) == 0 || !code.isVirtual(instruction, 0)) {
            return false;
        }
        int value = code.id(instruction, 0);
        return values.isConstant(value)
                && values.definition(value) == instruction
                && LocationMap.isConstant(locations.at(value, positions.of(instruction) + SlotIndexes.WRITE));
    }

    private void rewrite(int instruction, int position) {
        if (code.opcode(instruction) == Pseudo.COPY) {
            rewriteCopy(instruction, position);
            return;
        }
        ties.load(instruction);
        boolean tied = false;
        for (int index = 0; index < code.operandCount(instruction); index++) {
            if (ties.result(index) != Ties.NONE) {
                tied = true;
            } else if (code.kind(instruction, index) == MachineCode.Kind.REGISTER) {
                rewriteOperand(instruction, index, position);
            }
        }
        for (int index = 0; tied && index < code.operandCount(instruction); index++) {
            int result = ties.result(index);
            if (result != Ties.NONE) {
                code.set(instruction, index, code.kind(instruction, result), code.value(instruction, result));
            }
        }
        Site site = code.site(instruction);
        if (site != null
                && site.detail instanceof StackMapRecord record
                && record.kind == StackMapRecord.Kind.PATCHPOINT) {
            record.liveOuts =
                    record.liveOuts.union(takenAt(position + SlotIndexes.WRITE, position + SlotIndexes.AFTER));
        }
    }

    /** A copy to or from a reserved register is replaced by one that also names its type. */
    private void rewriteCopy(int instruction, int position) {
        int typed = code.isVirtual(instruction, 0) ? 0 : 1;
        int copy = code.duplicate(instruction);
        boolean virtual = code.isVirtual(instruction, typed);
        code.add(
                MachineCode.Kind.IMMEDIATE,
                (virtual ? code.type(code.id(instruction, typed)) : machine.pointer()).ordinal());
        rewriteOperand(copy, 0, position);
        rewriteOperand(copy, 1, position);
        code.replaceOperands(instruction, copy);
    }

    private void rewriteOperand(int instruction, int index, int position) {
        int constraint = code.constraint(instruction, index);
        int location = code.id(instruction, index);
        if (Constraint.place(constraint) == Constraint.FIXED) {
            location = Constraint.argument(constraint);
        } else if (Register.isVirtual(location)) {
            int phase = Constraint.isDef(constraint) ? SlotIndexes.WRITE : SlotIndexes.READ;
            location = Constraint.place(constraint) == Constraint.STACK
                    ? locations.spillLocation(location)
                    : locations.at(location, position + phase);
        }
        if (LocationMap.isSlot(location)) {
            code.set(instruction, index, MachineCode.Kind.SPILLED, location - LocationMap.FIRST_SLOT);
            return;
        }
        code.set(instruction, index, MachineCode.Kind.REGISTER, location);
        if (Constraint.isDef(constraint)) {
            registers.write(location);
        }
    }

    /** The registers that are taken at both of two positions, and so carry something out of an instruction. */
    private RegisterSet takenAt(int one, int other) {
        long[] masks = new long[registers.bankCount()];
        for (int bank = 0; bank < masks.length; bank++) {
            for (int register : registers.order(bank)) {
                if (!interference.isFree(register, one, one + 1) && !interference.isFree(register, other, other + 1)) {
                    masks[bank] |= RegisterFile.bit(register);
                }
            }
        }
        return RegisterSet.ofMasks(masks);
    }
}
