package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.mir.regalloc.LiveIntervals.Stage;
import dev.inlay.internal.support.IntList;

/** Gives each piece in turn a free register, or that of lighter pieces; failing both, has it split. */
final class Assigner {
    /** A piece may evict on this many of its turns, which bounds the work. */
    private static final int MAX_TURNS = 4;

    /** The positions that the turns of all pieces may cover, for each position in the function. */
    private static final int BUDGET = 500;

    /** Once the budget is spent, a piece that is longer than this goes home without a turn. */
    private static final int LONG = 4096;

    private final SlotIndexes positions;
    private final RegisterFile registers;
    private final VirtualRegisters values;
    private final LiveRanges ranges;
    private final LiveBundles bundles;
    private final LiveIntervals pieces;
    private final IntervalQueue queue;
    private final Eviction seating;
    private final RegionSplitter regions;
    private final LocalSplitter locals;
    private final IntList turns = new IntList();
    private final IntList putOff = new IntList();

    Assigner(Allocation allocation) {
        positions = allocation.positions;
        registers = allocation.registers;
        values = allocation.values;
        ranges = allocation.ranges;
        bundles = allocation.bundles;
        pieces = allocation.pieces;
        queue = new IntervalQueue(pieces, allocation.uses);
        seating = new Eviction(allocation, queue);
        regions = new RegionSplitter(allocation, seating, queue);
        locals = new LocalSplitter(allocation, seating, queue);
    }

    void run() {
        queue.clear();
        turns.clear();
        putOff.clear();
        seating.reset(values.limit());
        regions.reset();
        locals.reset();
        for (int bundle = Register.FIRST_VIRTUAL; bundle < values.limit(); bundle++) {
            if (bundles.firstRange(bundle) != LiveBundles.NONE) {
                queue.add(whole(bundle));
            }
        }
        long budget = (long) BUDGET * positions.limit();
        while (!queue.isEmpty()) {
            int piece = queue.remove();
            turns.growTo(pieces.count(), 0);
            putOff.growTo(pieces.count(), 0);
            turns.set(piece, turns.get(piece) + 1);
            budget -= pieces.length(piece);
            if ((budget < 0 && pieces.length(piece) > LONG) || isSketch(piece)) {
                locals.split(piece);
                pieces.retire(piece);
            } else if (!tryToSeat(piece)) {
                split(piece);
            }
        }
        followHints();
    }

    private boolean isSketch(int piece) {
        Stage stage = pieces.stage(piece);
        return ranges.isSketched(pieces.bundle(piece)) && (stage == Stage.GLOBAL || stage == Stage.REMAINDER);
    }

    /** All of a bundle, but for the places where it has to be in its slot. */
    private int whole(int bundle) {
        boolean stacked = bundles.isStacked(bundle);
        int entry = bundles.firstEntry(bundle);
        for (int range = bundles.firstRange(bundle); range != LiveBundles.NONE; range = bundles.nextRange(range)) {
            int from = ranges.start(range);
            for (;
                    stacked && entry < bundles.entryLimit(bundle) && bundles.position(entry) < ranges.end(range);
                    entry++) {
                if (bundles.has(entry, Uses.NEEDS_STACK) && !bundles.has(entry, Uses.NEEDS_REGISTER)) {
                    pieces.cover(from, bundles.position(entry));
                    from = bundles.end(entry);
                }
            }
            pieces.cover(from, ranges.end(range));
        }
        return pieces.finish(bundle, stacked ? Stage.REMAINDER : Stage.GLOBAL, 0);
    }

    private boolean tryToSeat(int piece) {
        int bundle = pieces.bundle(piece);
        Stage stage = pieces.stage(piece);
        if (stage == Stage.REMAINDER && (values.isConstant(bundle) || bundles.isStacked(bundle))) {
            // It is at home in between anyway, and should come out only where it is used.
            return false;
        }
        int register = seating.findFree(piece);
        if (register != Register.NONE && registers.needsSaving(register) && !isWorthSaving(piece)) {
            return false;
        }
        if (register == Register.NONE
                && (stage == Stage.GLOBAL || stage == Stage.STRETCH)
                && turns.get(piece) <= MAX_TURNS) {
            register = seating.evictFor(bundle, pieces.firstSpan(piece), pieces.spanLimit(piece), pieces.weight(piece));
        }
        if (register != Register.NONE) {
            seating.seat(piece, register);
        }
        return register != Register.NONE;
    }

    /** Whether a piece gains more than it costs the prologue to save a register for it. */
    private boolean isWorthSaving(int piece) {
        if (values.isConstant(pieces.bundle(piece))) {
            return pieces.benefit(piece) > 4 * RegisterFile.SAVE_COST || pieces.stage(piece) != Stage.GLOBAL;
        }
        return pieces.stage(piece) != Stage.REMAINDER || pieces.benefit(piece) > RegisterFile.SAVE_COST;
    }

    private void split(int piece) {
        if (pieces.stage(piece) == Stage.GLOBAL && putOff.get(piece) == 0) {
            // Splitting works best once it is known what all the others take.
            putOff.set(piece, 1);
            queue.putOff(piece);
            return;
        }
        if (pieces.isWithinBlock(piece) || !regions.split(piece)) {
            locals.split(piece);
        }
        pieces.retire(piece);
    }

    /** Moves pieces to where their partners ended up, if that is free. */
    private void followHints() {
        for (int piece = 0; piece < pieces.count(); piece++) {
            int current = pieces.register(piece);
            if (current == Register.NONE || pieces.firstHint(piece) == pieces.hintLimit(piece)) {
                continue;
            }
            int bank = Register.bank(current);
            int best = current;
            for (long rest = seating.weighHints(piece, bank); rest != 0; rest &= rest - 1) {
                int register = Register.physical(bank, Long.numberOfTrailingZeros(rest));
                if (seating.appeal(register) > seating.appeal(best)
                        && !registers.needsSaving(register)
                        && seating.fits(piece, register)) {
                    best = register;
                }
            }
            if (best != current) {
                seating.unseat(piece);
                seating.seat(piece, best);
            }
        }
    }
}
