package dev.inlay.internal.regalloc;

import dev.inlay.internal.code.Code;
import dev.inlay.internal.code.Frequencies;
import dev.inlay.internal.machine.Machine;

/** What the steps of allocation hand to each other, in the order in which they fill it. */
final class Allocation {
    final Machine machine;
    final Code code;
    final Frequencies frequencies;
    final RegisterFile registers;
    final Positions positions;
    final Values values;
    final Uses uses = new Uses();
    final Occupancy occupancy;
    final Ranges ranges;
    final Bundles bundles;
    final Pieces pieces;
    final Locations locations;
    final Moves moves = new Moves();

    Allocation(Machine machine, Code code, int allowance) {
        this.machine = machine;
        this.code = code;
        frequencies = new Frequencies(code);
        registers = new RegisterFile(machine);
        positions = new Positions(machine, code, frequencies);
        values = new Values(machine, code, positions);
        occupancy = new Occupancy(machine);
        ranges = new Ranges(values, positions, uses, occupancy, allowance);
        bundles = new Bundles(code, registers, uses, ranges);
        pieces = new Pieces(bundles, values, positions);
        locations = new Locations(code.routine.slots, values, bundles, pieces);
    }

    void begin() {
        frequencies.compute();
        registers.reset(code.routine);
        positions.compute();
        values.compute();
        uses.reset(code.registerLimit());
        occupancy.reset(positions.limit());
        pieces.clear();
        moves.clear();
    }
}
