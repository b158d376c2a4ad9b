package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;

/** Optimises the selected code of one function after another. A thread has its own. */
public final class MachineOptimizer {
    private final DefUse survey;
    private final RedundantComparisons comparisons;
    private final Hoister hoister;
    private final Sinker sinker;
    private final Increments increments;

    public MachineOptimizer(Machine machine, MachineCode code) {
        survey = new DefUse(machine, code);
        comparisons = new RedundantComparisons(machine, code);
        hoister = new Hoister(survey);
        sinker = new Sinker(survey);
        increments = new Increments(survey);
    }

    public void run() {
        comparisons.run();
        survey.compute();
        hoister.run();
        sinker.run();
        increments.run();
    }
}
