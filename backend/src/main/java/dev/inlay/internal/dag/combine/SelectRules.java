package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;

/** Rules that turn a choice between integers into arithmetic on its condition. */
final class SelectRules extends Rules {
    SelectRules(DagBuilder build) {
        super(build);
    }

    int select(int condition, int ifTrue, int ifFalse) {
        ValueType type = dag.type(ifTrue);
        if (!type.isInteger()) {
            return NONE;
        }
        if (isConstant(ifTrue) && isConstant(ifFalse)) {
            return betweenConstants(condition, type, value(ifTrue), value(ifFalse));
        }
        if (type == ValueType.I32 && isBoolean(ifTrue) && isBoolean(ifFalse)) {
            if (is(ifFalse, 0) || is(ifTrue, 1)) {
                return is(ifFalse, 0)
                        ? build.binary(Op.AND, value(condition, type), ifTrue)
                        : build.binary(Op.OR, value(condition, type), ifFalse);
            }
        }
        return NONE;
    }

    private int betweenConstants(int condition, ValueType type, long ifTrue, long ifFalse) {
        long step = Semantics.wrap(ifTrue - ifFalse, type);
        if (step == 1 || ifFalse == 0 && Long.bitCount(step) == 1) {
            int scaled = build.withConstant(Op.SHL, value(condition, type), Long.numberOfTrailingZeros(step));
            return build.withConstant(Op.ADD, scaled, ifFalse);
        }
        if (ifTrue == -1 && ifFalse == 0) {
            boolean testsSign =
                    dag.op(condition) == Op.SLT && is(right(condition), 0) && dag.type(left(condition)) == type;
            return testsSign
                    ? build.withConstant(Op.ASHR, left(condition), type.bits() - 1)
                    : negate(value(condition, type));
        }
        if (dag.op(condition).hasNegation() && (step == -1 || ifTrue == 0 && Long.bitCount(ifFalse) == 1)) {
            int opposite = build.binary(dag.op(condition).negated(), left(condition), right(condition));
            return build.select(opposite, build.constant(type, ifFalse), build.constant(type, ifTrue));
        }
        return NONE;
    }

    private int value(int condition, ValueType type) {
        return build.resize(build.binary(dag.op(condition), left(condition), right(condition)), type, false);
    }
}
