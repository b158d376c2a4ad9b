package dev.inlay.api.ir;

import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A call that may have moved objects. Ask it for its result and the new references before the block's next statepoint. */
public final class Statepoint {
    private static final Value ZERO = Value.of(IrType.I32, 0);

    private final Block block;
    private final IrBuilder builder;
    private final Signature wrapped;
    private final List<Value> live;
    private final Value token;

    Statepoint(
            Block block, Procedure caller, long stackMapId, Procedure callee, List<Value> arguments, List<Value> live) {
        Checks.require(caller.function.gc() != null, "expected a collected function", caller.function);
        for (Value root : live) {
            Checks.require(root.type.scalar().isPointer(), "expected a reference", root.type);
        }
        this.block = block;
        this.builder = caller.builder;
        this.wrapped = callee.function.signature();
        this.live = List.copyOf(live);
        Block.checkArguments(wrapped.type(), arguments.toArray(new Value[0]));
        List<Value> operands = new ArrayList<>(
                List.of(Value.of(IrType.I64, stackMapId), ZERO, callee, Value.of(IrType.I32, arguments.size()), ZERO));
        operands.addAll(arguments);
        operands.addAll(Collections.nCopies(Statepoints.TRAILING_ZEROS, ZERO));
        operands.addAll(live);
        Signature signature = Statepoints.signature(builder.module.types(), wrapped, Type.PTR);
        token = block.callWithLive(
                signature,
                builder.intrinsic(Intrinsic.GC_STATEPOINT, Type.PTR, signature.type()),
                operands,
                live.size());
    }

    /** Appends the instruction that yields what the callee returned. */
    public Value result() {
        Type type = new IrType(wrapped.type().returnType()).sized();
        Type function = builder.module.types().function(type, List.of(Type.TOKEN), false);
        return block.call(builder.intrinsic(Intrinsic.GC_RESULT, type, function), token);
    }

    /**
     * Appends the instruction that yields the new address of {@code derived}, which points into the object that starts
     * at {@code base}. Both must be among the live values; for a reference to an object's start they are the same.
     */
    public Value relocate(Value base, Value derived) {
        Type function = Statepoints.relocateType(builder.module.types(), derived.type);
        return block.call(
                builder.intrinsic(Intrinsic.GC_RELOCATE, derived.type, function),
                token,
                indexOf(base),
                indexOf(derived));
    }

    private Value indexOf(Value root) {
        for (int index = 0; index < live.size(); index++) {
            if (live.get(index).equals(root)) {
                return Value.of(IrType.I32, index);
            }
        }
        throw new IllegalArgumentException("expected one of the statepoint's live values");
    }
}
