package dev.inlay.api.ir;

import dev.inlay.internal.ir.GlobalValue;
import dev.inlay.internal.ir.GlobalVariable;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.built.DebugNode;
import dev.inlay.internal.ir.built.DraftDebugInfo;

/** Data of the module. As a value, it is the data's address. */
public final class Variable extends Global<Variable> {
    /** How a thread finds its copy of a variable, from the most general way to the fastest. */
    public enum ThreadLocalModel {
        /** From anywhere. */
        GENERAL_DYNAMIC,
        /** From the library that defines it. */
        LOCAL_DYNAMIC,
        /** It is in the program, or in a library that is loaded with it. */
        INITIAL_EXEC,
        /** From the program, which defines it. */
        LOCAL_EXEC
    }

    private final GlobalVariable variable;

    Variable(IrBuilder builder, GlobalVariable variable) {
        super(builder, variable);
        this.variable = variable;
    }

    /** Makes this module define the variable, with a constant that may hold the variable's own address. */
    public Variable initialize(Value initial) {
        Checks.requireType(initial, variable.valueType());
        variable.setInitializer(initial.constantIn(builder.draft));
        return this;
    }

    /** Promises that nothing writes to it. */
    public Variable readOnly() {
        variable.setConstant(true);
        return this;
    }

    /** Gives each thread a copy of its own. The compiler picks the fastest model that is right. */
    public Variable threadLocal() {
        return threadLocal(ThreadLocalModel.GENERAL_DYNAMIC);
    }

    /** Gives each thread a copy of its own, and promises that a model is right. */
    public Variable threadLocal(ThreadLocalModel model) {
        variable.setTlsModel(GlobalValue.TlsModel.valueOf(model.name()));
        return this;
    }

    /** Tells debuggers the name and type that the source gives it, at the {@linkplain IrBuilder#at current location}. */
    public Variable describe(String name, DebugType sourceType) {
        SourceLocation location = builder.requireLocation();
        DraftDebugInfo debug = builder.draft.debug;
        DebugNode description = DebugNode.distinct("DIGlobalVariable")
                .with("name", Checks.name(name))
                .with("scope", debug.unitNode())
                .with("file", debug.file(Spelling.raw(location.file())))
                .with("line", location.line())
                .with("type", sourceType.node)
                .with("isLocal", variable.linkage().isLocal())
                .with("isDefinition", true);
        Checks.require(debug.describe(variable, description), "expected a variable without a description", variable);
        return this;
    }

    @Override
    Variable self() {
        return this;
    }
}
