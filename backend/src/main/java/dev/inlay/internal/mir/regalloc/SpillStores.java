package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.Site;
import dev.inlay.internal.support.FloatList;
import dev.inlay.internal.support.IntList;

/**
 * Places the stores. A value never changes, so one store at its definition serves for every time that it is spilled;
 * that is chosen unless those times are rarer. A value that is born in its slot needs none, and neither does a phi
 * whose inputs are all there.
 *
 * <pre>
 * v = ...                 ->   v = ...; spill v
 * loop: spill v; call f        loop: call f
 * </pre>
 */
final class SpillStores {
    private final MachineCode code;
    private final Blocks blocks;
    private final SlotIndexes positions;
    private final VirtualRegisters values;
    private final LiveRanges ranges;
    private final LiveBundles bundles;
    private final LocationMap locations;
    private final Moves moves;

    private final IntList points = new IntList();
    private final IntList spilled = new IntList();
    private final IntList sources = new IntList();

    // By value.
    private final FloatList costs = new FloatList();
    private final IntList stored = new IntList();

    SpillStores(Allocation allocation) {
        code = allocation.code;
        blocks = code.function.blocks;
        positions = allocation.positions;
        values = allocation.values;
        ranges = allocation.ranges;
        bundles = allocation.bundles;
        locations = allocation.locations;
        moves = allocation.moves;
    }

    void clear() {
        points.clear();
        spilled.clear();
        sources.clear();
    }

    /** Notes that a value is spilled from a register. */
    void add(int point, int value, int from) {
        points.add(point);
        spilled.add(value);
        sources.add(from);
    }

    void place() {
        if (points.isEmpty()) {
            return;
        }
        costs.reset(values.limit());
        stored.reset(values.limit(), 0);
        for (int index = 0; index < points.size(); index++) {
            costs.increase(spilled.get(index), frequency(points.get(index)));
        }
        for (int value = Register.FIRST_VIRTUAL; value < values.limit(); value++) {
            if (ranges.isLive(value) && !values.isPhi(value)) {
                decide(value);
            }
        }
        for (int place = 0; place < positions.order().size(); place++) {
            decidePhis(positions.order().get(place));
        }
        for (int index = 0; index < points.size(); index++) {
            int value = spilled.get(index);
            if (stored.get(value) == 0) {
                moves.add(
                        points.get(index), value, sources.get(index), locations.spillLocation(value), code.type(value));
            }
        }
    }

    private void decidePhis(int block) {
        for (int at = code.first(block); at != positions.instruction(positions.start(block)); at = code.next(at)) {
            int value = code.id(at, 0);
            if (locations.isSplit(bundles.of(value)) && inputsAreStored(at)) {
                stored.set(value, 1);
            } else {
                decide(value);
            }
        }
    }

    private boolean inputsAreStored(int phi) {
        int block = code.block(phi);
        int value = code.id(phi, 0);
        for (int index = 0; index < blocks.predecessorCount(block); index++) {
            int input = code.id(phi, 1 + index);
            if (bundles.of(input) != bundles.of(value) || (input != value && stored.get(input) == 0)) {
                return false;
            }
        }
        return true;
    }

    private void decide(int value) {
        int birth = ranges.birth(value);
        int location = locations.at(value, birth);
        if (LocationMap.isSlot(location)) {
            stored.set(value, 1);
        } else if (costs.get(value) >= positions.frequency(birth) * 0.99f && canStoreAfter(value)) {
            stored.set(value, 1);
            int constraint = values.constraint(value);
            boolean fixed = Constraint.place(constraint) == Constraint.FIXED;
            int point = values.isPhi(value) ? birth + 1 : SlotIndexes.inPhase(birth, SlotIndexes.AFTER);
            int from = fixed ? Constraint.argument(constraint) : location;
            moves.add(point, value, from, locations.spillLocation(value), code.type(value));
        }
    }

    /** Whether every path from a definition passes the point after it. */
    private boolean canStoreAfter(int value) {
        int definition = values.definition(value);
        Site site = code.site(definition);
        return values.isPhi(value)
                || ((site == null || site.landingPad == Blocks.NONE)
                        && positions.of(definition) != positions.terminator(code.block(definition)));
    }

    private float frequency(int point) {
        if (point < Moves.FIRST_EDGE) {
            return positions.frequency(point);
        }
        return Math.min(
                positions.frequency(positions.start(moves.edgeSource(point))),
                positions.frequency(positions.start(moves.edgeTarget(point))));
    }
}
