package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.mir.regalloc.LiveIntervals.Stage;
import dev.inlay.internal.support.IntList;

/**
 * Spills an interval, except for runs of uses within a block.
 *
 * <pre>
 * use v; use v        r0 = reload v; use r0; use r0
 * call f         ->   call f
 * use v               use [slot of v]
 * </pre>
 */
final class LocalSplitter {
    /** No register is looked for to bridge more positions than this, which bounds each search. */
    private static final int MAX_REACH = 4096;

    private final Machine machine;
    private final MachineCode code;
    private final RegisterFile registers;
    private final SlotIndexes positions;
    private final VirtualRegisters values;
    private final InterferenceMatrix interference;
    private final LiveBundles bundles;
    private final LiveIntervals intervals;
    private final Eviction eviction;
    private final IntervalQueue queue;
    private final IntervalSegments fragments;

    /** By instruction: whether it already reads an operand from a slot. */
    private final IntList folded = new IntList();

    private int bundle;

    LocalSplitter(Allocation allocation, Eviction eviction, IntervalQueue queue) {
        machine = allocation.machine;
        code = allocation.code;
        registers = allocation.registers;
        positions = allocation.positions;
        values = allocation.values;
        interference = allocation.interference;
        bundles = allocation.bundles;
        intervals = allocation.intervals;
        fragments = new IntervalSegments(allocation);
        this.eviction = eviction;
        this.queue = queue;
    }

    void reset() {
        folded.clear();
    }

    void split(int interval) {
        bundle = intervals.bundle(interval);
        Stage stage = intervals.stage(interval);
        folded.growTo(code.count(), 0);
        fragments.loadUsed(interval);
        for (int fragment = 0; fragment < fragments.count(); fragment++) {
            if (stage == Stage.STRETCH || stage == Stage.CLUSTER) {
                cluster(fragments.firstEntry(fragment), fragments.entryLimit(fragment));
            } else {
                cutAtCalls(fragments.firstEntry(fragment), fragments.entryLimit(fragment));
            }
        }
    }

    /** Queues each run of uses between calls as an interval of its own. */
    private void cutAtCalls(int firstEntry, int limit) {
        for (int first = opener(firstEntry, limit); first < limit; ) {
            int last = first;
            for (int entry = first + 1; entry < limit; entry++) {
                int from = bundles.position(entry - 1) + 1;
                if (bundles.end(entry) - from > MAX_REACH
                        || interference.firstCall(from, bundles.end(entry)) != InterferenceMatrix.NEVER) {
                    break;
                }
                last = gains(entry) ? entry : last;
            }
            if (last == first) {
                cluster(first, first + 1);
            } else {
                intervals.cover(bundles.position(first), bundles.end(last));
                queue.add(intervals.finish(bundle, Stage.STRETCH, 0));
            }
            first = opener(last + 1, limit);
        }
    }

    /** Assigns a register to as many consecutive uses as it stays free for. */
    private void cluster(int firstEntry, int limit) {
        for (int first = opener(firstEntry, limit); first < limit; ) {
            int from = bundles.position(first);
            int reach = farthestFree(from, Math.min(bundles.end(limit - 1), from + MAX_REACH));
            int last = first;
            for (int entry = first + 1; entry < limit && bundles.end(entry) <= reach; entry++) {
                last = gains(entry) ? entry : last;
            }
            if (last > first || (bundles.has(first, Uses.NEEDS_REGISTER) && !tryToFold(first))) {
                intervals.cover(from, bundles.end(last));
                assign(intervals.finish(bundle, Stage.CLUSTER, 0));
            }
            first = opener(last + 1, limit);
        }
    }

    private void assign(int interval) {
        int register = eviction.findFree(interval);
        if (register == Register.NONE) {
            register = eviction.evictFor(
                    bundle, intervals.firstSpan(interval), intervals.spanLimit(interval), intervals.weight(interval));
        }
        if (register == Register.NONE) {
            throw OutOfRegisters.at(
                    machine, code, positions.instruction(intervals.start(intervals.firstSpan(interval))));
        }
        eviction.assign(interval, register);
    }

    /** The first use that is worth bringing the bundle into a register for. A move can read it from its slot. */
    private int opener(int from, int limit) {
        int entry = from;
        while (entry < limit && !(gains(entry) && bundles.has(entry, Uses.NEEDS_REGISTER | Uses.DEFINES))) {
            entry++;
        }
        return entry;
    }

    private boolean gains(int entry) {
        return bundles.has(entry, Uses.NEEDS_REGISTER) || bundles.uses().weight(bundles.use(entry)) > 0;
    }

    private int farthestFree(int from, int limit) {
        boolean wide = bundles.isWide(bundle);
        int farthest = from;
        for (int register : registers.order(bundles.bank(bundle))) {
            if (farthest < limit && !registers.needsSaving(register)) {
                farthest = Math.max(farthest, interference.firstTaken(register, from, limit, wide));
            }
        }
        return Math.min(farthest, limit);
    }

    /** Leaves a use in its slot, if the instruction has a twin that reads it from there. */
    private boolean tryToFold(int entry) {
        int instruction = positions.instruction(bundles.position(entry));
        if (bundles.has(entry, Uses.DEFINES | Uses.LONG)
                || values.isConstant(bundle)
                || folded.get(instruction) != 0
                || Pseudo.is(code.opcode(instruction))
                || code.site(instruction) != null
                || instruction == positions.instruction(positions.terminator(code.block(instruction)))
                // A twin may read fewer bytes than the slot has, and only the low ones would do.
                || machine.bigEndian()) {
            return false;
        }
        int operand = onlyReader(instruction, bundles.uses().value(bundles.use(entry)));
        if (operand < 0 || machine.opcode(code.opcode(instruction)).loading(operand) == null) {
            return false;
        }
        folded.set(instruction, 1);
        return true;
    }

    /** The one operand that reads a value, if it is a plain one; otherwise -1. */
    private int onlyReader(int instruction, int value) {
        int found = -1;
        for (int index = 0; index < code.operandCount(instruction); index++) {
            if (code.isVirtual(instruction, index) && code.id(instruction, index) == value) {
                if (found >= 0 || code.constraint(instruction, index) != Constraint.REGISTER) {
                    return -1;
                }
                found = index;
            }
        }
        return found;
    }
}
