package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;

/** Where to put the instructions that go with a definition or a use. Each place is the instruction to insert before. */
final class InsertionPoints {
    private InsertionPoints() {}

    /** The first place at which a parameter or instruction has its value. An invoke must have its normal block to itself. */
    static int afterDefinition(Body body, int value) {
        return switch (body.opcode(value)) {
            case PARAMETER -> body.first(Body.ENTRY);
            case PHI -> startOf(body, body.block(value));
            case INVOKE, CALLBR -> startOf(body, body.target(value, 0));
            default -> body.next(value);
        };
    }

    /** The last place before an operand is read. */
    static int beforeUse(Body body, int user, int index) {
        return body.opcode(user) == Opcode.PHI ? body.terminator(body.target(user, index)) : user;
    }

    private static int startOf(Body body, int block) {
        int first = body.firstNonPhi(block);
        return body.opcode(first) == Opcode.LANDINGPAD ? body.next(first) : first;
    }
}
