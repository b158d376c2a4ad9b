package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.stack.Allocas;
import dev.inlay.internal.dag.lower.stack.FunctionTraits;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.SymbolPool;
import dev.inlay.internal.machine.settings.ConventionSettings;
import dev.inlay.internal.support.CompileError;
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

    private final @Nullable Convention[] conventions =
            new Convention[CallingConvention.all().size()];

    /** The refusal that awaits the function if it turns out to need a frame pointer. */
    private @Nullable CompileError lostFramePointer;

    /** Whether the function has the attribute that {@code -tailcallopt} gives to all. */
    private boolean tailCallOpt;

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
        Convention known = conventions[kind.index()];
        if (known == null) {
            ConventionSettings c = Objects.requireNonNull(context.machine.convention("c"));
            ConventionSettings own = context.machine.convention(kind.name());
            if (own == null && kind == CallingConvention.SWIFT_TAIL) {
                own = context.machine.convention("swift");
            }
            if (own == null && !kind.isDerivable()) {
                throw context.error(kind.keyword() + " is not supported here on " + context.machine.name());
            }
            known = kind != CallingConvention.C && c.aliases().contains(kind.name())
                    ? convention(CallingConvention.C)
                    : new Convention(context.machine, kind, own == null ? c : own, c);
            conventions[kind.index()] = known;
        }
        return known;
    }

    /** Starts on a function. */
    public void begin() {
        lostFramePointer = null;
        tailCallOpt = context.body().function().attributes().has("tailcallopt");
    }

    /** The convention of the function itself or of one of its calls, which is noted if it takes the frame pointer. */
    Convention use(Signature signature) {
        Convention convention = convention(signature.convention());
        if (signature.type().isVariadic() && convention.has(Trait.VARIADIC_FUNCTIONS_WITHOUT_FLOATS)) {
            convention = convention.withoutFloats();
        }
        if (!convention.keepsFramePointer() && lostFramePointer == null) {
            lostFramePointer = context.error(signature.convention().keyword()
                    + " is not supported in a function that needs a frame pointer, since it uses that register");
        }
        return convention;
    }

    /** Refuses the function if a convention has taken the frame pointer that it now needs. */
    public void checkFramePointer() {
        if (lostFramePointer != null && context.function.abi.needsFramePointer) {
            throw lostFramePointer;
        }
    }

    boolean guaranteesTailCalls(Convention convention) {
        return convention.guaranteesTailCalls(tailCallOpt);
    }

    /** Whether a callee removes its own arguments, which lets it make a tail call with more or fewer. */
    boolean calleePops(Convention convention, Signature signature) {
        return (guaranteesTailCalls(convention) || convention.has(Trait.CALLEE_POPS))
                && !convention.has(Trait.CALLER_ALWAYS_POPS)
                && !signature.type().isVariadic();
    }

    /** What such a callee removes. For tail calls, that and a pushed return address keep the stack aligned. */
    int poppedBytes(Convention convention, ArgumentAssigner arguments) {
        if (!guaranteesTailCalls(convention)) {
            return arguments.stackBytes();
        }
        return (int) DataLayout.alignUp(arguments.stackBytes() + pushedBytes(), convention.stackAlignment)
                - pushedBytes();
    }

    /** The size of the return address, if calls push it. */
    int pushedBytes() {
        return context.machine.returnAddress() == Register.NONE ? wordBytes : 0;
    }

    /**
     * Whether a direct call must not go through a linker's stub, which knows only the C convention and may overwrite
     * any other register, and which binds lazily.
     */
    boolean avoidsStubs(Call call, @Nullable Function callee) {
        Convention c = convention(CallingConvention.C);
        if (callee == null
                || (call.convention == c && !callee.has(Attribute.NONLAZYBIND))
                || callee.isDsoLocal()
                || !(callee.isDeclaration() || context.function.options.positionIndependent)
                || !context.covers(Op.GOT, context.build.pointer)) {
            return false;
        }
        if (callee.has(Attribute.NONLAZYBIND)) {
            return true;
        }
        RegisterSet unsafe = c.clobbers.minus(Convention.setOf(c.resultAddress));
        for (int[] bank : c.arguments) {
            unsafe = unsafe.minus(RegisterSet.of(bank));
        }
        return unsafe.intersects(call.arguments.registers())
                || !unsafe.minus(call.convention.clobbers).isEmpty();
    }

    /** The node of what a call in the IR calls. */
    public int callee(Call call, int instruction) {
        Body body = context.body();
        Function callee = body.calledFunction(instruction);
        if (callee == null || !avoidsStubs(call, callee)) {
            return context.values.get(body.callee(instruction));
        }
        int address = context.build.symbolAddress(
                Op.GOT, context.function.symbols.of(SymbolPool.Kind.GLOBAL, callee.index()));
        // The copy keeps selection from folding the symbol into the call.
        return context.build.effect(Op.COPY, context.build.pointer, 0, address, Dag.NONE, Dag.NONE);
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
}
