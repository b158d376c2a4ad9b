package dev.inlay.internal.mir.frame;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.FunctionOptions.Scope;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.machine.code.StackSlots;
import dev.inlay.internal.machine.code.StackSlots.Exposure;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongList;

/**
 * Decides where everything lies in a frame. A <em>depth</em> counts bytes down from the stack pointer's value before
 * the call that entered the function.
 *
 * <pre>
 *   depth 0       a pushed return address; incoming slots at negative offsets
 *   headDepth     the return address and the frame pointer, then the other saved registers
 *   savedDepth    the guard; locals, the most exposed first, then by bytes per use; spill slots, the most used last
 *                 outgoing arguments
 *   frameBytes    the red zone
 * </pre>
 */
final class FrameLayout {
    /** Leaves room to add an offset within the frame to its size in 32 bits. */
    private static final long MAX_BYTES = Integer.MAX_VALUE - (1L << 20);

    private static final int SLOT_BITS = 28;
    private static final int USE_BITS = 10;
    private static final int SIZE_BITS = 24;
    private static final int EXPOSURES = Exposure.values().length;

    private final Machine machine;
    private final int recordOffset;
    private IntList saved = new IntList();
    private LongList savedDepths = new LongList();
    private final LongList order = new LongList();

    private RegisterSet halfPreserved = RegisterSet.EMPTY;
    private long features;

    /** The depth of the stack pointer on entry. */
    final int entryDepth;

    /** Whether the registers of each bank are pushed by one instruction. */
    final boolean pushesLists;

    long headDepth;
    long savedDepth;

    FrameLayout(Machine machine) {
        this.machine = machine;
        recordOffset = machine.isa().frameRecordOffset();
        pushesLists = machine.serving(Role.PUSH_LIST, machine.pointer()) != null;
        entryDepth =
                machine.returnAddress() == Register.NONE ? machine.pointer().bytes() : 0;
    }

    /** Chooses the registers to save, places the slots, and records the outcome in the routine. */
    void plan(MachineFunction function, FrameRequirements demands) {
        headDepth = Math.max(
                entryDepth,
                alignUp(incomingDepth(function.slots), machine.pointer().bytes()));
        halfPreserved = function.abi.halfPreserved;
        features = function.options.features;
        chooseSaved(function, demands);
        function.frame.signsReturn = function.options.signsReturn == Scope.ALL
                || (function.options.signsReturn == Scope.NON_LEAF && saves(machine.returnAddress()));
        long depth = placeSlots(function.slots, demands) + function.abi.outgoingBytes;
        boolean leaf = !demands.calls && !function.abi.hasDynamicStack;
        if (leaf) {
            depth = Math.max(savedDepth, depth - function.abi.redZone);
        }
        // Where calls push, the stack pointer is out of alignment on entry, so a leaf may leave it so.
        function.frame.bytes =
                leaf && entryDepth > 0 ? alignUp(depth, entryDepth) : alignUp(depth, function.abi.stackAlignment);
        requireReachable(function.frame.bytes);
    }

    int savedCount() {
        return saved.size();
    }

    int saved(int index) {
        return saved.get(index);
    }

    long depthOfSaved(int index) {
        return savedDepths.get(index);
    }

    boolean saves(int register) {
        for (int index = 0; index < saved.size(); index++) {
            if (saved.get(index) == register) {
                return true;
            }
        }
        return false;
    }

    /** Whether the scratch register is preserved, so that only code within the frame may use it. */
    boolean savesScratch() {
        return saves(machine.scratch());
    }

    boolean mustPreserve(MachineFunction function, int register) {
        return function.abi.preserved.contains(register);
    }

    /** The type as which a register is saved. */
    ValueType typeOf(int register) {
        return halfPreserved.contains(register)
                ? ValueType.F64
                : machine.banks().get(Register.bank(register)).whole(features);
    }

    static long alignUp(long bytes, int alignment) {
        return bytes + alignment - 1 & -alignment;
    }

    private static long incomingDepth(StackSlots slots) {
        long depth = 0;
        for (int slot = 0; slot < slots.count(); slot++) {
            if (slots.kind(slot) == StackSlots.Kind.INCOMING) {
                depth = Math.max(depth, -slots.offset(slot));
            }
        }
        return depth;
    }

    private void chooseSaved(MachineFunction function, FrameRequirements demands) {
        saved = function.frame.saved;
        savedDepths = function.frame.savedDepths;
        saved.clear();
        savedDepths.clear();
        savedDepth = headDepth;
        if (function.abi.naked) {
            return;
        }
        int link = machine.returnAddress();
        if (link != Register.NONE
                && (demands.calls || function.abi.needsFramePointer || function.written.contains(link))) {
            save(link);
        }
        if (function.abi.needsFramePointer) {
            save(machine.framePointer());
            function.frame.framePointerOffset = -savedDepth - recordOffset;
        }
        RegisterSet written = function.written
                .union(demands.halfClobbers.minus(halfPreserved))
                .minus(function.options.reserved);
        if (machine.scratch() != Register.NONE) {
            // Later stages use it without asking.
            written = written.union(RegisterSet.of(machine.scratch()));
        }
        for (int register = written.next(0); register != Register.NONE; register = written.next(register + 1)) {
            if (mustPreserve(function, register)
                    && register != machine.stackPointer()
                    && !saves(register)
                    && machine.banks().get(Register.bank(register)).exists(function.options.features)) {
                save(register);
            }
        }
        if (pushesLists) {
            arrangeInLists(function, demands.calls);
        }
    }

    /** Puts the saved registers in the order in which lists are pushed, with any that must come along. */
    private void arrangeInLists(MachineFunction function, boolean calls) {
        RegisterSet wanted = RegisterSet.of(saved.toArray());
        saved.clear();
        savedDepths.clear();
        savedDepth = headDepth;
        for (Bank bank : machine.banks()) {
            long list = wanted.mask(bank.index());
            long spare = function.abi.preserved.minus(function.options.reserved).mask(bank.index()) & ~list;
            if (calls
                    && bank.index() == Register.bank(machine.stackPointer())
                    && (headDepth
                                            + (long) Long.bitCount(list)
                                                    * machine.pointer().bytes())
                                    % function.abi.stackAlignment
                            != 0) {
                // One more register keeps the stack aligned at no cost.
                list |= Long.lowestOneBit(spare);
            }
            if (list != 0 && !listOpcode(Role.PUSH_LIST, bank.widest()).fits(0, list)) {
                // The instruction takes only a range.
                list = 2 * Long.highestOneBit(list) - Long.lowestOneBit(list);
            }
            for (; list != 0; list -= Long.highestOneBit(list)) {
                int register = Register.physical(bank.index(), Long.SIZE - 1 - Long.numberOfLeadingZeros(list));
                savedDepth += typeOf(register).bytes();
                saved.add(register);
                savedDepths.add(savedDepth);
                if (register == machine.framePointer()) {
                    function.frame.framePointerOffset = -savedDepth - recordOffset;
                }
            }
        }
    }

    MachineOpcode listOpcode(Role role, ValueType type) {
        MachineOpcode opcode = machine.serving(role, type);
        if (opcode == null) {
            throw new CompileError(CompileError.NO_POSITION, machine.name() + " has no " + role + " for " + type);
        }
        return opcode;
    }

    private void save(int register) {
        int bytes = typeOf(register).bytes();
        savedDepth = alignUp(savedDepth + bytes, typeOf(register).narrow().bytes());
        saved.add(register);
        savedDepths.add(savedDepth);
    }

    /** Places the slots that are in use, and gives the depth that they reach. */
    private long placeSlots(StackSlots slots, FrameRequirements demands) {
        order.clear();
        for (int slot = 0; slot < slots.count(); slot++) {
            StackSlots.Kind kind = slots.kind(slot);
            if (kind != StackSlots.Kind.INCOMING && kind != StackSlots.Kind.OUTGOING && demands.uses(slot) > 0) {
                order.add(distance(slots, slot, demands.uses(slot)) << SLOT_BITS | slot);
            }
        }
        order.sort();
        long depth = savedDepth;
        while (!order.isEmpty()) {
            int slot = (int) (order.removeLast() & (1 << SLOT_BITS) - 1);
            requireReachable(slots.size(slot));
            depth = alignUp(depth + slots.size(slot), slots.alignment(slot));
            slots.place(slot, -depth);
        }
        return depth;
    }

    /** Ranks a slot: the lower, the nearer to the stack pointer, where offsets are short. */
    private static long distance(StackSlots slots, int slot, int uses) {
        long largest = (1L << SIZE_BITS) - 1;
        long size = switch (slots.kind(slot)) {
            case GUARD -> largest;
            case SPILL -> slots.size(slot) > Long.BYTES ? 1 : 0;
            default ->
                slots.exposure(slot) == Exposure.NONE
                        ? Math.min(slots.size(slot) * Long.BYTES / uses + 2, largest - EXPOSURES)
                        : largest - EXPOSURES + slots.exposure(slot).ordinal();
        };
        return size << USE_BITS | Math.max(0, (1 << USE_BITS) - uses);
    }

    private static void requireReachable(long bytes) {
        if (bytes < 0 || bytes > MAX_BYTES) {
            throw new CompileError(
                    CompileError.NO_POSITION, "the stack frame is larger than the limit of " + MAX_BYTES + " bytes");
        }
    }
}
