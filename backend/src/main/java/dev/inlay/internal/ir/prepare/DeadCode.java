package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.IntList;
import java.util.BitSet;

/**
 * Removes the instructions on which no effect depends, cycles of phis included.
 *
 * <pre>
 * %i = phi [0, %a], [%j, %loop]   ->   (nothing)
 * %j = add %i, 1
 * </pre>
 */
public final class DeadCode {
    private final BitSet needed = new BitSet();
    private final IntList worklist = new IntList();

    public void run(Body body) {
        needed.clear();
        sweep(body);
    }

    /** Also keeps the instructions in {@code roots}. */
    public void run(Body body, IntList roots) {
        needed.clear();
        for (int index = 0; index < roots.size(); index++) {
            need(body, roots.get(index));
        }
        sweep(body);
    }

    private void sweep(Body body) {
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                if (hasEffect(body, at)) {
                    need(body, at);
                }
            }
        }
        for (int block = 0; block < body.blockCount(); block++) {
            for (int at = body.first(block); at != Body.NONE; at = body.next(at)) {
                if (!needed.get(at)) {
                    body.remove(at);
                }
            }
        }
    }

    private void need(Body body, int root) {
        needed.set(root);
        worklist.add(root);
        while (!worklist.isEmpty()) {
            int user = worklist.removeLast();
            for (int index = body.operandCount(user) - 1; index >= 0; index--) {
                int value = body.operand(user, index);
                if (!needed.get(value)) {
                    needed.set(value);
                    worklist.add(value);
                }
            }
        }
    }

    private static boolean hasEffect(Body body, int instruction) {
        Opcode opcode = body.opcode(instruction);
        if (opcode == Opcode.CALL) {
            Intrinsic intrinsic = body.intrinsic(instruction);
            return intrinsic == null || !intrinsic.isArithmetic();
        }
        return opcode == Opcode.LOAD ? !body.isSimpleAccess(instruction) : !opcode.isPure() && opcode != Opcode.ALLOCA;
    }
}
