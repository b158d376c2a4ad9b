package dev.inlay.internal.mir.optimize;

import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.MachineCode;

/** Optimises the selected code of one function after another. A thread has its own. */
public final class MachineOptimizer {
    private final DefUse survey;
    private final RedundantComparisons comparisons;
    private final Hoister hoister;
    private final Sinker sinker;
    private final Increments increments;

    /** The DAG is the one from which the code is selected; it knows which loads are invariant. */
    public MachineOptimizer(Machine machine, Dag dag, MachineCode code) {
        survey = new DefUse(machine, dag, code);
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
