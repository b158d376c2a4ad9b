// Generated from selects.rules by RewritesTest. Change the rules, not this file.
package dev.inlay.internal.ir.rewrite;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.ir.Type;

final class IrSelects extends IrRewriter {
    IrSelects(Peepholes owner) {
        super(owner);
    }

    int rewrite(Op op, Type type, int first, int second, int third) {
        return switch (op) {
            case SELECT -> onSelect(type, first, second, third);
            default -> NONE;
        };
    }

    private int onSelect(Type type, int first, int second, int third) {
        // select(p, 1, 0) => number(p)
        if (is(second, 1) && is(third, 0)) {
            return fired("conditionAsNumber", number(type, first));
        }
        // select(p, 0, 1) => number(xor(p, 1))
        if (is(second, 0) && is(third, 1)) {
            return fired("negationAsNumber", number(type, build(Op.XOR, TRUTH, first, constant(TRUTH, 1))));
        }
        // select(xor(p, 1), x, y) => select(p, y, x)
        if (op(first) == Op.XOR && is(right(first), 1)) {
            return fired("chooseByNegation", select(left(first), third, second));
        }
        // select(p, select(p, x, y), z) => select(p, x, z)
        if (op(second) == Op.SELECT && left(second) == first) {
            return fired("chooseAgain", select(first, right(second), third));
        }
        // select(p, x, select(p, y, z)) => select(p, x, z)
        if (op(third) == Op.SELECT && left(third) == first) {
            return fired("chooseAgainElse", select(first, second, last(third)));
        }
        // select(eq.any(x, y), x, y) => y
        if (op(first) == Op.EQ && second == left(first) && third == right(first)) {
            return fired("chooseEqual", right(first));
        }
        // select(eq.any(x, y), x, y) => y
        if (op(first) == Op.EQ && second == right(first) && third == left(first)) {
            return fired("chooseEqual", left(first));
        }
        // select(ne.any(x, y), x, y) => x
        if (op(first) == Op.NE && second == left(first) && third == right(first)) {
            return fired("chooseUnequal", left(first));
        }
        // select(ne.any(x, y), x, y) => x
        if (op(first) == Op.NE && second == right(first) && third == left(first)) {
            return fired("chooseUnequal", right(first));
        }
        return NONE;
    }
}
