package dev.inlay.internal.mir.regalloc;

import static dev.inlay.internal.mir.regalloc.SlotIndexes.AFTER;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.BEFORE;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.READ;
import static dev.inlay.internal.mir.regalloc.SlotIndexes.WRITE;

import dev.inlay.dsl.ValueType;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.MachineCode;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.support.IntList;

/** Lists the moves: around fixed and tied operands, for copies and phis, and wherever a value changes its location. */
final class Resolver {
    private final Machine machine;
    private final MachineCode code;
    private final Blocks blocks;
    private final SlotIndexes positions;
    private final VirtualRegisters values;
    private final LiveRanges ranges;
    private final LiveBundles bundles;
    private final LocationMap locations;
    private final Moves moves;
    private final Ties ties;
    private final SpillStores spills;

    /** By block, the point of the edge from its first predecessor; the others follow. */
    private final IntList firstEdges = new IntList();

    /** By block, the last sketched value whose way in was resolved. */
    private final IntList entered = new IntList();

    Resolver(Allocation allocation) {
        machine = allocation.machine;
        code = allocation.code;
        blocks = code.function.blocks;
        positions = allocation.positions;
        values = allocation.values;
        ranges = allocation.ranges;
        bundles = allocation.bundles;
        locations = allocation.locations;
        moves = allocation.moves;
        ties = new Ties(code);
        spills = new SpillStores(allocation);
    }

    void run() {
        spills.clear();
        entered.clear();
        firstEdges.reset(blocks.count(), 0);
        for (int place = 0; place < positions.order().size(); place++) {
            for (int at = code.first(positions.order().get(place)); at != MachineCode.NONE; at = code.next(at)) {
                if (code.opcode(at) == Pseudo.PHI) {
                    resolvePhi(at);
                } else if (VirtualRegisters.isMove(code, at)) {
                    resolveCopy(code.id(at, 0), code.id(at, 1), positions.of(at));
                } else if (!code.isUnconstrained(at)) {
                    resolveOperands(at, positions.of(at));
                }
            }
        }
        for (int value = Register.FIRST_VIRTUAL; value < values.limit(); value++) {
            if (ranges.isLive(value) && locations.isSplit(bundles.of(value))) {
                for (int range = ranges.first(value); range < ranges.limit(value); range++) {
                    resolveChanges(value, ranges.start(range), ranges.end(range));
                    if (ranges.isSketched(value)) {
                        resolveEdgesNearUses(value);
                    } else {
                        resolveEdges(value, ranges.start(range), ranges.end(range));
                    }
                }
            }
        }
        spills.place();
    }

    private void resolvePhi(int phi) {
        int block = code.block(phi);
        int value = code.id(phi, 0);
        int to = locations.at(value, positions.start(block));
        for (int index = 0; index < blocks.predecessorCount(block); index++) {
            int predecessor = blocks.predecessor(block, index);
            if (positions.isReachable(predecessor)) {
                int input = code.id(phi, 1 + index);
                int from = source(input, positions.exit(predecessor, block));
                if (from != to) {
                    move(edge(block, index), input, from, to, wider(value, input));
                }
            }
        }
    }

    private void resolveCopy(int value, int input, int position) {
        int to = locations.at(value, position + READ);
        move(position + READ, input, source(input, position + BEFORE), to, wider(value, input));
    }

    private void resolveOperands(int instruction, int position) {
        ties.load(instruction);
        for (int index = 0; index < code.operandCount(instruction); index++) {
            int constraint = code.constraint(instruction, index);
            int place = Constraint.place(constraint);
            if (place == Constraint.REGISTER || code.kind(instruction, index) != MachineCode.Kind.REGISTER) {
                continue;
            }
            int register = code.id(instruction, index);
            int fixed = Constraint.argument(constraint);
            if (place == Constraint.TIED) {
                resolveCopy(register, code.id(instruction, ties.input(index)), position);
            } else if (place == Constraint.FIXED && !Constraint.isDef(constraint)) {
                moves.add(position + READ, register, source(register, position + BEFORE), fixed, type(register));
            } else if (place == Constraint.FIXED && ranges.isLive(register)) {
                moves.add(position + AFTER, register, fixed, locations.at(register, position + AFTER), type(register));
            } else if (place == Constraint.STACK && ties.result(index) == Ties.NONE) {
                storeIfSeated(register, position);
            }
        }
    }

    /** An instruction may need one value both in a register and in its slot. */
    private void storeIfSeated(int register, int position) {
        if (Register.isVirtual(register) && LocationMap.isRegister(locations.at(register, position + READ))) {
            move(
                    position + READ,
                    register,
                    source(register, position),
                    locations.spillLocation(register),
                    type(register));
        }
    }

    /** Follows a value through one range, and connects its locations within each block. */
    private void resolveChanges(int value, int start, int end) {
        int bundle = bundles.of(value);
        int from = locations.at(value, start);
        int lastSpilled = -1;
        for (int at = locations.nextChange(bundle, start); at < end; at = locations.nextChange(bundle, at)) {
            int to = locations.at(value, at);
            int block = positions.block(at);
            if (!LocationMap.isRegister(from)) {
                lastSpilled = at - 1;
            }
            boolean onEdge = at == positions.start(block) || at == positions.terminator(block) + AFTER;
            boolean slotIsCurrent = lastSpilled >= positions.start(block) || values.isConstant(value);
            if (!onEdge && (LocationMap.isRegister(to) || !slotIsCurrent)) {
                // No move fits inside an instruction, so a value that leaves its register there is stored before.
                boolean inside = SlotIndexes.phase(at) == WRITE;
                move(inside ? at - 1 : at, value, inside ? locations.at(value, at - 2) : from, to, type(value));
            }
            from = to;
        }
    }

    private void resolveEdges(int value, int start, int end) {
        int at = start == ranges.birth(value) ? positions.end(positions.block(start)) : start;
        for (; at < end; at = positions.end(positions.block(at))) {
            resolveEntrances(value, positions.block(at));
        }
    }

    /** A sketched value is spilled on both ends of every other edge. */
    private void resolveEdgesNearUses(int value) {
        entered.growTo(blocks.count(), Register.NONE);
        int previous = Blocks.NONE;
        for (int entry = bundles.firstEntry(value); entry < bundles.entryLimit(value); entry++) {
            int block = positions.block(bundles.position(entry));
            if (block != previous) {
                enterOnce(value, block);
                for (int index = 0; index < blocks.successorCount(block); index++) {
                    int successor = blocks.successor(block, index);
                    if (LocationMap.isRegister(locations.at(value, positions.exit(block, successor)))) {
                        enterOnce(value, successor);
                    }
                }
            }
            previous = block;
        }
    }

    private void enterOnce(int value, int block) {
        if (positions.start(block) > ranges.birth(value) && entered.get(block) != value) {
            entered.set(block, value);
            resolveEntrances(value, block);
        }
    }

    private void resolveEntrances(int value, int block) {
        int to = locations.at(value, positions.start(block));
        for (int index = 0; index < blocks.predecessorCount(block) && !LocationMap.isConstant(to); index++) {
            int predecessor = blocks.predecessor(block, index);
            if (positions.isReachable(predecessor)) {
                int from = locations.at(value, positions.exit(predecessor, block));
                if (from != to) {
                    move(edge(block, index), value, from, to, type(value));
                }
            }
        }
    }

    private void move(int point, int value, int from, int to, ValueType type) {
        if (from == to) {
            return;
        }
        if (LocationMap.isSlot(to) && Register.isVirtual(value) && to == locations.spillLocation(value)) {
            spills.add(point, value, from);
        } else {
            moves.add(point, value, from, to, type);
        }
    }

    private int edge(int block, int predecessorIndex) {
        if (firstEdges.get(block) == 0) {
            firstEdges.set(block, moves.addEdge(blocks.predecessor(block, 0), block));
            for (int index = 1; index < blocks.predecessorCount(block); index++) {
                moves.addEdge(blocks.predecessor(block, index), block);
            }
        }
        return firstEdges.get(block) + predecessorIndex;
    }

    /** Where a move reads a register, which may be a reserved one or a constant. */
    private int source(int register, int position) {
        if (!Register.isVirtual(register)) {
            return register;
        }
        return values.isConstant(register) ? ~register : locations.at(register, position);
    }

    private ValueType type(int register) {
        return Register.isVirtual(register) ? code.type(register) : machine.pointer();
    }

    private ValueType wider(int one, int other) {
        return type(other).bytes() > type(one).bytes() ? type(other) : type(one);
    }
}
