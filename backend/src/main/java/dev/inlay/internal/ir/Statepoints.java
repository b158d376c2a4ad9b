package dev.inlay.internal.ir;

import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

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

    // The attributes of a plain call that give its record's id, and its patchable bytes.
    public static final String ID_ATTRIBUTE = "statepoint-id";
    public static final String PATCH_BYTES_ATTRIBUTE = "statepoint-num-patch-bytes";

    private static final long PASSING_ATTRIBUTES = (Attribute.RETURNS_TWICE.mask() - 1) & ~Attribute.RETURNED.mask();
    private static final long MEMORY_ATTRIBUTES = Attribute.READNONE.mask()
            | Attribute.READONLY.mask()
            | Attribute.WRITEONLY.mask()
            | Attribute.ARGMEMONLY.mask();

    private Statepoints() {}

    /** The signature of a statepoint that makes a call with the signature {@code wrapped}, through a {@code pointer}. */
    public static Signature signature(Types types, Signature wrapped, Type pointer) {
        List<Attributes> parameters = new ArrayList<>(Collections.nCopies(FIRST_ARGUMENT, Attributes.NONE));
        parameters.set(CALLEE, Attributes.NONE.with(Attribute.ELEMENTTYPE, wrapped.type()));
        for (Attributes parameter : wrapped.parameters()) {
            parameters.add(parameter.keeping(PASSING_ATTRIBUTES));
        }
        Type type = types.function(Type.TOKEN, List.of(Type.I64, Type.I32, pointer, Type.I32, Type.I32), true);
        return new Signature(
                type,
                wrapped.convention(),
                wrapped.attributes().keeping(~MEMORY_ATTRIBUTES),
                Attributes.NONE,
                parameters);
    }

    /** The id that a plain call asks for, or else {@code absent}. */
    public static long idOf(Body body, int call, long absent) {
        return setting(body, call, ID_ATTRIBUTE, absent, -1);
    }

    /** The number of patchable bytes that a plain call asks for. */
    public static int patchBytesOf(Body body, int call) {
        return (int) setting(body, call, PATCH_BYTES_ATTRIBUTE, 0, Limits.PATCHABLE_BYTES);
    }

    /** The function type of the relocate of a reference. */
    public static Type relocateType(Types types, Type reference) {
        return types.function(reference, List.of(Type.TOKEN, Type.I32, Type.I32), false);
    }

    /** The statepoint of a relocate or result, through its landing pad if need be; {@link Body#NONE} if there is none. */
    public static int of(Body body, Cfg cfg, int projection) {
        int token = body.argument(projection, 0);
        if (body.opcode(token) == Opcode.LANDINGPAD && cfg.predecessorCount(body.block(token)) == 1) {
            token = body.terminator(cfg.predecessor(body.block(token), 0));
        }
        return body.intrinsic(token) == Intrinsic.GC_STATEPOINT ? token : Body.NONE;
    }

    /** The value of an attribute that is an unsigned number up to {@code most}. */
    private static long setting(Body body, int call, String name, long absent, long most) {
        String text = body.signature(call).attributes().string(name);
        try {
            long value = text == null ? absent : Long.parseUnsignedLong(text);
            if (Long.compareUnsigned(value, most) <= 0) {
                return value;
            }
        } catch (NumberFormatException notANumber) {
            // The error below covers this too.
        }
        throw new CompileError(
                body.position(call), "\"" + name + "\" must be a number from 0 to " + Long.toUnsignedString(most));
    }
}
