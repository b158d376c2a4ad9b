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
        this.convention = abi.convention(signature.convention());
        this.results =
                ArgumentAssigner.ofResult(abi, convention, signature.type().returnType(), signature.result());
        this.parameters = ArgumentAssigner.ofArguments(abi, convention);
        if (results == null) {
            parameters.add(Type.PTR, Call.RESULT_ADDRESS, false);
        }
        for (int index = 0; index < signature.type().parameterCount(); index++) {
            firstPlaces.add(parameters.places.size());
            parameters.add(signature.type().parameter(index), signature.parameter(index), false);
        }
        firstPlaces.add(parameters.places.size());
    }

    /** Starts the entry block, and defines the parameters. */
    public void enter() {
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
        receive(arrived);
        defineParameters();
        context.function.abi.preserved = convention.preserved.minus(changedOnReturn());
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
            // Backwards, because the first of two 80-bit results is the one pushed last.
            for (int index = results.places.size() - 1, end = packs.count(value); index >= 0; index--) {
                ArgumentLocation place = results.places.get(index);
                int count = context.parts.count(place.type());
                end -= count;
                if (place.kind() == ArgumentLocation.Kind.EXTENDED) {
                    abi.carriers.sendExtended(packs.slice(value, end, count));
                } else {
                    abi.carriers.send(place, packs.slice(value, end, count), site, operands, NONE);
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
        build.withSite(Op.RETURN, 0, site, operands);
    }

    boolean returnsResultAddress() {
        return resultAddress != NONE
                && convention.has(Trait.RETURNS_RESULT_ADDRESS)
                && (results == null || results.places.isEmpty());
    }

    /** The stack that the caller set aside for arguments. */
    int incomingBytes() {
        return Math.max(parameters.stackBytes(), convention.guaranteesTailCalls ? Call.TAIL_AREA_BYTES : 0);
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
    }

    private void receive(int arrived) {
        boolean overwritten = abi.survey.hasGuaranteedTailCall || convention.guaranteesTailCalls;
        int next = 0;
        for (ArgumentLocation place : parameters.places) {
            int count = place.registers().length;
            // An empty object takes no stack, but has an address there.
            boolean onStack = parameters.stackBytes() > 0 || place.kind() == ArgumentLocation.Kind.OBJECT;
            int stack = onStack ? context.offset(incomingArea(), place.offset()) : NONE;
            int value = abi.carriers.receive(
                    place, packs.slice(arrived, next, count), stack, overwritten ? 0 : Access.INVARIANT);
            next += count;
            if (place.kind() == ArgumentLocation.Kind.ERROR) {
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
            int mark = packs.mark();
            for (int index = firstPlaces.get(parameter); index < firstPlaces.get(parameter + 1); index++) {
                packs.push(received.get(index));
            }
            context.values.define(parameter, packs.finish(mark));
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
