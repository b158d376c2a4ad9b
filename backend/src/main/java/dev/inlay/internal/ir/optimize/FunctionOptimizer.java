package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.support.CompileError;

/** The order of the passes. One instance serves a thread. */
final class FunctionOptimizer {
    /** The most times that a pass is repeated, since it may make more work for itself. */
    private static final int REPEATS = 3;

    private final Workspace work;
    private final Body body;
    private final OptimizerHost host;
    private final Inliner inliner;
    private final ValueNumbering numbering;
    private final FlowSimplifier flow;
    private final JumpThreading threading;
    private final LoopRotation rotation;
    private final InvariantMotion hoisting;
    private final LoopUnroller unroller;
    private final CounterWidening widening;
    private final DeadStores stores;
    private final IfConverter ifConverter;
    private final Verifier verifier = new Verifier();

    /** The pass that is running, or that failed. */
    Pass running = Pass.INLINE;

    FunctionOptimizer(Workspace work) {
        this.work = work;
        body = work.body;
        host = work.facts.host;
        inliner = new Inliner(work);
        numbering = new ValueNumbering(work);
        flow = new FlowSimplifier(work);
        threading = new JumpThreading(work);
        rotation = new LoopRotation(work);
        hoisting = new InvariantMotion(work);
        unroller = new LoopUnroller(work);
        widening = new CounterWidening(work);
        stores = new DeadStores(work);
        ifConverter = new IfConverter(work);
    }

    void run() {
        numbering.peepholes.rewrites.sendTo(host.rewritesOf(body.function()));
        inliner.start();
        run(Pass.INLINE);
        simplify();
        // Simplifying can make a call direct, or cheap.
        for (int round = 0; round < REPEATS && run(Pass.INLINE); round++) {
            simplify();
        }
        if (work.hasCycle()) {
            optimizeLoops();
        }
        if (run(Pass.DSE) && run(Pass.SROA)) {
            simplify();
        }
        for (int round = 0; round < REPEATS && run(Pass.IF_CONVERT); round++) {
            run(Pass.SIMPLIFY_CFG);
            simplify();
        }
    }

    private void optimizeLoops() {
        // A second look gives counters their ranges, while their tests still dominate the bodies.
        if (numbering.hasBoundedCounter()) {
            run(Pass.GVN);
        }
        boolean moved = false;
        for (int round = 0; round < REPEATS && run(Pass.ROTATE); round++) {
            run(Pass.SIMPLIFY_CFG);
            moved = true;
        }
        moved |= run(Pass.LICM);
        if (moved) {
            simplify();
        }
        for (int round = 0; round < REPEATS && run(Pass.UNROLL); round++) {
            simplify();
            moved = true;
        }
        boolean hoisted = moved && run(Pass.LICM);
        if (run(Pass.WIDEN) || hoisted) {
            run(Pass.GVN);
        }
        run(Pass.SIMPLIFY_CFG);
    }

    private void simplify() {
        run(Pass.SROA);
        boolean again = true;
        for (int round = 0; again && round < REPEATS; round++) {
            again = run(Pass.GVN) && run(Pass.SROA);
            run(Pass.SIMPLIFY_CFG);
            again |= run(Pass.THREAD_JUMPS);
        }
    }

    /** Says whether the pass changed anything. */
    private boolean run(Pass pass) {
        // An alwaysinline function may have no definition to call, so the inliner sees for itself whether it is
        // skipped.
        if (!host.runs(pass) && pass != Pass.INLINE) {
            return false;
        }
        running = pass;
        long start = System.nanoTime();
        boolean changed = switch (pass) {
            case INLINE -> inliner.run();
            case SROA -> work.promoter.run(true);
            case GVN -> numbering.run();
            case SIMPLIFY_CFG -> flow.run();
            case THREAD_JUMPS -> threading.run();
            case ROTATE -> rotation.run();
            case LICM -> hoisting.run();
            case UNROLL -> unroller.run();
            case WIDEN -> widening.run();
            case DSE -> stores.run();
            case IF_CONVERT -> ifConverter.run();
        };
        if (host.verifies()) {
            verify();
        }
        host.after(pass, body, System.nanoTime() - start);
        return changed;
    }

    private void verify() {
        try {
            verifier.verify(body);
        } catch (CompileError fault) {
            throw new IllegalStateException(fault.getMessage(), fault);
        }
    }
}
