package dev.inlay.internal.dag.lower.gc;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.call.Abi;
import dev.inlay.internal.dag.lower.call.Call;
import dev.inlay.internal.dag.lower.control.Exceptions;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Bundle;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Statepoints;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.gc.StackRoots;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.StackMapRecord;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import dev.inlay.internal.support.LongList;
import java.util.List;

/** Lowers a statepoint, and with it defines its result and relocates, wherever they stand. It serves one function. */
public final class StatepointLowering {
    /** The flag that says the deopt values are read before the call and need not outlive it. */
    private static final int DEOPT_LIVE_IN = 2;

    private final LoweringContext context;
    private final Abi abi;
    private final Exceptions exceptions;

    /** For each statepoint its first relocate or result, and for each of those the next. */
    private final LongIntMap projections = new LongIntMap();

    private final IntList rootAllocas = new IntList();
    private boolean indexed;

    public StatepointLowering(LoweringContext context, Abi abi, Exceptions exceptions) {
        this.context = context;
        this.abi = abi;
        this.exceptions = exceptions;
    }

    public void lower(int statepoint, Cfg cfg) {
        Body body = context.body();
        if (!indexed) {
            indexProjections(body, cfg);
        }
        StackMapRecord record = StackMapLowering.record(context, StackMapRecord.Kind.STATEPOINT, statepoint);
        Signature signature = calleeSignature(body, statepoint);
        Call call = new Call(abi, signature);
        call.passArguments(statepoint, Statepoints.FIRST_ARGUMENT, (int)
                body.intValue(body.argument(statepoint, Statepoints.ARGUMENT_COUNT)));
        int callee = record.patchBytes > 0 ? NONE : context.values.argument(statepoint, Statepoints.CALLEE);
        call.prepare(statepoint);

        long flags = body.intValue(body.argument(statepoint, Statepoints.FLAGS));
        record.addConstant(signature.convention().number());
        record.addConstant(flags);
        StackMapOperands locations = new StackMapOperands(context, record, call.site, call.operands);
        int place = context.function.options.rootsInRegisters ? Constraint.ANYWHERE : Constraint.STACK;
        addDeoptValues(statepoint, record, locations, place, (flags & DEOPT_LIVE_IN) != 0);
        IntList relocated = addRoots(statepoint, locations, place);
        call.emit(callee);
        context.build.forgetShared();
        for (int index = 0; index < relocated.size(); index += 2) {
            defineRelocate(relocated.get(index), relocated.get(index + 1), locations, call);
        }
        exceptions.unwindFrom(statepoint, call);
        int result = call.result();
        for (int at = next(statepoint); at != NONE; at = next(at)) {
            if (body.intrinsic(at) == Intrinsic.GC_RESULT) {
                if (body.type(at) != signature.type().returnType()) {
                    throw new CompileError(
                            body.position(at), "the statepoint's callee does not return " + body.type(at));
                }
                context.values.define(at, result);
            }
        }
    }

    /** Meets a relocate or a result. One that its statepoint has not defined belongs to code that cannot run. */
    public void project(int projection) {
        if (!context.values.isDefined(projection)) {
            Body body = context.body();
            if (!body.isConstant(body.argument(projection, 0))) {
                throw context.error(
                        "the token must come from a statepoint, or from a landing pad that only one reaches");
            }
            context.values.define(projection, context.constants.undefined(body.type(projection)));
        }
    }

    private void addDeoptValues(
            int statepoint, StackMapRecord record, StackMapOperands locations, int place, boolean liveIn) {
        Body body = context.body();
        Bundle deopt = body.bundle(statepoint, Bundle.DEOPT);
        record.addConstant(deopt == null ? 0 : deopt.count());
        for (int index = 0; deopt != null && index < deopt.count(); index++) {
            int value = body.operand(statepoint, deopt.first() + index);
            if (isReference(body.type(value))) {
                locations.addRoot(locations.node(value), place);
            } else {
                locations.add(locations.node(value), liveIn ? Constraint.ANYWHERE : place | Constraint.LATE);
            }
        }
    }

    /** Lists each pair of base and derived pointer once. Gives each relocate, followed by its pointer's lanes. */
    private IntList addRoots(int statepoint, StackMapOperands locations, int place) {
        Body body = context.body();
        IntList relocated = new IntList();
        LongIntMap listed = new LongIntMap();
        for (int at = next(statepoint); at != NONE; at = next(at)) {
            if (body.intrinsic(at) == Intrinsic.GC_RELOCATE) {
                int derived = lanes(liveValue(statepoint, at, 2));
                addPairs(lanes(liveValue(statepoint, at, 1)), derived, listed, locations, place);
                relocated.add(at);
                relocated.add(derived);
            }
        }
        Bundle deopt = body.bundle(statepoint, Bundle.DEOPT);
        for (int index = 0; deopt != null && index < deopt.count(); index++) {
            int value = body.operand(statepoint, deopt.first() + index);
            if (isReference(body.type(value)) && listed.get(locations.node(value), NONE) == NONE) {
                addPairs(locations.node(value), locations.node(value), listed, locations, place);
            }
        }
        addStackRoots(locations);
        Bundle live = body.bundle(statepoint, Bundle.GC_LIVE);
        for (int index = 0; live != null && index < live.count(); index++) {
            int value = body.operand(statepoint, live.first() + index);
            if (body.opcode(value) == Opcode.ALLOCA) {
                locations.addObject(context.values.get(value));
            }
        }
        return relocated;
    }

    private void addStackRoots(StackMapOperands locations) {
        Body body = context.body();
        for (int index = 0; index < rootAllocas.size(); index++) {
            int alloca = rootAllocas.get(index);
            int address = context.values.get(alloca);
            LongList offsets = StackRoots.referenceOffsets(body, alloca);
            for (int place = 0; place < offsets.size(); place++) {
                locations.addRootInSlot(address, offsets.get(place));
            }
        }
    }

    /** @param listed holds the pairs so far, and each derived pointer on its own */
    private void addPairs(int bases, int pointers, LongIntMap listed, StackMapOperands locations, int place) {
        Packs packs = context.packs;
        for (int lane = 0; lane < packs.count(pointers); lane++) {
            int base = packs.get(bases, Math.min(lane, packs.count(bases) - 1));
            int derived = packs.get(pointers, lane);
            long pair = LongIntMap.pair(base + 1, derived);
            if (context.dag.op(base) != Op.FRAME && listed.get(pair, NONE) == NONE) {
                listed.put(pair, 0);
                listed.put(derived, 0);
                locations.addRoot(base, place);
                locations.addRoot(derived, place);
            }
        }
    }

    private void defineRelocate(int relocate, int before, StackMapOperands locations, Call call) {
        Packs packs = context.packs;
        int mark = packs.mark();
        for (int lane = 0; lane < packs.count(before); lane++) {
            int result = locations.relocation(packs.get(before, lane));
            packs.push(result == NONE ? packs.get(before, lane) : call.siteResult(result));
        }
        context.values.define(relocate, packs.finish(mark));
    }

    /** A vector of references is never packed, so its parts are its lanes. */
    private int lanes(int value) {
        if (context.parts.isPacked(context.body().type(value))) {
            throw context.error("only a vector of pointers into the collected heap can be relocated");
        }
        return context.values.get(value);
    }

    private int liveValue(int statepoint, int relocate, int argument) {
        Body body = context.body();
        Bundle live = body.bundle(statepoint, Bundle.GC_LIVE);
        long index = body.intValue(body.argument(relocate, argument));
        if (live == null || index < 0 || index >= live.count()) {
            throw new CompileError(body.position(relocate), "the statepoint's gc-live bundle has no value " + index);
        }
        return body.operand(statepoint, live.first() + (int) index);
    }

    private boolean isReference(Type type) {
        return type.isPointer() && context.parts.isReference(type, 0);
    }

    private Signature calleeSignature(Body body, int statepoint) {
        Signature stated = body.signature(statepoint);
        Type type = stated.parameter(Statepoints.CALLEE).type();
        if (type == null || !type.isFunction()) {
            throw context.error("a statepoint's callee needs elementtype with its function type");
        }
        return new Signature(
                type,
                stated.convention(),
                stated.attributes().keeping(Attribute.RETURNS_TWICE.mask()),
                Attributes.NONE,
                List.of());
    }

    private int next(int projection) {
        return projections.get(projection, NONE);
    }

    /** Goes backwards, so that each list comes out in source order. */
    private void indexProjections(Body body, Cfg cfg) {
        indexed = true;
        projections.clear();
        for (int block = body.blockCount() - 1; block >= 0; block--) {
            for (int at = body.terminator(block); at != Body.NONE; at = body.previous(at)) {
                Intrinsic intrinsic = body.intrinsic(at);
                if (body.has(at, Flags.ROOTS)) {
                    rootAllocas.add(at);
                }
                boolean projects = intrinsic == Intrinsic.GC_RELOCATE || intrinsic == Intrinsic.GC_RESULT;
                int statepoint = projects ? Statepoints.of(body, cfg, at) : Body.NONE;
                if (statepoint != Body.NONE) {
                    projections.put(at, next(statepoint));
                    projections.put(statepoint, at);
                }
            }
        }
    }
}
