package dev.inlay.internal.ir.gc;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.support.CompileError;

/** Refuses a reference that is held where no stack map will describe it. */
final class RootChecks {
    /** The attribute by which a front end says that a function's references are the collector's, whatever else it has. */
    static final String ATTRIBUTE = "inlay-check-roots";

    private RootChecks() {}

    /** Whether a function without a gc attribute asks to be checked, and has a call that a reference could cross. */
    static boolean appliesTo(Body body) {
        if (!body.function().attributes().has(ATTRIBUTE)) {
            return false;
        }
        for (int value = 0; value < body.valueCount(); value++) {
            if (body.opcode(value).isCall()) {
                return true;
            }
        }
        return false;
    }

    /** For a function without statepoints: nothing may be held across a call that may collect. */
    static void requireNoRoots(Body body, Cfg cfg) {
        SafepointLiveness crossings = new SafepointLiveness(body, cfg, SafepointLiveness.Points.COLLECTING_CALLS);
        if (crossings.safepoints.isEmpty()) {
            return;
        }
        String problem = " is held across this call, which may collect, but "
                + (body.function().gc() == null
                        ? "the function has no gc attribute; give it one (collected() in the builder)"
                        : "the function has no statepoints; use -rewrite-statepoints-for-gc (rewriteStatepoints in Java)")
                + ", or mark the callee \"" + References.LEAF + "\"";
        refuseCrossing(body, crossings, problem);
        int holder = new StackRoots(body, cfg).firstHolder();
        if (holder != Body.NONE) {
            throw held(body, holder, crossings.safepoints.get(0), "a reference in a stack object".concat(problem));
        }
    }

    /** A collection between the two returns does not update what only the second will read. */
    static void checkSecondReturns(Body body, Cfg cfg) {
        SafepointLiveness crossings = new SafepointLiveness(body, cfg, SafepointLiveness.Points.SECOND_RETURNS);
        if (crossings.safepoints.isEmpty()) {
            return;
        }
        String problem = " is held across this call, which returns twice; keep it in an alloca";
        refuseCrossing(body, crossings, problem);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                int statepoint =
                        body.intrinsic(at) == Intrinsic.GC_RELOCATE ? Statepoints.of(body, cfg, at) : Body.NONE;
                if (statepoint != Body.NONE && body.returnsTwice(statepoint)) {
                    throw new CompileError(body.position(statepoint), "a reference".concat(problem));
                }
            }
        }
    }

    private static void refuseCrossing(Body body, SafepointLiveness crossings, String problem) {
        GcVerifier.addUses(body, crossings, false);
        for (int value = 0; value < body.valueCount(); value++) {
            if (crossings.walk(value)) {
                throw held(
                        body,
                        value,
                        crossings.safepoints.get(crossings.crossed.get(0)),
                        GcVerifier.describe(body, value).concat(problem));
            }
        }
    }

    private static CompileError held(Body body, int value, int call, String message) {
        return new CompileError(body.position(call), message, body.position(value), "it is defined here");
    }
}
