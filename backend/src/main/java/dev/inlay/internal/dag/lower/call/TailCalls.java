package dev.inlay.internal.dag.lower.call;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.stack.StackProtector;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.machine.MachineOpcode.Flow;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.RegisterSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns a call whose result is returned into a jump, where that is asked for and possible. */
public final class TailCalls {
    private static final long EXTENSIONS = Attribute.SIGNEXT.mask() | Attribute.ZEROEXT.mask();

    private final Abi abi;
    private final LoweringContext context;
    private final StackProtector protector;

    /** Where an indirect tail call takes its callee, once that has been looked up. */
    private @Nullable RegisterSet calleeRegisters;

    public TailCalls(Abi abi, StackProtector protector) {
        this.abi = abi;
        this.context = abi.context;
        this.protector = protector;
    }

    /** Ends the block with the call, or else builds nothing that has an effect and gives false. */
    public boolean lower(int instruction, Callee self) {
        Body body = context.body();
        if (!body.has(instruction, Flags.TAIL | Flags.MUSTTAIL) || body.opcode(instruction) != Opcode.CALL) {
            return false;
        }
        Signature signature = body.signature(instruction);
        boolean required = body.has(instruction, Flags.MUSTTAIL);
        boolean guaranteed = self.convention.guaranteesTailCalls
                && signature.convention() == body.function().signature().convention();
        if (!required && !((guaranteed || isWorthTrying(body, signature)) && isReturned(body, instruction))) {
            return false;
        }
        Call call = new Call(abi, signature, self.resultAddress);
        call.passArguments(instruction, 0, body.argumentCount(instruction));
        String obstacle = body.calledFunction(instruction) == null && occupiesCalleeRegister(call, signature)
                ? "an argument takes the register that the callee's address needs"
                : obstacle(call, self, signature, required || guaranteed);
        if (obstacle == null) {
            emit(call, self, instruction);
        } else if (required || guaranteed) {
            throw context.error("this tail call cannot be guaranteed: " + obstacle);
        }
        return obstacle == null;
    }

    private boolean isWorthTrying(Body body, Signature signature) {
        return context.function.options.optimize
                && !protector.isActive()
                && !abi.survey.callsReturningTwice
                && !signature.has(Attribute.NORETURN)
                && !"true".equals(body.function().attributes().string("disable-tail-calls"));
    }

    /** Whether nothing follows but a return of the call's value or of nothing, here or in the next block. */
    private static boolean isReturned(Body body, int call) {
        int next = skipMarkers(body, body.next(call));
        boolean jumps = body.opcode(next) == Opcode.BR;
        int last = jumps ? skipMarkers(body, body.firstNonPhi(body.target(next, 0))) : next;
        if (body.opcode(last) != Opcode.RET) {
            return false;
        }
        if (body.operandCount(last) == 0) {
            return true;
        }
        int returned = body.operand(last, 0);
        if (jumps && body.opcode(returned) == Opcode.PHI && body.block(returned) == body.block(last)) {
            return isOnlyInput(body, returned, body.block(call), call);
        }
        return returned == call;
    }

    /** The search is bounded, since every predecessor of a huge phi may ask. */
    private static boolean isOnlyInput(Body body, int phi, int predecessor, int value) {
        for (int index = Math.min(body.operandCount(phi), 256) - 1; index >= 0; index--) {
            if (body.target(phi, index) == predecessor) {
                return body.operand(phi, index) == value;
            }
        }
        return false;
    }

    private static int skipMarkers(Body body, int start) {
        int at = start;
        while (body.intrinsic(at) == Intrinsic.LIFETIME_END) {
            at = body.next(at);
        }
        return at;
    }

    private @Nullable String obstacle(Call call, Callee self, Signature signature, boolean insist) {
        if (!context.covers(Op.TAIL_CALL, ValueType.VOID)) {
            return context.machine.name() + " describes no tail call";
        }
        if (!context.function.abi.preserved.minus(call.convention.preserved).isEmpty()) {
            return "the callee preserves fewer registers";
        }
        if (!returnsAlike(call, self, signature)) {
            return "the callee returns its result differently";
        }
        int needed =
                Math.max(call.arguments.stackBytes(), call.convention.guaranteesTailCalls ? Call.TAIL_AREA_BYTES : 0);
        if (needed > (insist ? self.incomingBytes() : 0)) {
            return "its arguments take " + needed + " bytes of stack, and there are " + self.incomingBytes();
        }
        boolean passesError = false;
        for (int index = 0; index < call.values.size(); index++) {
            ArgumentLocation place = call.arguments.places.get(index);
            passesError |= place.kind() == ArgumentLocation.Kind.ERROR;
            if (!survivesEpilogue(place, call.values.get(index), self)) {
                return "an argument would not outlive this function's frame";
            }
        }
        for (ArgumentLocation parameter : self.parameters.places) {
            if (parameter.kind() == ArgumentLocation.Kind.ERROR && !passesError) {
                return "the error is not passed on";
            }
        }
        return null;
    }

    /** The target chose that register to suit C, but another convention may pass an argument in it. */
    private boolean occupiesCalleeRegister(Call call, Signature signature) {
        if (signature.convention() == CallingConvention.C) {
            return false;
        }
        for (int number = 0; calleeRegisters == null && number < context.machine.opcodeCount(); number++) {
            var opcode = context.machine.opcode(number);
            if (opcode.flow() == Flow.TAIL_CALL && Constraint.place(opcode.constraint(0)) == Constraint.FIXED) {
                calleeRegisters = RegisterSet.of(Constraint.argument(opcode.constraint(0)));
            }
        }
        return calleeRegisters != null
                && calleeRegisters.minus(call.arguments.registers()).isEmpty();
    }

    private boolean returnsAlike(Call call, Callee self, Signature signature) {
        Signature own = context.body().function().signature();
        boolean leavesFloat = call.results != null
                && !call.results.places.isEmpty()
                && hasExtended(call.results)
                && own.type().returnType().isVoid();
        if (leavesFloat || (call.results == null) != (self.results == null)) {
            return false;
        }
        if (self.returnsResultAddress()
                && (call.values.isEmpty()
                        || call.values.get(0) != self.resultAddress
                        || !call.arguments.places.get(0).attributes().has(Attribute.SRET))) {
            return false;
        }
        if (call.results != null
                && !call.results
                        .registers()
                        .minus(call.results.registers().minus(context.function.abi.preserved))
                        .isEmpty()) {
            return false;
        }
        return own.type().returnType().isVoid()
                || (Arrays.deepEquals(call.convention.results, self.convention.results)
                        && (own.result().mask()
                                        & EXTENSIONS
                                        & ~signature.result().mask())
                                == 0);
    }

    private static boolean hasExtended(ArgumentAssigner results) {
        for (ArgumentLocation place : results.places) {
            if (place.kind() == ArgumentLocation.Kind.EXTENDED) {
                return true;
            }
        }
        return false;
    }

    private boolean survivesEpilogue(ArgumentLocation place, int value, Callee self) {
        boolean fragile = place.kind() == ArgumentLocation.Kind.REFERENCE
                || place.kind() == ArgumentLocation.Kind.OBJECT_REFERENCE
                || place.kind() == ArgumentLocation.Kind.ERROR;
        for (int register : place.registers()) {
            fragile |= context.function.abi.preserved.contains(register);
        }
        if (!fragile) {
            return true;
        }
        // A register that the epilogue restores, or a cell that is the caller's, may be passed on as it came.
        for (int index = 0; place.kind() != ArgumentLocation.Kind.REFERENCE && index < self.received.size(); index++) {
            ArgumentLocation parameter = self.parameters.places.get(index);
            if (self.received.get(index) == value && parameter.kind() == place.kind()) {
                return place.kind() == ArgumentLocation.Kind.OBJECT_REFERENCE
                        || Arrays.equals(parameter.registers(), place.registers());
            }
        }
        return false;
    }

    private void emit(Call call, Callee self, int instruction) {
        Body body = context.body();
        int target = context.values.get(body.callee(instruction));
        for (int index = 0; index < call.values.size(); index++) {
            ArgumentLocation place = call.arguments.places.get(index);
            if (place.kind() == ArgumentLocation.Kind.OBJECT) {
                // It may lie in the very area that the arguments are about to overwrite.
                long alignment = abi.carriers.objectAlignment(place.attributes());
                call.values.set(index, abi.carriers.copyObject(place.attributes(), call.values.get(index), alignment));
            } else if (place.kind() == ArgumentLocation.Kind.OBJECT_REFERENCE) {
                ArgumentLocation plain = new ArgumentLocation(
                        ArgumentLocation.Kind.VALUE,
                        place.type(),
                        place.type(),
                        Attributes.NONE,
                        place.registers(),
                        place.offset());
                call.arguments.places.set(index, plain);
            }
        }
        protector.check();
        if (body.has(instruction, Flags.MUSTTAIL)
                && body.signature(instruction).type().isVariadic()) {
            for (int index = 0; index < self.unnamed.size(); index += 2) {
                call.forward(self.unnamed.get(index), self.unnamed.get(index + 1));
            }
        }
        call.send(call.arguments.stackBytes() == 0 ? NONE : self.incomingArea());
        Call.build(context.build, Op.TAIL_CALL, target, call.site, call.operands);
    }
}
