package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.support.IntList;

/**
 * Lifts the allocator's moves from between a comparison and what reads its flags. A processor can then run it and a
 * branch as one, and a constant can be made in the cheapest way, which may change the flags.
 *
 * <pre>
 * compare r0, r1        r2 = r3
 * r2 = r3          ->   compare r0, r1
 * branch.lt             branch.lt
 * </pre>
 */
final class MacroFusion {
    private final Machine machine;
    private final MachineCode code;

    MacroFusion(Machine machine, MachineCode code) {
        this.machine = machine;
        this.code = code;
    }

    /** Instructions numbered from {@code firstInserted} on are the allocator's own. */
    void run(int firstInserted) {
        IntList order = code.function.loops.order();
        for (int place = 0; place < order.size(); place++) {
            for (int at = code.first(order.get(place)); at != MachineCode.NONE; at = code.next(at)) {
                if (code.previous(at) >= firstInserted
                        && isTarget(at)
                        && machine.opcode(code.opcode(at)).readsFlags()) {
                    clear(at, firstInserted);
                }
            }
        }
    }

    private void clear(int reader, int firstInserted) {
        int compare = code.previous(reader);
        while (compare >= firstInserted) {
            compare = code.previous(compare);
        }
        if (compare == MachineCode.NONE
                || !isTarget(compare)
                || !isPlainComparison(machine.opcode(code.opcode(compare)))) {
            return;
        }
        for (int move = code.next(compare); move != reader && !conflicts(move, compare); move = code.next(compare)) {
            code.remove(move);
            code.insertBefore(compare, move);
        }
    }

    private boolean isTarget(int instruction) {
        return !Pseudo.is(code.opcode(instruction)) && code.site(instruction) == null;
    }

    private static boolean isPlainComparison(MachineOpcode opcode) {
        for (int index = 0; index < opcode.operandCount(); index++) {
            if (opcode.kind(index) == MachineCode.Kind.REGISTER && Constraint.isDef(opcode.constraint(index))) {
                return false;
            }
        }
        return opcode.writesFlags()
                && !opcode.readsFlags()
                && !opcode.hasEffects()
                && opcode.clobbers().isEmpty();
    }

    /** Whether a move overwrites a register or a slot that the comparison reads. */
    private boolean conflicts(int move, int compare) {
        for (int written = 0; written < code.operandCount(move); written++) {
            for (int read = 0;
                    Constraint.isDef(code.constraint(move, written)) && read < code.operandCount(compare);
                    read++) {
                if (code.kind(move, written) == code.kind(compare, read)
                        && code.value(move, written) == code.value(compare, read)) {
                    return true;
                }
            }
        }
        return false;
    }
}
