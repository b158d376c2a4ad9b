package dev.inlay.api.ir;

import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Limits;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.CompileError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that there is to say about a call, which a {@link Block} then makes as a call, an invoke, a statepoint or a
 * patchpoint. Each setter returns this object.
 *
 * <pre>{@code
 * block.call(Invocation.of(type, pointer, receiver).convention(Convention.FAST).deopt(index, local));
 * }</pre>
 */
public final class Invocation {
    /** What inline assembly needs beyond its constraints. */
    public enum AssemblyOption {
        /** It does more than yield its outputs, so it is never removed or moved. */
        SIDE_EFFECTS,
        /** It makes calls, so the stack must be aligned. */
        ALIGN_STACK,
        /** It is in Intel's syntax. */
        INTEL_DIALECT,
        /** It may throw. */
        MAY_UNWIND
    }

    final Value callee;
    final List<Value> arguments;
    final Map<String, List<Value>> bundles = new LinkedHashMap<>();
    Signature signature;
    int flags;

    Invocation(Signature signature, Value callee, List<Value> arguments) {
        Type type = signature.type();
        int count = type.parameterCount();
        Checks.require(
                type.isVariadic() ? arguments.size() >= count : arguments.size() == count,
                "expected " + count + " arguments",
                arguments.size());
        for (int index = 0; index < count; index++) {
            Checks.requireType(arguments.get(index), type.parameter(index));
        }
        this.signature = signature;
        this.callee = callee;
        this.arguments = arguments;
    }

    /** A direct call, with the callee's convention and attributes. */
    public static Invocation of(Procedure callee, Value... arguments) {
        return new Invocation(callee.signatureForCall(), callee, List.of(arguments));
    }

    /** A call through a pointer, with the C convention and no attributes. */
    public static Invocation of(IrType functionType, Value callee, Value... arguments) {
        Checks.requireType(callee, Type.PTR);
        return new Invocation(Signature.plain(functionType.function()), callee, List.of(arguments));
    }

    /**
     * Inline assembly, in LLVM's notation: {@code $0} is the first operand, and the constraints are like {@code "=r,r"}.
     *
     * @param functionType its result is the output, or a struct of the outputs
     */
    public static Invocation assembly(
            IrType functionType, String text, String constraints, Set<AssemblyOption> options, Value... arguments) {
        Constant code = new Constant.InlineAsm(
                Type.PTR,
                Spelling.raw(text),
                Spelling.raw(constraints),
                options.contains(AssemblyOption.SIDE_EFFECTS),
                options.contains(AssemblyOption.ALIGN_STACK),
                options.contains(AssemblyOption.INTEL_DIALECT),
                options.contains(AssemblyOption.MAY_UNWIND),
                CompileError.NO_POSITION,
                CompileError.NO_POSITION);
        return of(functionType, new Value(code), arguments);
    }

    /** Sets the calling convention, which must be the callee's. */
    public Invocation convention(Procedure.Convention convention) {
        signature = signature.withConvention(convention.model());
        return this;
    }

    /** Adds attributes of the callee that hold for this call. */
    public Invocation attribute(IrAttribute... attributes) {
        signature = signature.withAttributes(IrAttribute.ofFunction(attributes));
        return this;
    }

    /** Adds attributes of an argument, counted from 0. */
    public Invocation argumentAttribute(int index, IrAttribute... attributes) {
        signature = signature.withParameter(index, IrAttribute.ofValue(arguments.get(index).type, attributes));
        return this;
    }

    /** Adds attributes of the result. */
    public Invocation resultAttribute(IrAttribute... attributes) {
        signature = signature.withResult(IrAttribute.ofValue(signature.type().returnType(), attributes));
        return this;
    }

    /** Adds floating-point flags. */
    public Invocation flags(IrFlag... added) {
        flags |= IrFlag.mask(Opcode.CALL, signature.type().returnType(), added);
        return this;
    }

    /** Promises that the callee uses none of the caller's stack slots, so that the call may become a jump. */
    public Invocation tail() {
        return tailKind(Flags.TAIL);
    }

    /** Demands that the call become a jump. A return of its result must follow it. */
    public Invocation mustTail() {
        return tailKind(Flags.MUSTTAIL);
    }

    /** Forbids that the call become a jump. */
    public Invocation noTail() {
        return tailKind(Flags.NOTAIL);
    }

    /** Gives the values from which a runtime rebuilds the frame. The call's stack map record says where they are. */
    public Invocation deopt(Value... state) {
        return bundle(Bundle.DEOPT, state);
    }

    /** Sets an operand bundle, such as {@code gc-transition}. */
    public Invocation bundle(String tag, Value... values) {
        bundles.put(Checks.name(tag), List.of(values));
        return this;
    }

    /** Sets the id of the stack map record, for a call that the compiler turns into a statepoint. */
    public Invocation stackMapId(long id) {
        return attribute(IrAttribute.quoted(Statepoints.ID_ATTRIBUTE, Long.toUnsignedString(id)));
    }

    /** Makes a statepoint reserve some bytes of no-ops in place of its call, for the runtime to fill. */
    public Invocation patchable(int bytes) {
        Checks.require(
                bytes >= 0 && bytes <= Limits.PATCHABLE_BYTES,
                "expected from 0 to " + Limits.PATCHABLE_BYTES + " bytes",
                bytes);
        return attribute(IrAttribute.quoted(Statepoints.PATCH_BYTES_ATTRIBUTE, Integer.toString(bytes)));
    }

    private Invocation tailKind(int kind) {
        flags = flags & Flags.FAST | kind;
        return this;
    }
}
