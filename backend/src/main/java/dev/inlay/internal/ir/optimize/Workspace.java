package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.prepare.DeadCode;
import dev.inlay.internal.ir.prepare.Promoter;
import dev.inlay.internal.ir.prepare.UnreachableBlocks;

/** One thread's body under optimisation, with the analyses and the tools that the passes share. */
final class Workspace {
    final ModuleFacts facts;
    final Body body;
    final Editor editor;
    final Cfg cfg = new Cfg();
    final CallEffects effects;
    final PointerOrigins origins;
    final AliasAnalysis aliases;
    final Speculation speculation;
    final NaturalLoops loops;
    final GraphEditor graph;
    final SsaUpdater variables;
    final Promoter promoter;
    final VariableKeeper keeper;

    /** See {@link Summary#nesting}. */
    int nesting;

    private final UnreachableBlocks pruner = new UnreachableBlocks(cfg);
    private final DeadCode deadCode = new DeadCode();

    Workspace(ModuleFacts facts) {
        this.facts = facts;
        body = new Body(facts.module);
        editor = new Editor(body);
        effects = new CallEffects(body, facts);
        origins = new PointerOrigins(body, cfg, effects);
        aliases = new AliasAnalysis(body, facts, effects, origins);
        speculation = new Speculation(body, facts, effects);
        keeper = new VariableKeeper(body, cfg);
        variables = new SsaUpdater(body, keeper);
        graph = new GraphEditor(body, cfg, variables, keeper);
        loops = new NaturalLoops(body, cfg);
        promoter = new Promoter(body, cfg);
    }

    /** Completes the edits of a pass: phis follow their edges, copies become one variable, and dead blocks go. */
    void settle() {
        body.applyReplacements();
        graph.updatePhis();
        boolean demoted = variables.demote();
        pruner.run(body);
        if (demoted) {
            int firstNew = body.valueCount();
            promoter.run(true);
            keeper.joinAtPhis(firstNew);
        }
        // Alias analysis counts on the address of a confined global never being left in memory.
        if (demoted && variables.holdsPointers()) {
            promoter.run(false);
        }
    }

    boolean hasCycle() {
        for (int index = 1; index < cfg.reachableCount(); index++) {
            if (NaturalLoops.isCycleEntry(cfg, cfg.reversePostorder(index))) {
                return true;
            }
        }
        return false;
    }

    NaturalLoops loopsWithPreheaders() {
        loops.compute();
        if (loops.addPreheaders(graph, editor)) {
            settle();
            loops.compute();
        }
        return loops;
    }

    void removeDeadCode() {
        deadCode.run(body);
    }

    /** An operand, after the replacements recorded so far. */
    int operand(int instruction, int index) {
        return body.resolve(body.operand(instruction, index));
    }
}
