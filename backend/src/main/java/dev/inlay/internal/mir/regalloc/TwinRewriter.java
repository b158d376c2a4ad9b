package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.support.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges allocated instructions for their twins: one that reads a spilled operand from its slot, one that needs no
 * copy before it, or one that leaves alone the flags that it has come to stand amid.
 */
final class TwinRewriter {
    private final Machine machine;
    private final MachineCode code;

    TwinRewriter(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
    }

    /** Instructions numbered from {@code firstInserted} on are the allocator's own. */
    void run(int firstInserted) {
        IntList order = code.function.loops.order();
        for (int place = 0; place < order.size(); place++) {
            boolean flagsLive = false;
            for (int at = code.last(order.get(place)); at != MachineCode.NONE; at = code.previous(at)) {
                if (Pseudo.is(code.opcode(at))) {
                    continue;
                }
                MachineOpcode opcode = machine.opcode(code.opcode(at));
                if (flagsLive && at >= firstInserted && opcode.writesFlags()) {
                    if (!tryToBecome(at, opcode.keepingFlags())) {
                        throw new IllegalStateException(opcode.name() + " has no twin that keeps the flags");
                    }
                    continue;
                }
                if (code.site(at) == null && !foldSlot(at, opcode) && !(flagsLive && opcode.writesFlags())) {
                    absorbCopy(at, opcode);
                }
                flagsLive = opcode.flagsLiveBefore(flagsLive);
            }
        }
    }

    private boolean foldSlot(int instruction, MachineOpcode opcode) {
        for (int index = 0; index < code.operandCount(instruction); index++) {
            if (code.kind(instruction, index) == MachineCode.Kind.SPILLED) {
                if (!tryToBecome(instruction, opcode.loading(index))) {
                    throw new IllegalStateException(opcode.name() + " has no twin that reads a slot");
                }
                return true;
            }
        }
        return false;
    }

    /** {@code d = a; d = d + b} becomes {@code d = a + b}. */
    private void absorbCopy(int instruction, MachineOpcode opcode) {
        int copy = code.previous(instruction);
        if (copy == MachineCode.NONE
                || code.opcode(copy) != Pseudo.COPY
                || code.operandCount(instruction) == 0
                || Constraint.place(code.constraint(instruction, 0)) != Constraint.TIED
                || code.kind(copy, 0) != MachineCode.Kind.REGISTER
                || code.kind(copy, 1) != MachineCode.Kind.REGISTER
                || code.id(copy, 0) != code.id(instruction, 0)
                || !machine.allocatable().contains(code.id(copy, 1))
                || !tryToBecome(instruction, opcode.untied())) {
            return;
        }
        for (int index = 1; index < code.operandCount(instruction); index++) {
            if (code.kind(instruction, index) == MachineCode.Kind.REGISTER
                    && code.id(instruction, index) == code.id(copy, 0)) {
                code.set(instruction, index, MachineCode.Kind.REGISTER, code.id(copy, 1));
            }
        }
        code.remove(copy);
    }

    private boolean tryToBecome(int instruction, MachineOpcode.@Nullable Twin twin) {
        if (twin == null || (twin.opcode().requiredFeatures() & ~code.function.options.features) != 0) {
            return false;
        }
        MachineOpcode opcode = twin.opcode();
        int[] sources = twin.sources();
        int slot = 0;
        for (int index = 0; index < code.operandCount(instruction); index++) {
            slot = code.kind(instruction, index) == MachineCode.Kind.SPILLED ? code.id(instruction, index) : slot;
        }
        int replacement = code.createFor(opcode.number(), instruction);
        for (int index = 0; index < sources.length; index++) {
            boolean isRegister = opcode.kind(index) == MachineCode.Kind.REGISTER;
            int constraint = isRegister ? opcode.constraint(index) : Constraint.REGISTER;
            if (sources[index] < 0) {
                code.add(
                        isRegister ? MachineCode.Kind.SLOT : MachineCode.Kind.IMMEDIATE,
                        isRegister ? slot : 0,
                        constraint);
                continue;
            }
            MachineCode.Kind kind = code.kind(instruction, sources[index]);
            long value = code.value(instruction, sources[index]);
            if (kind == MachineCode.Kind.IMMEDIATE && !opcode.fits(index, value)) {
                return false;
            }
            code.add(kind, value, constraint);
        }
        code.setOpcode(instruction, opcode.number());
        code.replaceOperands(instruction, replacement);
        return true;
    }
}
