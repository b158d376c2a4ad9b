package dev.inlay.internal.dag.combine;

import static dev.inlay.internal.dag.Dag.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.DagBuilder;
import dev.inlay.internal.dag.StackOperation;
import dev.inlay.internal.support.LongIntMap;

/**
 * Computes a phi from another that is the same distance away on every edge, which frees a register.
 *
 * <pre>
 * p = phi(a, b)           ->   p = phi(a, b)
 * q = phi(a + 8, b + 8)        q = p + 8
 * </pre>
 */
final class PhiOffsets extends Rules {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** The first phi of the block for each hash of inputs. */
    private final LongIntMap seen = new LongIntMap();

    PhiOffsets(DagBuilder build) {
        super(build);
    }

    void run(int block) {
        int first = dag.first(block);
        if (dag.op(first) != Op.PHI || dag.operandCount(first) < 2 || dag.op(dag.next(first)) != Op.PHI) {
            return;
        }
        int body = first;
        while (dag.op(body) == Op.PHI) {
            body = dag.next(body);
        }
        seen.clear();
        for (int phi = first, next; dag.op(phi) == Op.PHI; phi = next) {
            next = dag.next(phi);
            if (!dag.type(phi).isInteger() || dag.isReference(phi) || dag.payload(phi) == StackOperation.PHI) {
                continue;
            }
            long hash = hash(phi);
            int other = seen.get(hash, NONE);
            if (other == NONE) {
                seen.put(hash, phi);
            } else if (areParallel(other, phi)) {
                build.insertBefore(body);
                dag.replace(phi, build.withConstant(Op.ADD, other, addend(phi, 0) - addend(other, 0)));
            }
        }
    }

    private long hash(int phi) {
        long hash = 0;
        for (int index = 0; index < dag.operandCount(phi); index++) {
            hash = ((hash + term(phi, index)) * MULTIPLIER + addend(phi, index) - addend(phi, 0)) * MULTIPLIER;
        }
        return hash >>> 1;
    }

    private boolean areParallel(int one, int other) {
        boolean parallel = dag.type(one) == dag.type(other);
        for (int index = 0; parallel && index < dag.operandCount(one); index++) {
            parallel = term(one, index) == term(other, index)
                    && addend(one, index) - addend(one, 0) == addend(other, index) - addend(other, 0);
        }
        return parallel;
    }

    /** An input without its constant. */
    private int term(int phi, int index) {
        int input = dag.operand(phi, index);
        return hasConstant(input, Op.ADD) ? left(input) : input;
    }

    private long addend(int phi, int index) {
        int input = dag.operand(phi, index);
        return hasConstant(input, Op.ADD) ? value(right(input)) : 0;
    }
}
