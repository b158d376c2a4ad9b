package dev.inlay.internal.dag.lower.control;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.dag.lower.value.Packs;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.LongIntMap;
import org.jspecify.annotations.Nullable;

/** Ends blocks, and feeds the phis at the other end of each edge. */
public final class Edges {
    /** The weight of an ordinary edge. Guesses are multiples of the default, so that loops still refine them. */
    private static final int GUESSED_WEIGHT = 16 * Blocks.DEFAULT_WEIGHT;

    private static final int COLD_SEARCH = 6;

    private final LoweringContext context;
    private final DagBuilder build;

    /** For each edge of the IR, the first of its inputs; each is a phi, a value and the next input. */
    private final LongIntMap firstInputs = new LongIntMap();

    private final IntList inputs = new IntList();
    private int irBlocks;
    private int source;

    public Edges(LoweringContext context) {
        this.context = context;
        this.build = context.build;
    }

    /** Makes a block for each of the IR's, with its phis. */
    public void begin() {
        Body body = context.body();
        firstInputs.clear();
        inputs.clear();
        irBlocks = body.blockCount();
        for (int block = 0; block < irBlocks; block++) {
            context.function.blocks.add();
        }
        for (int block = 0; block < irBlocks; block++) {
            for (int at = body.first(block); body.opcode(at) == Opcode.PHI; at = body.next(at)) {
                context.enter(at);
                context.values.definePhis(at, block);
                index(body, at, block);
            }
        }
    }

    /** Starts on an IR block: the edges that follow are its own, from whichever block is then being built. */
    public void enter(int irBlock) {
        source = irBlock;
        build.appendTo(irBlock);
    }

    int newBlock() {
        return context.function.blocks.add();
    }

    public void jump(int target) {
        feed(target);
        build.jump(target);
    }

    /** Ends the block with a branch. The weights may be of any size. */
    public void branch(int condition, int ifTrue, int ifFalse, long trueWeight, long falseWeight) {
        feed(ifTrue);
        feed(ifFalse);
        int excess = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(trueWeight | falseWeight) - (Integer.SIZE - 2));
        build.branch(condition, ifTrue, ifFalse, (int) Math.max(1, trueWeight >> excess), (int)
                Math.max(1, falseWeight >> excess));
    }

    /** Branches away if a condition holds, and otherwise goes on in a new block. */
    public void leaveIf(int condition, int target, long weight, long stayWeight) {
        int next = newBlock();
        branch(condition, target, next, weight, stayWeight);
        build.appendTo(next);
    }

    public void unreachable() {
        build.effect(Op.UNREACHABLE, ValueType.VOID, 0, NONE, NONE, NONE);
    }

    /** A new block that the given one reaches by an edge that cannot be split, and in which building goes on. */
    int enterPrivate(int from, long weight) {
        int block = newBlock();
        context.function.blocks.addEdge(from, block, (int) Math.max(1, Math.min(weight, Integer.MAX_VALUE)));
        build.appendTo(block);
        return block;
    }

    /** The weight of one of a terminator's edges: as the IR states it, or else a guess from where it leads. */
    long weight(int terminator, int target, int @Nullable [] stated) {
        if (stated != null) {
            return Math.max(1, stated[target]);
        }
        return guess(context.body().target(terminator, target));
    }

    private long guess(int block) {
        Body body = context.body();
        int last = body.terminator(block);

        for (int at = last, step = 0; at != Body.NONE && step < COLD_SEARCH; at = body.previous(at), step++) {
            if (body.opcode(at).isCall() && body.signature(at).has(Attribute.COLD)) {
                return Blocks.DEFAULT_WEIGHT;
            }
        }
        return GUESSED_WEIGHT;
    }

    /** One of some equal parts of a weight. A part of a guess is a guess. */
    static long part(long weight, int parts) {
        int unit = weight % Blocks.DEFAULT_WEIGHT == 0 ? Blocks.DEFAULT_WEIGHT : 1;
        return weight / unit / parts * unit;
    }

    /** Lists the packs of a block's phis, and those that they take on the edge from the current IR block. */
    void collectInputs(int target, IntList phis, IntList packs) {
        for (int input = firstInput(target); input != NONE; input = inputs.get(input + 2)) {
            phis.add(context.values.get(inputs.get(input)));
            packs.add(context.values.get(inputs.get(input + 1)));
        }
    }

    /** New phis in a block, of the types that a pack has. */
    public int phisLike(int pack, int block) {
        Packs packs = context.packs;
        int mark = packs.mark();
        for (int part = 0; part < packs.count(pack); part++) {
            packs.push(build.phi(block, context.dag.type(packs.get(pack, part))));
        }
        return packs.finish(mark);
    }

    /** Gives phis their values on the edge from the block being built. */
    public void addInput(int phis, int pack) {
        int stacked = context.stacked.sourceOf(phis);
        if (stacked != NONE) {
            build.addPhiInput(stacked, build.block(), context.stacked.floatOf(pack));
            return;
        }
        for (int part = 0; part < context.packs.count(phis); part++) {
            build.addPhiInput(context.packs.get(phis, part), build.block(), context.packs.get(pack, part));
        }
    }

    private void feed(int target) {
        for (int input = firstInput(target); input != NONE; input = inputs.get(input + 2)) {
            addInput(context.values.get(inputs.get(input)), context.values.get(inputs.get(input + 1)));
        }
    }

    private int firstInput(int target) {
        return target < irBlocks ? firstInputs.get(LongIntMap.pair(source, target), NONE) : NONE;
    }

    private void index(Body body, int phi, int block) {
        for (int index = 0; index < body.operandCount(phi); index++) {
            long edge = LongIntMap.pair(body.target(phi, index), block);
            int first = firstInputs.get(edge, NONE);
            if (first == NONE || inputs.get(first) != phi) {
                firstInputs.put(edge, inputs.size());
                inputs.add(phi);
                inputs.add(body.operand(phi, index));
                inputs.add(first);
            }
        }
    }
}
