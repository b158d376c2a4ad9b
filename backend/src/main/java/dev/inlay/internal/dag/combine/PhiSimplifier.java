package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.support.IntList;

/**
 * Removes phis that choose nothing, and carries known bits through the others.
 *
 * <pre>
 * a = phi(x, a)   ->   use x
 * use a
 * </pre>
 */
final class PhiSimplifier extends Rules {
    /** How many phis and inputs one phi's search visits. */
    private static final int BUDGET = 48;

    private final IntList web = new IntList();

    PhiSimplifier(DagBuilder build) {
        super(build);
    }

    /** The one value that a phi can have, or none. */
    int soleInput(int phi) {
        int sole = NONE;
        for (int index = 0; index < dag.operandCount(phi); index++) {
            int input = dag.operand(phi, index);
            if (input != phi && input != sole) {
                if (sole != NONE) {
                    return NONE;
                }
                sole = input;
            }
        }
        return sole;
    }

    /** Gives a phi what holds for every value that reaches it, through other phis too. */
    void infer(int phi) {
        long zeros = -1;
        int signBits = width(phi);
        int budget = BUDGET;
        web.clear();
        web.add(phi);
        for (int next = 0; next < web.size(); next++) {
            int member = web.get(next);
            for (int index = dag.op(member) == Op.SELECT ? 1 : 0; index < dag.operandCount(member); index++) {
                int input = dag.operand(member, index);
                if (dag.op(input) == Op.PHI || dag.op(input) == Op.SELECT) {
                    include(input);
                } else {
                    zeros &= dag.knownZeros(input);
                    signBits = Math.min(signBits, dag.signBits(input));
                }
                if (budget-- == 0 || signBits == 1 && Semantics.unsigned(zeros, dag.type(phi)) == 0) {
                    return;
                }
            }
        }
        dag.assume(phi, zeros, signBits);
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
