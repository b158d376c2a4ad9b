package dev.inlay.internal.frame;

import dev.inlay.internal.code.AssemblyText;
import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.code.Site;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Opcode;
import dev.inlay.internal.util.IntList;

/** What a function's instructions ask of its frame. */
final class Demands {
    private final Machine machine;
    private final IntList slotUses = new IntList();

    /** The copies, and the instructions that name a slot. */
    final IntList unresolved = new IntList();

    /** The returns and tail calls. */
    final IntList exits = new IntList();

    /** The calls after which the stack pointer is not where it was. */
    final IntList poppingCalls = new IntList();

    boolean calls;

    Demands(Machine machine) {
        this.machine = machine;
    }

    void collect(Code code) {
        slotUses.reset(code.routine.slots.count(), 0);
        unresolved.clear();
        exits.clear();
        poppingCalls.clear();
        calls = false;
        for (int block = 0; block < code.routine.blocks.count(); block++) {
            for (int instruction = code.first(block); instruction != Code.NONE; instruction = code.next(instruction)) {
                if (countSlots(code, instruction) || code.opcode(instruction) == Pseudo.COPY) {
                    unresolved.add(instruction);
                }
                if (isExit(code, instruction)) {
                    exits.add(instruction);
                } else if (isCall(code, instruction)) {
                    calls = true;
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

    boolean isExit(Code code, int instruction) {
        if (instruction == Code.NONE || Pseudo.is(code.opcode(instruction))) {
            return false;
        }
        Opcode.Flow flow = machine.opcode(code.opcode(instruction)).flow();
        return flow == Opcode.Flow.RETURN || flow == Opcode.Flow.TAIL_CALL;
    }

    boolean isCall(Code code, int instruction) {
        if (Pseudo.is(code.opcode(instruction))) {
            Site site = code.site(instruction);
            return code.opcode(instruction) == Pseudo.STACK_MAP
                    || (site != null && site.detail instanceof AssemblyText text && text.calls());
        }
        Opcode opcode = machine.opcode(code.opcode(instruction));
        return opcode.flow() == Opcode.Flow.CALL || opcode.calls();
    }

    static int poppedBytes(Code code, int instruction) {
        var site = code.site(instruction);
        return site == null ? 0 : site.poppedBytes;
    }

    static boolean isSlot(Code.Kind kind) {
        return kind == Code.Kind.SLOT || kind == Code.Kind.SPILLED;
    }

    private boolean countSlots(Code code, int instruction) {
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
