package dev.inlay.api.ir;

import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call that may have moved objects. Ask it for its result and the new references before the next statepoint. */
public final class Statepoint {
    private static final Value ZERO = Value.of(IrType.I32, 0);

    /** Where control goes on. */
    private final CallInstructions block;

    private final Value token;
    private final @Nullable Signature wrapped;
    private final List<Value> live;
    private final @Nullable Block unwind;

    /** @param wrapped null on the path of an exception, which has no result */
    Statepoint(
            CallInstructions block,
            Value token,
            @Nullable Signature wrapped,
            List<Value> live,
            @Nullable Block unwind) {
        this.block = block;
        this.token = token;
        this.wrapped = wrapped;
        this.live = List.copyOf(live);
        this.unwind = unwind;
    }

    /** The call of the intrinsic that makes {@code call} a statepoint. */
    static Invocation wrap(CallInstructions block, long stackMapId, Invocation call, List<Value> live) {
        Checks.require(block.body.function().gc() != null, "expected a collected function", block.body.function());
        Checks.require(call.flags == 0, "expected no tail call and no flags", "them on a statepoint");
        for (Value root : live) {
            Checks.require(root.type.scalar().isPointer(), "expected a reference", root.type);
        }
        String patchBytes = call.signature.attributes().string(Statepoints.PATCH_BYTES_ATTRIBUTE);
        List<Value> operands = new ArrayList<>(List.of(
                Value.of(IrType.I64, stackMapId),
                Value.of(IrType.I32, patchBytes == null ? 0 : Integer.parseInt(patchBytes)),
                call.callee,
                Value.of(IrType.I32, call.arguments.size()),
                Value.of(IrType.I32, call.bundles.containsKey(Bundle.GC_TRANSITION) ? Statepoints.TRANSITION : 0)));
        operands.addAll(call.arguments);
        operands.addAll(Collections.nCopies(Statepoints.TRAILING_ZEROS, ZERO));
        Signature signature = Statepoints.signature(block.types, call.signature, Type.PTR);
        Invocation wrapper = new Invocation(
                signature, block.declared(Intrinsic.GC_STATEPOINT, signature.type(), Type.PTR), operands);
        wrapper.bundles.putAll(call.bundles);
        if (!live.isEmpty()) {
            wrapper.bundles.put(Bundle.GC_LIVE, live);
        }
        return wrapper;
    }

    /** Appends the instruction that yields what the callee returned. */
    public Value result() {
        if (wrapped == null) {
            throw new IllegalStateException("a call that has thrown has no result");
        }
        Type type = new IrType(wrapped.type().returnType()).sized();
        Type function = block.types.function(type, List.of(Type.TOKEN), false);
        Invocation call = Invocation.of(block.declared(Intrinsic.GC_RESULT, function, type), token);
        call.signature = call.signature.withResult(wrapped.result());
        return block.call(call);
    }

    /**
     * Appends the instruction that yields the new address of {@code derived}, which points into the object that starts
     * at {@code base}. Both must be among the live values; for a reference to an object's start they are the same.
     */
    public Value relocate(Value base, Value derived) {
        Value baseIndex = indexOf(base);
        Value derivedIndex = indexOf(derived);
        Type function = Statepoints.relocateType(block.types, derived.type);
        return block.call(
                block.declared(Intrinsic.GC_RELOCATE, function, derived.type), token, baseIndex, derivedIndex);
    }

    /** Short for {@code relocate(reference, reference)}. */
    public Value relocate(Value reference) {
        return relocate(reference, reference);
    }

    /**
     * Starts the landing pad of an {@linkplain Block#invokeStatepoint invoked statepoint}, and returns the statepoint as
     * it is seen from there, for relocates. Such a pad yields no exception, so the runtime must keep that. The
     * parameters are those of {@link Block#landingPad}.
     */
    public Statepoint landingPad(boolean cleanup, Value... caught) {
        if (unwind == null) {
            throw new IllegalStateException("only an invoked statepoint has a landing pad");
        }
        return new Statepoint(unwind, unwind.landingPad(Type.TOKEN, cleanup, caught), null, live, null);
    }

    private Value indexOf(Value root) {
        int index = live.indexOf(root);
        if (index < 0) {
            throw new IllegalArgumentException("expected one of the statepoint's live values");
        }
        return Value.of(IrType.I32, index);
    }
}
