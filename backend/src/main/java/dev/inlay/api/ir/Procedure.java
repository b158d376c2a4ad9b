package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.built.DraftBody;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function of the module. As a value, it is the function's address. */
public final class Procedure extends Global<Procedure> {
    /** A calling convention, named after LLVM's. A target may refuse one. */
    public enum Convention {
        /** The platform's own. This is the default. */
        C(CallingConvention.C),
        /** {@code fastcc}: whatever is fastest, between functions that one compiler builds. */
        FAST(CallingConvention.FAST),
        /** {@code coldcc}: for a function that is seldom called. */
        COLD(CallingConvention.COLD),
        /** {@code ghccc}: no register is preserved, and all arguments are in registers. */
        GHC(CallingConvention.GHC),
        /** {@code anyregcc}: for a patchpoint, whose record says where the arguments are. */
        ANY_REG(CallingConvention.ANY_REG),
        /** {@code preserve_mostcc}: the callee preserves nearly all integer registers. */
        PRESERVE_MOST(CallingConvention.PRESERVE_MOST),
        /** {@code preserve_allcc}: the callee preserves nearly all registers. */
        PRESERVE_ALL(CallingConvention.PRESERVE_ALL),
        /** {@code swiftcc}. */
        SWIFT(CallingConvention.SWIFT),
        /** {@code cxx_fast_tlscc}: for the accessor of a C++ thread-local. */
        CXX_FAST_TLS(CallingConvention.CXX_FAST_TLS),
        /** {@code tailcc}: a call in tail position never grows the stack. */
        TAIL(CallingConvention.TAIL),
        /** {@code swifttailcc}. */
        SWIFT_TAIL(CallingConvention.SWIFT_TAIL),
        /** {@code preserve_nonecc}: the callee preserves no register. */
        PRESERVE_NONE(CallingConvention.PRESERVE_NONE),
        /** {@code win64cc}: that of 64-bit Windows. */
        WIN64(CallingConvention.WIN64);

        @SuppressWarnings("ImmutableEnumChecker")
        private final CallingConvention model;

        Convention(CallingConvention model) {
            this.model = model;
        }

        CallingConvention model() {
            return model;
        }
    }

    final Function function;

    /** The scope of the instructions that are added now; null until a location is given. */
    @Nullable
    DebugScope entered;

    /** Where the function was declared, if that was said. */
    private final @Nullable SourceLocation declared;

    private @Nullable DebugScope outermost;
    private @Nullable Block entry;
    private boolean called;

    Procedure(IrBuilder builder, Function function) {
        super(builder, function);
        this.function = function;
        this.declared = builder.location;
    }

    /** A parameter, counted from 0. */
    public Value parameter(int index) {
        return new Value(draftBody().body, parameterIndex(index));
    }

    /** Adds an empty block. The first is where the function starts. */
    public Block newBlock() {
        function.setHasBody(true);
        Block block = new Block(this);
        entry = entry == null ? block : entry;
        return block;
    }

    /**
     * Reserves stack space for the whole call, and returns its address. If the address is only loaded from and stored
     * to, the compiler keeps the value in registers, so a front end need not make phis.
     *
     * @throws IllegalStateException if the function has no block yet
     */
    public Value local(IrType type, MemoryOption... options) {
        if (entry == null) {
            throw new IllegalStateException(function + " has no block yet");
        }
        return entry.prependAlloca(type, options);
    }

    /** Makes the function's references known to a collector, by the strategy {@code statepoint-example}. */
    public Procedure collected() {
        return collected("statepoint-example");
    }

    /** Names the function's strategy of collection. With {@code shadow-stack}, roots are {@linkplain Block#root slots}. */
    public Procedure collected(String strategy) {
        function.setGc(Checks.name(strategy));
        return this;
    }

    /** Sets the function that the unwinder asks about this one's landing pads. */
    public Procedure personality(Procedure personality) {
        function.setPersonality(personality.constantIn(builder.draft));
        return this;
    }

    /** Puts constant data just before the function's address. */
    public Procedure prefix(Value data) {
        data.type().sized();
        function.setPrefix(data.constantIn(builder.draft));
        return this;
    }

    /** Puts constant data at the function's address, where it runs before the code. */
    public Procedure prologue(Value data) {
        data.type().sized();
        function.setPrologue(data.constantIn(builder.draft));
        return this;
    }

    /**
     * Sets the calling convention, which direct calls follow.
     *
     * @throws IllegalStateException if a call has been made with the old one
     */
    public Procedure convention(Convention convention) {
        if (called && convention.model() != function.signature().convention()) {
            throw new IllegalStateException(function + " has been called with another convention");
        }
        return signed(function.signature().withConvention(convention.model()));
    }

    /** Adds attributes of the function itself. */
    public Procedure attribute(IrAttribute... attributes) {
        return signed(function.signature().withAttributes(IrAttribute.ofFunction(attributes)));
    }

    /** Short for {@code attribute(IrAttribute.of(name, value))}, as in {@code attribute("frame-pointer", "all")}. */
    public Procedure attribute(String name, String value) {
        return attribute(IrAttribute.of(name, value));
    }

    /** Adds attributes of a parameter, such as {@link IrAttribute#byValue}. */
    public Procedure parameterAttribute(int index, IrAttribute... attributes) {
        Signature old = function.signature();
        return signed(
                old.withParameter(index, IrAttribute.ofValue(old.type().parameter(parameterIndex(index)), attributes)));
    }

    /** Adds attributes of the result. */
    public Procedure resultAttribute(IrAttribute... attributes) {
        Signature old = function.signature();
        return signed(old.withResult(IrAttribute.ofValue(old.type().returnType(), attributes)));
    }

    /** Says that an integer parameter is extended to a whole register, as C's conventions ask for narrow ones. */
    public Procedure extendParameter(int index, boolean signed) {
        return parameterAttribute(index, signed ? IrAttribute.SIGN_EXTEND : IrAttribute.ZERO_EXTEND);
    }

    /** Says that an integer result is extended to a whole register. */
    public Procedure extendResult(boolean signed) {
        return resultAttribute(signed ? IrAttribute.SIGN_EXTEND : IrAttribute.ZERO_EXTEND);
    }

    /**
     * The function's outermost scope in the source, for its variables. It starts at the location where the function
     * was added, or else at the {@linkplain IrBuilder#at current one}.
     *
     * @throws IllegalStateException if there is neither
     */
    public DebugScope scope() {
        if (outermost == null) {
            outermost = DebugScope.of(this, declared != null ? declared : builder.requireLocation());
        }
        return outermost;
    }

    @Override
    Procedure self() {
        return this;
    }

    DraftBody draftBody() {
        return builder.draft.body(function);
    }

    /** The signature for a call that is made now. */
    Signature signatureForCall() {
        called = true;
        return function.signature();
    }

    /** The {@link Body#debugLocation} of an instruction that is added now. */
    int currentLocation() {
        SourceLocation location = builder.location;
        return location == null ? DebugInfo.NONE : (entered != null ? entered : scope()).locate(location);
    }

    private int parameterIndex(int index) {
        return Objects.checkIndex(index, function.valueType().parameterCount());
    }

    private Procedure signed(Signature signature) {
        function.setSignature(signature);
        return this;
    }
}
