package dev.inlay.internal.dag.lower.call;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.stack.StackProtector;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.machine.MachineOpcode.Flow;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.FunctionAbi;
import dev.inlay.internal.machine.code.RegisterSet;
import java.util.Arrays;
import java.util.List;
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
        boolean guaranteed = abi.guaranteesTailCalls(self.convention)
                && signature.convention() == body.function().signature().convention();
        if (!required && !((guaranteed || isWorthTrying(body, signature)) && isReturned(body, instruction))) {
            return false;
        }
        Call call = new Call(abi, signature, self.resultAddress);
        call.passArguments(instruction, 0, body.argumentCount(instruction));
        Function callee = body.calledFunction(instruction);
        boolean insist = required || guaranteed;
        // A call that must be a jump takes its chance with the linker's stubs.
        boolean direct = callee != null && (!abi.avoidsStubs(call, callee) || (insist && !hasCalleeRegister(call)));
        String obstacle = direct || hasCalleeRegister(call)
                ? obstacle(call, self, signature, insist)
                : "an argument takes the register that the callee's address needs, or the convention preserves it";
        if (obstacle == null) {
            emit(
                    call,
                    self,
                    instruction,
                    direct ? context.values.get(body.callee(instruction)) : abi.callee(call, instruction));
        } else if (insist) {
            throw context.error("this tail call cannot be guaranteed: " + obstacle);
        }
        return obstacle == null;
    }

    private boolean isWorthTrying(Body body, Signature signature) {
        // Code in the convention of GHC makes only jumps, and counts on that at every level.
        return (context.function.options.optimize || signature.convention() == CallingConvention.GHC)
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
        FunctionAbi own = context.function.abi;
        RegisterSet keptWhole = call.convention.preserved.minus(call.convention.halfPreserved);
        if (!own.preserved.minus(call.convention.preserved).isEmpty()
                || !own.preserved.minus(own.halfPreserved).minus(keptWhole).isEmpty()) {
            return "the callee preserves fewer registers";
        }
        if (!returnsAlike(call, self, signature)) {
            return "the callee returns its result differently";
        }
        if (call.calleePops() != self.pops() && (call.calleePops() || self.poppedBytes() != 0)) {
            return "only one of the two functions pops its arguments";
        }
        if ((self.poppedBytes() - call.poppedBytes()) % self.convention.stackAlignment != 0) {
            return "the two functions pop amounts that would leave the stack unaligned";
        }
        int needed = call.arguments.stackBytes();
        if (!call.calleePops() && needed > (insist ? self.incomingBytes() : self.convention.saveArea)) {
            return "its arguments take " + needed + " bytes of stack, and there are " + self.incomingBytes();
        }
        boolean passesError = false;
        for (int index = 0; index < call.values.size(); index++) {
            ArgumentLocation place = call.arguments.places.get(index);
            passesError |= place.kind() == ArgumentLocation.Kind.ERROR;
            if (place.isIndirect()
                    ? !hasCell(self, index, place) || keepsAny(place)
                    : !survivesEpilogue(place, call.values.get(index), self)) {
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

    /** The target chose the register for a callee's address to suit C, but another convention may need it. */
    private boolean hasCalleeRegister(Call call) {
        Convention c = abi.convention(CallingConvention.C);
        if (call.convention == c
                && abi.convention(context.body().function().signature().convention()) == c) {
            return true;
        }
        for (int number = 0; calleeRegisters == null && number < context.machine.opcodeCount(); number++) {
            var opcode = context.machine.opcode(number);
            if (opcode.flow() == Flow.TAIL_CALL && Constraint.place(opcode.constraint(0)) == Constraint.FIXED) {
                calleeRegisters = RegisterSet.of(Constraint.argument(opcode.constraint(0)));
            }
        }
        return calleeRegisters == null
                || !calleeRegisters.intersects(call.arguments.registers().union(context.function.abi.preserved));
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
        if (call.results != null && call.results.registers().intersects(context.function.abi.preserved)) {
            return false;
        }
        return own.type().returnType().isVoid()
                || ((call.results == null || self.results == null || areAlike(call.results.places, self.results.places))
                        && (own.result().mask()
                                        & EXTENSIONS
                                        & ~signature.result().mask())
                                == 0);
    }

    private static boolean areAlike(List<ArgumentLocation> first, List<ArgumentLocation> second) {
        boolean alike = first.size() == second.size();
        for (int index = 0; alike && index < first.size(); index++) {
            alike = Arrays.equals(
                    first.get(index).registers(), second.get(index).registers());
        }
        return alike;
    }

    private static boolean hasExtended(ArgumentAssigner results) {
        for (ArgumentLocation place : results.places) {
            if (place.kind() == ArgumentLocation.Kind.EXTENDED) {
                return true;
            }
        }
        return false;
    }

    /** Whether the function got a cell in the same position that can hold this argument, and that outlives its frame. */
    private boolean hasCell(Callee self, int index, ArgumentLocation place) {
        if (index >= self.cells.size()) {
            return false;
        }
        ArgumentLocation parameter = self.parameters.places.get(index);
        return parameter.kind() == place.kind()
                && (place.kind() == ArgumentLocation.Kind.REFERENCE
                        ? parameter.type() == place.type()
                        : parameter.object() == place.object()
                                && abi.carriers.objectAlignment(parameter.attributes())
                                        >= abi.carriers.objectAlignment(place.attributes()));
    }

    private boolean keepsAny(ArgumentLocation place) {
        return context.function.abi.preserved.intersects(RegisterSet.of(place.registers()));
    }

    private boolean survivesEpilogue(ArgumentLocation place, int value, Callee self) {
        if (place.kind() != ArgumentLocation.Kind.ERROR && !keepsAny(place)) {
            return true;
        }
        // A register that the epilogue restores, or the error, may be passed on as it came.
        for (int index = 0; index < self.received.size(); index++) {
            ArgumentLocation parameter = self.parameters.places.get(index);
            if (self.received.get(index) == value
                    && parameter.kind() == place.kind()
                    && parameter.type() == place.type()
                    && (place.attributes().mask()
                                    & EXTENSIONS
                                    & ~parameter.attributes().mask())
                            == 0
                    && Arrays.equals(parameter.registers(), place.registers())) {
                return true;
            }
        }
        return false;
    }

    /** Gives the arguments in memory homes that outlive the frame. One may lie where another is about to go. */
    private void rehome(Call call, Callee self) {
        List<ArgumentLocation> places = call.arguments.places;
        for (int index = 0; index < places.size(); index++) {
            ArgumentLocation place = places.get(index);
            int value = call.values.get(index);
            if (place.kind() == ArgumentLocation.Kind.OBJECT
                    || (place.kind() == ArgumentLocation.Kind.OBJECT_REFERENCE && value != self.cells.get(index))) {
                long alignment = abi.carriers.objectAlignment(place.attributes());
                call.values.set(index, abi.carriers.copyObject(place.attributes(), value, alignment));
            }
        }
        for (int index = 0; index < places.size(); index++) {
            ArgumentLocation place = places.get(index);
            if (!place.isIndirect()) {
                continue;
            }
            int value = call.values.get(index);
            int cell = self.cells.get(index);
            if (place.kind() == ArgumentLocation.Kind.REFERENCE) {
                abi.carriers.storeReferenced(place, value, cell);
            } else if (value != cell) {
                long bytes = context.layout().allocSize(place.object());
                abi.operations.transfers.copy(cell, value, bytes, abi.carriers.objectAlignment(place.attributes()));
            }
            places.set(index, place.ofAddress());
            call.values.set(index, cell);
        }
    }

    private void emit(Call call, Callee self, int instruction, int target) {
        Body body = context.body();
        rehome(call, self);
        protector.check();
        if (body.has(instruction, Flags.MUSTTAIL)
                && body.signature(instruction).type().isVariadic()) {
            for (int index = 0; index < self.unnamed.size(); index += 2) {
                call.forward(self.unnamed.get(index), self.unnamed.get(index + 1));
            }
        }
        // The callee's arguments end where this function's do, so that it pops what the first caller expects.
        int shift = self.poppedBytes() - call.poppedBytes();
        int returnAddress = self.pushedAddress(shift);
        call.send(call.arguments.stackBytes() == 0 ? NONE : context.offset(self.incomingArea(), shift));
        self.pop(call.site, shift, returnAddress);
        Call.build(context.build, Op.TAIL_CALL, target, call.site, call.operands);
    }
}
