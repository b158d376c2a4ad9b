package dev.inlay.internal.dag.lower.call;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.FunctionAbi;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.support.IntList;
import org.jspecify.annotations.Nullable;

/** The function's own side of its convention: takes the parameters on entry and gives the result back. */
public final class Callee {
    final Convention convention;
    final ArgumentAssigner parameters;
    final @Nullable ArgumentAssigner results;

    /** The pack that came in each of the parameters' places. */
    final IntList received = new IntList();

    /** The address that came in each {@linkplain ArgumentLocation#isIndirect indirect} place; else {@code NONE}. */
    final IntList cells = new IntList();

    /** The argument registers that no named parameter took, each followed by its node; only where they are needed. */
    final IntList unnamed = new IntList();

    /** Where a result in memory goes, or {@code NONE}. */
    int resultAddress = NONE;

    private final Abi abi;
    private final LoweringContext context;
    private final DagBuilder build;
    private final Packs packs;
    private final Signature signature;
    private final IntList firstPlaces = new IntList();
    private int incomingArea = NONE;
    private int errorCell = NONE;
    private int returnAddress = NONE;

    /** Places the signature of the function being lowered, and tells the function what its convention asks. */
    public Callee(Abi abi) {
        this.abi = abi;
        this.context = abi.context;
        this.build = context.build;
        this.packs = context.packs;
        this.signature = context.body().function().signature();
        this.convention = abi.use(signature);
        this.results =
                ArgumentAssigner.ofResult(abi, convention, signature.type().returnType(), signature.result());
        this.parameters =
                ArgumentAssigner.ofArguments(abi, convention, signature.type().isVariadic());
        if (results == null) {
            parameters.add(Type.PTR, Call.RESULT_ADDRESS, false);
        }
        for (int index = 0; index < signature.type().parameterCount(); index++) {
            firstPlaces.add(parameters.places.size());
            parameters.add(signature.type().parameter(index), signature.parameter(index), false);
        }
        firstPlaces.add(parameters.places.size());
    }

    /** Starts the entry block, rounds the stack pointer unless the alignment is 0, and defines the parameters. */
    public void enter(int realignment) {
        Site site = new Site();
        for (ArgumentLocation place : parameters.places) {
            abi.carriers.expect(place, site);
        }
        int named = site.resultCount();
        expectUnnamed(site);
        int link = context.machine.returnAddress();
        boolean needsLink = abi.survey.readsReturnAddress && link != Register.NONE;
        boolean linkIsResult = needsLink && context.machine.allocatable().contains(link);
        if (linkIsResult) {
            site.addResult(build.pointer, Constraint.fixed(link));
        }
        int entry = build.withSite(Op.ENTRY, 0, site, new IntList());
        int mark = packs.mark();
        for (int index = 0; index < site.resultCount(); index++) {
            packs.push(build.result(entry, index, site.resultType(index)));
        }
        int arrived = packs.finish(mark);
        for (int index = named; index < site.resultCount() - (linkIsResult ? 1 : 0); index++) {
            unnamed.add(Constraint.argument(site.result(index)));
            unnamed.add(packs.get(arrived, index));
        }
        if (needsLink) {
            returnAddress = linkIsResult
                    ? packs.last(arrived)
                    : build.effect(Op.READ_REGISTER, build.pointer, link, NONE, NONE, NONE);
        }
        if (realignment != 0) {
            abi.allocas.alignStack(realignment);
        }
        receive(arrived);
        defineParameters();
        FunctionAbi own = context.function.abi;
        own.preserved = convention.preserved.minus(changedOnReturn());
        own.halfPreserved = convention.halfPreserved;
        own.redZone = Math.min(own.redZone, convention.redZone);
        if (convention.scratchStandIn != Register.NONE && parameters.registers().contains(convention.scratchStandIn)) {
            own.scratchParameter = convention.scratchStandIn;
        }
    }

    /** The return address register's value on entry, or {@code NONE} if calls push it. */
    public int returnAddress() {
        return returnAddress;
    }

    /** Ends the block by returning a pack. */
    public void leave(int value) {
        Site site = new Site();
        IntList operands = new IntList();
        if (results == null) {
            Type type = signature.type().returnType();
            abi.operations.memory.store(type, value, resultAddress, abi.carriers.cellAccess(type));
        } else {
            IntList leaves = new IntList();
            abi.carriers.distribute(results.places, 0, value, leaves);
            // Backwards, because the first of two 80-bit results is the one pushed last.
            for (int index = leaves.size() - 1; index >= 0; index--) {
                ArgumentLocation place = results.places.get(index);
                if (place.kind() == ArgumentLocation.Kind.EXTENDED) {
                    abi.carriers.sendExtended(place, leaves.get(index));
                } else {
                    abi.carriers.send(convention, place, leaves.get(index), site, operands, NONE);
                }
            }
        }
        if (returnsResultAddress()) {
            site.addUse(Constraint.fixed(convention.results[abi.integerBank][0]));
            operands.add(resultAddress);
        }
        if (errorCell != NONE) {
            site.addUse(Constraint.fixed(convention.swiftError));
            operands.add(build.load(Op.LOAD, build.pointer, errorCell, Access.aligned(abi.wordBytes)));
        }
        pop(site, poppedBytes(), pushedAddress(poppedBytes()));
        build.withSite(Op.RETURN, 0, site, operands);
    }

    boolean returnsResultAddress() {
        return resultAddress != NONE
                && convention.has(Trait.RETURNS_RESULT_ADDRESS)
                && !convention.preserved.contains(convention.results[abi.integerBank][0])
                && (results == null || results.places.isEmpty());
    }

    boolean pops() {
        return abi.calleePops(convention, signature);
    }

    int poppedBytes() {
        return pops() ? abi.poppedBytes(convention, parameters) : 0;
    }

    /** Reads a pushed return address if an exit that pops so many bytes must move it; else gives {@code NONE}. */
    int pushedAddress(int popped) {
        return popped == 0 || abi.pushedBytes() == 0
                ? NONE
                : build.load(
                        Op.LOAD,
                        build.pointer,
                        context.offset(incomingArea(), -abi.pushedBytes()),
                        Access.aligned(abi.wordBytes));
    }

    /** Makes an exit leave the stack pointer so many bytes higher than it was on entry, or lower if negative. */
    void pop(Site exit, int bytes, int pushedAddress) {
        exit.poppedBytes = bytes;
        int top = bytes - abi.pushedBytes();
        if (bytes < 0) {
            // The frame must leave this room free.
            context.function.slots.addFixed(StackSlots.Kind.INCOMING, -top, top);
        }
        if (pushedAddress != NONE) {
            build.store(Op.STORE, context.offset(incomingArea(), top), pushedAddress, Access.aligned(abi.wordBytes));
        }
    }

    /** The stack that the caller set aside for arguments. */
    int incomingBytes() {
        return Math.max(parameters.stackBytes(), poppedBytes());
    }

    /** One slot for all of it, so that a tail call's stores are seen to overlap the loads of parameters. */
    int incomingArea() {
        incomingArea = incomingArea != NONE ? incomingArea : incoming(0, incomingBytes());
        return incomingArea;
    }

    int incoming(long offset, long bytes) {
        return build.slotAddress(context.function.slots.addFixed(StackSlots.Kind.INCOMING, bytes, offset));
    }

    private void expectUnnamed(Site site) {
        boolean forwards = abi.survey.hasGuaranteedTailCall;
        if (!signature.type().isVariadic()
                || !(forwards || abi.survey.startsVariadics)
                || convention.has(Trait.VARIADICS_ON_STACK)) {
            return;
        }
        boolean floats =
                !convention.has(Trait.VARIADIC_FLOATS_AS_INTEGERS) && !signature.has(Attribute.NOIMPLICITFLOAT);
        for (int bank = 0; bank < convention.arguments.length; bank++) {
            int[] registers = convention.arguments[bank];
            for (int index = parameters.used(bank); index < registers.length; index++) {
                if (floats || bank == abi.integerBank) {
                    site.addResult(abi.widest(bank), Constraint.fixed(registers[index]));
                }
            }
        }
        if (forwards && convention.floatCount != Register.NONE) {
            site.addResult(build.pointer, Constraint.fixed(convention.floatCount));
        }
        // A thunk's signature need not say that its callee has a result in memory.
        if (forwards
                && convention.resultAddress != Register.NONE
                && convention.resultAddress != convention.floatCount
                && !parameters.registers().contains(convention.resultAddress)) {
            site.addResult(build.pointer, Constraint.fixed(convention.resultAddress));
        }
    }

    private void receive(int arrived) {
        boolean overwritten = abi.survey.hasGuaranteedTailCall || abi.guaranteesTailCalls(convention);
        int next = 0;
        for (ArgumentLocation place : parameters.places) {
            int count = place.registers().length;
            int stack = parameters.stackBytes() > 0 ? context.offset(incomingArea(), place.offset()) : NONE;
            int value = abi.carriers.receive(
                    place.isIndirect() ? place.ofAddress() : place,
                    packs.slice(arrived, next, count),
                    stack,
                    overwritten ? 0 : Access.INVARIANT);
            cells.add(place.isIndirect() ? value : NONE);
            next += count;
            if (place.kind() == ArgumentLocation.Kind.REFERENCE) {
                value = abi.carriers.loadReferenced(place.type(), value);
            } else if (place.kind() == ArgumentLocation.Kind.ERROR) {
                errorCell = context.temporary(abi.wordBytes);
                build.store(Op.STORE, errorCell, value, Access.aligned(abi.wordBytes));
                value = errorCell;
            } else if (place.attributes().has(Attribute.SRET) && resultAddress == NONE) {
                resultAddress = value;
            }
            received.add(value);
        }
    }

    private void defineParameters() {
        for (int parameter = 0; parameter < signature.type().parameterCount(); parameter++) {
            context.values.define(
                    parameter,
                    abi.carriers.gather(
                            parameters.places, received, firstPlaces.get(parameter), firstPlaces.get(parameter + 1)));
        }
    }

    private RegisterSet changedOnReturn() {
        RegisterSet changed = results == null ? RegisterSet.EMPTY : results.registers();
        if (returnsResultAddress()) {
            changed = changed.union(Convention.setOf(convention.results[abi.integerBank][0]));
        }
        return errorCell == NONE ? changed : changed.union(Convention.setOf(convention.swiftError));
    }
}
