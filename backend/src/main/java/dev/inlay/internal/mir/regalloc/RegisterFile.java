package dev.inlay.internal.mir.regalloc;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineFunction;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.RegisterSet;
import dev.inlay.internal.support.IntList;
import java.util.Arrays;

/** The registers that one function may use, and those that it has used. */
final class RegisterFile {
    /** What saving and restoring a register costs, in spills or reloads at the entry's frequency. */
    static final float SAVE_COST = 1.5f;

    private final Machine machine;
    private final RegisterSet framePointer;
    private final int[] banksByType = new int[ValueType.values().length];
    private final int[][][] orders;
    private final long[] usable = new long[Register.MAX_BANKS];
    private final long[] unsaved = new long[Register.MAX_BANKS];
    private final long[] written = new long[Register.MAX_BANKS];
    private int[][] order;

    RegisterFile(Machine machine) {
        this.machine = machine;
        framePointer = RegisterSet.of(machine.framePointer());
        for (ValueType type : ValueType.values()) {
            Bank bank = machine.bank(type);
            banksByType[type.ordinal()] = bank == null ? Register.NONE : bank.index();
        }
        orders = new int[][][] {ordersWithout(RegisterSet.EMPTY), ordersWithout(framePointer)};
        order = orders[0];
    }

    void reset(MachineFunction function) {
        boolean keepsFramePointer =
                function.abi.needsFramePointer || function.abi.hasDynamicStack || function.options.reservesFramePointer;
        RegisterSet reserved = function.options.reserved;
        order = reserved.isEmpty()
                ? orders[keepsFramePointer ? 1 : 0]
                : ordersWithout(keepsFramePointer ? reserved.union(framePointer) : reserved);
        Arrays.fill(written, 0);
        for (int bank = 0; bank < order.length; bank++) {
            unsaved[bank] = function.abi.preserved.mask(bank);
            usable[bank] = 0;
            for (int register : order[bank]) {
                usable[bank] |= bit(register);
            }
        }
        if (machine.returnAddress() != Register.NONE) {
            unsaved[Register.bank(machine.returnAddress())] |= bit(machine.returnAddress());
        }
    }

    int bankCount() {
        return order.length;
    }

    int bank(ValueType type) {
        return banksByType[type.ordinal()];
    }

    /** A bank's usable registers, the preferred first. */
    int[] order(int bank) {
        return order[bank];
    }

    long usable(int bank) {
        return usable[bank];
    }

    boolean isUsable(int register) {
        return (usable[Register.bank(register)] & bit(register)) != 0;
    }

    /** Whether using the register would make the prologue save one more. */
    boolean needsSaving(int register) {
        return (unsaved[Register.bank(register)] & bit(register)) != 0;
    }

    /** Counts the register as saved from now on. */
    void open(int register) {
        unsaved[Register.bank(register)] &= ~bit(register);
    }

    void write(int register) {
        write(Register.bank(register), bit(register));
    }

    void write(int bank, long mask) {
        written[bank] |= mask;
        unsaved[bank] &= ~mask;
    }

    RegisterSet written() {
        return RegisterSet.ofMasks(written);
    }

    static long bit(int register) {
        return 1L << Register.number(register);
    }

    private int[][] ordersWithout(RegisterSet excluded) {
        int[][] result = new int[machine.banks().size()][];
        for (Bank bank : machine.banks()) {
            IntList kept = new IntList();
            for (int register : bank.allocationOrder()) {
                if (!excluded.contains(register)) {
                    kept.add(register);
                }
            }
            result[bank.index()] = kept.toArray();
        }
        return result;
    }
}
