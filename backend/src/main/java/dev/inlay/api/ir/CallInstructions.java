package dev.inlay.api.ir;

import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The instructions of a {@link Block} that call, and those that catch what a call throws. */
abstract sealed class CallInstructions extends MemoryInstructions permits RuntimeInstructions {
    CallInstructions(Procedure procedure) {
        super(procedure);
    }

    /** A call. If the callee returns nothing, the result cannot be used. */
    public Value call(Procedure callee, Value... arguments) {
        return call(Invocation.of(callee, arguments));
    }

    /** A call through a pointer. */
    public Value callIndirect(IrType functionType, Value callee, Value... arguments) {
        return call(Invocation.of(functionType, callee, arguments));
    }

    /** Any call: a tail call, one with attributes or deopt values, or inline assembly. */
    public Value call(Invocation call) {
        return append(createCall(Opcode.CALL, call, NO_TARGETS));
    }

    /** Calls an intrinsic by its full name, such as {@code llvm.sqrt.f64}, and declares it if that is still to do. */
    public Value intrinsic(String name, IrType result, Value... arguments) {
        IrType[] parameters = new IrType[arguments.length];
        for (int index = 0; index < arguments.length; index++) {
            parameters[index] = arguments[index].type();
        }
        IrBuilder builder = procedure.builder;
        Procedure callee = builder.intrinsic(name, builder.functionType(result, parameters).type);
        Type declared = callee.function.valueType().returnType();
        Checks.require(declared == result.type, "expected the result type " + declared, result);
        return call(callee, arguments);
    }

    /** A call that goes on in {@code normal}, which may use its result, or in the landing pad {@code unwind}. */
    public Value invoke(Procedure callee, Block normal, Block unwind, Value... arguments) {
        return invoke(Invocation.of(callee, arguments), normal, unwind);
    }

    /** Any call that goes on in {@code normal} or in the landing pad {@code unwind}. */
    public Value invoke(Invocation call, Block normal, Block unwind) {
        return append(createCall(Opcode.INVOKE, call, normal, unwind));
    }

    /** LLVM's {@code callbr}: inline assembly that goes on in {@code next}, or jumps to a label, constraint {@code !i}. */
    public Value callBranch(Invocation assembly, Block next, Block... labels) {
        List<Block> targets = new ArrayList<>(List.of(next));
        targets.addAll(List.of(labels));
        return append(createCall(Opcode.CALLBR, assembly, targets.toArray(NO_TARGETS)));
    }

    /**
     * Starts a landing pad, and yields the exception and its selector as {@code { ptr, i32 }}.
     *
     * @param cleanup whether the pad runs for exceptions that it does not catch
     * @param caught the descriptors of the types to catch; a null pointer catches all, and an array is a filter
     */
    public Value landingPad(boolean cleanup, Value... caught) {
        return landingPad(types.struct(List.of(Type.PTR, Type.I32), false), cleanup, caught);
    }

    Value landingPad(Type type, boolean cleanup, Value[] caught) {
        for (Value descriptor : caught) {
            descriptor.constant();
        }
        int pad = create(Opcode.LANDINGPAD, type, caught);
        body.setFlags(pad, cleanup ? Flags.CLEANUP : 0);
        return append(pad);
    }

    /** The declaration of the variant of an intrinsic for some types. */
    Procedure declared(Intrinsic intrinsic, Type function, Type... overloads) {
        return procedure.builder.intrinsic(intrinsic.nameFor(List.of(overloads)), function);
    }

    int createCall(Opcode opcode, Invocation call, Block... targets) {
        Checks.require(
                opcode == Opcode.CALL || call.flags == 0,
                "expected no tail call and no flags",
                "them on " + opcode.keyword());
        List<Value> operands = new ArrayList<>(call.arguments.size() + 1);
        operands.add(call.callee);
        operands.addAll(call.arguments);
        List<Bundle> bundles = new ArrayList<>();
        for (Map.Entry<String, List<Value>> bundle : call.bundles.entrySet()) {
            bundles.add(new Bundle(
                    bundle.getKey(), operands.size(), bundle.getValue().size()));
            operands.addAll(bundle.getValue());
        }
        int instruction = create(opcode, call.signature.type().returnType(), operands.toArray(new Value[0]), targets);
        body.setCall(instruction, call.signature, List.copyOf(bundles));
        body.setFlags(instruction, call.flags);
        return instruction;
    }
}
