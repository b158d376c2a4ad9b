package dev.inlay.internal.machine;

import dev.inlay.dsl.internal.table.Value;
import dev.inlay.target.Target;

/** Computes the values of a target's tables. A subclass supplies those that depend on the node or instruction. */
public abstract class Evaluator {
    private final Target target;
    private long[] arguments = {};

    protected Evaluator(Target target) {
        this.target = target;
    }

    /** The value of anything but a literal, a call or a choice. */
    protected abstract long variable(Value value);

    public final long evaluate(Value value) {
        Value.Kind kind = value.kind();
        if (kind == Value.Kind.LITERAL) {
            return value.number();
        }
        if (kind == Value.Kind.CALL) {
            return target.evaluate((int) value.number(), argumentsOf(value));
        }
        if (kind == Value.Kind.CHOICE) {
            return evaluate(value.arguments()[1 + (int) evaluate(value.arguments()[0])]);
        }
        if (kind == Value.Kind.EQUAL) {
            return evaluate(value.arguments()[0]) == value.number() ? 1 : 0;
        }
        return variable(value);
    }

    public final boolean allHold(Value[] conditions) {
        for (Value condition : conditions) {
            if (evaluate(condition) == 0) {
                return false;
            }
        }
        return true;
    }

    /** The arguments of a call. They are never calls themselves, so one array serves. */
    final long[] argumentsOf(Value call) {
        Value[] values = call.arguments();
        if (arguments.length < values.length) {
            arguments = new long[values.length];
        }
        for (int index = 0; index < values.length; index++) {
            arguments[index] = evaluate(values[index]);
        }
        return arguments;
    }
}
