package dev.inlay.internal.dag.lower;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.assembly.AssemblyCalls;
import dev.inlay.internal.dag.lower.call.Abi;
import dev.inlay.internal.dag.lower.call.Call;
import dev.inlay.internal.dag.lower.call.Callee;
import dev.inlay.internal.dag.lower.call.TailCalls;
import dev.inlay.internal.dag.lower.call.Variadics;
import dev.inlay.internal.dag.lower.control.Edges;
import dev.inlay.internal.dag.lower.control.Exceptions;
import dev.inlay.internal.dag.lower.gc.DeoptCalls;
import dev.inlay.internal.dag.lower.gc.StackMapLowering;
import dev.inlay.internal.dag.lower.gc.StatepointLowering;
import dev.inlay.internal.dag.lower.stack.FrameIntrinsics;
import dev.inlay.internal.dag.lower.stack.StackProtector;
import dev.inlay.internal.dag.lower.stack.Traps;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.code.Access;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells apart the things that are written as calls: functions, assembly, and intrinsics that are no operation. */
final class CallLowering {
    private final Abi abi;
    private final LoweringContext context;
    private final DagBuilder build;
    private final Edges edges;
    private final Exceptions exceptions;
    private final StackProtector protector;
    private final Cfg cfg;
    private final TailCalls tailCalls;

    // Made when first needed.
    private @Nullable AssemblyCalls assembly;
    private @Nullable StatepointLowering statepoints;
    private @Nullable Variadics variadics;
    private @Nullable Callee self;

    CallLowering(Abi abi, Edges edges, Exceptions exceptions, StackProtector protector, Cfg cfg) {
        this.abi = abi;
        this.context = abi.context;
        this.build = context.build;
        this.edges = edges;
        this.exceptions = exceptions;
        this.protector = protector;
        this.cfg = cfg;
        this.tailCalls = new TailCalls(abi, protector);
    }

    /** Starts a function by taking its parameters, and rounding the stack pointer unless the alignment is 0. */
    Callee enter(int realignment) {
        Callee callee = new Callee(abi);
        self = callee;
        statepoints = null;
        variadics = null;
        callee.enter(realignment);
        if (abi.survey.startsVariadics) {
            variadics().saveRegisters();
        }
        return callee;
    }

    Variadics variadics() {
        variadics = variadics != null ? variadics : new Variadics(abi, self());
        return variadics;
    }

    /** Tells whether the rest of the block is still to come, which it is not after a tail call. */
    boolean lower(int instruction) {
        Body body = context.body();
        Function function = body.calledFunction(instruction);
        int callee = body.callee(instruction);
        if (body.isConstant(callee) && body.constant(callee) instanceof Constant.InlineAsm text) {
            assembly = assembly != null ? assembly : new AssemblyCalls(context, abi.operations, edges, exceptions);
            assembly.lower(instruction, text);
        } else if (body.opcode(instruction) == Opcode.CALLBR) {
            throw context.error("callbr can only call inline assembly");
        } else if (function != null && function.isIntrinsic()) {
            intrinsic(instruction, function);
        } else if (!call(instruction)) {
            return false;
        }
        if (body.opcode(instruction) != Opcode.CALL) {
            edges.jump(body.target(instruction, 0));
        }
        return true;
    }

    private boolean call(int instruction) {
        Body body = context.body();
        for (Bundle bundle : body.bundles(instruction)) {
            if (!bundle.tag().equals(Bundle.DEOPT)) {
                throw context.error("the operand bundle \"" + Spelling.forMessage(bundle.tag())
                        + "\" is not supported on a plain call");
            }
        }
        Bundle deopt = body.bundle(instruction, Bundle.DEOPT);
        if (deopt != null) {
            DeoptCalls.lower(abi, exceptions, instruction, deopt);
            return true;
        }
        if (tailCalls.lower(instruction, self())) {
            return false;
        }
        if (body.signature(instruction).has(Attribute.NORETURN)
                && !body.signature(instruction).has(Attribute.NOUNWIND)) {
            // An exception may leave the frame without passing a return.
            protector.check();
        }
        Call call = new Call(abi, body.signature(instruction));
        call.passArguments(instruction, 0, body.argumentCount(instruction));
        int callee = abi.callee(call, instruction);
        call.prepare(instruction);
        call.emit(callee);
        exceptions.unwindFrom(instruction, call);
        context.values.define(instruction, call.result());
        return true;
    }

    private void intrinsic(int call, Function function) {
        Intrinsic intrinsic = function.intrinsic();
        boolean unwinds = intrinsic == Intrinsic.GC_STATEPOINT
                || intrinsic == Intrinsic.PATCHPOINT
                || intrinsic == Intrinsic.STACKMAP;
        if (context.body().opcode(call) == Opcode.INVOKE && !unwinds) {
            throw context.error(function + " cannot be invoked");
        }
        if (intrinsic == Intrinsic.GC_RELOCATE || intrinsic == Intrinsic.GC_RESULT) {
            statepoints().project(call);
            return;
        }
        int result = intrinsic == null ? NONE : yielding(call, intrinsic);
        if (result == NONE && intrinsic != null && perform(call, intrinsic)) {
            result = Packs.EMPTY;
        }
        context.values.define(
                call, result != NONE ? result : new TargetIntrinsics(context).lower(call, function.name()));
    }

    /** The value of an intrinsic that has one, or {@code NONE} for any other. */
    private int yielding(int call, Intrinsic intrinsic) {
        Body body = context.body();
        return switch (intrinsic) {
            case STACKSAVE, STACKADDRESS -> abi.allocas.stackPointer();
            case GET_DYNAMIC_AREA_OFFSET ->
                abi.operations.integers.resize(
                        abi.allocas.dynamicAreaOffset(),
                        build.pointer.bits(),
                        body.type(call).bits(),
                        false);
            case FRAMEADDRESS -> frames().frameAddress(body.intValue(body.argument(call, 0)));
            case RETURNADDRESS -> frames().returnAddress(body.intValue(body.argument(call, 0)), self().returnAddress());
            case ADDRESSOFRETURNADDRESS -> frames().addressOfReturnAddress();
            case SPONENTRY -> frames().stackPointerOnEntry();
            case EH_DWARF_CFA ->
                build.binary(
                        Op.ADD, frames().canonicalFrameAddress(), build.resize(argument(call, 0), build.pointer, true));
            case READ_REGISTER, READ_VOLATILE_REGISTER -> frames().readRegister(call);
            case STACKGUARD -> protector.secret();
            case PIN -> context.pin(argument(call, 0));
            case THREADLOCAL_ADDRESS -> argument(call, 0);
            case EH_TYPEID_FOR -> build.constant(ValueType.I32, exceptions.typeId(body.argument(call, 0)));
            case PATCHPOINT -> new StackMapLowering(context, abi, exceptions).patchpoint(call);
            default -> NONE;
        };
    }

    /** Lowers an intrinsic that has only an effect; false if this is not one of them. */
    private boolean perform(int call, Intrinsic intrinsic) {
        switch (intrinsic) {
            case LIFETIME_START, LIFETIME_END, VA_END -> {}
            case VA_START -> variadics().start(argument(call, 0));
            case VA_COPY -> variadics().copy(argument(call, 0), argument(call, 1));
            case STACKRESTORE -> abi.allocas.setStackPointer(argument(call, 0));
            case STACKPROTECTOR -> build.store(Op.STORE, argument(call, 1), argument(call, 0), Access.VOLATILE);
            case WRITE_REGISTER -> frames().writeRegister(call);
            case EH_UNWIND_INIT -> frames().saveAllRegisters();

            case TRAP, UBSANTRAP, DEBUGTRAP -> new Traps(context).lower(call, intrinsic);
            case GC_STATEPOINT -> statepoints().lower(call, cfg);
            case STACKMAP -> new StackMapLowering(context, abi, exceptions).stackMap(call);
            default -> {
                return false;
            }
        }
        return true;
    }

    private int argument(int call, int index) {
        return context.values.argument(call, index);
    }

    private FrameIntrinsics frames() {
        return new FrameIntrinsics(context);
    }

    private StatepointLowering statepoints() {
        statepoints = statepoints != null ? statepoints : new StatepointLowering(context, abi, exceptions);
        return statepoints;
    }

    private Callee self() {
        return Objects.requireNonNull(self);
    }
}
