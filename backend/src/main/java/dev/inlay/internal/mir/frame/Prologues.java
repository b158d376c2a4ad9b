package dev.inlay.internal.mir.frame;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Pseudo.Unwind;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** Writes the code that builds a frame and takes it down, with unwind rules that are true at every instruction. */
final class Prologues {
    /** A callee may count on a touched word within so many bytes above the stack pointer. */
    private static final int MOST_UNTOUCHED = 1024;

    private final Machine machine;
    private final MachineCode code;
    private final MachineFunction function;
    private final FrameLayout frame;
    private final FrameCodeInserter inserter;
    private final int stackPointer;

    private final @Nullable MachineOpcode push;
    private final @Nullable MachineOpcode pop;

    /** The stack pointer's depth at the point being written. */
    private long depth;

    /** Whether unwinding starts from the stack pointer there, and not from the frame pointer. */
    private boolean followsStackPointer;

    Prologues(Machine machine, MachineCode code, FrameLayout frame, FrameCodeInserter inserter) {
        this.machine = machine;
        this.code = code;
        this.function = code.function;
        this.frame = frame;
        this.inserter = inserter;
        this.stackPointer = machine.stackPointer();
        boolean onlyWords = frame.savedCount() > 0;
        for (int index = 0; index < frame.savedCount(); index++) {
            onlyWords &= frame.typeOf(frame.saved(index)) == machine.pointer();
        }
        this.push = onlyWords ? machine.serving(Role.PUSH, machine.pointer()) : null;
        this.pop = push != null ? machine.serving(Role.POP, machine.pointer()) : null;
    }

    void writePrologue(int block) {
        inserter.atBoundary(code.first(block), MachineCode.NONE);
        depth = frame.entryDepth;
        followsStackPointer = true;
        if (function.frame.signsReturn) {
            toggleSignature(Role.SIGN_RETURN, Role.SIGN_RETURN_SECOND_KEY);
        }
        allocateTo(push != null || pushesLists() ? frame.headDepth : depthWhileSaving());
        if (pushesLists()) {
            for (Bank bank : machine.banks()) {
                moveList(Role.PUSH_LIST, bank);
            }
        } else {
            for (int index = 0; index < frame.savedCount(); index++) {
                save(index);
            }
        }
        for (int index = 0; index < frame.savedCount(); index++) {
            inserter.unwind(Unwind.SAVED, frame.saved(index), -frame.depthOfSaved(index));
        }
        if (function.abi.needsFramePointer) {
            inserter.add(machine.framePointer(), stackPointer, depth + function.frame.framePointerOffset);
            inserter.unwind(Unwind.DEFINE_CFA, machine.framePointer(), -function.frame.framePointerOffset);
            followsStackPointer = false;
        }
        allocateTo(function.frame.bytes);
        if (function.abi.probeInterval > 0 && frame.entryDepth == 0 && depth - frame.savedDepth > MOST_UNTOUCHED) {
            // No pushed return address will touch the end of the frame.
            touch();
        }
    }

    /** Writes an epilogue before a return or a tail call. Layout restores the state that it remembers. */
    void writeEpilogue(int exit) {
        int finalDepth = frame.entryDepth - FrameRequirements.poppedBytes(code, exit);
        if (function.frame.bytes == frame.entryDepth && finalDepth == frame.entryDepth && !function.frame.signsReturn) {
            return;
        }
        enterBody(exit, exit);
        inserter.unwind(Unwind.REMEMBER_STATE, Register.NONE, 0);
        if (function.abi.hasDynamicStack) {
            depth = depthWhileSaving();
            restoreStackPointer();
        } else if (frame.savedCount() > 0) {
            moveTo(depthWhileSaving());
        }
        rescueCallee(exit);
        if (!followsStackPointer) {
            inserter.unwind(Unwind.DEFINE_CFA, stackPointer, depth);
            followsStackPointer = true;
        }
        if (!pushesLists()) {
            for (int index = frame.savedCount() - 1; index >= 0; index--) {
                restore(index);
            }
        } else if (popLists(exit, finalDepth)) {
            return;
        }
        // Within a red zone the saved values stay readable to the end.
        boolean readable = function.abi.redZone >= frame.savedDepth && finalDepth == frame.entryDepth;
        for (int index = 0; index < frame.savedCount() && !readable; index++) {
            inserter.unwind(Unwind.RESTORED, frame.saved(index), 0);
        }
        if (function.frame.signsReturn) {
            authenticate(finalDepth);
        }
        moveTo(finalDepth);
        if (finalDepth != frame.entryDepth) {
            // The return address has moved with the stack pointer.
            inserter.unwind(Unwind.CFA_OFFSET, Register.NONE, frame.entryDepth);
        }
    }

    /** An indirect tail call's callee must not lie in a register that is about to be restored. */
    private void rescueCallee(int exit) {
        MachineOpcode opcode = machine.opcode(code.opcode(exit));
        if (opcode.flow() == MachineOpcode.Flow.TAIL_CALL
                && opcode.kind(0) == MachineCode.Kind.REGISTER
                && frame.saves(code.id(exit, 0))) {
            inserter.copy(machine.pointer(), machine.scratch(), code.id(exit, 0));
            code.set(exit, 0, MachineCode.Kind.REGISTER, machine.scratch());
        }
    }

    private boolean pushesLists() {
        return frame.pushesLists && frame.savedCount() > 0;
    }

    /** Pops every list, and tells whether the last pop has replaced the return. */
    private boolean popLists(int exit, int finalDepth) {
        for (int bank = machine.banks().size() - 1; bank > 0; bank--) {
            moveList(Role.POP_LIST, machine.banks().get(bank));
        }
        MachineOpcode returning = machine.serving(Role.POP_LIST_AND_RETURN, machine.pointer());
        int link = machine.returnAddress();
        long others = listOf(0) & ~(1L << Register.number(link));
        if (returning == null
                || !frame.saves(link)
                || Register.bank(link) != 0
                || !returning.fits(0, others)
                || frame.headDepth != 0
                || finalDepth != 0
                || function.frame.signsReturn
                || machine.opcode(code.opcode(exit)).flow() != MachineOpcode.Flow.RETURN) {
            moveList(Role.POP_LIST, machine.banks().get(0));
            return false;
        }
        inserter.stackList(returning, others);
        code.remove(exit);
        return true;
    }

    private void moveList(Role role, Bank bank) {
        long list = listOf(bank.index());
        if (list != 0) {
            inserter.stackList(frame.listOpcode(role, bank.widest()), list);
            depth += (role == Role.PUSH_LIST ? 1L : -1L)
                    * Long.bitCount(list)
                    * bank.widest().bytes();
            describeDepth();
        }
    }

    private long listOf(int bank) {
        return RegisterSet.of(function.frame.saved.toArray()).mask(bank);
    }

    /** The signature was made with the stack pointer as it was on entry. */
    private void authenticate(int finalDepth) {
        if (finalDepth > frame.entryDepth) {
            throw new CompileError(
                    CompileError.NO_POSITION,
                    "a function that signs its return address cannot make a tail call that needs more stack");
        }
        moveTo(frame.entryDepth);
        toggleSignature(Role.AUTHENTICATE_RETURN, Role.AUTHENTICATE_RETURN_SECOND_KEY);
    }

    private void toggleSignature(Role firstKey, Role secondKey) {
        inserter.serving(function.options.signsWithSecondKey ? secondKey : firstKey);
        inserter.unwind(Unwind.TOGGLE_SIGNED, Register.NONE, 0);
    }

    private void touch() {
        inserter.store(machine.pointer(), machine.framePointer(), stackPointer, 0);
    }

    /** Takes back the bytes that a callee has popped. */
    void writeRecovery(int call) {
        enterBody(code.next(call), call);
        depth -= FrameRequirements.poppedBytes(code, call);
        describeDepth();
        moveTo(function.frame.bytes);
    }

    private void save(int index) {
        int register = frame.saved(index);
        if (push == null) {
            inserter.store(frame.typeOf(register), register, stackPointer, depth - frame.depthOfSaved(index));
        } else {
            inserter.stack(push, register);
            depth += machine.pointer().bytes();
            describeDepth();
        }
    }

    private void restore(int index) {
        int register = frame.saved(index);
        if (pop == null) {
            inserter.load(frame.typeOf(register), register, stackPointer, depth - frame.depthOfSaved(index));
        } else {
            inserter.stack(pop, register);
            depth -= machine.pointer().bytes();
            describeDepth();
        }
    }

    private void enterBody(int instruction, int served) {
        inserter.atBoundary(instruction, served);
        depth = function.frame.bytes;
        followsStackPointer = !function.abi.needsFramePointer;
    }

    /** Sets the stack pointer from the frame pointer, never leaving a saved register below it. */
    private void restoreStackPointer() {
        int sum = machine.isa().copiesStackPointer() ? machine.scratch() : stackPointer;
        inserter.add(sum, machine.framePointer(), -depth - function.frame.framePointerOffset);
        inserter.copy(machine.pointer(), stackPointer, sum);
    }

    /** The whole frame is allocated at once if the saved registers can be reached from its far end. */
    private long depthWhileSaving() {
        if (pop != null || pushesLists()) {
            return frame.savedDepth;
        }
        boolean atOnce = !function.abi.hasDynamicStack
                && !frame.savesScratch()
                && (function.abi.probeInterval == 0 || function.frame.bytes < function.abi.probeInterval);
        for (int index = 0; index < frame.savedCount() && atOnce; index++) {
            atOnce = inserter.reaches(
                    frame.typeOf(frame.saved(index)), function.frame.bytes - frame.depthOfSaved(index));
        }
        return atOnce
                ? function.frame.bytes
                : Math.min(function.frame.bytes, FrameLayout.alignUp(frame.savedDepth, function.abi.stackAlignment));
    }

    /** Grows the stack, touching each page on the way if the function asks for that. */
    private void allocateTo(long target) {
        while (function.abi.probeInterval > 0 && target - depth >= function.abi.probeInterval) {
            moveTo(depth + function.abi.probeInterval);
            touch();
        }
        moveTo(target);
    }

    private void moveTo(long target) {
        while (depth != target) {
            long step = inserter.firstStep(depth - target, true);
            inserter.add(stackPointer, stackPointer, step);
            depth -= step;
            describeDepth();
        }
    }

    private void describeDepth() {
        // An offset cannot be negative, as it would be once the function has popped its own arguments.
        if (followsStackPointer && depth >= 0) {
            inserter.unwind(Unwind.CFA_OFFSET, Register.NONE, depth);
        }
    }
}
