package dev.inlay.internal.ir.source;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.Types;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives intrinsics that have lost a parameter since LLVM 14 the signature they have today. */
public final class IntrinsicUpgrade {
    private IntrinsicUpgrade() {}

    /** Today's signature for a declaration. */
    public static Signature ofDeclaration(@Nullable Intrinsic intrinsic, Signature written, Types types) {
        int obsolete = obsoleteParameter(intrinsic, written.type());
        return obsolete < 0 ? written : without(written, obsolete, 0, types);
    }

    /** Today's signature for a call. Its {@code operands}, the callee and then the arguments, are made to fit. */
    public static Signature ofCall(@Nullable Intrinsic intrinsic, Signature written, IntList operands, Body body) {
        int obsolete = written.type().isVariadic() ? -1 : obsoleteParameter(intrinsic, written.type());
        return obsolete < 0
                ? written
                : without(
                        written,
                        obsolete,
                        dropArgument(operands, obsolete, body),
                        body.module().types());
    }

    /** Removes an argument, and returns its value if that is a valid alignment and otherwise 0. */
    private static long dropArgument(IntList operands, int argument, Body body) {
        int dropped = operands.get(argument + 1);
        for (int index = argument + 2; index < operands.size(); index++) {
            operands.set(index - 1, operands.get(index));
        }
        operands.removeLast();
        long value = body.isInt(dropped) ? body.intValue(dropped) : 0;
        return value > 0 && value <= Limits.PROMISED_ALIGNMENT && Long.bitCount(value) == 1 ? value : 0;
    }

    /** The index of the parameter to drop, or -1. In a masked access it is the alignment of the pointer before it. */
    private static int obsoleteParameter(@Nullable Intrinsic intrinsic, Type type) {
        if (intrinsic == null) {
            return -1;
        }
        int count = type.parameterCount();
        return switch (intrinsic) {
            case LIFETIME_START, LIFETIME_END -> count == 2 ? 0 : -1;
            case MASKED_LOAD, MASKED_GATHER -> count == 4 ? 1 : -1;
            case MASKED_STORE, MASKED_SCATTER -> count == 4 ? 2 : -1;
            default -> -1;
        };
    }

    /** Drops a parameter, and gives the one before it {@code alignment} unless that is 0. */
    private static Signature without(Signature old, int dropped, long alignment, Types types) {
        List<Type> parameters = new ArrayList<>();
        List<Attributes> attributes = new ArrayList<>();
        for (int index = 0; index < old.type().parameterCount(); index++) {
            if (index != dropped) {
                parameters.add(old.type().parameter(index));
                boolean aligned = index == dropped - 1 && alignment != 0;
                attributes.add(aligned ? old.parameter(index).withAlignment(alignment) : old.parameter(index));
            }
        }
        Type type =
                types.function(old.type().returnType(), parameters, old.type().isVariadic());
        return new Signature(type, old.convention(), old.attributes(), old.result(), attributes);
    }
}
