package dev.inlay.internal.lower.call;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.code.Register;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.lower.operation.Operations;
import dev.inlay.internal.lower.stack.Allocas;
import dev.inlay.internal.lower.stack.Survey;
import dev.inlay.internal.lower.value.Context;
import dev.inlay.internal.machine.Settings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The target's conventions, and what else the lowering of calls shares. */
public final class Abi {
    public final Context context;
    public final Operations operations;
    public final Allocas allocas;
    public final Survey survey;
    final Carriers carriers;

    /** The integer type of a register's width. */
    final Type word;

    final int wordBytes;
    final int integerBank;

    private final @Nullable Convention[] conventions = new Convention[CallingConvention.values().length];

    public Abi(Context context, Operations operations, Allocas allocas, Survey survey) {
        this.context = context;
        this.operations = operations;
        this.allocas = allocas;
        this.survey = survey;
        this.wordBytes = context.machine.pointer().bytes();
        this.word = wordBytes == Long.BYTES ? Type.I64 : Type.I32;
        this.integerBank = Register.bank(context.machine.stackPointer());
        this.carriers = new Carriers(context, operations, allocas, word);
    }

    public Convention convention(CallingConvention kind) {
        Convention known = conventions[kind.ordinal()];
        if (known == null) {
            Settings c = Objects.requireNonNull(declared("c"));
            String keyword = kind.keyword();
            Settings own = declared(keyword.substring(0, keyword.length() - "cc".length()));
            if (own == null && kind == CallingConvention.SWIFT_TAIL) {
                own = declared("swift");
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

    private @Nullable Settings declared(String name) {
        for (Settings settings : context.machine.settings("Convention")) {
            if (settings.text("name").equals(name)) {
                return settings;
            }
        }
        return null;
    }
}
