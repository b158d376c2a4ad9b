package dev.inlay.internal.mir.regalloc;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.MachineCode;

/** What the steps of allocation hand to each other, in the order in which they fill it. */
final class Allocation {
    final Machine machine;
    final MachineCode code;
    final BlockFrequencies frequencies;
    final RegisterFile registers;
    final SlotIndexes positions;
    final VirtualRegisters values;
    final Uses uses = new Uses();
    final InterferenceMatrix occupancy;
    final LiveRanges ranges;
    final LiveBundles bundles;
    final LiveIntervals pieces;
    final LocationMap locations;
    final Moves moves = new Moves();

    Allocation(Machine machine, MachineCode code, int allowance) {
        this.machine = machine;
        this.code = code;
        frequencies = new BlockFrequencies(code);
        registers = new RegisterFile(machine);
        positions = new SlotIndexes(machine, code, frequencies);
        values = new VirtualRegisters(machine, code, positions);
        occupancy = new InterferenceMatrix(machine);
        ranges = new LiveRanges(values, positions, uses, occupancy, allowance);
        bundles = new LiveBundles(code, registers, uses, ranges);
        pieces = new LiveIntervals(bundles, values, positions);
        locations = new LocationMap(code.function.slots, values, bundles, pieces);
    }

    void begin() {
        frequencies.compute();
        registers.reset(code.function);
        positions.compute();
        values.compute();
        uses.reset(code.registerLimit());
        occupancy.reset(positions.limit());
        pieces.clear();
        moves.clear();
    }
}
