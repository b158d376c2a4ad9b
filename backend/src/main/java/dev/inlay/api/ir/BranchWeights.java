package dev.inlay.api.ir;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Flags;

/** How often a branch goes each way, or a select takes each value. The compiler lays code out by it. */
public final class BranchWeights {
    /** The condition is nearly always true. */
    public static final BranchWeights LIKELY = of(2000, 1);

    /** The condition is nearly always false. */
    public static final BranchWeights UNLIKELY = of(1, 2000);

    /** The processor cannot foresee the way, so code without a branch is better. */
    public static final BranchWeights UNPREDICTABLE = new BranchWeights(new int[0], Flags.UNPREDICTABLE);

    /** Nothing is known. */
    public static final BranchWeights UNKNOWN = new BranchWeights(new int[0], 0);

    private final int[] weights;
    private final int flags;

    private BranchWeights(int[] weights, int flags) {
        this.weights = weights;
        this.flags = flags;
    }

    /** One weight for each way, in the order of the instruction's arguments. Only their ratios matter. */
    public static BranchWeights of(int... weights) {
        for (int weight : weights) {
            Checks.require(weight >= 0, "expected a weight from 0", weight);
        }
        return new BranchWeights(weights.clone(), 0);
    }

    /** Weighs a new instruction. In the model a switch has its default first, where the arguments have it last. */
    void apply(Body body, int instruction, int ways, boolean lastIsFirst) {
        body.setFlags(instruction, body.flags(instruction) | flags);
        if (weights.length > 0) {
            Checks.require(weights.length == ways, "expected " + ways + " weights", weights.length);
            int[] ordered = new int[ways];
            for (int way = 0; way < ways; way++) {
                ordered[lastIsFirst ? (way + 1) % ways : way] = weights[way];
            }
            body.setBranchWeights(instruction, ordered);
        }
    }
}
