package dev.inlay.internal.dag.lower.assembly;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The registers that one piece of assembly names. The allocator cannot put an operand in a reserved one, so that operand
 * gets an ordinary register, and lines around the text copy it:
 *
 * <pre>
 * "text", "={reserved},{reserved}"   becomes   "copy reserved, $1; text; copy $0, reserved", "=r,r"
 * </pre>
 *
 * <p>A frame pointer that the function needs is kept in another register meanwhile.
 */
final class NamedRegisters {
    private final LoweringContext context;
    private final Machine machine;
    private final Dialect dialect;
    private final List<Operand> operands;

    /** The registers that operands name, and those that clobbers do. */
    private RegisterSet named = RegisterSet.EMPTY;

    private RegisterSet clobbered = RegisterSet.EMPTY;

    /** The hidden output that keeps the frame pointer, if one must. */
    @Nullable
    Operand savedFramePointer;

    NamedRegisters(LoweringContext context, Dialect dialect, List<Operand> operands) {
        this.context = context;
        this.machine = context.machine;
        this.dialect = dialect;
        this.operands = operands;
        for (Operand operand : operands) {
            String name = operand.name();
            int register = name == null ? Register.NONE : dialect.register(name);
            if (name != null && register != Register.NONE && operand.role != Operand.Role.CLOBBER) {
                hold(operand, register, name);
            }
        }
        for (Operand operand : operands) {
            String name = operand.name();
            if (name != null && operand.role == Operand.Role.CLOBBER) {
                clobber(operand, dialect.register(name));
            }
        }
    }

    /** Fixes an operand in a register, unless it has a choice and something else names that one. */
    boolean take(Operand operand, int register, boolean hasChoice) {
        if (hasChoice && (named.union(clobbered).contains(register) || isReserved(register))) {
            return false;
        }
        hold(operand, register, "");
        return true;
    }

    /** A clobber is a result that is written early, so that no operand is given its register. */
    void addClobbers(Site site) {
        for (int register = clobbered.next(0); register != Register.NONE; register = clobbered.next(register + 1)) {
            if (!named.contains(register)) {
                ValueType type = machine.banks().get(Register.bank(register)).widest();
                site.addResult(type, Constraint.fixed(register) | Constraint.EARLY);
            }
        }
        site.clobbers = clobbered;
    }

    void copyIn(Template template) {
        if (savedFramePointer != null) {
            template.addLine(dialect.settings.copy(), savedFramePointer, spelled(machine.framePointer()));
        }
        for (Operand operand : operands) {
            // A register variable that was never set is how C reads such a register.
            if (operand.role == Operand.Role.INPUT
                    && operand.reserved != Register.NONE
                    && context.dag.op(operand.node) != Op.UNDEF) {
                template.addLine(dialect.settings.copy(), spelled(operand.reserved), operand.wholeRegister());
            }
        }
    }

    void copyOut(Template template) {
        for (Operand operand : operands) {
            if (operand.isResult() && operand.reserved != Register.NONE) {
                template.addLine(dialect.settings.copy(), operand.wholeRegister(), spelled(operand.reserved));
            }
        }
        if (savedFramePointer != null) {
            template.addLine(dialect.settings.copy(), spelled(machine.framePointer()), savedFramePointer);
        }
    }

    private void hold(Operand operand, int register, String name) {
        // Whether the function needs its frame pointer may not be known yet, so this settles it.
        context.function.abi.needsFramePointer |= register == machine.framePointer();
        if (!isReserved(register)) {
            operand.fixed = register;
            operand.highByte = !name.isEmpty() && dialect.isHighByte(register, name);
            named = named.union(RegisterSet.of(register));
            return;
        }
        if (dialect.settings.copy().isEmpty() || Register.bank(register) != Register.bank(machine.stackPointer())) {
            throw operand.error("names a reserved register");
        }
        operand.reserved = register;
        clobber(operand, register);
    }

    private void clobber(Operand operand, int register) {
        if (register == machine.framePointer() && isReserved(register)) {
            if (dialect.settings.copy().isEmpty()) {
                throw operand.error("names the frame pointer, which this function needs");
            }
            savedFramePointer = Operand.hiddenOutput(machine, Type.PTR);
            savedFramePointer.early = true;
        } else if (register != Register.NONE && (!isReserved(register) || register == machine.returnAddress())) {
            clobbered = clobbered.union(RegisterSet.of(register));
        }
    }

    private boolean isReserved(int register) {
        return !machine.allocatable().contains(register)
                || context.function.options.reserved.contains(register)
                || (register == machine.framePointer() && context.function.abi.needsFramePointer);
    }

    private Operand spelled(int register) {
        return Operand.text(machine.banks().get(Register.bank(register)).text(register, machine.pointer()));
    }
}
