package dev.inlay.internal.dag.lower.gc;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.internal.dag.lower.call.Abi;
import dev.inlay.internal.dag.lower.call.Call;
import dev.inlay.internal.dag.lower.control.Exceptions;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.StackMapRecord;

/** Lowers a plain call with a {@code "deopt"} bundle. Its record is that of a statepoint without roots. */
public final class DeoptCalls {
    /** The id that LLVM gives such a record if the call names none. */
    private static final long DEFAULT_ID = 0xABCDEF0FL;

    private DeoptCalls() {}

    public static void lower(Abi abi, Exceptions exceptions, int instruction, Bundle deopt) {
        LoweringContext context = abi.context;
        Body body = context.body();
        if (body.has(instruction, Flags.MUSTTAIL)) {
            throw context.error("a musttail call leaves no frame for a \"deopt\" bundle to describe");
        }
        StackMapRecord record = new StackMapRecord(
                StackMapRecord.Kind.STATEPOINT,
                Statepoints.idOf(body, instruction, DEFAULT_ID),
                Statepoints.patchBytesOf(body, instruction),
                body.position(instruction));
        Call call = new Call(abi, body.signature(instruction));
        call.passArguments(instruction, 0, body.argumentCount(instruction));
        int callee = record.patchBytes > 0 ? NONE : context.values.get(body.callee(instruction));
        call.prepare(instruction);
        record.addConstant(body.signature(instruction).convention().number());
        record.addConstant(0);
        record.addConstant(deopt.count());
        StackMapOperands locations = new StackMapOperands(context, record, call.site, call.operands);
        int place = context.function.options.rootsInRegisters ? Constraint.ANYWHERE : Constraint.STACK;
        for (int index = 0; index < deopt.count(); index++) {
            locations.add(locations.node(body.operand(instruction, deopt.first() + index)), place | Constraint.LATE);
        }
        call.emit(callee);
        exceptions.unwindFrom(instruction, call);
        context.values.define(instruction, call.result());
    }
}
