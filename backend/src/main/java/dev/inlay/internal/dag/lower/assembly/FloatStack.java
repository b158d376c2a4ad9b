package dev.inlay.internal.dag.lower.assembly;

import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.settings.AssemblySettings;
import java.util.ArrayList;
import java.util.List;

/**
 * The operands of one piece of assembly that lie in a stack of floats. The stack is empty around it: the inputs are
 * pushed just before, and all that is left is popped just after. The text itself pops the inputs in whose place it has
 * an output or a clobber.
 */
final class FloatStack {
    private final LoweringContext context;
    private final Operations operations;
    private final List<AssemblySettings.StackRegister> registers;
    private final List<Operand> operands;

    /** By place, from the top. */
    private final List<Operand> inputs = new ArrayList<>();

    private final List<Operand> outputs = new ArrayList<>();
    private int inputsLeft;

    FloatStack(LoweringContext context, Operations operations, Dialect dialect, List<Operand> operands) {
        this.context = context;
        this.operations = operations;
        this.registers = dialect.settings.floatStack();
        this.operands = operands;
        arrange(Operand.Role.OUTPUT, outputs);
        arrange(Operand.Role.INPUT, inputs);
        for (int place = 0; place < inputs.size(); place++) {
            if (choices(inputs.get(place)) > 1 || (place >= outputs.size() && !isClobbered(place))) {
                inputsLeft++;
            } else if (inputsLeft > 0) {
                throw inputs.get(place).error("is popped, but an input above it is not");
            }
        }
    }

    boolean holds(Operand operand) {
        return inputs.contains(operand) || outputs.contains(operand);
    }

    /** Gives an operand its type, and an input its float. */
    void bind(Operand operand, Type type, int value) {
        if (!type.isFloat() || type.bits() < Float.SIZE || type.bits() > Type.FP80.bits()) {
            throw operand.error("cannot be met by this " + type + " operand");
        }
        operand.type = type;
        if (operand.role == Operand.Role.INPUT) {
            int extended = operations.floats.conversions.resize(value, type, Type.FP80);
            operand.stacked = context.stacked.floatOf(extended);
        }
    }

    void push() {
        for (int place = inputs.size() - 1; place >= 0; place--) {
            context.stacked.apply(StackOperation.GIVE, inputs.get(place).stacked, Dag.NONE, Dag.NONE);
        }
    }

    void pop() {
        for (Operand output : outputs) {
            output.stacked = take();
        }
        for (int place = 0; place < inputsLeft; place++) {
            take();
        }
    }

    int valueOf(Operand output) {
        int extended = context.stacked.bitsOf(output.stacked);
        return operations.floats.conversions.resize(extended, Type.FP80, output.type);
    }

    /** Gives each place to the operand that names it, or else to the first that takes any place. */
    private void arrange(Operand.Role role, List<Operand> arranged) {
        List<Operand> waiting = new ArrayList<>();
        for (Operand operand : operands) {
            if (operand.role == role && choices(operand) > 0 && !(operand.indirect && operand.codes.contains("m"))) {
                waiting.add(operand);
            }
        }
        while (!waiting.isEmpty()) {
            Operand best = null;
            for (Operand operand : waiting) {
                if (allows(operand, arranged.size()) && (best == null || choices(operand) < choices(best))) {
                    best = operand;
                }
            }
            if (best == null) {
                throw waiting.get(0).error("shares its place in the stack, or leaves a gap above it");
            }
            best.form = Operand.Form.TEXT;
            best.text = registers.get(arranged.size()).text();
            arranged.add(best);
            waiting.remove(best);
        }
    }

    private int choices(Operand operand) {
        int count = 0;
        for (int place = 0; place < registers.size(); place++) {
            count += allows(operand, place) ? 1 : 0;
        }
        return count;
    }

    private boolean allows(Operand operand, int place) {
        Operand output = operand.tiedOutput(operands);
        if (output != null) {
            return outputs.indexOf(output) == place;
        }
        return place < registers.size()
                && registers
                        .get(place)
                        .constraints()
                        .contains(operand.name() == null ? operand.codes.get(0) : "{" + operand.name() + "}");
    }

    private boolean isClobbered(int place) {
        for (Operand operand : operands) {
            if (operand.role == Operand.Role.CLOBBER && allows(operand, place)) {
                return true;
            }
        }
        return false;
    }

    private int take() {
        return context.stacked.apply(StackOperation.TAKE, Dag.NONE, Dag.NONE, Dag.NONE);
    }
}
