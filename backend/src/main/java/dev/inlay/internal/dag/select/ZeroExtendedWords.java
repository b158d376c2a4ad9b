package dev.inlay.internal.dag.select;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.Dag;
import dev.inlay.internal.machine.Tables;
import dev.inlay.internal.support.IntList;

/**
 * Knows which {@code i32} values come straight from an instruction, so that the upper half of their register is clear.
 * A phi does if all that flows into it does.
 */
final class ZeroExtendedWords {
    /** How many phis and inputs one question may visit. */
    private static final int BUDGET = 64;

    private final Tables tables;
    private final Dag dag;
    private final Covers covers;
    private final IntList chosen;
    private final IntList web = new IntList();

    /** The phis and inputs whose upper halves a cover relies on. */
    final IntList reliedOn = new IntList();

    /** @param chosen each node's own cover, which is negative if it has none yet */
    ZeroExtendedWords(Tables tables, Dag dag, Covers covers, IntList chosen) {
        this.tables = tables;
        this.dag = dag;
        this.covers = covers;
        this.chosen = chosen;
    }

    boolean contains(int node) {
        if (dag.op(node) != Op.PHI) {
            return isWritten(node);
        }
        web.clear();
        web.add(node);
        int budget = BUDGET;
        for (int next = 0; next < web.size(); next++) {
            int member = web.get(next);
            if (dag.op(member) != Op.PHI) {
                if (!isWritten(member)) {
                    return false;
                }
                continue;
            }
            budget -= dag.operandCount(member);
            if (budget < 0) {
                return false;
            }
            for (int index = 0; index < dag.operandCount(member); index++) {
                include(dag.operand(member, index));
            }
        }
        for (int index = 0; index < web.size(); index++) {
            reliedOn.add(web.get(index));
        }
        return true;
    }

    /** A constant that is not negative is the same at either width. */
    private boolean isWritten(int node) {
        return dag.isConstant(node)
                ? dag.payload(node) >= 0
                : chosen.get(node) >= 0
                        && tables.match(covers.match(chosen.get(node))).written();
    }

    private void include(int node) {
        for (int index = 0; index < web.size(); index++) {
            if (web.get(index) == node) {
                return;
            }
        }
        web.add(node);
    }
}
