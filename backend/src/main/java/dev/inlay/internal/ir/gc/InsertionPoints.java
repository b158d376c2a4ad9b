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

    /** Gathers the static allocas at the start, where they stay in the entry block. */
    static int afterStaticAllocas(Body body) {
        int anchor = Body.NONE;
        for (int at = body.first(Body.ENTRY), next; at != Body.NONE; at = next) {
            next = body.next(at);
            boolean stays = body.opcode(at) == Opcode.ALLOCA && body.isStaticAlloca(at);
            if (stays && anchor != Body.NONE) {
                body.remove(at);
                body.insertBefore(anchor, at);
            } else if (!stays && anchor == Body.NONE) {
                anchor = at;
            }
        }
        return anchor;
    }

    private static int startOf(Body body, int block) {
        int first = body.firstNonPhi(block);
        return body.opcode(first) == Opcode.LANDINGPAD ? body.next(first) : first;
    }
}
