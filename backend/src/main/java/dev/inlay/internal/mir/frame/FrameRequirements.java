package dev.inlay.internal.mir.frame;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;

/** What a function's instructions ask of its frame. */
final class FrameRequirements {
    private final Machine machine;
    private final IntList slotUses = new IntList();

    /** The copies, and the instructions that name a slot. */
    final IntList unresolved = new IntList();

    /** The returns and tail calls. */
    final IntList exits = new IntList();

    /** The calls after which the stack pointer is not where it was. */
    final IntList poppingCalls = new IntList();

    /** The calls and tail calls with an argument in the scratch register. */
    final IntList scratchCalls = new IntList();

    /** The registers of which some call keeps only the low 64 bits. */
    RegisterSet halfClobbers = RegisterSet.EMPTY;

    boolean calls;

    FrameRequirements(Machine machine) {
        this.machine = machine;
    }

    void collect(MachineCode code) {
        slotUses.reset(code.function.slots.count(), 0);
        unresolved.clear();
        exits.clear();
        poppingCalls.clear();
        scratchCalls.clear();
        halfClobbers = RegisterSet.EMPTY;
        calls = false;
        for (int block = 0; block < code.function.blocks.count(); block++) {
            for (int instruction = code.first(block);
                    instruction != MachineCode.NONE;
                    instruction = code.next(instruction)) {
                if (countSlots(code, instruction) || code.opcode(instruction) == Pseudo.COPY) {
                    unresolved.add(instruction);
                }
                Site site = code.site(instruction);
                if (site != null && site.scratchArgument != Register.NONE) {
                    scratchCalls.add(instruction);
                }
                if (isExit(code, instruction)) {
                    exits.add(instruction);
                } else if (isCall(code, instruction)) {
                    calls = true;
                    halfClobbers = site == null ? halfClobbers : halfClobbers.union(site.halfClobbers);
                    if (poppedBytes(code, instruction) != 0) {
                        poppingCalls.add(instruction);
                    }
                }
            }
        }
    }

    /** Forgets an exit that needs no epilogue. */
    void dropExit(int exit) {
        int index = 0;
        while (exits.get(index) != exit) {
            index++;
        }
        exits.set(index, exits.last());
        exits.removeLast();
    }

    int uses(int slot) {
        return slotUses.get(slot);
    }

    boolean isExit(MachineCode code, int instruction) {
        if (instruction == MachineCode.NONE || Pseudo.is(code.opcode(instruction))) {
            return false;
        }
        MachineOpcode.Flow flow = machine.opcode(code.opcode(instruction)).flow();
        return flow == MachineOpcode.Flow.RETURN || flow == MachineOpcode.Flow.TAIL_CALL;
    }

    boolean isCall(MachineCode code, int instruction) {
        if (Pseudo.is(code.opcode(instruction))) {
            Site site = code.site(instruction);
            return code.opcode(instruction) == Pseudo.STACK_MAP
                    || (site != null && site.detail instanceof AssemblyText text && text.calls());
        }
        MachineOpcode opcode = machine.opcode(code.opcode(instruction));
        return opcode.flow() == MachineOpcode.Flow.CALL || opcode.calls();
    }

    static int poppedBytes(MachineCode code, int instruction) {
        var site = code.site(instruction);
        return site == null ? 0 : site.poppedBytes;
    }

    static boolean isSlot(MachineCode.Kind kind) {
        return kind == MachineCode.Kind.SLOT || kind == MachineCode.Kind.SPILLED;
    }

    private boolean countSlots(MachineCode code, int instruction) {
        boolean found = false;
        for (int operand = 0; operand < code.operandCount(instruction); operand++) {
            if (isSlot(code.kind(instruction, operand))) {
                int slot = code.id(instruction, operand);
                slotUses.set(slot, slotUses.get(slot) + 1);
                found = true;
            }
        }
        return found;
    }
}
