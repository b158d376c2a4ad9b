package dev.inlay.internal.dag.lower.stack;

import static dev.inlay.dsl.Platform.GLOBAL_GUARD;
import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.machine.code.StackSlots.Exposure;
import dev.inlay.internal.support.CompileError;
import org.jspecify.annotations.Nullable;

/** Puts a secret word above a function's buffers, and checks it before the function is left. */
public final class StackProtector {
    private static final String GUARD = "__stack_chk_guard";

    private final LoweringContext context;
    private final DagBuilder build;

    private final int access;
    private int slot = NONE;
    private int failure = NONE;
    private @Nullable Exposures exposures;

    public StackProtector(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.access = Access.aligned(build.pointer.bytes()) | Access.VOLATILE;
    }

    /** Stores the secret, if the function needs protection. */
    public void begin(FunctionTraits survey) {
        slot = NONE;
        failure = NONE;
        exposures = exposuresToGuard(context.body(), survey);
        if (exposures != null) {
            slot = context.function.slots.add(StackSlots.Kind.GUARD, build.pointer.bytes(), build.pointer.bytes());
            build.store(Op.STORE, build.slotAddress(slot), secret(), access);
        }
    }

    public boolean isActive() {
        return slot != NONE;
    }

    /** How near to the guard a static alloca belongs. */
    public Exposure exposureOf(int alloca) {
        return exposures == null || !context.body().isStaticAlloca(alloca) ? Exposure.NONE : exposures.of(alloca);
    }

    /** Continues in a new block that is reached only if the secret is intact. */
    public void check() {
        if (slot == NONE) {
            return;
        }
        int from = build.block();
        if (failure == NONE) {
            failure = context.function.blocks.add();
            build.appendTo(failure);
            context.call("__stack_chk_fail", Type.VOID, Type.VOID);
            build.effect(Op.UNREACHABLE, ValueType.VOID, 0, NONE, NONE, NONE);
            build.appendTo(from);
        }
        int intact = context.function.blocks.add();
        int stored = build.load(Op.LOAD, build.pointer, build.slotAddress(slot), access);
        build.branch(build.binary(Op.NE, stored, secret()), failure, intact, Blocks.COLD_WEIGHT, Integer.MAX_VALUE / 2);
        build.appendTo(intact);
    }

    public int secret() {
        return build.load(Op.LOAD, build.pointer, guardAddress(context.body().module()), access);
    }

    /** The platform says where the guard is, unless the module's flags do. */
    private int guardAddress(IrModule module) {
        int usual = context.machine.platform().guardOffset();
        String place = module.flags().getOrDefault("stack-protector-guard", usual == GLOBAL_GUARD ? "global" : "tls");
        String symbol = module.flags().get("stack-protector-guard-symbol");
        if (place.equals("global")) {
            return build.symbolAddress(Op.GOT, context.function.symbols.library(symbol == null ? GUARD : symbol));
        }
        int offset = module.intFlag("stack-protector-guard-offset", usual);
        if (symbol != null || offset == GLOBAL_GUARD) {
            throw new CompileError(
                    context.body().function().position(),
                    "a guard beside the thread pointer needs a \"stack-protector-guard-offset\", and no symbol");
        }
        return context.offset(new TargetIntrinsics(context).threadPointer(), offset);
    }

    /** Null if the function gets no guard. */
    private static @Nullable Exposures exposuresToGuard(Body body, FunctionTraits survey) {
        Function function = body.function();
        Exposure least = function.has(Attribute.SSPREQ)
                ? Exposure.NONE
                : function.has(Attribute.SSPSTRONG)
                        ? Exposure.ADDRESS_TAKEN
                        : function.has(Attribute.SSP) ? Exposure.BUFFER : null;
        if (least == null || function.has(Attribute.NAKED)) {
            return null;
        }
        Exposures rated = new Exposures(body);
        return survey.movesStack || rated.worst().compareTo(least) >= 0 ? rated : null;
    }
}
