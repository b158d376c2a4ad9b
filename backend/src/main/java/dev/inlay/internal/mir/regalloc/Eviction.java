package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;

/** Assigns registers to intervals, and evicts lighter intervals to free one. */
final class Eviction {
    /** A register that more intervals than this would have to leave is not worth clearing. */
    private static final int MAX_EVICTED = 12;

    private static final float IMPOSSIBLE = Float.POSITIVE_INFINITY;

    private final RegisterFile registers;
    private final Uses uses;
    private final InterferenceMatrix interference;
    private final LiveBundles bundles;
    private final LiveIntervals intervals;
    private final IntervalQueue queue;

    /** By bundle: its last register, or else the one that it is hinted to. */
    private final IntList lastRegisters = new IntList();

    /** By bundle: the last register of the other end of one of its moves. */
    private final IntList invitations = new IntList();

    /** By register number, for the interval in hand: the cost of the moves that this register would remove. */
    private final float[] savings = new float[Register.BANK_SIZE];

    private long appealing;
    private final IntList victims = new IntList();

    Eviction(Allocation allocation, IntervalQueue queue) {
        registers = allocation.registers;
        uses = allocation.uses;
        interference = allocation.interference;
        bundles = allocation.bundles;
        intervals = allocation.intervals;
        this.queue = queue;
    }

    void reset(int registerLimit) {
        lastRegisters.reset(registerLimit, Register.NONE);
        invitations.reset(registerLimit, Register.NONE);
        for (int use = 0; use < uses.count(); use++) {
            int partner = uses.partner(use);
            if (partner != Register.NONE && !Register.isVirtual(partner)) {
                lastRegisters.set(bundles.of(uses.value(use)), partner);
            }
        }
    }

    /** The free register that saves the most moves, or else the first that is free; or {@link Register#NONE}. */
    int findFree(int interval) {
        int bank = bundles.bank(intervals.bundle(interval));
        long tried = weighHints(interval, bank);
        for (long rest = tried; rest != 0; ) {
            int best = mostAppealing(bank, rest);
            rest &= ~RegisterFile.bit(best);
            if (registers.needsSaving(best)) {
                tried &= ~RegisterFile.bit(best);
            } else if (fits(interval, best)) {
                return best;
            }
        }
        int unsaved = Register.NONE;
        for (int register : registers.order(bank)) {
            boolean costs = registers.needsSaving(register);
            if ((tried & RegisterFile.bit(register)) != 0 || (costs && unsaved != Register.NONE)) {
                continue;
            }
            if (fits(interval, register)) {
                if (!costs) {
                    return register;
                }
                unsaved = register;
            }
        }
        return unsaved;
    }

    /** Fills {@link #savings}, and gives the registers that have any. */
    long weighHints(int interval, int bank) {
        appealing = 0;
        for (int hint = intervals.firstHint(interval); hint < intervals.hintLimit(interval); hint++) {
            int use = intervals.hint(hint);
            int partner = uses.partner(use);
            if (Register.isVirtual(partner)) {
                favour(bank, lastRegisters.get(bundles.of(partner)), uses.weight(use) / 2);
            } else {
                favour(bank, partner, uses.weight(use));
            }
        }
        favour(bank, invitations.get(intervals.bundle(interval)), Float.MIN_NORMAL);
        return appealing;
    }

    /** What a register saves the interval whose hints were weighed last. */
    float savings(int register) {
        return (appealing & RegisterFile.bit(register)) == 0 ? 0 : savings[Register.number(register)];
    }

    private void favour(int bank, int register, float weight) {
        if (register != Register.NONE && Register.bank(register) == bank && registers.isUsable(register)) {
            savings[Register.number(register)] = savings(register) + weight;
            appealing |= RegisterFile.bit(register);
        }
    }

    private int mostAppealing(int bank, long among) {
        int best = Long.numberOfTrailingZeros(among);
        for (long rest = among & among - 1; rest != 0; rest &= rest - 1) {
            int number = Long.numberOfTrailingZeros(rest);
            best = savings[number] > savings[best] ? number : best;
        }
        return Register.physical(bank, best);
    }

    boolean fits(int interval, int register) {
        int bundle = intervals.bundle(interval);
        boolean wide = bundles.isWide(bundle);
        for (int span = intervals.firstSpan(interval); span < intervals.spanLimit(interval); span++) {
            if (firstConflict(bundle, wide, register, intervals.start(span), intervals.end(span))
                    != InterferenceMatrix.NEVER) {
                return false;
            }
        }
        return true;
    }

    /** The first position at which a bundle cannot be in a register, or {@link InterferenceMatrix#NEVER}. */
    private int firstConflict(int bundle, boolean wide, int register, int from, int to) {
        int position = interference.firstTaken(register, from, to, wide);
        while (position < to - 1 && position > from && isLentBy(bundle, register, position)) {
            position = interference.firstTaken(register, position + 1, to, wide);
        }
        return position;
    }

    private boolean isLentBy(int bundle, int register, int position) {
        if (SlotIndexes.phase(position) != SlotIndexes.READ || !interference.isBlocked(register, position, false)) {
            return false;
        }
        int lender = interference.lender(register, position);
        return lender != Register.NONE && bundles.of(lender) == bundle;
    }

    /** Clears the register whose holders are lightest, if all are lighter than a limit; or gives none. */
    int evictFor(int bundle, int firstSpan, int spanLimit, float limit) {
        int best = Register.NONE;
        float least = limit;
        for (int register : registers.order(bundles.bank(bundle))) {
            float heaviest = collectVictims(bundle, register, firstSpan, spanLimit, least);
            if (heaviest < least) {
                least = heaviest;
                best = register;
            }
        }
        if (best != Register.NONE) {
            collectVictims(bundle, best, firstSpan, spanLimit, limit);
            for (int index = 0; index < victims.size(); index++) {
                if (intervals.register(victims.get(index)) != Register.NONE) {
                    unassign(victims.get(index));
                    queue.add(victims.get(index));
                }
            }
        }
        return best;
    }

    /** Lists the intervals in the way, and gives the greatest of their weights. */
    private float collectVictims(int bundle, int register, int firstSpan, int spanLimit, float limit) {
        boolean wide = bundles.isWide(bundle);
        float heaviest = 0;
        int distinct = 0;
        victims.clear();
        for (int span = firstSpan; span < spanLimit; span++) {
            int end = intervals.end(span);
            int position = firstConflict(bundle, wide, register, intervals.start(span), end);
            while (position != InterferenceMatrix.NEVER) {
                if (interference.isBlocked(register, position, wide)) {
                    return IMPOSSIBLE;
                }
                int victim = interference.holder(register, position);
                if (victims.isEmpty() || victims.last() != victim) {
                    victims.add(victim);
                    heaviest = Math.max(heaviest, intervals.weight(victim));
                    if (heaviest >= limit || ++distinct > MAX_EVICTED) {
                        return IMPOSSIBLE;
                    }
                }
                position = firstConflict(
                        bundle, wide, register, interference.firstNotHeld(register, position + 1, end), end);
            }
        }
        return heaviest;
    }

    void assign(int interval, int register) {
        intervals.setRegister(interval, register);
        registers.open(register);
        lastRegisters.set(intervals.bundle(interval), register);
        for (int span = intervals.firstSpan(interval); span < intervals.spanLimit(interval); span++) {
            interference.hold(register, intervals.start(span), intervals.end(span), interval);
        }
        for (int hint = intervals.firstHint(interval); hint < intervals.hintLimit(interval); hint++) {
            int partner = uses.partner(intervals.hint(hint));
            if (Register.isVirtual(partner)) {
                invitations.set(bundles.of(partner), register);
            }
        }
    }

    void unassign(int interval) {
        for (int span = intervals.firstSpan(interval); span < intervals.spanLimit(interval); span++) {
            interference.release(intervals.register(interval), intervals.start(span), intervals.end(span));
        }
        intervals.setRegister(interval, Register.NONE);
    }
}
