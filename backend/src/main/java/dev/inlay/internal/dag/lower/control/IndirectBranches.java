package dev.inlay.internal.dag.lower.control;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.stack.FunctionTraits;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Computed jumps. A block's address is that of a private block in front of it, which may have only one predecessor.
 * So if a function has several such jumps, all with the same destinations, they share one dispatch block, whose phis
 * carry the inputs of the destinations'. Otherwise a jump compares for the destinations that an earlier one has taken.
 */
public final class IndirectBranches {
    private final LoweringContext context;
    private final DagBuilder build;
    private final Edges edges;

    /** The blocks whose address is that of a private block. */
    private final LongIntMap claimed = new LongIntMap();

    /** The destinations of the jump being built, and for each one its phis and what they are to take. */
    private final IntList destinations = new IntList();

    private final List<IntList> phis = new ArrayList<>();
    private final List<IntList> inputs = new ArrayList<>();
    private int dispatch;
    private int address;
    private boolean shared;

    public IndirectBranches(LoweringContext context, Edges edges) {
        this.context = context;
        this.build = context.build;
        this.edges = edges;
    }

    public void begin(FunctionTraits survey) {
        claimed.clear();
        dispatch = NONE;
        shared = survey.indirectBranches > 1 && haveSameDestinations(context.body());
    }

    public void lower(int instruction) {
        int target = context.values.operand(instruction, 0);
        if (!shared) {
            claimDestinations(instruction, target);
            jumpTo(target);
            return;
        }
        if (dispatch == NONE) {
            dispatch = edges.newBlock();
            address = build.phi(dispatch, build.pointer);
            claimDestinations(instruction, target);
        }
        for (int place = 0; place < destinations.size(); place++) {
            IntList values = new IntList();
            edges.collectInputs(destinations.get(place), new IntList(), values);
            for (int index = 0; index < values.size(); index++) {
                edges.addInput(inputs.get(place).get(index), values.get(index));
            }
        }
        edges.addInput(address, target);
        build.jump(dispatch);
    }

    /** Whether a computed jump reaches a block, or will once the dispatch block is built. */
    public boolean reaches(int block) {
        return claimed.get(block, NONE) != NONE;
    }

    /** Builds the dispatch block, and labels the blocks whose address is taken but never jumped to. */
    public void finish() {
        if (dispatch != NONE) {
            build.appendTo(dispatch);
            jumpTo(address);
        }
        Body body = context.body();
        for (int block = 0; block < body.blockCount(); block++) {
            if (body.addressId(block) != Body.NONE && !reaches(block)) {
                context.function.blocks.setAddressLabel(block, body.addressId(block));
            }
        }
    }

    private void claimDestinations(int instruction, int target) {
        Body body = context.body();
        destinations.clear();
        phis.clear();
        inputs.clear();
        for (int index = 0; index < body.targetCount(instruction); index++) {
            int destination = body.target(instruction, index);
            int owner = claimed.get(destination, NONE);
            if (owner == NONE) {
                claim(destination, instruction);
            } else if (owner != instruction) {
                int symbol =
                        context.function.symbols.blockAddress(body.function().index(), body.addressId(destination));
                int equal = body.addressId(destination) == Body.NONE
                        ? build.constant(ValueType.I32, 0)
                        : build.binary(Op.EQ, target, build.symbolAddress(Op.SYMBOL, symbol));
                edges.leaveIf(equal, destination, 1, body.targetCount(instruction));
            }
        }
    }

    private void claim(int destination, int instruction) {
        IntList own = new IntList();
        IntList values = new IntList();
        edges.collectInputs(destination, own, values);
        for (int index = 0; shared && index < own.size(); index++) {
            values.set(index, edges.phisLike(own.get(index), dispatch));
        }
        claimed.put(destination, instruction);
        destinations.add(destination);
        phis.add(own);
        inputs.add(values);
    }

    private void jumpTo(int target) {
        if (destinations.isEmpty()) {
            edges.unreachable();
            return;
        }
        int from = build.block();
        build.effect(Op.JUMP_INDIRECT, ValueType.VOID, 0, target, NONE, NONE);
        for (int place = 0; place < destinations.size(); place++) {
            int destination = destinations.get(place);
            int landing = edges.enterPrivate(from, Blocks.DEFAULT_WEIGHT);
            context.function.blocks.setAddressLabel(landing, context.body().addressId(destination));
            for (int index = 0; index < phis.get(place).size(); index++) {
                edges.addInput(phis.get(place).get(index), inputs.get(place).get(index));
            }
            build.jump(destination);
        }
    }

    private static boolean haveSameDestinations(Body body) {
        int first = Body.NONE;
        for (int block = 0; block < body.blockCount(); block++) {
            int jump = body.terminator(block);
            if (body.opcode(jump) == Opcode.INDIRECTBR) {
                first = first == Body.NONE ? jump : first;
                if (body.targetCount(jump) != body.targetCount(first)) {
                    return false;
                }
                for (int index = 0; index < body.targetCount(jump); index++) {
                    if (body.target(jump, index) != body.target(first, index)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
