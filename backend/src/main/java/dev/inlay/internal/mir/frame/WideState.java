package dev.inlay.internal.mir.frame;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Bank;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.IntList;

/**
 * Gives up the upper halves of the wide registers before control leaves the function, on a target where narrow code is
 * slow while they are in use. No wide value lives across a call.
 *
 * <pre>
 * store.v8i32 w0, [p]        store.v8i32 w0, [p]
 * return                ->   end_wide; return
 * </pre>
 */
final class WideState {
    private final Machine machine;
    /** For each block, 1 if the upper halves may be in use where it starts. */
    private final IntList inUse = new IntList();

    private final IntList pending = new IntList();

    WideState(Machine machine) {
        this.machine = machine;
    }

    void run(MachineCode code) {
        Bank bank = machine.bank(ValueType.V4I64);
        if (bank == null || !bank.whole(code.function.options.features).isWide()) {
            return;
        }
        MachineOpcode end = machine.serving(Role.END_WIDE, ValueType.VOID);
        // The caller of a function that preserves these registers may have wide values in them.
        if (end == null || code.function.abi.preserved.mask(bank.index()) != 0) {
            return;
        }
        Blocks blocks = code.function.blocks;
        inUse.reset(blocks.count(), 0);
        for (int block = 0; block < blocks.count(); block++) {
            pending.add(block);
        }
        while (!pending.isEmpty()) {
            int block = pending.removeLast();
            boolean atEnd = walk(code, block, MachineCode.NONE);
            for (int index = 0; atEnd && index < blocks.successorCount(block); index++) {
                int successor = blocks.successor(block, index);
                if (inUse.get(successor) == 0) {
                    inUse.set(successor, 1);
                    pending.add(successor);
                }
            }
        }
        for (int block = 0; block < blocks.count(); block++) {
            walk(code, block, end.number());
        }
    }

    /** Whether the upper halves may be in use at a block's end. Given an opcode, it puts that where it is needed. */
    private boolean walk(MachineCode code, int block, int end) {
        boolean used = inUse.get(block) != 0;
        for (int at = code.first(block); at != MachineCode.NONE; at = code.next(at)) {
            Site site = code.site(at);
            MachineOpcode opcode = Pseudo.is(code.opcode(at)) ? null : machine.opcode(code.opcode(at));
            if (opcode != null && site != null && !site.takesWide) {
                if (used && end != MachineCode.NONE) {
                    code.insertBefore(at, code.createFor(end, at));
                }
                used = false;
            }
            used |= opcode != null && opcode.isWide();
            for (int index = 0; site != null && index < site.resultCount(); index++) {
                used |= site.resultType(index).isWide();
            }
        }
        return used;
    }
}
