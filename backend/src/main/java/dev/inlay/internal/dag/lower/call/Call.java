package dev.inlay.internal.dag.lower.call;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Signature;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.support.IntList;
import org.jspecify.annotations.Nullable;

/**
 * One call under construction: {@link #pass} each argument, {@link #emit} it, then take its {@link #result}. Between
 * those steps, statepoints add to its site and invokes end the block.
 */
public final class Call {
    /** The stack that every caller sets aside where tail calls are guaranteed, so that any callee may reuse it. */
    static final int TAIL_AREA_BYTES = 256;

    static final Attributes RESULT_ADDRESS = Attributes.NONE.with(Attribute.SRET);

    public final Site site = new Site();

    /** The nodes of the site's uses. */
    public final IntList operands = new IntList();

    final Convention convention;
    final ArgumentAssigner arguments;
    final @Nullable ArgumentAssigner results;

    /** The pack that goes to each of the arguments' places. */
    final IntList values = new IntList();

    private final Abi abi;
    private final LoweringContext context;
    private final DagBuilder build;
    private final Signature signature;

    private final IntList resultNodes = new IntList();
    private int passed;
    private int resultAddress = NONE;
    private int errorAddress = NONE;
    private boolean countsFloats;

    public Call(Abi abi, Signature signature) {
        this(abi, signature, NONE);
    }

    /** @param resultCell where a result in memory is to go, or {@code NONE} for a new object */
    Call(Abi abi, Signature signature, int resultCell) {
        this.abi = abi;
        this.context = abi.context;
        this.build = context.build;
        this.signature = signature;
        this.convention = abi.convention(signature.convention());
        this.arguments = ArgumentAssigner.ofArguments(abi, convention);
        this.countsFloats = signature.type().isVariadic() && convention.floatCount != Register.NONE;
        Type result = signature.type().returnType();
        this.results = ArgumentAssigner.ofResult(abi, convention, result, signature.result());
        if (results == null) {
            resultAddress = resultCell != NONE ? resultCell : abi.carriers.cellFor(result);
            place(Type.PTR, RESULT_ADDRESS, false, resultAddress);
        }
    }

    /** Adds the next argument. It builds no nodes, so a call can be looked over and then dropped. */
    public void pass(Type type, Attributes attributes, int pack) {
        place(type, attributes, passed++ >= signature.type().parameterCount(), pack);
    }

    /** Passes some arguments of a call in the IR, with the attributes that it gives them. */
    public void passArguments(int call, int first, int count) {
        Body body = context.body();
        Signature stated = body.signature(call);
        for (int index = first; index < first + count; index++) {
            int argument = body.argument(call, index);
            pass(body.type(argument), stated.parameter(index), context.values.get(argument));
        }
    }

    /** Builds a node whose operands are a callee, unless that is {@code NONE}, and the uses of a site. */
    public static int build(DagBuilder build, Op op, int callee, Site site, IntList uses) {
        if (callee != NONE) {
            uses.add(callee);
            for (int index = uses.size() - 1; index > 0; index--) {
                uses.set(index, uses.get(index - 1));
            }
            uses.set(0, callee);
        }
        return build.withSite(op, 0, site, uses);
    }

    /** Moves the arguments to their places, and adds the result's registers to the site. */
    public void prepare() {
        int bytes = Math.max(arguments.stackBytes(), convention.guaranteesTailCalls ? TAIL_AREA_BYTES : 0);
        context.function.abi.outgoingBytes = Math.max(context.function.abi.outgoingBytes, bytes);
        send(arguments.stackBytes() == 0 ? NONE : outgoingArea());
        site.clobbers = convention.clobbers;
        site.halfClobbers = convention.halfPreserved;
        site.mayUnwind = !signature.has(Attribute.NOUNWIND);
        site.returnsTwice = signature.has(Attribute.RETURNS_TWICE);
        if (results != null) {
            for (ArgumentLocation place : results.places) {
                abi.carriers.expect(place, site);
            }
        }
        if (errorAddress != NONE) {
            site.addResult(build.pointer, Constraint.fixed(convention.swiftError));
            site.clobbers = site.clobbers.union(Convention.setOf(convention.swiftError));
        }
    }

    /** Builds the prepared call. Without a callee it is only a stack map, into which a call may be patched. */
    public void emit(int callee) {
        int node = build(build, callee == NONE ? Op.STACK_MAP : Op.CALL, callee, site, operands);
        for (int index = 0; index < site.resultCount(); index++) {
            resultNodes.add(build.result(node, index, site.resultType(index)));
        }
    }

    /** The node that reads one of the emitted site's results. */
    public int siteResult(int index) {
        return resultNodes.get(index);
    }

    /** The pack of what the callee returned. */
    public int result() {
        Packs packs = context.packs;
        int next = 0;
        int mark = packs.mark();
        if (results == null) {
            Type type = signature.type().returnType();
            packs.push(abi.operations.memory.load(type, resultAddress, abi.carriers.cellAccess(type)));
        } else {
            for (ArgumentLocation place : results.places) {
                int inner = packs.mark();
                for (int index = 0; index < place.registers().length; index++) {
                    packs.push(resultNodes.get(next++));
                }
                int arrived = packs.finish(inner);
                packs.push(
                        place.kind() == ArgumentLocation.Kind.EXTENDED
                                ? abi.carriers.receiveExtended()
                                : abi.carriers.receive(place, arrived, NONE, 0));
            }
        }
        if (errorAddress != NONE) {
            build.store(Op.STORE, errorAddress, resultNodes.get(next), Access.aligned(abi.wordBytes));
        }
        return packs.finish(mark);
    }

    /** Passes a register on as the caller received it. */
    void forward(int register, int node) {
        countsFloats &= register != convention.floatCount;
        addUse(node, register);
    }

    /** Moves the arguments to their places, those on the stack counting from {@code area}. */
    void send(int area) {
        for (int index = 0; index < values.size(); index++) {
            ArgumentLocation place = arguments.places.get(index);
            int value = values.get(index);
            if (place.kind() == ArgumentLocation.Kind.ERROR) {
                errorAddress = value;
                value = build.load(Op.LOAD, build.pointer, errorAddress, Access.aligned(abi.wordBytes));
            }
            abi.carriers.send(place, value, site, operands, area == NONE ? NONE : context.offset(area, place.offset()));
        }
        if (countsFloats) {
            int bank = abi.floatBank();
            int count = bank == Register.NONE ? 0 : arguments.used(bank);
            addUse(build.constant(ValueType.I32, count), convention.floatCount);
        }
    }

    private void addUse(int node, int register) {
        operands.add(node);
        site.addUse(Constraint.fixed(register));
    }

    private void place(Type type, Attributes attributes, boolean variadic, int pack) {
        int first = arguments.places.size();
        arguments.add(type, attributes, variadic);
        for (int index = first, part = 0; index < arguments.places.size(); index++) {
            int count = context.parts.count(arguments.places.get(index).type());
            values.add(context.packs.slice(pack, part, count));
            part += count;
        }
    }

    /** A slot's address counts as a constant, which this one is not if the stack pointer moves. */
    private int outgoingArea() {
        return abi.survey.movesStack
                ? abi.allocas.stackPointer()
                : build.slotAddress(
                        context.function.slots.addFixed(StackSlots.Kind.OUTGOING, arguments.stackBytes(), 0));
    }
}
