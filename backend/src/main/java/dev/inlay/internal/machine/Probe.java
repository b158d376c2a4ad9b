package dev.inlay.internal.machine;

import dev.inlay.dsl.internal.table.Fact;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.target.Target;

/** Tests conditions whose only variable is one constant. */
final class Probe extends Evaluator {
    private long constant;

    Probe(Target target) {
        super(target);
    }

    long evaluate(Value value, long newConstant) {
        constant = newConstant;
        return evaluate(value);
    }

    boolean anyHolds(Fact[] facts, long newConstant, long features) {
        constant = newConstant;
        for (Fact fact : facts) {
            if (fact.isEnabled(features) && allHold(fact.guards())) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected long variable(Value value) {
        return constant;
    }
}
