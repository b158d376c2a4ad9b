package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Loops;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;

/**
 * Puts the next value of a loop's variable after the last use of the current one, so that they can share a register.
 *
 * <pre>
 * next = i + 1          store [i]
 * store [i]        ->   next = i + 1
 * </pre>
 */
final class Increments {
    private static final int MAX_DISTANCE = 64;
    private static final int MAX_JOINED = 8;

    private final DefUse defUse;
    private final MachineCode code;
    private final Blocks blocks;
    private final Loops loops;
    private final WriteBacks writeBacks;

    Increments(DefUse defUse) {
        this.defUse = defUse;
        code = defUse.code;
        blocks = defUse.blocks;
        loops = defUse.loops;
        writeBacks = new WriteBacks(defUse);
    }

    void run() {
        for (int place = 0; place < loops.order().size(); place++) {
            int header = loops.order().get(place);
            for (int phi = code.first(header);
                    loops.isHeader(header) && code.opcode(phi) == Pseudo.PHI;
                    phi = code.next(phi)) {
                for (int index = 0; index < blocks.predecessorCount(header); index++) {
                    if (loops.place(blocks.predecessor(header, index)) >= place) {
                        delayInputs(defUse.definition(code.id(phi, 1 + index)), code.id(phi, 0));
                    }
                }
            }
        }
    }

    /** Where paths join before the back edge, the increment is among the inputs of another phi. */
    private void delayInputs(int next, int current) {
        if (next == MachineCode.NONE || code.opcode(next) != Pseudo.PHI) {
            place(next, current);
            return;
        }
        for (int index = 1; index < Math.min(code.operandCount(next), MAX_JOINED); index++) {
            place(defUse.definition(code.id(next, index)), current);
        }
    }

    private void place(int increment, int current) {
        if (increment != MachineCode.NONE && defUse.isMovable(increment)) {
            delay(increment, current);
            writeBacks.fold(increment, current);
        }
    }

    private void delay(int increment, int current) {
        int next = code.id(increment, 0);
        int anchor = MachineCode.NONE;
        boolean waiting = false;
        int at = code.next(increment);
        for (int distance = 0; distance < MAX_DISTANCE; distance++) {
            if (waiting && !defUse.isAmidFlags(at)) {
                anchor = at;
                waiting = false;
            }
            if (defUse.mentions(at, next) || defUse.isTransfer(at) || defUse.isInvoke(at)) {
                break;
            }
            waiting |= defUse.mentions(at, current);
            at = code.next(at);
        }
        if (anchor != MachineCode.NONE) {
            defUse.move(increment, anchor, defUse.epoch(anchor));
        }
    }
}
