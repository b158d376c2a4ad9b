package dev.inlay.internal.dag.lower.stack;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.TargetIntrinsics;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.RegisterAliases;
import dev.inlay.internal.machine.code.Access;
import dev.inlay.internal.machine.code.AssemblyText;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.support.IntList;

/** The intrinsics that read frames and registers. */
public final class FrameIntrinsics {
    private static final int DEEPEST_WALK = 1 << 12;
    private static final String STRIP = "llvm.returnaddress";

    private final LoweringContext context;
    private final DagBuilder build;
    private final Machine machine;
    private final int wordBytes;

    public FrameIntrinsics(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.machine = context.machine;
        this.wordBytes = build.pointer.bytes();
    }

    /** The frame pointer of this function, or of the caller that many levels up. */
    public int frameAddress(long depth) {
        if (depth < 0 || depth > DEEPEST_WALK) {
            throw context.error("a frame's depth must be from 0 to " + DEEPEST_WALK);
        }
        context.function.abi.needsFramePointer = true;
        int frame = read(machine.framePointer());
        for (int level = 0; level < depth; level++) {
            frame = loadWord(frameRecord(frame));
        }
        return frame;
    }

    /** @param atEntry the return address register's value on entry, or {@code NONE} if calls push it */
    public int returnAddress(long depth, int atEntry) {
        int address = depth != 0
                ? loadWord(context.offset(frameRecord(frameAddress(depth)), wordBytes))
                : atEntry != NONE ? atEntry : loadWord(addressOfReturnAddress());
        // Any function on the way may have signed it.
        return machine.intrinsic(STRIP) == null ? address : new TargetIntrinsics(context).call(STRIP, address);
    }

    public int addressOfReturnAddress() {
        return machine.returnAddress() == Register.NONE
                ? incoming(-wordBytes)
                : context.offset(frameRecord(frameAddress(0)), wordBytes);
    }

    /** The stack pointer's value before the call that entered this function. */
    public int canonicalFrameAddress() {
        return incoming(0);
    }

    public int stackPointerOnEntry() {
        return incoming(machine.returnAddress() == Register.NONE ? -wordBytes : 0);
    }

    public int readRegister(int call) {
        Type type = context.body().type(call);
        return build.resize(read(namedRegister(call, type)), context.parts.type(type, 0), false);
    }

    public void writeRegister(int call) {
        int register = namedRegister(call, context.body().operandType(call, 2));
        int value = build.resize(context.values.argument(call, 1), build.pointer, false);
        build.effect(Op.WRITE_REGISTER, ValueType.VOID, register, value, NONE, NONE);
    }

    /** Makes the prologue save every register that it may have to, so that an unwinder finds them all. */
    public void saveAllRegisters() {
        Site site = new Site();
        site.clobbers = context.function.abi.preserved;
        site.detail = AssemblyText.BARRIER;
        build.withSite(Op.INLINE_ASM, 0, site, new IntList());
    }

    private int namedRegister(int call, Type type) {
        Body body = context.body();
        String name = ((Constant.Metadata) body.constant(body.argument(call, 0))).text();
        int register = RegisterAliases.register(machine, name);
        if (register == machine.framePointer()) {
            context.function.abi.needsFramePointer = true;
        } else if (register == Register.NONE
                || machine.allocatable()
                        .minus(context.function.options.reserved)
                        .contains(register)) {
            throw context.error("'" + name + "' is not a reserved register of " + machine.name());
        }
        if (type.bits() > build.pointer.bits()) {
            throw context.error("the register '" + name + "' does not hold " + type);
        }
        return register;
    }

    private int frameRecord(int frame) {
        return context.offset(frame, machine.isa().frameRecordOffset());
    }

    private int incoming(int offset) {
        return build.slotAddress(context.function.slots.addFixed(StackSlots.Kind.INCOMING, -offset, offset));
    }

    private int read(int register) {
        return build.effect(Op.READ_REGISTER, build.pointer, register, NONE, NONE, NONE);
    }

    private int loadWord(int address) {
        return build.load(Op.LOAD, build.pointer, address, Access.aligned(wordBytes));
    }
}
