package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.machine.code.SymbolPool;

/** Finds thread-local variables by the fastest model that is valid and that the target describes. */
public final class ThreadLocals {
    private ThreadLocals() {}

    public static int address(LoweringContext context, GlobalValue variable) {
        GlobalValue.TlsModel asked = variable.tlsModel();
        boolean executable = !context.function.options.positionIndependent
                || context.body().module().intFlag("PIE Level", 0) > 0;
        boolean own = variable.isDsoLocal() || !variable.isDeclaration();
        Op op;
        if ((asked == GlobalValue.TlsModel.LOCAL_EXEC || (executable && own)) && has(context, Op.TLS_LOCAL_EXEC)) {
            op = Op.TLS_LOCAL_EXEC;
        } else if ((executable || asked.compareTo(GlobalValue.TlsModel.INITIAL_EXEC) >= 0)
                && has(context, Op.TLS_INITIAL_EXEC)) {
            op = Op.TLS_INITIAL_EXEC;
        } else if (has(context, Op.TLS_GENERAL_DYNAMIC)) {
            op = Op.TLS_GENERAL_DYNAMIC;
        } else {
            throw context.error(context.machine.name() + " describes no way to reach the thread-local " + variable);
        }
        return context.build.symbolAddress(op, context.function.symbols.of(SymbolPool.Kind.GLOBAL, variable.index()));
    }

    private static boolean has(LoweringContext context, Op op) {
        return context.covers(op, context.build.pointer);
    }
}
