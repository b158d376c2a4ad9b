package dev.inlay.internal.ir;

/** Where things stand in a call of {@link Intrinsic#GC_STATEPOINT} and in the calls that take its token. */
public final class Statepoints {
    // The leading arguments, after the id and the number of patchable bytes.
    public static final int CALLEE = 2;
    public static final int ARGUMENT_COUNT = 3;
    public static final int FLAGS = 4;
    public static final int FIRST_ARGUMENT = 5;

    /** The two zeros after the call's own arguments, which once counted transition and deopt values. */
    public static final int TRAILING_ZEROS = 2;

    /** The flag of a call that leaves managed code. */
    public static final int TRANSITION = 1;

    private Statepoints() {}

    /** The statepoint of a relocate or result, through its landing pad if need be; {@link Body#NONE} if there is none. */
    public static int of(Body body, Cfg cfg, int projection) {
        int token = body.argument(projection, 0);
        if (body.opcode(token) == Opcode.LANDINGPAD && cfg.predecessorCount(body.block(token)) == 1) {
            token = body.terminator(cfg.predecessor(body.block(token), 0));
        }
        return body.intrinsic(token) == Intrinsic.GC_STATEPOINT ? token : Body.NONE;
    }
}
