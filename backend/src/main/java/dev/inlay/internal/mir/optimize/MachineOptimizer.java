package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;

/** Optimises the selected code of one function after another. A thread has its own. */
public final class MachineOptimizer {
    private final DefUse defUse;
    private final RedundantComparisons comparisons;
    private final Hoister hoister;
    private final Sinker sinker;
    private final Increments increments;

    public MachineOptimizer(Machine machine, MachineCode code) {
        defUse = new DefUse(machine, code);
        comparisons = new RedundantComparisons(machine, code);
        hoister = new Hoister(defUse);
        sinker = new Sinker(defUse);
        increments = new Increments(defUse);
    }

    public void run() {
        comparisons.run();
        defUse.compute();
        hoister.run();
        sinker.run();
        increments.run();
    }
}
