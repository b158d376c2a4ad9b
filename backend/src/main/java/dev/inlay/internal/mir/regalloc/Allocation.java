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
    final InterferenceMatrix interference;
    final LiveRanges ranges;
    final LiveBundles bundles;
    final LiveIntervals intervals;
    final LocationMap locations;
    final Moves moves = new Moves();

    Allocation(Machine machine, MachineCode code, int allowance) {
        this.machine = machine;
        this.code = code;
        frequencies = new BlockFrequencies(code);
        registers = new RegisterFile(machine);
        positions = new SlotIndexes(machine, code, frequencies);
        values = new VirtualRegisters(machine, code, positions);
        interference = new InterferenceMatrix(machine);
        ranges = new LiveRanges(values, positions, uses, interference, allowance);
        bundles = new LiveBundles(code, registers, uses, ranges);
        intervals = new LiveIntervals(bundles, values, positions);
        locations = new LocationMap(code.function.slots, values, bundles, intervals);
    }

    void begin() {
        frequencies.compute();
        registers.reset(code.function);
        positions.compute();
        values.compute();
        uses.reset(code.registerLimit());
        interference.reset(positions.limit());
        intervals.clear();
        moves.clear();
    }
}
