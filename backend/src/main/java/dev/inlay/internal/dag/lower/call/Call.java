package dev.inlay.internal.dag.lower.call;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Attributes;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Opcode;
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
    static final Attributes RESULT_ADDRESS = Attributes.NONE.with(Attribute.SRET);

    public final Site site = new Site();

    /** The nodes of the site's uses. */
    public final IntList operands = new IntList();

    final Convention convention;
    final ArgumentAssigner arguments;
    final @Nullable ArgumentAssigner results;

    /** For each of the arguments' places, the pack of the leaf that goes there. */
    final IntList values = new IntList();

    private final Abi abi;
    private final LoweringContext context;
    private final DagBuilder build;
    private final Signature signature;

    private final IntList resultNodes = new IntList();
    private int passed;
    private int resultAddress = NONE;
    private int errorAddress = NONE;
    private int stackBefore = NONE;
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
        this.convention = abi.use(signature);
        this.arguments =
                ArgumentAssigner.ofArguments(abi, convention, signature.type().isVariadic());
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

    /** Prepares a call or an invoke of the IR. */
    public void prepare(int instruction) {
        prepare();
        if (context.body().opcode(instruction) == Opcode.INVOKE) {
            keepOnlyWhatCDoes();
            if (calleePops()) {
                context.function.abi.hasDynamicStack = true;
                context.function.abi.needsFramePointer = true;
                stackBefore = abi.allocas.stackPointer();
            }
        }
    }

    /** Starts an invoke's landing pad. A callee that pops may have left the stack pointer anywhere. */
    public void land() {
        if (stackBefore != NONE) {
            abi.allocas.setStackPointer(stackBefore);
        }
    }

    /** Moves the arguments to their places, and adds the result's registers to the site. */
    void prepare() {
        site.poppedBytes = poppedBytes();
        int bytes = Math.max(arguments.stackBytes(), site.poppedBytes);
        context.function.abi.outgoingBytes = Math.max(context.function.abi.outgoingBytes, bytes);
        // The callee's tail calls move its frame, from which an unwinder could then not find this one.
        context.function.abi.needsFramePointer |= calleePops() && convention.keepsFramePointer();
        send(arguments.stackBytes() == 0 ? NONE : outgoingArea());
        site.clobbers = convention.clobbers;
        site.halfClobbers = convention.halfPreserved;
        site.mayUnwind = !signature.has(Attribute.NOUNWIND);
        site.returnsTwice = signature.has(Attribute.RETURNS_TWICE);
        if (site.returnsTwice) {
            keepOnlyWhatCDoes();
        }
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

    boolean calleePops() {
        return abi.calleePops(convention, signature);
    }

    int poppedBytes() {
        return calleePops() ? abi.poppedBytes(convention, arguments) : 0;
    }

    /** For a call that may come back through an unwinder or {@code longjmp}, which restore no other registers. */
    private void keepOnlyWhatCDoes() {
        Convention c = abi.convention(CallingConvention.C);
        site.clobbers = site.clobbers.union(c.clobbers);
        site.halfClobbers = site.halfClobbers.union(c.halfPreserved).minus(site.clobbers);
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
        int value;
        if (results == null) {
            Type type = signature.type().returnType();
            value = abi.operations.memory.load(type, resultAddress, abi.carriers.cellAccess(type));
        } else {
            IntList pieces = new IntList();
            for (ArgumentLocation place : results.places) {
                int mark = packs.mark();
                for (int index = 0; index < place.registers().length; index++) {
                    packs.push(resultNodes.get(next++));
                }
                int arrived = packs.finish(mark);
                pieces.add(
                        place.kind() == ArgumentLocation.Kind.EXTENDED
                                ? abi.carriers.receiveExtended(place)
                                : abi.carriers.receive(place, arrived, NONE, 0));
            }
            value = abi.carriers.gather(results.places, pieces, 0, pieces.size());
        }
        if (errorAddress != NONE) {
            build.store(Op.STORE, errorAddress, resultNodes.get(next), Access.aligned(abi.wordBytes));
        }
        return value;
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
            int stack = area == NONE ? NONE : context.offset(area, place.offset());
            abi.carriers.send(convention, place, value, site, operands, stack);
            if (signature.type().isVariadic() && convention.has(Trait.VARIADIC_FLOATS_IN_BOTH_BANKS)) {
                repeatAsInteger(place);
            }
        }
        if (convention.scratchStandIn != Register.NONE && arguments.registers().contains(convention.scratchStandIn)) {
            site.scratchArgument = convention.scratchStandIn;
        }
        if (countsFloats) {
            int bank = abi.floatBank();
            int count = bank == Register.NONE ? 0 : arguments.used(bank);
            addUse(build.constant(ValueType.I32, count), convention.floatCount);
        }
    }

    /** Gives the float that has just been sent to the integer register of its position too. */
    private void repeatAsInteger(ArgumentLocation place) {
        if (place.registers().length == 0 || Register.bank(place.registers()[0]) == abi.integerBank) {
            return;
        }
        int[] floats = convention.arguments[Register.bank(place.registers()[0])];
        int position = 0;
        while (floats[position] != place.registers()[0]) {
            position++;
        }
        addUse(
                abi.operations.bits.toInteger(place.carrier(), operands.last()),
                convention.arguments[abi.integerBank][position]);
    }

    private void addUse(int node, int register) {
        operands.add(node);
        site.addUse(Constraint.fixed(register));
    }

    private void place(Type type, Attributes attributes, boolean variadic, int pack) {
        int first = arguments.places.size();
        arguments.add(type, attributes, variadic);
        abi.carriers.distribute(arguments.places, first, pack, values);
    }

    /** A slot's address counts as a constant, which this one is not if the stack pointer moves. */
    private int outgoingArea() {
        return context.function.abi.hasDynamicStack
                ? abi.allocas.stackPointer()
                : build.slotAddress(
                        context.function.slots.addFixed(StackSlots.Kind.OUTGOING, arguments.stackBytes(), 0));
    }
}
