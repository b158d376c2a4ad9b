package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.stack.Allocas;
import dev.inlay.internal.dag.lower.stack.FunctionTraits;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.settings.ConventionSettings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The target's conventions, and what else the lowering of calls shares. */
public final class Abi {
    public final LoweringContext context;
    public final Operations operations;
    public final Allocas allocas;
    public final FunctionTraits survey;
    final ArgumentMoves carriers;

    /** The integer type of a register's width. */
    final Type word;

    final int wordBytes;
    final int integerBank;

    private final @Nullable Convention[] conventions = new Convention[CallingConvention.values().length];

    public Abi(LoweringContext context, Operations operations, Allocas allocas, FunctionTraits survey) {
        this.context = context;
        this.operations = operations;
        this.allocas = allocas;
        this.survey = survey;
        this.wordBytes = context.machine.pointer().bytes();
        this.word = wordBytes == Long.BYTES ? Type.I64 : Type.I32;
        this.integerBank = Register.bank(context.machine.stackPointer());
        this.carriers = new ArgumentMoves(context, operations, allocas, word);
    }

    public Convention convention(CallingConvention kind) {
        Convention known = conventions[kind.ordinal()];
        if (known == null) {
            ConventionSettings c = Objects.requireNonNull(context.machine.convention("c"));
            String keyword = kind.keyword();
            ConventionSettings own = context.machine.convention(keyword.substring(0, keyword.length() - "cc".length()));
            if (own == null && kind == CallingConvention.SWIFT_TAIL) {
                own = context.machine.convention("swift");
            }
            if (own == null && !isDerivedFromC(kind)) {
                throw context.error(keyword + " is not supported here on " + context.machine.name());
            }
            known = new Convention(context.machine, kind, own == null ? c : own, c);
            conventions[kind.ordinal()] = known;
        }
        return known;
    }

    /** The bank of the floats, or {@link Register#NONE} if they have none of their own. */
    int floatBank() {
        int bank = context.parts.isHeldFloat(Type.FLOAT) ? bankOf(ValueType.F32) : integerBank;
        return bank == integerBank ? Register.NONE : bank;
    }

    int bankOf(ValueType type) {
        return Objects.requireNonNull(context.machine.bank(type)).index();
    }

    /** The type as which a register of a bank is saved whole. */
    ValueType widest(int bank) {
        return bank == integerBank
                ? context.build.pointer
                : context.machine.banks().get(bank).widest();
    }

    private static boolean isDerivedFromC(CallingConvention kind) {
        return kind != CallingConvention.GHC
                && kind != CallingConvention.ANY_REG
                && kind != CallingConvention.PRESERVE_NONE
                && kind != CallingConvention.WIN64;
    }
}
