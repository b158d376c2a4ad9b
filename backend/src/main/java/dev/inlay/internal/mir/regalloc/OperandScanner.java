package dev.inlay.internal.mir.regalloc;

import static dev.inlay.internal.mir.regalloc.SlotIndexes.AFTER;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.BEFORE;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.READ;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.WRITE;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;

/**
 * Turns operands into uses, and fixed and clobbered registers into blocked positions.
 *
 * <p>A fixed or tied operand is a move beside its instruction, so the value itself may be anywhere. A constant that
 * such a move would read is computed straight into the destination, and so is not used there at all.
 */
final class OperandScanner {
    private final Machine machine;
    private final MachineCode code;
    private final Blocks blocks;
    private final BlockFrequencies frequencies;
    private final RegisterFile registers;
    private final SlotIndexes positions;
    private final VirtualRegisters values;
    private final Uses uses;
    private final InterferenceMatrix interference;
    private final LocationMap locations;
    private final Ties ties;

    /** The instructions that have operands in a class, a pair or a list. */
    final IntList withClasses = new IntList();

    private float frequency;

    OperandScanner(Allocation allocation) {
        machine = allocation.machine;
        code = allocation.code;
        blocks = code.function.blocks;
        frequencies = allocation.frequencies;
        registers = allocation.registers;
        positions = allocation.positions;
        values = allocation.values;
        uses = allocation.uses;
        interference = allocation.interference;
        locations = allocation.locations;
        ties = new Ties(code);
    }

    void run() {
        locations.clear();
        withClasses.clear();
        for (int place = 0; place < positions.order().size(); place++) {
            int block = positions.order().get(place);
            frequency = frequencies.of(block);
            for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
                scan(at, positions.of(at));
            }
            for (int index = 0; index < blocks.successorCount(block); index++) {
                scanPhiInputs(block, index);
            }
        }
    }

    private void scan(int instruction, int position) {
        if (code.opcode(instruction) == Pseudo.PHI) {
            uses.add(code.id(instruction, 0), position, Uses.DEFINES, 0, Register.NONE);
        } else if (VirtualRegisters.isMove(code, instruction)) {
            move(code.id(instruction, 0), code.id(instruction, 1), position, 0, frequency);
        } else {
            ties.load(instruction);
            for (int index = code.operandCount(instruction) - 1; index >= 0; index--) {
                if (code.kind(instruction, index) != MachineCode.Kind.REGISTER) {
                    continue;
                }
                if (Constraint.isDef(code.constraint(instruction, index))) {
                    result(instruction, index, position);
                } else if (ties.result(index) == Ties.NONE) {
                    input(code.id(instruction, index), code.constraint(instruction, index), position);
                }
            }
            clobbers(instruction, position);
        }
    }

    private void input(int register, int constraint, int position) {
        boolean late = Constraint.isLate(constraint);
        if (Constraint.place(constraint) == Constraint.FIXED) {
            int fixed = Constraint.argument(constraint);
            interference.block(fixed, position + READ, position + (late ? AFTER : WRITE));
            if (isLive(register)) {
                uses.add(register, position + BEFORE, late ? 0 : Uses.LENDS, frequency, fixed);
            }
        } else if (Register.isVirtual(register)) {
            int needs = needs(constraint);
            int flags = needs | (late || needs == Uses.NEEDS_STACK ? Uses.LONG : 0);
            uses.add(register, position + READ, flags, needs == Uses.NEEDS_REGISTER ? frequency : 0, Register.NONE);
        }
    }

    private void result(int instruction, int index, int position) {
        int value = code.id(instruction, index);
        int constraint = code.constraint(instruction, index);
        boolean early = Constraint.isEarly(constraint);
        if (!Register.isVirtual(value)) {
            return;
        }
        if (Constraint.place(constraint) == Constraint.FIXED) {
            int fixed = Constraint.argument(constraint);
            // The unwinder's registers are set on entry to the block, before any move that the edge needs.
            int from = code.opcode(instruction) == Pseudo.LANDING
                    ? positions.start(code.block(instruction))
                    : position + (early ? READ : WRITE);
            interference.block(fixed, from, position + AFTER);
            if (values.lastRead(value) > 0) {
                uses.add(value, position + AFTER, Uses.DEFINES, frequency, fixed);
            }
        } else if (ties.isTiedResult(index)) {
            int input = ties.input(index);
            int needs = needs(code.constraint(instruction, input));
            move(value, code.id(instruction, input), position, needs, needs == Uses.NEEDS_REGISTER ? 2 * frequency : 0);
        } else {
            int flags = Uses.DEFINES | (values.isConstant(value) ? 0 : needs(constraint));
            boolean lasts = early || (flags & Uses.NEEDS_STACK) != 0;
            uses.add(
                    value,
                    position + (lasts ? READ : WRITE),
                    flags | (lasts ? Uses.LONG : 0),
                    frequency,
                    Register.NONE);
        }
    }

    private void move(int to, int from, int position, int needs, float weight) {
        if (isLive(from)) {
            uses.add(from, position + BEFORE, Uses.JOINS, frequency, to);
        }
        uses.add(to, position + READ, Uses.DEFINES | Uses.LONG | needs, weight, isLive(from) ? from : Register.NONE);
    }

    private void scanPhiInputs(int block, int successorIndex) {
        int successor = blocks.successor(block, successorIndex);
        int phi = code.first(successor);
        if (code.opcode(phi) != Pseudo.PHI) {
            return;
        }
        int index = 1 + blocks.predecessorIndex(block, successor);
        float taken = frequencies.edge(block, successorIndex);
        for (; code.opcode(phi) == Pseudo.PHI; phi = code.next(phi)) {
            if (isLive(code.id(phi, index))) {
                uses.add(code.id(phi, index), positions.end(block) - 1, Uses.JOINS, taken, code.id(phi, 0));
            }
        }
    }

    private void clobbers(int instruction, int position) {
        int number = code.opcode(instruction);
        Site site = code.site(instruction);
        boolean calls = false;
        if (!Pseudo.is(number)) {
            MachineOpcode opcode = machine.opcode(number);
            if (opcode.hasClasses()) {
                withClasses.add(instruction);
            }
            calls = opcode.calls() || opcode.flow() == MachineOpcode.Flow.CALL;
            // A sequence may overwrite a register before its last instruction has read the inputs.
            clobber(opcode.clobbers(), position + (site == null ? READ : WRITE), position);
        }
        if (calls) {
            interference.markCall(position + WRITE);
            if (machine.returnAddress() != Register.NONE) {
                interference.block(machine.returnAddress(), position + WRITE, position + AFTER);
                registers.write(machine.returnAddress());
            }
        }
        if (site != null) {
            clobber(site.clobbers, position + (number == Pseudo.INLINE_ASM ? READ : WRITE), position);
            for (int bank = 0; bank < registers.bankCount(); bank++) {
                interference.blockUpperHalves(bank, site.halfClobbers.mask(bank), position + WRITE);
            }
            if (site.returnsTwice) {
                locations.noteSecondReturn(position + WRITE);
            }
        }
    }

    private void clobber(RegisterSet lost, int from, int position) {
        for (int bank = 0; lost != RegisterSet.EMPTY && bank < registers.bankCount(); bank++) {
            registers.write(bank, lost.mask(bank));
            interference.blockAll(bank, lost.mask(bank) & registers.usable(bank), from, position + AFTER);
        }
    }

    /** Whether a move from the register needs it to be kept somewhere. */
    private boolean isLive(int register) {
        return Register.isVirtual(register) && !values.isConstant(register);
    }

    private static int needs(int constraint) {
        return switch (Constraint.place(constraint)) {
            case Constraint.ANYWHERE, Constraint.LITERAL -> 0;
            case Constraint.STACK -> Uses.NEEDS_STACK;
            default -> Uses.NEEDS_REGISTER;
        };
    }
}
