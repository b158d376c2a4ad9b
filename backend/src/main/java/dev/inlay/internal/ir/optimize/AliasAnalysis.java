package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * Says whether an instruction may read or write a location: by offsets from one base, by the objects that the two lie
 * in, and by their types. The {@link PointerOrigins} must have been computed.
 */
final class AliasAnalysis {
    private final Body body;
    private final ModuleFacts facts;
    private final CallEffects effects;
    private final PointerOrigins origins;
    private final MemoryLocation touched;

    AliasAnalysis(Body body, ModuleFacts facts, CallEffects effects, PointerOrigins origins) {
        this.body = body;
        this.facts = facts;
        this.effects = effects;
        this.origins = origins;
        touched = new MemoryLocation(body);
    }

    /** Whether a value is a copy or fill that is not volatile. */
    static boolean isTransfer(Body body, int value) {
        Intrinsic intrinsic = body.intrinsic(value);
        return (intrinsic == Intrinsic.MEMCPY || intrinsic == Intrinsic.MEMMOVE || intrinsic == Intrinsic.MEMSET)
                && body.intValue(body.argument(value, 3)) == 0;
    }

    static boolean isLifetimeMarker(Body body, int value) {
        Intrinsic intrinsic = body.intrinsic(value);
        return intrinsic == Intrinsic.LIFETIME_START || intrinsic == Intrinsic.LIFETIME_END;
    }

    /** False for the instructions that never matter to memory. */
    static boolean touchesMemory(Opcode opcode) {
        return switch (opcode) {
            case LOAD, STORE, CALL, INVOKE, CALLBR, FENCE, CMPXCHG, ATOMICRMW, VA_ARG -> true;
            default -> false;
        };
    }

    boolean mayWrite(int instruction, MemoryLocation location) {
        return !location.isInvariant && mayTouch(instruction, location, true);
    }

    boolean mayRead(int instruction, MemoryLocation location) {
        return mayTouch(instruction, location, false);
    }

    /** The variable that a location lies in, if that is known. */
    @Nullable
    GlobalVariable variable(MemoryLocation location) {
        return origins.global(origins.of(location.base)) instanceof GlobalVariable variable ? variable : null;
    }

    /** The fields of its {@link #variable} that a location may lie in. */
    long fields(GlobalVariable variable, MemoryLocation location) {
        boolean exact = location.index == NONE && body.isConstant(location.base);
        return exact ? ModuleFacts.fields(body.layout(), variable, location.offset, location.size) : -1;
    }

    /** Whether a safepoint poll may change a location. A collector keeps its heap's contents, but has state of its own. */
    boolean changesAtPolls(MemoryLocation location) {
        return facts.polls(body.function())
                && !location.isInvariant
                && body.type(location.base).addressSpace() != 1
                && !origins.isPrivate(origins.of(location.base));
    }

    private boolean mayTouch(int at, MemoryLocation location, boolean writes) {
        Opcode opcode = body.opcode(at);
        if ((opcode == Opcode.LOAD || opcode == Opcode.STORE) && body.isSimpleAccess(at)) {
            return (opcode == Opcode.STORE) == writes && mayAlias(touched.ofAccess(at), location);
        }
        if (opcode.isCall()) {
            return callMayTouch(at, location, writes);
        }
        // An ordered access lets other threads' accesses through, and captures its own address.
        return touchesMemory(opcode) && !origins.isPrivate(origins.of(location.base));
    }

    private boolean callMayTouch(int call, MemoryLocation location, boolean writes) {
        if (isTransfer(body, call)) {
            return (writes || body.intrinsic(call) != Intrinsic.MEMSET)
                    && mayAlias(touched.ofTransfer(call, writes ? 0 : 1), location);
        }
        int kinds = effects.of(call) & (writes ? CallEffects.WRITES : CallEffects.READS);
        if (kinds == 0 || (!writes && isLifetimeMarker(body, call))) {
            return false;
        }
        int origin = origins.of(location.base);
        if ((kinds & (CallEffects.READS_OTHER | CallEffects.WRITES_OTHER)) != 0 && !origins.isPrivate(origin)) {
            return true;
        }
        for (int index = 0; index < body.argumentCount(call); index++) {
            int argument = body.argument(call, index);
            if (body.type(argument).scalar().isPointer() && !areDistinct(origins.of(argument), origin)) {
                return true;
            }
        }
        // The call that allocates an object also gives it its first contents.
        return call == origin;
    }

    private boolean mayAlias(MemoryLocation one, MemoryLocation other) {
        long distance = one.distanceTo(other);
        if (one.isComparable(other)) {
            return distance < one.size && distance > -other.size;
        }
        if (one.base == other.base) {
            // Whatever the indices are, the addresses keep their places within a common stride.
            long stride =
                    Long.lowestOneBit((one.index == NONE ? 0 : one.scale) | (other.index == NONE ? 0 : other.scale));
            long place = distance & stride - 1;
            if (place >= one.size && stride - place >= other.size) {
                return false;
            }
        }
        return (one.tag == null || other.tag == null || one.tag.mayAlias(other.tag))
                && !areDistinct(origins.of(one.base), origins.of(other.base));
    }

    private boolean areDistinct(int one, int other) {
        return one != other && (excludes(one, other) || excludes(other, one));
    }

    /** Whether no pointer of another origin can point into an object. */
    private boolean excludes(int object, int other) {
        if (origins.isLocal(object)) {
            return origins.isPrivate(object)
                    || origins.isLocal(other)
                    || origins.global(other) != null
                    || (other >= 0 && body.opcode(other) == Opcode.PARAMETER);
        }
        return origins.global(object) instanceof GlobalVariable variable
                && other != PointerOrigins.MIXED
                && (facts.isConfined(variable) || origins.global(other) instanceof GlobalVariable);
    }
}
