package dev.inlay.internal.dag.lower.stack;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;

/** The intrinsics that stop the program: an instruction, or a call of the function that an attribute names. */
public final class Traps {
    private static final String HANDLER = "trap-func-name";
    private static final String WITH_KIND = "llvm.ubsantrap";

    private final LoweringContext context;

    public Traps(LoweringContext context) {
        this.context = context;
    }

    public void lower(int call, Intrinsic intrinsic) {
        Body body = context.body();
        String handler = body.signature(call)
                .attributes()
                .strings()
                .getOrDefault(HANDLER, body.function().attributes().strings().getOrDefault(HANDLER, ""));
        int kind = intrinsic != Intrinsic.UBSANTRAP
                ? NONE
                : context.build.constant(
                        ValueType.I32, ((Constant.Int) body.constant(body.argument(call, 0))).unsigned());
        if (!handler.isEmpty()) {
            context.call(handler, Type.VOID, Type.I32, kind == NONE ? new int[0] : new int[] {kind});
        } else if (kind != NONE && context.machine.intrinsic(WITH_KIND) != null) {
            new TargetIntrinsics(context).call(WITH_KIND, kind);
        } else {
            boolean resumes = intrinsic == Intrinsic.DEBUGTRAP && context.covers(Op.DEBUGTRAP, ValueType.VOID);
            context.build.effect(resumes ? Op.DEBUGTRAP : Op.TRAP, ValueType.VOID, 0, NONE, NONE, NONE);
        }
    }
}
