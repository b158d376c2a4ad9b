package dev.inlay.api.ir;

import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** The instructions of a {@link Block} for a managed runtime: its collector, its patching and its registers. */
abstract sealed class RuntimeInstructions extends CallInstructions permits Block {
    RuntimeInstructions(Procedure procedure) {
        super(procedure);
    }

    /**
     * A call during which objects may move, in a {@linkplain Procedure#collected() collected} function. A front end that
     * compiles with {@code rewriteStatepoints} makes plain calls instead.
     *
     * @param stackMapId the id of the call's record in the stack map
     * @param live the references that are used after the call, and the bases of the derived ones
     */
    public Statepoint statepoint(long stackMapId, Procedure callee, List<Value> arguments, List<Value> live) {
        return statepoint(stackMapId, Invocation.of(callee, arguments.toArray(new Value[0])), live);
    }

    /** Any call as a statepoint: through a pointer, with deopt values, or patchable. */
    public Statepoint statepoint(long stackMapId, Invocation call, List<Value> live) {
        Value token = call(Statepoint.wrap(this, stackMapId, call, live));
        return new Statepoint(this, token, call.signature, live, null);
    }

    /**
     * A statepoint that ends the block as an invoke does. Only it may lead to {@code normal} and {@code unwind}. Its
     * result and relocates go to {@code normal}; {@link Statepoint#landingPad} starts the other.
     */
    public Statepoint invokeStatepoint(long stackMapId, Invocation call, List<Value> live, Block normal, Block unwind) {
        Value token = invoke(Statepoint.wrap(this, stackMapId, call, live), normal, unwind);
        return new Statepoint(normal, token, call.signature, live, unwind);
    }

    /** Records in the stack map where some values are here, and keeps the next {@code shadowBytes} safe to overwrite. */
    public void stackMap(long id, int shadowBytes, Value... recorded) {
        List<Value> arguments = new ArrayList<>(List.of(Value.of(IrType.I64, id), Value.of(IrType.I32, shadowBytes)));
        arguments.addAll(List.of(recorded));
        Type function = types.function(Type.VOID, List.of(Type.I64, Type.I32), true);
        call(declared(Intrinsic.STACKMAP, function), arguments.toArray(new Value[0]));
    }

    /**
     * A call in some bytes that the runtime may overwrite, with a stack map record of their start and of some values.
     * If the callee is a null pointer, the bytes are all no-ops.
     */
    public Value patchpoint(long id, int bytes, Invocation call, Value... recorded) {
        List<Value> arguments = new ArrayList<>(List.of(
                Value.of(IrType.I64, id),
                Value.of(IrType.I32, bytes),
                call.callee,
                Value.of(IrType.I32, call.arguments.size())));
        int first = arguments.size();
        arguments.addAll(call.arguments);
        arguments.addAll(List.of(recorded));
        Type result = call.signature.type().returnType();
        Type function = types.function(result, List.of(Type.I64, Type.I32, Type.PTR, Type.I32), true);
        Invocation wrapper =
                Invocation.of(declared(Intrinsic.PATCHPOINT, function, result), arguments.toArray(new Value[0]));
        wrapper.signature = wrapper.signature.withConvention(call.signature.convention());
        for (int index = 0; index < call.arguments.size(); index++) {
            Attributes attributes = call.signature.parameter(index);
            wrapper.signature = wrapper.signature.withParameter(first + index, attributes);
        }
        wrapper.bundles.putAll(call.bundles);
        return call(wrapper);
    }

    /**
     * Ends the block by leaving compiled code: calls the runtime's {@code __llvm_deoptimize} with the arguments, and
     * with a stack map record of {@code state}. The runtime finishes the function's work; a scalar that it returns
     * is the function's result.
     */
    public void deoptimize(List<Value> arguments, List<Value> state) {
        Type result = body.function().valueType().returnType();
        Type function = types.function(result, List.of(), true);
        Procedure callee = result.isVoid()
                ? procedure.builder.intrinsic("llvm.experimental.deoptimize.isVoid", function)
                : declared(Intrinsic.DEOPTIMIZE, function, result);
        Value returned =
                call(Invocation.of(callee, arguments.toArray(new Value[0])).deopt(state.toArray(new Value[0])));
        append(result.isVoid() ? create(Opcode.RET, Type.VOID) : create(Opcode.RET, Type.VOID, returned));
    }

    /**
     * Makes a {@link Procedure#local} a root of the shadow stack, in the first block of a function that is {@code
     * collected("shadow-stack")}.
     *
     * @param metadata a constant pointer that the collector finds in the frame's map, or a null pointer
     */
    public void root(Value slot, Value metadata) {
        metadata.constant();
        call(declared(Intrinsic.GCROOT, types.function(Type.VOID, List.of(Type.PTR, Type.PTR), false)), slot, metadata);
    }

    /** The stack pointer, or a register that is reserved, by the name that assembly has for it. */
    public Value readRegister(IrType type, String name) {
        Type function = types.function(type.sized(), List.of(Type.METADATA), false);
        return call(declared(Intrinsic.READ_REGISTER, function, type.type), Value.metadata(name));
    }

    /** Sets a register that is reserved. */
    public void writeRegister(String name, Value value) {
        Type function =
                types.function(Type.VOID, List.of(Type.METADATA, value.type().sized()), false);
        call(declared(Intrinsic.WRITE_REGISTER, function, value.type), Value.metadata(name), value);
    }
}
