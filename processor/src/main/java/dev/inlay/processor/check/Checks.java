package dev.inlay.processor.check;

import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.syntax.Problems;

/** The checks of an expanded target that hold whatever else is wrong with it. */
public final class Checks {
    private Checks() {}

    public static void run(ExpandedTarget built, Problems problems) {
        OperandChecks.run(built, problems);
        Ambiguities.run(built.opcodes().all(), problems);
        PatternChecks.run(built, problems);
        TailCallChecks.run(built, problems);
    }
}
