package dev.inlay.internal.dag.lower.call;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.machine.code.FunctionAbi;
import dev.inlay.internal.support.CompileError;

/**
 * Decides whether a function rounds its stack pointer down on entry. It does if it cannot trust its caller, or if it
 * passes an object or a wide vector that needs more alignment than the stack has. Only the outgoing arguments move, as they do for a
 * dynamic {@code alloca}: the slots are reached through the frame pointer.
 */
public final class Realignment {
    private static final int LARGEST = 1 << 20;

    private Realignment() {}

    /** Prepares the frame, and gives the alignment to round to, or 0. */
    public static int plan(Abi abi, Body body) {
        Function function = body.function();
        FunctionAbi frame = abi.context.function.abi;
        boolean distrusts = function.attributes().stackAlignment() != 0
                || function.attributes().has("stackrealign");
        long alignment = Math.max(frame.stackAlignment, function.attributes().stackAlignment());
        for (int index = 0; index < abi.survey.callsWithObjects.size(); index++) {
            Signature call = body.signature(abi.survey.callsWithObjects.get(index));
            for (Attributes argument : call.parameters()) {
                if (argument.has(Attribute.BYVAL)
                        && !abi.convention(call.convention()).has(Trait.BYVAL_BY_REFERENCE)) {
                    alignment = Math.max(alignment, abi.carriers.stackAlignment(argument));
                }
            }
        }
        for (int index = 0; abi.context.parts.holdsWide() && index < abi.survey.callsWithVectors.size(); index++) {
            alignment = Math.max(alignment, ofVectors(abi, body, abi.survey.callsWithVectors.get(index)));
        }
        if (frame.naked || (!distrusts && alignment == frame.stackAlignment)) {
            return 0;
        }
        if (alignment > LARGEST) {
            throw new CompileError(
                    function.position(), "the stack can be aligned to at most " + LARGEST + " bytes, not " + alignment);
        }
        frame.entryAlignment = distrusts ? Math.min(abi.wordBytes, frame.stackAlignment) : 0;
        frame.hasDynamicStack = true;
        frame.needsFramePointer = true;
        return (int) alignment;
    }

    /** The alignment of the wide vectors that a call passes on the stack, or 0. */
    private static int ofVectors(Abi abi, Body body, int call) {
        Signature signature = body.signature(call);
        ArgumentAssigner arguments = ArgumentAssigner.ofArguments(
                abi, abi.convention(signature.convention()), signature.type().isVariadic());
        for (int index = 0; index < body.argumentCount(call); index++) {
            arguments.add(
                    body.type(body.argument(call, index)),
                    Attributes.NONE,
                    index >= signature.type().parameterCount());
        }
        for (ArgumentLocation place : arguments.places) {
            if (place.registers().length == 0 && abi.context.parts.isWide(place.carrier())) {
                return arguments.stackAlignment(place.carrier());
            }
        }
        return 0;
    }
}
