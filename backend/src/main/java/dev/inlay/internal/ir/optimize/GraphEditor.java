package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;

/**
 * Splits, copies and reconnects blocks. A new edge names the old one whose values it brings, and {@link #updatePhis}
 * later makes all phis follow in one sweep, so that an edit takes no longer where a block has many predecessors.
 */
final class GraphEditor {
    private final Body body;
    private final Cfg cfg;
    private final SsaUpdater variables;
    private final VariableKeeper keeper;

    /** From a new edge, as a pair of blocks, to the predecessor under which the phis list its values. */
    private final LongIntMap sources = new LongIntMap();

    /** By block and by value, within the region being copied. */
    private final LongIntMap blockCopies = new LongIntMap();

    private final LongIntMap valueCopies = new LongIntMap();
    private final IntList valueFrom = new IntList();
    private final IntList operands = new IntList();
    private final IntList targets = new IntList();
    private boolean edited;

    GraphEditor(Body body, Cfg cfg, SsaUpdater variables, VariableKeeper keeper) {
        this.keeper = keeper;
        this.body = body;
        this.cfg = cfg;
        this.variables = variables;
    }

    /** Whether a block's edges may be pointed elsewhere. */
    boolean endsInBranch(int block) {
        Opcode opcode = body.opcode(body.terminator(block));
        return opcode == Opcode.BR || opcode == Opcode.COND_BR || opcode == Opcode.SWITCH;
    }

    /** The cost of a copy of a block, in the units of {@link InlineCost}; more than {@code limit} if there can be none. */
    int copyCost(int block, int limit) {
        int cost = endsInBranch(block) && body.addressId(block) == NONE ? 0 : limit + 1;
        int steps = 0;
        for (int at = body.first(block); at != NONE && cost <= limit; at = body.next(at)) {
            Opcode opcode = body.opcode(at);
            boolean unique = opcode == Opcode.ALLOCA
                    || opcode == Opcode.LANDINGPAD
                    || body.type(at) == Type.TOKEN
                    || body.type(at).isAggregate() && body.type(at).weight() > 2
                    || (opcode == Opcode.CALL
                            && (body.signature(at).has(Attribute.NODUPLICATE)
                                    || body.signature(at).has(Attribute.CONVERGENT)));
            cost += unique || ++steps > 8 * limit ? limit + 1 : InlineCost.of(body, at);
        }
        return cost;
    }

    /** The edge from {@code from} to {@code to} brings the values that the one from {@code like} brings. */
    void inherit(int from, int to, int like) {
        if (body.hasPhis(to)) {
            sources.put(LongIntMap.pair(from, to), source(like, to));
            edited = true;
        }
    }

    /** What a phi gets from a predecessor. */
    int incoming(int phi, int predecessor) {
        int source = source(predecessor, body.block(phi));
        int index = 0;
        while (body.target(phi, index) != source) {
            index++;
        }
        return body.resolve(body.operand(phi, index));
    }

    /** Points the edges from a block to another at a copy of that other, whose phis list the same predecessors. */
    void redirect(int from, int to, int copy) {
        int terminator = body.terminator(from);
        for (int index = 0; index < body.targetCount(terminator); index++) {
            if (body.target(terminator, index) == to) {
                body.setTarget(terminator, index, copy);
            }
        }
        sources.put(LongIntMap.pair(from, copy), source(from, to));
        edited = true;
    }

    /** Moves an instruction and all after it to a new block, and leaves the old one without a terminator. */
    int splitBefore(int anchor) {
        int head = body.block(anchor);
        int tail = body.newBlock();
        for (int at = anchor, next; at != NONE; at = next) {
            next = body.next(at);
            body.moveToEnd(tail, at);
        }
        for (int index = 0; index < body.successorCount(tail); index++) {
            inherit(tail, body.successor(tail, index), head);
        }
        return tail;
    }

    /**
     * Copies blocks that are entered at the first, and returns its copy. Edges to the first block, and those that leave
     * the region, keep their destinations.
     */
    int copy(IntList region) {
        blockCopies.clear();
        valueCopies.clear();
        int first = body.blockCount();
        for (int index = 0; index < region.size(); index++) {
            int copy = body.newBlock();
            blockCopies.put(region.get(index), copy);
            for (int at = body.first(region.get(index)); at != NONE; at = body.next(at)) {
                int instruction = body.copy(at);
                body.append(copy, instruction);
                valueCopies.put(at, instruction);
                variables.addCopy(at, instruction);
            }
        }
        for (int index = 0; index < region.size(); index++) {
            for (int at = index == 0 ? body.firstNonPhi(first) : body.first(first + index);
                    at != NONE;
                    at = body.next(at)) {
                connect(at, region.get(index), region.get(0));
            }
            for (int at = body.first(region.get(index)); !body.records.isEmpty() && at != NONE; at = body.next(at)) {
                keeper.copy(at, valueCopies.get(at, NONE), valueCopies);
            }
        }
        edited = true;
        return first;
    }

    /** The counterpart of a block in the latest {@link #copy}. */
    int copyOf(int block) {
        return blockCopies.get(block, NONE);
    }

    /** Gives each phi one entry for each edge, in the graph's order. */
    void updatePhis() {
        if (!edited) {
            return;
        }
        cfg.compute(body);
        valueFrom.reset(body.blockCount(), NONE);
        for (int block = 0; block < body.blockCount(); block++) {
            for (int phi = body.first(block); body.opcode(phi) == Opcode.PHI; phi = body.next(phi)) {
                update(block, phi);
            }
        }
        sources.clear();
        edited = false;
    }

    private int source(int from, int to) {
        return sources.get(LongIntMap.pair(from, to), from);
    }

    private void connect(int copy, int originalBlock, int entry) {
        boolean isPhi = body.opcode(copy) == Opcode.PHI;
        for (int index = 0; index < body.operandCount(copy); index++) {
            body.setOperand(copy, index, valueCopies.get(body.operand(copy, index), body.operand(copy, index)));
        }
        for (int index = 0; index < body.targetCount(copy); index++) {
            int target = body.target(copy, index);
            if (copyOf(target) != NONE && (isPhi || target != entry)) {
                body.setTarget(copy, index, copyOf(target));
            } else if (!isPhi) {
                inherit(body.block(copy), target, originalBlock);
            }
        }
    }

    private void update(int block, int phi) {
        for (int index = 0; index < body.operandCount(phi); index++) {
            valueFrom.set(body.target(phi, index), body.operand(phi, index));
        }
        operands.clear();
        targets.clear();
        for (int index = 0; index < cfg.predecessorCount(block); index++) {
            int predecessor = cfg.predecessor(block, index);
            operands.add(valueFrom.get(source(predecessor, block)));
            targets.add(predecessor);
        }
        body.setOperands(phi, operands, targets);
    }
}
