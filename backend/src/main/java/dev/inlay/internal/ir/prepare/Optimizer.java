package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;

/** The order of the optimisations on IR. Most matter only for front ends that do not optimise. */
final class Optimizer {
    /** Promoting a slot that holds the address of another lets the next round promote that one. */
    private static final int PROMOTION_ROUNDS = 3;

    final Body body;
    private final Cfg cfg;
    private final UnreachableBlocks pruner;
    private final JumpThreader threader;
    private final Promoter promoter;
    private final InstructionFolder folder;
    private final BlockMerger merger;
    private final DeadCode deadCode = new DeadCode();

    Optimizer(Body body, Cfg cfg, UnreachableBlocks pruner) {
        this.body = body;
        this.cfg = cfg;
        this.pruner = pruner;
        threader = new JumpThreader(body, cfg);
        promoter = new Promoter(body, cfg);
        folder = new InstructionFolder(body);
        merger = new BlockMerger(body, cfg);
    }

    void run() {
        // Threading comes before promotion, whose phis would be in its way.
        fold();
        if (threader.run()) {
            pruner.run(body);
        }
        for (int round = 0; round < PROMOTION_ROUNDS && promoter.run(true); round++) {
            fold();
        }
        merger.run();
        deadCode.run(body);
    }

    private void fold() {
        if (folder.run(cfg)) {
            pruner.run(body);
        }
    }
}
