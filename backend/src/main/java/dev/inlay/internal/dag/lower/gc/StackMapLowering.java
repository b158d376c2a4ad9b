package dev.inlay.internal.dag.lower.gc;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.call.Abi;
import dev.inlay.internal.dag.lower.call.Call;
import dev.inlay.internal.dag.lower.control.Exceptions;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.support.IntList;
import java.util.ArrayList;
import java.util.List;

/** Lowers {@code llvm.experimental.stackmap} and {@code llvm.experimental.patchpoint}. */
public final class StackMapLowering {
    private static final int FIRST_RECORDED = 2;
    private static final int TARGET = 2;
    private static final int ARGUMENT_COUNT = 3;
    private static final int FIRST_ARGUMENT = 4;
    private static final int MOST_PATCH_BYTES = 1 << 20;

    private final LoweringContext context;
    private final DagBuilder build;
    private final Abi abi;
    private final Exceptions exceptions;

    public StackMapLowering(LoweringContext context, Abi abi, Exceptions exceptions) {
        this.context = context;
        this.build = context.build;
        this.abi = abi;
        this.exceptions = exceptions;
    }

    /** An empty record with the id and the byte count that lead a call's arguments. */
    static StackMapRecord record(LoweringContext context, StackMapRecord.Kind kind, int call) {
        Body body = context.body();
        long bytes = body.intValue(body.argument(call, 1));
        if (bytes < 0 || bytes > MOST_PATCH_BYTES) {
            throw context.error("the number of patchable bytes must be from 0 to " + MOST_PATCH_BYTES);
        }
        return new StackMapRecord(kind, body.intValue(body.argument(call, 0)), (int) bytes, body.position(call));
    }

    public void stackMap(int call) {
        Site site = new Site();
        IntList operands = new IntList();
        StackMapRecord record = record(context, StackMapRecord.Kind.STACKMAP, call);
        addValues(call, FIRST_RECORDED, new StackMapOperands(context, record, site, operands), Constraint.ANYWHERE);
        build.withSite(Op.STACK_MAP, 0, site, operands);
        exceptions.unwindFrom(call, site);
    }

    /** Gives the pack of the result. */
    public int patchpoint(int instruction) {
        Body body = context.body();
        long count = body.intValue(body.argument(instruction, ARGUMENT_COUNT));
        if (count < 0 || count > body.argumentCount(instruction) - FIRST_ARGUMENT) {
            throw context.error("the patchpoint has fewer than " + count + " arguments to pass");
        }
        StackMapRecord record = record(context, StackMapRecord.Kind.PATCHPOINT, instruction);
        int target = context.values.argument(instruction, TARGET);
        int callee = context.dag.isConstant(target, 0) ? NONE : target;
        CallingConvention convention = body.signature(instruction).convention();
        if (convention == CallingConvention.ANY_REG) {
            return inAnyRegisters(instruction, (int) count, callee, record);
        }
        Type type = context.types().function(body.type(instruction), argumentTypes(instruction, (int) count), false);
        Call call = new Call(abi, new Signature(type, convention, Attributes.NONE, Attributes.NONE, List.of()));
        call.passArguments(instruction, FIRST_ARGUMENT, (int) count);
        call.prepare(instruction);
        StackMapOperands locations = new StackMapOperands(context, record, call.site, call.operands);
        addValues(instruction, FIRST_ARGUMENT + (int) count, locations, Constraint.ANYWHERE | Constraint.LATE);
        record.liveOuts = context.machine.allocatable().minus(call.site.clobbers);
        call.emit(callee);
        exceptions.unwindFrom(instruction, call);
        return call.result();
    }

    /** The record says where the result and the arguments are, and the patched code preserves all else. */
    private int inAnyRegisters(int instruction, int count, int callee, StackMapRecord record) {
        Body body = context.body();
        Site site = new Site();
        IntList operands = new IntList();
        StackMapOperands locations = new StackMapOperands(context, record, site, operands);
        Type type = body.type(instruction);
        if (context.parts.count(type) > 1) {
            throw context.error("an anyregcc patchpoint cannot return " + type + ", which fits no one register");
        }
        if (!type.isVoid()) {
            site.addResult(context.parts.type(type, 0), Constraint.REGISTER);
            record.addOperand(0, site.resultType(0).bytes());
        }
        for (int index = 0; index < count; index++) {
            int node = locations.node(body.argument(instruction, FIRST_ARGUMENT + index));
            operands.add(node);
            record.addOperand(
                    site.addUse(Constraint.REGISTER), context.dag.type(node).bytes());
        }
        addValues(instruction, FIRST_ARGUMENT + count, locations, Constraint.ANYWHERE | Constraint.LATE);
        if (!type.isVoid()) {
            record.setSiteOperand(0, site.useCount());
        }
        if (context.machine.returnAddress() != Register.NONE) {
            site.clobbers = RegisterSet.of(context.machine.returnAddress());
        }
        record.liveOuts = context.machine.allocatable().minus(site.clobbers);
        int node = Call.build(build, callee == NONE ? Op.STACK_MAP : Op.CALL, callee, site, operands);
        int result = type.isVoid() ? Packs.EMPTY : build.result(node, 0, site.resultType(0));
        exceptions.unwindFrom(instruction, site);
        return result;
    }

    private List<Type> argumentTypes(int call, int count) {
        List<Type> types = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            types.add(context.body().type(context.body().argument(call, FIRST_ARGUMENT + index)));
        }
        return types;
    }

    private void addValues(int call, int first, StackMapOperands locations, int constraint) {
        for (int index = first; index < context.body().argumentCount(call); index++) {
            locations.add(locations.node(context.body().argument(call, index)), constraint);
        }
    }
}
