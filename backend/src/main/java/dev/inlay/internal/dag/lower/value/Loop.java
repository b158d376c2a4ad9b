package dev.inlay.internal.dag.lower.value;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.machine.code.Blocks;

/**
 * A loop inside the lowering of one instruction. It ends the current block, and leaves the insertion point in a new
 * one after the loop, where the variables hold their last values.
 */
public final class Loop {
    private final LoweringContext context;
    private final DagBuilder build;
    private final int entry;
    private final int header;
    private final int exit;

    /** Starts the loop. The first values of its variables must be built already. */
    public Loop(LoweringContext context) {
        this.context = context;
        this.build = context.build;
        this.entry = build.block();
        this.header = context.function.blocks.add();
        this.exit = context.function.blocks.add();
        build.jump(header);
        build.appendTo(header);
    }

    /** A pack that starts as {@code first} and changes by {@link #update}. */
    public int variable(int first) {
        Packs packs = context.packs;
        int mark = packs.mark();
        for (int part = 0; part < packs.count(first); part++) {
            int phi = build.phi(header, context.dag.type(packs.get(first, part)));
            build.addPhiInput(phi, entry, packs.get(first, part));
            packs.push(phi);
        }
        return packs.finish(mark);
    }

    /** Starts the body, which runs as long as the condition is not zero. */
    public void enterWhile(int condition) {
        int body = context.function.blocks.add();
        build.branch(condition, body, exit, Blocks.DEFAULT_WEIGHT, Blocks.DEFAULT_WEIGHT);
        build.appendTo(body);
    }

    /** Starts a body that runs a fixed number of times. */
    public void enterTimes(int count) {
        int left = variable(build.constant(ValueType.I32, count));
        enterWhile(left);
        update(left, build.withConstant(Op.ADD, left, -1));
    }

    public void update(int variable, int next) {
        for (int part = 0; part < context.packs.count(variable); part++) {
            build.addPhiInput(context.packs.get(variable, part), build.block(), context.packs.get(next, part));
        }
    }

    public void end() {
        build.jump(header);
        build.appendTo(exit);
    }
}
