package dev.inlay.internal.dag.lower.stack;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.DataLayout;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.machine.code.StackSlots.Exposure;
import dev.inlay.internal.support.IntList;
import org.jspecify.annotations.Nullable;

/** Allocates objects on the stack. */
public final class Allocas {
    /** Keeps every offset within a frame in a signed 32-bit field. */
    private static final long LARGEST_FRAME = Integer.MAX_VALUE - (1 << 20);

    private final LoweringContext context;
    private final DagBuilder build;
    private final MachineFunction function;

    /** Stand for the size of the outgoing area, which is not known until the last call is lowered. */
    private final IntList outgoingSizes = new IntList();

    /** The alignment that the stack pointer keeps in the function's body. */
    private int callAlignment;

    private long staticBytes;
    private int newestSlot;
    private @Nullable StackColoring lifetimes;

    public Allocas(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.function = context.function;
    }

    public void begin(FunctionTraits survey, Cfg cfg) {
        boolean shares = survey.lifetimeStarts > 1 && !survey.callsReturningTwice;
        lifetimes = shares ? new StackColoring(context.body(), cfg, function.abi.slotAlignment()) : null;
        outgoingSizes.clear();
        staticBytes = 0;
        callAlignment = function.abi.stackAlignment;
    }

    /** Rounds the stack pointer down, and keeps it so aligned. The slots stay where they are, above it. */
    public void alignStack(int alignment) {
        callAlignment = alignment;
        lowerStackTo(build.withConstant(Op.AND, stackPointer(), -alignment));
    }

    /** The address of an {@code alloca}'s object. */
    public int lower(int alloca, Exposure exposure) {
        Body body = context.body();
        long elementBytes = context.layout().allocSize(body.elementType(alloca));
        int count = body.operand(alloca, 0);
        StackColoring.Group group = lifetimes == null ? null : lifetimes.groupOf(alloca);
        if (group != null) {
            if (group.address == NONE) {
                group.address = reserve(group.bytes, group.alignment);
                group.slot = newestSlot;
            }
            function.slots.expose(group.slot, exposure);
            return group.address;
        } else if (body.isStaticAlloca(alloca)) {
            long elements = ((Constant.Int) body.constant(count)).unsigned();
            boolean huge = elements < 0 || elements > LARGEST_FRAME / Math.max(elementBytes, 1);
            int address = reserve(huge ? LARGEST_FRAME + 1 : elements * elementBytes, body.alignment(alloca));
            function.slots.expose(newestSlot, exposure);
            return address;
        }
        int low = context.packs.get(context.values.get(count), 0);
        int bits = Math.min(body.type(count).bits(), context.dag.type(low).bits());
        int elements = build.resize(build.extendInPlace(low, bits, false), build.pointer, false);
        return grow(build.withConstant(Op.MUL, elements, elementBytes), body.alignment(alloca));
    }

    /** The address of a new object in the fixed part of the frame. */
    public int reserve(long bytes, long alignment) {
        long slack = Math.max(0, alignment - function.abi.slotAlignment());
        staticBytes += bytes + slack;
        if (staticBytes > LARGEST_FRAME) {
            throw context.error("the stack frame is too large: it may take at most " + LARGEST_FRAME + " bytes");
        }
        newestSlot = function.slots.add(StackSlots.Kind.LOCAL, Math.max(bytes, 1) + slack, (int) (alignment - slack));
        return roundUp(build.slotAddress(newestSlot), alignment, slack);
    }

    public int stackPointer() {
        return build.effect(Op.READ_REGISTER, build.pointer, context.machine.stackPointer(), NONE, NONE, NONE);
    }

    public void setStackPointer(int value) {
        build.effect(Op.WRITE_REGISTER, ValueType.VOID, context.machine.stackPointer(), value, NONE, NONE);
    }

    /** The distance from the stack pointer to the newest dynamic object. */
    public int dynamicAreaOffset() {
        int size = build.effect(Op.COPY, build.pointer, 0, build.undefined(build.pointer), NONE, NONE);
        outgoingSizes.add(size);
        return size;
    }

    /** Settles what depended on the calls. */
    public void finish() {
        function.abi.outgoingBytes = (int) DataLayout.alignUp(function.abi.outgoingBytes, callAlignment);
        for (int index = 0; index < outgoingSizes.size(); index++) {
            context.dag.replace(outgoingSizes.get(index), build.constant(build.pointer, function.abi.outgoingBytes));
        }
    }

    /** The outgoing area moves down with the stack pointer, and the object takes its old place. */
    private int grow(int bytes, long alignment) {
        long slack = Math.max(0, alignment - callAlignment);
        int padded = build.withConstant(Op.ADD, bytes, slack + callAlignment - 1);
        int bottom = build.binary(Op.SUB, stackPointer(), build.withConstant(Op.AND, padded, -callAlignment));
        lowerStackTo(bottom);
        return roundUp(build.binary(Op.ADD, bottom, dynamicAreaOffset()), alignment, slack);
    }

    private void lowerStackTo(int bottom) {
        if (function.abi.probeInterval > 0) {
            probeDownTo(bottom);
        }
        setStackPointer(bottom);
        if (function.abi.probeInterval > 0) {
            // A call that pushes nothing would leave the last stretch untouched.
            touch(stackPointer());
        }
    }

    /** Touches each page on the way, so that the stack cannot leap over its guard. */
    private void probeDownTo(int bottom) {
        int test = function.blocks.add();
        int step = function.blocks.add();
        int done = function.blocks.add();
        build.jump(test);
        build.appendTo(test);
        int top = stackPointer();
        touch(top);
        int far = build.withConstant(Op.UGT, build.binary(Op.SUB, top, bottom), function.abi.probeInterval);
        build.branch(far, step, done, Blocks.DEFAULT_WEIGHT, Blocks.DEFAULT_WEIGHT);
        build.appendTo(step);
        setStackPointer(context.offset(top, -function.abi.probeInterval));
        build.jump(test);
        build.appendTo(done);
    }

    private void touch(int address) {
        build.load(Op.LOAD, ValueType.I32, address, Access.aligned(Integer.BYTES) | Access.VOLATILE);
    }

    private int roundUp(int address, long alignment, long slack) {
        return slack == 0 ? address : build.withConstant(Op.AND, context.offset(address, slack), -alignment);
    }
}
