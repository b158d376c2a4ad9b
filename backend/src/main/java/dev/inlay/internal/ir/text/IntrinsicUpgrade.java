package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives intrinsics that have lost a parameter since LLVM 14 the signature they have today. */
final class IntrinsicUpgrade {
    private IntrinsicUpgrade() {}

    /** The index of the parameter to drop, or -1. In a masked access it is the alignment of the pointer before it. */
    static int obsoleteParameter(@Nullable Intrinsic intrinsic, Type type) {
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
    static Signature without(Signature old, int dropped, long alignment, Types types) {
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
