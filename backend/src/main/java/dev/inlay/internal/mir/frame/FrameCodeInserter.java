package dev.inlay.internal.mir.frame;

import static java.util.Objects.requireNonNull;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Pseudo.Unwind;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.CompileError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inserts copies, loads, stores and additions on physical registers, whatever the size of their constants. */
final class FrameCodeInserter {
    /** No target's memory instructions are cut finer than this when an offset is split. */
    private static final int MIN_OFFSET_BITS = 4;

    private final Machine machine;
    private final FrameOpcodes roles;
    private final MachineCode code;
    private int anchor = MachineCode.NONE;
    private int served = MachineCode.NONE;
    private boolean keepsFlags;

    FrameCodeInserter(Machine machine, FrameOpcodes roles, MachineCode code) {
        this.roles = roles;
        this.machine = machine;
        this.code = code;
    }

    /** Makes what follows go before an instruction, and leave the flags alone. */
    void before(int instruction) {
        anchor = instruction;
        served = instruction;
        keepsFlags = true;
    }

    /** Makes what follows go before an instruction at which the flags are dead, on behalf of another. */
    void atBoundary(int instruction, int served) {
        anchor = instruction;
        this.served = served;
        keepsFlags = false;
    }

    void copy(ValueType type, int result, int source) {
        if (result != source) {
            insert(roles.copy(type), result, source, 0);
        }
    }

    void load(ValueType type, int result, int base, long offset) {
        access(roles.loads(type), result, base, offset);
    }

    void store(ValueType type, int value, int base, long offset) {
        access(roles.stores(type), value, base, offset);
    }

    /** Inserts a push or a pop. */
    void stack(MachineOpcode opcode, int register) {
        insert(opcode, register, register, 0);
    }

    /** Inserts a push or a pop of the registers whose bits are set. */
    void stackList(MachineOpcode opcode, long list) {
        insert(opcode, Register.NONE, Register.NONE, list);
    }

    /** Inserts the instruction that has a role and no operands. */
    void serving(Role role) {
        insert(requireNonNull(machine.serving(role, ValueType.VOID)), Register.NONE, Register.NONE, 0);
    }

    /** Whether one load and one store of the type reach the offset. */
    boolean reaches(ValueType type, long offset) {

        return fitting(roles.loads(type), offset) != null && fitting(roles.stores(type), offset) != null;
    }

    boolean isAddition(MachineOpcode opcode) {
        return roles.adders.contains(opcode);
    }

    /** Sets {@code result} to {@code source + amount}. */
    void add(int result, int source, long amount) {
        if (amount == 0) {
            copy(machine.pointer(), result, source);
            return;
        }
        int from = source;
        for (long rest = amount; rest != 0; from = result) {
            long step = firstStep(rest, result == from);
            insert(requireNonNull(adder(step, result == from)), result, from, step);
            rest -= step;
        }
    }

    /** The part of an amount that the first of several additions adds. It keeps a stack pointer aligned. */
    long firstStep(long amount, boolean inPlace) {
        if (adder(amount, inPlace) != null) {
            return amount;
        }
        long sign = Long.signum(amount);
        long size = Math.abs(amount);
        long step = 0;
        for (long bit = Long.highestOneBit(size); bit >= 1L << MIN_OFFSET_BITS; bit >>= 1) {
            if (step + bit <= size && adder(sign * (step + bit), inPlace) != null) {
                step += bit;
            }
        }
        if (step == 0) {
            throw new IllegalStateException(machine.name() + " cannot add " + amount + " to a pointer");
        }
        return sign * step;
    }

    /**
     * Brings {@code base + offset} within reach of an opcode's constant operand by way of the scratch register.
     *
     * @return the offset from the scratch register
     */
    long rebase(MachineOpcode opcode, int operand, int base, long offset) {
        if (machine.scratch() == Register.NONE) {
            throw new CompileError(CompileError.NO_POSITION, "the stack frame is too large for " + machine.name());
        }
        long rest = 0;
        // The remainder that leaves a single addition is best: a signed or an unsigned field of low bits.
        for (int bits = Integer.SIZE - 1; bits >= MIN_OFFSET_BITS && rest == 0; bits--) {
            long unsigned = offset & (1L << bits) - 1;
            long signed = offset << -bits >> -bits;
            if (opcode.fits(operand, signed) && adder(offset - signed, false) != null) {
                rest = signed;
            } else if (opcode.fits(operand, unsigned) && adder(offset - unsigned, false) != null) {
                rest = unsigned;
            }
        }
        add(machine.scratch(), base, offset - rest);
        return rest;
    }

    void unwind(Unwind rule, int register, long offset) {
        int instruction = code.create(Pseudo.CFI);
        code.add(MachineCode.Kind.IMMEDIATE, rule.ordinal());
        code.add(MachineCode.Kind.IMMEDIATE, register);
        code.add(MachineCode.Kind.IMMEDIATE, offset);
        code.insertBefore(anchor, instruction);
    }

    private void access(List<MachineOpcode> choices, int value, int base, long offset) {
        MachineOpcode opcode = fitting(choices, offset);
        if (opcode != null) {
            insert(opcode, value, base, offset);
        } else {
            MachineOpcode plain = choices.get(0);
            insert(plain, value, machine.scratch(), rebase(plain, constantOperand(plain), base, offset));
        }
    }

    private static @Nullable MachineOpcode fitting(List<MachineOpcode> choices, long constant) {
        for (int index = 0; index < choices.size(); index++) {
            MachineOpcode opcode = choices.get(index);
            if (opcode.fits(constantOperand(opcode), constant)) {
                return opcode;
            }
        }
        return null;
    }

    private @Nullable MachineOpcode adder(long amount, boolean inPlace) {
        List<MachineOpcode> choices = roles.adders;
        for (int index = 0; index < choices.size(); index++) {
            MachineOpcode opcode = choices.get(index);
            if (opcode.fits(constantOperand(opcode), amount)
                    && !(keepsFlags && opcode.writesFlags())
                    && (inPlace || !hasTiedResult(opcode))) {
                return opcode;
            }
        }
        return null;
    }

    private static boolean hasTiedResult(MachineOpcode opcode) {
        for (int operand = 0; operand < opcode.operandCount(); operand++) {
            if (opcode.kind(operand) == MachineCode.Kind.REGISTER
                    && Constraint.place(opcode.constraint(operand)) == Constraint.TIED) {
                return true;
            }
        }
        return false;
    }

    private static int constantOperand(MachineOpcode opcode) {
        int operand = 0;
        while (opcode.kind(operand) != MachineCode.Kind.IMMEDIATE) {
            operand++;
        }
        return operand;
    }

    /** Inserts an opcode whose operands, in any order, are a result or a stored value, a source and a constant. */
    private void insert(MachineOpcode opcode, int value, int source, long constant) {
        boolean stores = opcode.hasEffects() && !opcode.readsMemory();
        int instruction = code.createFor(opcode.number(), served);
        for (int operand = 0; operand < opcode.operandCount(); operand++) {
            if (opcode.kind(operand) == MachineCode.Kind.IMMEDIATE) {
                code.add(MachineCode.Kind.IMMEDIATE, constant);
            } else {
                int constraint = opcode.constraint(operand);
                boolean isValue = stores ? opcode.offsetOf(operand) < 0 : Constraint.isDef(constraint);
                code.add(MachineCode.Kind.REGISTER, isValue ? value : source, constraint);
            }
        }
        code.insertBefore(anchor, instruction);
    }
}
