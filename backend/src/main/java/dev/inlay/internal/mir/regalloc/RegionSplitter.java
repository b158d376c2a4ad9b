package dev.inlay.internal.mir.regalloc;

import static dev.inlay.internal.mir.regalloc.InterferenceMatrix.NEVER;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.AFTER;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.READ;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.WRITE;

import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.mir.regalloc.LiveIntervals.Stage;
import dev.inlay.internal.support.IntList;

/**
 * Splits off the region of the flow graph in which an interval gains most from one register.
 *
 * <p>At each edge bundle the interval is either in the register or not. A block that uses it before the register is taken
 * prefers the register; one where the register is taken first prefers the slot; one that only passes it through links its two
 * edge bundles. So spills and reloads move out of loops and into the rare paths that make calls.
 *
 * <pre>
 * call f             spill v; call f; r0 = reload v
 * loop: use v   ->   loop: use r0
 * call g             call g
 * </pre>
 */
final class RegionSplitter {
    /** The rounds that look for a free register. One more finds a region that may be dense enough to evict. */
    private static final int FREE_ROUNDS = 3;

    private static final int CANDIDATES = 3;

    /** The fragments that may be examined, for each position in the function. */
    private static final int BUDGET = 8;

    /** Stands for a register that only calls take. */
    private static final int ANY = Register.FIRST_VIRTUAL;

    /** Keeps a region that has no register yet from growing through blocks that do not use it. */
    private static final float IDLE_COST = 0.05f;

    private static final float FORBIDDEN = -1e30f;

    private final RegisterFile registers;
    private final SlotIndexes positions;
    private final VirtualRegisters values;
    private final InterferenceMatrix interference;
    private final LiveBundles bundles;
    private final LiveIntervals intervals;
    private final Eviction eviction;
    private final IntervalQueue queue;
    private final IntervalSegments fragments;
    private final EdgeBundles edgeBundles = new EdgeBundles();
    private final SpillPlacement placement = new SpillPlacement();

    // By edge bundle.
    private final IntList nodes = new IntList();
    private final IntList nodeOwners = new IntList();

    // By fragment.
    private final IntList entrances = new IntList();
    private final IntList exits = new IntList();
    private final IntList links = new IntList();
    private final IntList firstUses = new IntList();
    private final IntList lastUses = new IntList();

    /** By fragment, the start and the end of the part that stays outside the region. */
    private final IntList gaps = new IntList();

    private final float[] crowding = new float[Register.BANK_SIZE];
    private int bundle;
    private boolean wide;
    private long budget;

    /** The register whose region the placement holds. */
    private int placedFor;

    RegionSplitter(Allocation allocation, Eviction eviction, IntervalQueue queue) {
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
        nodes.clear();
        budget = 10_000 + (long) BUDGET * positions.limit();
    }

    /** Replaces an interval by a region and a remainder, and tells whether there was a region worth it. */
    boolean split(int interval) {
        if (intervals.round(interval) > FREE_ROUNDS || intervals.benefit(interval) == 0 || budget < 0) {
            return false;
        }
        bundle = intervals.bundle(interval);
        wide = bundles.isWide(bundle);
        fragments.load(interval);
        budget -= fragments.count();
        buildGraph(interval);
        placedFor = Register.NONE;
        int register = intervals.round(interval) < FREE_ROUNDS ? bestRegister(interval) : ANY;
        if (register != placedFor && gain(register) <= 0) {
            return false;
        }
        int round = register == ANY ? FREE_ROUNDS + 1 : intervals.round(interval) + 1;
        int region = carveRegion(register, round);
        if (register == ANY) {
            queue.add(region);
        } else if (region != LiveIntervals.NONE) {
            eviction.assign(region, register);
        }
        for (int index = 0; index < gaps.size(); index += 2) {
            intervals.cover(gaps.get(index), gaps.get(index + 1));
        }
        queue.add(intervals.finish(bundle, Stage.REMAINDER, round));
        return true;
    }

    private void buildGraph(int interval) {
        if (nodes.isEmpty()) {
            edgeBundles.compute(positions.blocks());
            nodes.reset(edgeBundles.limit(), SpillPlacement.NONE);
            nodeOwners.reset(edgeBundles.limit(), LiveIntervals.NONE);
        }
        placement.clear();
        entrances.clear();
        exits.clear();
        links.clear();
        firstUses.clear();
        lastUses.clear();
        for (int fragment = 0; fragment < fragments.count(); fragment++) {
            int block = fragments.block(fragment);
            int entrance =
                    fragments.opensBlock(fragment) ? node(edgeBundles.before(block), interval) : SpillPlacement.NONE;
            int exit = fragments.closesBlock(fragment) ? node(edgeBundles.after(block), interval) : SpillPlacement.NONE;
            entrances.add(entrance);
            exits.add(exit);
            firstUses.add(firstUse(fragment));
            lastUses.add(lastUse(fragment));
            boolean passes =
                    entrance != SpillPlacement.NONE && exit != SpillPlacement.NONE && firstUses.last() == NEVER;
            links.add(passes ? placement.addLink(entrance, exit) : SpillPlacement.NONE);
        }
    }

    private int node(int edgeBundle, int interval) {
        if (nodeOwners.get(edgeBundle) != interval) {
            nodeOwners.set(edgeBundle, interval);
            nodes.set(edgeBundle, placement.addNode());
        }
        return nodes.get(edgeBundle);
    }

    /** Of the registers that are least often in the way, the one with the best region; {@link #ANY} if none gains. */
    private int bestRegister(int interval) {
        int bank = bundles.bank(bundle);
        int[] order = registers.order(bank);
        eviction.weighHints(interval, bank);
        for (int register : order) {
            crowding[Register.number(register)] = price(register);
        }
        for (int fragment = 0; fragment < fragments.count(); fragment++) {
            float frequency = fragments.frequency(fragment);
            long taken = interference.takenWithin(bank, fragments.start(fragment), fragments.end(fragment), wide);
            for (; taken != 0; taken &= taken - 1) {
                crowding[Long.numberOfTrailingZeros(taken)] += frequency;
            }
        }
        int best = ANY;
        float most = 0;
        float previous = Float.NaN;
        for (int tried = 0; tried < Math.min(CANDIDATES, order.length); tried++) {
            int register = leastCrowded(order);
            // Registers that are equally crowded are nearly always taken in the same fragments.
            float gain = crowding[Register.number(register)] == previous ? 0 : gain(register);
            previous = crowding[Register.number(register)];
            crowding[Register.number(register)] = Float.POSITIVE_INFINITY;
            if (gain > 0 && gain - price(register) > most) {
                most = gain - price(register);
                best = register;
            }
        }
        return best;
    }

    private float price(int register) {
        return (registers.needsSaving(register) ? RegisterFile.SAVE_COST : 0) - eviction.savings(register) / 4;
    }

    private int leastCrowded(int[] order) {
        int least = order[0];
        for (int register : order) {
            least = crowding[Register.number(register)] < crowding[Register.number(least)] ? register : least;
        }

        return least;
    }

    private float gain(int register) {
        placedFor = register;
        placement.resetWeights();
        for (int fragment = 0; fragment < fragments.count(); fragment++) {
            float frequency = fragments.frequency(fragment);
            int from = takenFrom(register, fragment);
            if (from == NEVER && links.get(fragment) != SpillPlacement.NONE) {
                placement.weigh(links.get(fragment), frequency);
                placement.bias(entrances.get(fragment), register == ANY ? -IDLE_COST * frequency : 0);
                continue;
            }
            int until = from == NEVER ? 0 : takenUntil(register, fragment);
            boolean usedFirst = firstUses.get(fragment) < from;
            boolean usedLast = lastUses.get(fragment) >= until;
            boolean canEnter = from > fragments.start(fragment);
            boolean canLeave = until <= lastReload(fragment);
            placement.bias(entrances.get(fragment), !canEnter ? FORBIDDEN : usedFirst ? frequency : -frequency);
            placement.bias(exits.get(fragment), !canLeave ? FORBIDDEN : usedLast ? frequency : -frequency);
        }
        return placement.settle();
    }

    /** Makes the interval that the last placement chose, and leaves the rest in {@link #gaps}. */
    private int carveRegion(int register, int round) {
        gaps.clear();
        for (int fragment = 0; fragment < fragments.count(); fragment++) {
            int start = fragments.start(fragment);
            int end = fragments.end(fragment);
            boolean enters = placement.isFor(entrances.get(fragment));
            boolean leaves = placement.isFor(exits.get(fragment));
            int from = enters || leaves ? takenFrom(register, fragment) : NEVER;
            if (enters && leaves && from == NEVER) {
                intervals.cover(start, end);
                continue;
            }
            int spill = enters ? spillPoint(fragment, from) : start;
            int reload = leaves ? reloadPoint(fragment, from == NEVER ? start : takenUntil(register, fragment)) : end;
            intervals.cover(start, spill);
            intervals.cover(reload, end);
            gaps.add(spill);
            gaps.add(reload);
        }
        return intervals.finish(bundle, Stage.GLOBAL, round);
    }

    /** The position after the last use that comes before a limit, or else just inside the fragment. */
    private int spillPoint(int fragment, int limit) {
        int point = fragments.start(fragment) + 1;
        for (int entry = fragments.firstEntry(fragment); entry < fragments.entryLimit(fragment); entry++) {
            if (bundles.position(entry) < limit && counts(entry)) {
                point = bundles.end(entry);
            }
        }
        return Math.min(SlotIndexes.phase(point) == WRITE ? point + 1 : point, fragments.end(fragment));
    }

    /** The position of the first use from a limit on, or else the last one at which a reload can stand. */
    private int reloadPoint(int fragment, int limit) {
        int point = lastReload(fragment);
        for (int entry = fragments.entryLimit(fragment) - 1; entry >= fragments.firstEntry(fragment); entry--) {
            if (bundles.position(entry) >= limit) {
                point = Math.min(point, bundles.position(entry));
            }
        }
        // At the block's very start, the reload would land on each edge that leads there.
        boolean opens = point == fragments.start(fragment) && fragments.opensBlock(fragment);
        return Math.max(opens && limit <= point ? point + 1 : point, fragments.start(fragment));
    }

    private int lastReload(int fragment) {
        return positions.terminator(fragments.block(fragment)) + READ;
    }

    private int firstUse(int fragment) {
        for (int entry = fragments.firstEntry(fragment); entry < fragments.entryLimit(fragment); entry++) {
            if (counts(entry)) {
                return bundles.position(entry);
            }
        }
        return NEVER;
    }

    private int lastUse(int fragment) {
        for (int entry = fragments.entryLimit(fragment) - 1; entry >= fragments.firstEntry(fragment); entry--) {
            if (counts(entry)) {
                return bundles.position(entry);
            }
        }
        return -1;
    }

    /** Whether a use gains from a register. A phi does not, nor the definition of a constant, which is a reload. */
    private boolean counts(int entry) {
        return bundles.uses().weight(bundles.use(entry)) > 0
                && !(bundles.has(entry, Uses.DEFINES) && values.isConstant(bundle));
    }

    private int firstTaken(int register, int fragment) {
        return register == ANY
                ? interference.firstCall(fragments.start(fragment), fragments.end(fragment))
                : interference.firstTaken(register, fragments.start(fragment), fragments.end(fragment), wide);
    }

    /** Where the register is first taken in a fragment, widened to a position that a move can lead into. */
    private int takenFrom(int register, int fragment) {
        int position = firstTaken(register, fragment);
        return position != NEVER && SlotIndexes.phase(position) == WRITE ? position - 1 : position;
    }

    /** Where the register is free again for good, likewise widened. */
    private int takenUntil(int register, int fragment) {
        int last = -1;
        int end = fragments.end(fragment);
        if (register == ANY) {
            for (int call = firstTaken(ANY, fragment); call != NEVER; call = interference.firstCall(call + 1, end)) {
                last = call;
            }
        } else {
            last = interference.lastTaken(register, fragments.start(fragment), end, wide);
        }
        return SlotIndexes.phase(last) == READ ? SlotIndexes.inPhase(last, AFTER) : last + 1;
    }
}
