package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.code.ValueTrail;
import dev.inlay.internal.support.ByteSink;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Gives each variable its locations. It walks the final code with what each variable is ({@link Assignments}) and where
 * each value is ({@link RegisterContents}), and joins the two whenever either changes.
 */
final class VariableTracker {
    private static final int NONE = BlockFacts.NONE;

    // Past this much work, the variables that move are optimised out from there on.
    private static final long BASE_BUDGET = 1 << 22;
    private static final long BUDGET_PER_INSTRUCTION = 1 << 9;

    private final Machine machine;
    private final MachineCode code;
    private final ValueTrail trail;
    private final CodePoints points;
    private final Assignments assignments;
    private final RegisterContents contents;

    /** From pieces to the bindings that they are shown with; and by piece, the places of that binding's registers. */
    private final BlockFacts shown;

    private final int[][] places;

    // By virtual register: a place that holds it, and the update in which that was found.
    private final int[] holders;
    private final int[] found;
    private int update;

    private final BitSet stale = new BitSet();
    private final IntList staleVariables = new IntList();
    private final ByteSink location = new ByteSink();
    private long work;

    VariableTracker(Machine machine, MachineCode code, CodePoints points, Assignments assignments) {
        this.machine = machine;
        this.code = code;
        this.points = points;
        this.assignments = assignments;
        trail = code.function.trail;
        contents = new RegisterContents(machine, code, assignments.bindings);
        shown = new BlockFacts(assignments.owners.size(), 0);
        places = new int[assignments.owners.size()][Binding.MOST_REGISTERS];
        holders = new int[code.registerLimit()];
        found = new int[code.registerLimit()];
    }

    void run() {
        for (int piece = 0; piece < assignments.owners.size(); piece++) {
            markStale(piece);
        }
        relocate(0);
        long budget = BASE_BUDGET + BUDGET_PER_INSTRUCTION * points.instructions.size();
        if (assignments.anyMoves() && assignments.solve(budget) && contents.solve(points, budget)) {
            int end = walk(2 * budget);
            assignments.enter(NONE);
            update(end);
        }
        for (SourceVariable variable : assignments.owners) {
            variable.moveTo(SourceVariable.NOWHERE, points.end());
        }
    }

    /** Gives the point at which it stopped. */
    private int walk(long budget) {
        IntList order = code.function.layout.order;
        for (int place = 0; place < order.size(); place++) {
            int start = points.blockStarts.get(place);
            int end = points.blockStarts.get(place + 1);
            for (int count = start; count < end; count++) {
                if (work + assignments.facts.work > budget) {
                    return CodePoints.first(count);
                }
                int copied = trail.copiedBlock(points.instructions.get(count));
                if (count == start || copied != Blocks.NONE) {
                    enter(copied != Blocks.NONE ? copied : order.get(place), count, end);
                }
                step(count, count == start || copied != Blocks.NONE);
            }
        }
        return points.end();
    }

    /** A block that continues one of the IR starts where its first instruction came from. */
    private void enter(int block, int start, int end) {
        contents.enter(block);
        if (trail.isShared(block)) {
            assignments.enterAny(trail.homes(block));
            return;
        }
        int home = trail.home(block);
        assignments.enter(home);
        if (trail.isOnEdge(block)) {
            assignments.advanceToEnd();
        }
        for (int count = start; home != block && count < end; count++) {
            if (assignments.contains(originOf(count))) {
                assignments.advanceTo(originOf(count));
                break;
            }
        }
    }

    private void step(int count, boolean entered) {
        int instruction = points.instructions.get(count);
        boolean assigned = assignments.contains(originOf(count)) && assignments.advanceTo(originOf(count));
        if (contents.takeChanged() || assigned || entered) {
            update(CodePoints.first(count));
        }
        contents.clobber(instruction);
        if (contents.calls(instruction) && contents.takeChanged()) {
            update(CodePoints.last(count));
        }
        contents.define(instruction);
    }

    /** A constant that the allocator makes again says nothing of how far the source has come. */
    private int originOf(int count) {
        int instruction = points.instructions.get(count);
        return code.movedValue(instruction) == Register.NONE ? code.origin(instruction) : MachineCode.NONE;
    }

    private void update(int point) {
        update++;
        BlockFacts held = contents.facts;
        for (int index = 0; index < held.size(); index++) {
            int register = held.get(held.key(index));
            // Slots, and then the later registers, tend to keep a value longest.
            holders[register] =
                    found[register] == update ? Math.max(holders[register], held.key(index)) : held.key(index);
            found[register] = update;
        }
        BlockFacts facts = assignments.facts;
        for (int index = shown.size() - 1; index >= 0; index--) {
            int piece = shown.key(index);
            if (facts.get(piece) == NONE) {
                shown.put(piece, NONE);
                markStale(piece);
            }
        }
        for (int index = 0; index < facts.size(); index++) {
            show(facts.key(index), facts.get(facts.key(index)));
        }
        work += held.size() + facts.size();
        relocate(point);
    }

    private void show(int piece, int binding) {
        Binding way = assignments.bindings.get(binding);
        while (way != null && !isAvailable(way)) {
            way = way.alternative;
        }
        boolean moved = false;
        for (int index = 0; way != null && index < way.registers.length; index++) {
            if (contents.facts.get(places[piece][index]) != way.registers[index]) {
                places[piece][index] = holders[way.registers[index]];
                moved = true;
            }
        }
        if (shown.put(piece, way == null ? NONE : way.number) || moved) {
            markStale(piece);
        }
    }

    private boolean isAvailable(Binding binding) {
        for (int register : binding.registers) {
            if (found[register] != update) {
                return false;
            }
        }
        return true;
    }

    private void markStale(int piece) {
        int first = assignments.owners.get(piece).firstPiece;
        if (!stale.get(first)) {
            stale.set(first);
            staleVariables.add(first);
        }
    }

    private void relocate(int point) {
        while (!staleVariables.isEmpty()) {
            int first = staleVariables.removeLast();
            stale.clear(first);
            SourceVariable variable = assignments.owners.get(first);
            variable.moveTo(compose(variable), point);
            work += variable.pieceCount();
        }
    }

    private byte[] compose(SourceVariable variable) {
        location.clear();
        long[] cuts = variable.pieceCount() > 1 ? variable.cuts : null;
        long described = 0;
        for (int index = 0; index < variable.pieceCount(); index++) {
            int piece = variable.firstPiece + index;
            int binding = assignments.homes.get(piece) != NONE ? assignments.homes.get(piece) : shown.get(piece);
            if (binding == NONE) {
                continue;
            }
            if (cuts != null && cuts[index] > described) {
                DwarfExpression.piece(location, cuts[index] - described);
            }
            assignments.bindings.get(binding).write(location, places[piece], machine, code);
            if (cuts != null) {
                described = cuts[index + 1];
                DwarfExpression.piece(location, described - cuts[index]);
            }
        }
        if (cuts != null && described > 0 && described < cuts[cuts.length - 1]) {
            DwarfExpression.piece(location, cuts[cuts.length - 1] - described);
        }
        return location.size() == 0 ? SourceVariable.NOWHERE : location.toArray();
    }
}
