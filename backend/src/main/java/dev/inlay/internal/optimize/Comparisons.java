package dev.inlay.internal.optimize;

import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Constraint;
import dev.inlay.internal.code.Pseudo;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Opcode;
import dev.inlay.internal.util.IntList;

/** Removes a comparison whose outcome the flags still hold, as when several selects share a condition. */
final class Comparisons {
    private final Machine machine;
    private final Code code;

    Comparisons(Machine machine, Code code) {
        this.machine = machine;
        this.code = code;
    }

    void run() {
        IntList order = code.routine.loops.order();
        for (int place = 0; place < order.size(); place++) {
            int held = Code.NONE;
            for (int at = code.first(order.get(place)); at != Code.NONE; at = code.next(at)) {
                if (code.site(at) != null) {
                    held = Code.NONE;
                } else if (!Pseudo.is(code.opcode(at))) {
                    held = follow(at, held);
                }
            }
        }
    }

    /** Gives the comparison that the flags hold after an instruction. */
    private int follow(int instruction, int held) {
        Opcode opcode = machine.opcode(code.opcode(instruction));
        if (!opcode.writesFlags() && !opcode.calls()) {
            return held;
        }
        if (held != Code.NONE && code.isAlike(held, instruction, 0)) {
            code.remove(instruction);
            return held;
        }
        return isComparison(instruction, opcode) ? instruction : Code.NONE;
    }

    private boolean isComparison(int instruction, Opcode opcode) {
        for (int index = 0; index < code.operandCount(instruction); index++) {
            if (Constraint.isDef(code.constraint(instruction, index))) {
                return false;
            }
        }
        return !opcode.readsMemory() && !opcode.hasEffects() && !opcode.readsFlags() && !opcode.calls();
    }
}
