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

    private final DefUse survey;
    private final MachineCode code;
    private final Blocks blocks;
    private final Loops loops;

    Increments(DefUse survey) {
        this.survey = survey;
        code = survey.code;
        blocks = survey.blocks;
        loops = survey.loops;
    }

    void run() {
        for (int place = 0; place < loops.order().size(); place++) {
            int header = loops.order().get(place);
            for (int phi = code.first(header);
                    loops.isHeader(header) && code.opcode(phi) == Pseudo.PHI;
                    phi = code.next(phi)) {
                for (int index = 0; index < blocks.predecessorCount(header); index++) {
                    if (loops.place(blocks.predecessor(header, index)) >= place) {
                        delay(survey.definition(code.id(phi, 1 + index)), code.id(phi, 0));
                    }
                }
            }
        }
    }

    private void delay(int increment, int current) {
        if (increment == MachineCode.NONE || !survey.isMovable(increment)) {
            return;
        }
        int next = code.id(increment, 0);
        int anchor = MachineCode.NONE;
        boolean waiting = false;
        int at = code.next(increment);
        for (int distance = 0; distance < MAX_DISTANCE; distance++) {
            if (waiting && !survey.isAmidFlags(at)) {
                anchor = at;
                waiting = false;
            }
            if (survey.mentions(at, next) || survey.isTransfer(at) || survey.isInvoke(at)) {
                break;
            }
            waiting |= survey.mentions(at, current);
            at = code.next(at);
        }
        if (anchor != MachineCode.NONE) {
            survey.move(increment, anchor, survey.epoch(anchor));
        }
    }
}
