package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.support.IntList;

/**
 * Removes a comparison whose outcome the flags still hold, as when several selects share a condition.
 *
 * <pre>
 * compare a, b; x = select.lt   ->   compare a, b; x = select.lt
 * compare a, b; y = select.lt        y = select.lt
 * </pre>
 */
final class RedundantComparisons {
    private final Machine machine;
    private final MachineCode code;

    RedundantComparisons(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
    }

    void run() {
        IntList order = code.function.loops.order();
        for (int place = 0; place < order.size(); place++) {
            int held = MachineCode.NONE;
            for (int at = code.first(order.get(place)); at != MachineCode.NONE; at = code.next(at)) {
                if (code.site(at) != null) {
                    held = MachineCode.NONE;
                } else if (!Pseudo.is(code.opcode(at))) {
                    held = follow(at, held);
                }
            }
        }
    }

    /** Gives the comparison that the flags hold after an instruction. */
    private int follow(int instruction, int held) {
        MachineOpcode opcode = machine.opcode(code.opcode(instruction));
        if (!opcode.writesFlags() && !opcode.calls()) {
            return held;
        }
        if (held != MachineCode.NONE && code.isAlike(held, instruction, 0)) {
            code.remove(instruction);
            return held;
        }
        return isComparison(instruction, opcode) ? instruction : MachineCode.NONE;
    }

    private boolean isComparison(int instruction, MachineOpcode opcode) {
        for (int index = 0; index < code.operandCount(instruction); index++) {
            if (Constraint.isDef(code.constraint(instruction, index))) {
                return false;
            }
        }
        return !opcode.readsMemory() && !opcode.hasEffects() && !opcode.readsFlags() && !opcode.calls();
    }
}
