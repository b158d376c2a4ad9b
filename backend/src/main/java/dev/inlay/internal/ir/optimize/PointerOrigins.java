package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Follows each pointer back through offsets, phis and selects to its <em>origin</em>: an alloca, a global, or a value
 * that came from elsewhere, such as a parameter or a load. An origin is <em>captured</em> if a copy of it may reach
 * code or memory where it cannot be followed. The answers stay valid while instructions are simplified.
 */
final class PointerOrigins {
    /** One of several pointers that came from elsewhere. */
    static final int FOREIGN = -2;

    /** Anything but a local object that is not captured. */
    static final int MIXED = -3;

    private static final int MOST_ROUNDS = 8;

    private final Body body;
    private final Cfg cfg;
    private final CallEffects effects;
    private final IntList origins = new IntList();
    private final IntList derived = new IntList();
    private final BitSet captured = new BitSet();
    private final BitSet read = new BitSet();
    private boolean capturesAreKnown;

    PointerOrigins(Body body, Cfg cfg, CallEffects effects) {
        this.body = body;
        this.cfg = cfg;
        this.effects = effects;
    }

    void compute() {
        origins.reset(body.valueCount(), NONE);
        derived.clear();
        boolean hasLocals = false;
        for (int parameter = 0; parameter < body.parameterCount(); parameter++) {
            hasLocals |= isLocal(parameter);
        }
        for (int index = 0; index < cfg.reachableCount(); index++) {
            for (int at = body.first(cfg.reversePostorder(index)); at != NONE; at = body.next(at)) {
                if (isDerived(at)) {
                    derived.add(at);
                } else {
                    hasLocals = hasLocals || isLocal(at);
                }
            }
        }
        for (int round = 0; propagate(round >= MOST_ROUNDS) && round < MOST_ROUNDS; ) {
            round++;
        }
        capturesAreKnown = false;
        if (hasLocals) {
            findCaptures();
        }
    }

    private void findCaptures() {
        capturesAreKnown = true;
        captured.clear();
        read.clear();
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != NONE; at = body.next(at)) {
                for (int index = body.operandCount(at) - 1; index >= 0; index--) {
                    if (!body.isConstant(body.operand(at, index))
                            && body.operandType(at, index).isPointer()) {
                        visitUse(at, index);
                    }
                }
            }
        }
    }

    /** A value, {@link #FOREIGN} or {@link #MIXED}. All addresses within a global have its own as their origin. */
    int of(int pointer) {
        int value = body.resolve(pointer);
        while (value >= origins.size() && body.opcode(value) == Opcode.GETELEMENTPTR) {
            value = body.resolve(body.operand(value, 0));
        }
        int origin = value >= origins.size() && isDerived(value) ? MIXED : current(value);
        return origin == NONE || !body.type(pointer).isPointer() ? MIXED : origin;
    }

    /** Whether an origin is an object that nothing outside this call of the function could reach when it began. */
    boolean isLocal(int origin) {
        return switch (origin < 0 ? Opcode.NONE : body.opcode(origin)) {
            case ALLOCA -> true;
            case CALL, INVOKE -> body.signature(origin).result().has(Attribute.NOALIAS);
            case PARAMETER -> {
                Attributes attributes = body.function().signature().parameter(origin);
                yield attributes.has(Attribute.NOALIAS) || attributes.has(Attribute.BYVAL);
            }
            default -> false;
        };
    }

    /** Whether an origin is local, and only the pointers that have this origin can reach it. */
    boolean isPrivate(int origin) {
        return capturesAreKnown && isLocal(origin) && !captured.get(origin);
    }

    boolean isNeverRead(int origin) {
        return isPrivate(origin) && !read.get(origin);
    }

    @Nullable
    GlobalValue global(int origin) {
        return origin >= 0 && body.isConstant(origin) && body.constant(origin) instanceof Constant.GlobalRef address
                ? address.global()
                : null;
    }

    /** The body must be as it was at {@link #compute}. */
    long uncapturedParameters() {
        if (!capturesAreKnown) {
            findCaptures();
        }
        long parameters = 0;
        for (int parameter = 0; parameter < Math.min(body.parameterCount(), Long.SIZE); parameter++) {
            parameters |= body.type(parameter).isPointer() && !captured.get(parameter) ? 1L << parameter : 0;
        }
        return parameters;
    }

    private boolean isDerived(int value) {
        Opcode opcode = body.opcode(value);
        return (opcode == Opcode.GETELEMENTPTR || opcode == Opcode.PHI || opcode == Opcode.SELECT)
                && body.type(value).isPointer();
    }

    /** The origin as far as it is known; {@link Body#NONE} if nothing is. */
    private int current(int value) {
        if (isDerived(value)) {
            return origins.get(value);
        }
        if (body.isConstant(value) && body.constant(value) instanceof Constant.GlobalRef address) {
            return address.offset() == 0 ? value : body.valueOf(Constant.GlobalRef.of(address.global()));
        }
        return body.isUndef(value) ? NONE : value;
    }

    /** Says whether a merge changed, so that a loop may need another round. */
    private boolean propagate(boolean givesUp) {
        boolean changed = false;
        for (int index = 0; index < derived.size(); index++) {
            int at = derived.get(index);
            Opcode opcode = body.opcode(at);
            if (opcode == Opcode.GETELEMENTPTR) {
                origins.set(at, current(body.operand(at, 0)));
                continue;
            }
            int origin = givesUp ? MIXED : origins.get(at);
            for (int input = opcode == Opcode.SELECT ? 1 : 0; input < body.operandCount(at); input++) {
                origin = merge(origin, current(body.operand(at, input)));
            }
            changed |= origin != origins.get(at);
            origins.set(at, origin);
        }
        return changed;
    }

    private int merge(int one, int other) {
        if (one == other || one == NONE || other == NONE) {
            return one == NONE ? other : one;
        }
        return isForeign(one) && isForeign(other) ? FOREIGN : MIXED;
    }

    private boolean isForeign(int origin) {
        return origin != MIXED && !isLocal(origin) && global(origin) == null;
    }

    private void visitUse(int user, int index) {
        int origin = current(body.operand(user, index));
        if (origin < 0) {
            return;
        }
        Opcode opcode = body.opcode(user);
        boolean followed = switch (opcode) {
            case LOAD -> body.isSimpleAccess(user);
            case STORE -> index == 1 && body.isSimpleAccess(user);
            case ICMP -> true;
            case CALL, INVOKE -> index > 0 && !effects.captures(user, index - 1);
            default -> isDerived(user) && origins.get(user) == origin;
        };
        if (!followed) {
            captured.set(origin);
        }
        boolean onlyWrites =
                index == 1 && (AliasAnalysis.isTransfer(body, user) || AliasAnalysis.isLifetimeMarker(body, user));
        if (opcode == Opcode.LOAD || (opcode.isCall() && !onlyWrites)) {
            read.set(origin);
        }
    }
}
