package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;

/** Finds registers for pieces, seats them there, and evicts them. */
final class Eviction {
    /** A register that more pieces than this would have to leave is not worth clearing. */
    private static final int MAX_EVICTED = 12;

    private static final float IMPOSSIBLE = Float.POSITIVE_INFINITY;

    private final RegisterFile registers;
    private final Uses uses;
    private final InterferenceMatrix occupancy;
    private final LiveBundles bundles;
    private final LiveIntervals pieces;
    private final IntervalQueue queue;

    /** By bundle: where it last sat. Failing that, where it would like to. */
    private final IntList seats = new IntList();

    /** By bundle: where the partner of one of its moves last sat. */
    private final IntList invitations = new IntList();

    /** By register number, for the piece in hand: what sitting there saves in moves. */
    private final float[] appeal = new float[Register.BANK_SIZE];

    private long appealing;
    private final IntList victims = new IntList();

    Eviction(Allocation allocation, IntervalQueue queue) {
        registers = allocation.registers;
        uses = allocation.uses;
        occupancy = allocation.occupancy;
        bundles = allocation.bundles;
        pieces = allocation.pieces;
        this.queue = queue;
    }

    void reset(int registerLimit) {
        seats.reset(registerLimit, Register.NONE);
        invitations.reset(registerLimit, Register.NONE);
        for (int use = 0; use < uses.count(); use++) {
            int partner = uses.partner(use);
            if (partner != Register.NONE && !Register.isVirtual(partner)) {
                seats.set(bundles.of(uses.value(use)), partner);
            }
        }
    }

    /** The free register that saves the most moves, or else the first that is free; or {@link Register#NONE}. */
    int findFree(int piece) {
        int bank = bundles.bank(pieces.bundle(piece));
        long tried = weighHints(piece, bank);
        for (long rest = tried; rest != 0; ) {
            int best = mostAppealing(bank, rest);
            rest &= ~RegisterFile.bit(best);
            if (registers.needsSaving(best)) {
                tried &= ~RegisterFile.bit(best);
            } else if (fits(piece, best)) {
                return best;
            }
        }
        int unsaved = Register.NONE;
        for (int register : registers.order(bank)) {
            boolean costs = registers.needsSaving(register);
            if ((tried & RegisterFile.bit(register)) != 0 || (costs && unsaved != Register.NONE)) {
                continue;
            }
            if (fits(piece, register)) {
                if (!costs) {
                    return register;
                }
                unsaved = register;
            }
        }
        return unsaved;
    }

    /** Fills {@link #appeal}, and gives the registers that have any. */
    long weighHints(int piece, int bank) {
        appealing = 0;
        for (int hint = pieces.firstHint(piece); hint < pieces.hintLimit(piece); hint++) {
            int use = pieces.hint(hint);
            int partner = uses.partner(use);
            if (Register.isVirtual(partner)) {
                favour(bank, seats.get(bundles.of(partner)), uses.weight(use) / 2);
            } else {
                favour(bank, partner, uses.weight(use));
            }
        }
        favour(bank, invitations.get(pieces.bundle(piece)), Float.MIN_NORMAL);
        return appealing;
    }

    /** What a register saves the piece whose hints were weighed last. */
    float appeal(int register) {
        return (appealing & RegisterFile.bit(register)) == 0 ? 0 : appeal[Register.number(register)];
    }

    private void favour(int bank, int register, float weight) {
        if (register != Register.NONE && Register.bank(register) == bank && registers.isUsable(register)) {
            appeal[Register.number(register)] = appeal(register) + weight;
            appealing |= RegisterFile.bit(register);
        }
    }

    private int mostAppealing(int bank, long among) {
        int best = Long.numberOfTrailingZeros(among);
        for (long rest = among & among - 1; rest != 0; rest &= rest - 1) {
            int number = Long.numberOfTrailingZeros(rest);
            best = appeal[number] > appeal[best] ? number : best;
        }
        return Register.physical(bank, best);
    }

    boolean fits(int piece, int register) {
        int bundle = pieces.bundle(piece);
        boolean wide = bundles.isWide(bundle);
        for (int span = pieces.firstSpan(piece); span < pieces.spanLimit(piece); span++) {
            if (firstConflict(bundle, wide, register, pieces.start(span), pieces.end(span))
                    != InterferenceMatrix.NEVER) {
                return false;
            }
        }
        return true;
    }

    /** The first position at which a bundle cannot be in a register, or {@link InterferenceMatrix#NEVER}. */
    private int firstConflict(int bundle, boolean wide, int register, int from, int to) {
        int position = occupancy.firstTaken(register, from, to, wide);
        while (position < to - 1 && position > from && isLentBy(bundle, register, position)) {
            position = occupancy.firstTaken(register, position + 1, to, wide);
        }
        return position;
    }

    private boolean isLentBy(int bundle, int register, int position) {
        if (SlotIndexes.phase(position) != SlotIndexes.READ || !occupancy.isBlocked(register, position, false)) {
            return false;
        }
        int lender = occupancy.lender(register, position);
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
                if (pieces.register(victims.get(index)) != Register.NONE) {
                    unseat(victims.get(index));
                    queue.add(victims.get(index));
                }
            }
        }
        return best;
    }

    /** Lists the pieces in the way, and gives the greatest of their weights. */
    private float collectVictims(int bundle, int register, int firstSpan, int spanLimit, float limit) {
        boolean wide = bundles.isWide(bundle);
        float heaviest = 0;
        int distinct = 0;
        victims.clear();
        for (int span = firstSpan; span < spanLimit; span++) {
            int end = pieces.end(span);
            int position = firstConflict(bundle, wide, register, pieces.start(span), end);
            while (position != InterferenceMatrix.NEVER) {
                if (occupancy.isBlocked(register, position, wide)) {
                    return IMPOSSIBLE;
                }
                int victim = occupancy.holder(register, position);
                if (victims.isEmpty() || victims.last() != victim) {
                    victims.add(victim);
                    heaviest = Math.max(heaviest, pieces.weight(victim));
                    if (heaviest >= limit || ++distinct > MAX_EVICTED) {
                        return IMPOSSIBLE;
                    }
                }
                position =
                        firstConflict(bundle, wide, register, occupancy.firstNotHeld(register, position + 1, end), end);
            }
        }
        return heaviest;
    }

    void seat(int piece, int register) {
        pieces.setRegister(piece, register);
        registers.open(register);
        seats.set(pieces.bundle(piece), register);
        for (int span = pieces.firstSpan(piece); span < pieces.spanLimit(piece); span++) {
            occupancy.hold(register, pieces.start(span), pieces.end(span), piece);
        }
        for (int hint = pieces.firstHint(piece); hint < pieces.hintLimit(piece); hint++) {
            int partner = uses.partner(pieces.hint(hint));
            if (Register.isVirtual(partner)) {
                invitations.set(bundles.of(partner), register);
            }
        }
    }

    void unseat(int piece) {
        for (int span = pieces.firstSpan(piece); span < pieces.spanLimit(piece); span++) {
            occupancy.release(pieces.register(piece), pieces.start(span), pieces.end(span));
        }
        pieces.setRegister(piece, Register.NONE);
    }
}
