package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** Refuses a use of a reference that a statepoint has made stale. */
final class GcVerifier {
    private GcVerifier() {}

    static void verify(Body body, Cfg cfg) {

        CompileError stale = firstStaleUse(body, cfg, false);
        if (stale != null) {
            throw stale;
        }
    }

    /** Whether a verified function does without even the stale uses that are harmless. */
    static boolean usesOnlyFreshReferences(Body body, Cfg cfg) {
        return firstStaleUse(body, cfg, true) == null;
    }

    private static @Nullable CompileError firstStaleUse(Body body, Cfg cfg, boolean strict) {
        SafepointLiveness crossings = new SafepointLiveness(body, cfg, SafepointLiveness.Points.STATEPOINTS);
        if (crossings.safepoints.isEmpty()) {
            return null;
        }
        addUses(body, crossings, strict);
        CompileError first = null;
        for (int value = 0; value < body.valueCount(); value++) {
            for (int index = crossings.walk(value) ? crossings.crossed.size() - 1 : -1; index >= 0; index--) {
                int user = crossings.laterUsers.get(index);
                if (first == null || body.position(user) < first.position()) {
                    first = stale(body, value, user, crossings.safepoints.get(crossings.crossed.get(index)));
                }
            }
        }
        return first;
    }

    /** Adds the uses that need to know where a reference's object is. */
    static void addUses(Body body, SafepointLiveness crossings, boolean strict) {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                for (int index = 0; index < body.operandCount(at); index++) {
                    if (needsFreshValue(body, at, index, strict)) {
                        crossings.addUse(at, index);
                    }
                }
            }
        }
    }

    static String describe(Body body, int reference) {
        String name = body.name(reference);
        return name == null ? "a reference" : "the reference '%" + Spelling.forMessage(name) + "'";
    }

    private static boolean needsFreshValue(Body body, int user, int index, boolean strict) {
        int value = body.operand(user, index);
        if (index == 1 && body.intrinsic(user) == Intrinsic.GC_RELOCATE) {
            return true;
        }
        if (!References.holdsReference(body.type(value)) || (strict ? body.isConstant(value) : isFixed(body, value))) {
            return false;
        }
        return switch (body.opcode(user)) {
            case ICMP -> strict || !body.isConstant(body.operand(user, 1 - index));
            case EXTRACTVALUE -> References.holdsReference(body.type(user));
            case INSERTVALUE -> index == 1;
            default -> true;
        };
    }

    /** Whether a value is plainly made from constants alone, and so points to nothing that moves. */
    private static boolean isFixed(Body body, int value) {
        Opcode opcode = body.opcode(value);
        int first = opcode == Opcode.SELECT ? 1 : 0;
        int end = opcode == Opcode.PHI || opcode == Opcode.SELECT ? body.operandCount(value) : 1;
        boolean fixed = opcode.isPure();
        for (int index = first; fixed && index < end; index++) {
            fixed = body.isConstant(body.operand(value, index));
        }
        return fixed || opcode == Opcode.CONSTANT;
    }

    private static CompileError stale(Body body, int value, int user, int statepoint) {

        String message = body.intrinsic(user) == Intrinsic.GC_RELOCATE
                ? "another statepoint lies between this relocate and its own"
                : describe(body, value)
                        + " is used after a statepoint that may have moved its object; use its gc.relocate";
        return new CompileError(body.position(user), message, body.position(statepoint), "the statepoint is here");
    }
}
