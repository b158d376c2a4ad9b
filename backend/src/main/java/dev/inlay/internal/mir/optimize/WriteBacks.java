package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;

/**
 * Folds the step of a pointer into a neighbouring access through it, on a target with write-back addressing.
 *
 * <pre>
 * v = load [p]
 * next = p + 4     ->   v, next = load [p], 4
 * </pre>
 */
final class WriteBacks {
    private static final int MAX_DISTANCE = 16;
    private static final int SUMMAND = 1;

    private final DefUse defUse;
    private final MachineCode code;

    WriteBacks(DefUse defUse) {
        this.defUse = defUse;
        code = defUse.code;
    }

    /** The increment must be movable. It is removed if an access takes it in. */
    void fold(int increment, int pointer) {
        int step = code.operandCount(increment) == 3 ? defUse.opcode(increment).offsetOf(SUMMAND) : -1;
        if (step < 0
                || defUse.opcode(increment).readsMemory()
                || !code.isVirtual(increment, SUMMAND)
                || code.id(increment, SUMMAND) != pointer
                || code.kind(increment, step) != MachineCode.Kind.IMMEDIATE) {
            return;
        }
        long amount = code.value(increment, step);
        int next = code.id(increment, 0);
        if (tryToJoin(nearest(increment, pointer, false), pointer, pointer, amount, next)
                || tryToJoin(nearest(increment, next, true), next, pointer, amount, next)) {
            defUse.remove(increment);
        }
    }

    /** The closest instruction that mentions a value, with no call between; or none. */
    private int nearest(int from, int value, boolean forward) {
        int at = from;
        for (int distance = 0; distance < MAX_DISTANCE; distance++) {
            at = forward ? code.next(at) : code.previous(at);
            if (at == MachineCode.NONE || code.site(at) != null) {
                break;
            }
            if (defUse.mentions(at, value)) {
                return Pseudo.is(code.opcode(at)) ? MachineCode.NONE : at;
            }
        }
        return MachineCode.NONE;
    }

    /** @param base the one of {@code pointer} and {@code next} that the instruction mentions */
    private boolean tryToJoin(int access, int base, int pointer, long step, int next) {
        int offset = access == MachineCode.NONE ? -1 : offsetFrom(access, base);
        if (offset < 0 || !Access.isPlain(code.access(access)) || defUse.isMovable(access)) {
            return false;
        }
        long displacement = code.value(access, offset) + (base == next ? step : 0);
        MachineOpcode.Twin twin = displacement == 0 || displacement == step
                ? defUse.opcode(access).writingBack(displacement == 0)
                : null;
        if (twin == null) {
            return false;
        }
        int joined = code.createFor(twin.opcode().number(), access);
        for (int index = 0; index < twin.sources().length; index++) {
            int source = twin.sources()[index];
            if (source == offset && !twin.opcode().fits(index, step)) {
                return false;
            }
            long value = source < 0
                    ? next
                    : source == offset
                            ? step
                            : defUse.opcode(access).offsetOf(source) == offset ? pointer : code.value(access, source);
            code.add(twin.opcode().kind(index), value, twin.opcode().constraint(index));
        }
        code.setOpcode(access, twin.opcode().number());
        code.replaceOperands(access, joined);
        return true;
    }

    /** The operand that is added to the pointer, if that is the instruction's base and nothing else; otherwise -1. */
    private int offsetFrom(int access, int pointer) {
        int offset = -1;
        for (int index = 0; index < code.operandCount(access); index++) {
            if (code.isVirtual(access, index) && code.id(access, index) == pointer) {
                if (offset >= 0 || defUse.opcode(access).offsetOf(index) < 0) {
                    return -1;
                }
                offset = defUse.opcode(access).offsetOf(index);
            }
        }
        return offset;
    }
}
