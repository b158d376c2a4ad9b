package dev.inlay.internal.ir.optimize;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.support.LongIntMap;
import java.util.Arrays;

/** Finds an equal instruction that dominates one, for a walk down the dominator tree. */
final class ExpressionTable {
    private final Body body;
    private final Cfg cfg;

    /** From a hash to the last instruction that had it. Once the walk has left its subtree, that one is of no more use. */
    private final LongIntMap latest = new LongIntMap();

    ExpressionTable(Body body, Cfg cfg) {
        this.body = body;
        this.cfg = cfg;
    }

    void clear() {
        latest.clear();
    }

    /** The earlier equal of a pure instruction, flags aside. If there is none, the instruction takes its place. */
    int findOrAdd(int at) {
        long hash = hash(at);
        int earlier = latest.get(hash, NONE);
        boolean found = earlier != NONE
                && earlier != at
                && body.block(earlier) != NONE
                && cfg.dominates(body.block(earlier), body.block(at))
                && areEqual(earlier, at);
        if (!found) {
            latest.put(hash, at);
        }
        return found ? earlier : NONE;
    }

    private long hash(int at) {
        Opcode opcode = body.opcode(at);
        long hash = opcode.ordinal() + 64L * body.type(at).id();
        int detail = switch (opcode) {
            case ICMP, FCMP -> body.predicate(at).ordinal();
            case PHI -> body.block(at);
            case EXTRACTVALUE, INSERTVALUE, SHUFFLEVECTOR -> Arrays.hashCode(body.indices(at));
            case GETELEMENTPTR -> (int) body.layout().allocSize(body.elementType(at));
            default -> 0;
        };
        hash = mix(hash, detail);
        if (commutes(opcode)) {
            return mix(mix(hash, Math.min(operand(at, 0), operand(at, 1))), Math.max(operand(at, 0), operand(at, 1)));
        }
        for (int index = 0; index < body.operandCount(at); index++) {
            hash = mix(hash, operand(at, index));
        }
        return hash;
    }

    private static long mix(long hash, int value) {
        return Long.rotateLeft(hash * 0x9E3779B97F4A7C15L, 23) + value;
    }

    private int operand(int instruction, int index) {
        return body.resolve(body.operand(instruction, index));
    }

    private static boolean commutes(Opcode opcode) {
        return switch (opcode) {
            case ADD, MUL, AND, OR, XOR -> true;
            default -> false;
        };
    }

    private boolean areEqual(int one, int other) {
        Opcode opcode = body.opcode(one);
        if (opcode != body.opcode(other)
                || body.type(one) != body.type(other)
                || body.operandCount(one) != body.operandCount(other)) {
            return false;
        }
        if (commutes(opcode) && operand(one, 0) == operand(other, 1) && operand(one, 1) == operand(other, 0)) {
            return true;
        }
        for (int index = 0; index < body.operandCount(one); index++) {
            if (operand(one, index) != operand(other, index)
                    || (opcode == Opcode.PHI && body.target(one, index) != body.target(other, index))) {
                return false;
            }
        }
        return switch (opcode) {
            case ICMP, FCMP -> body.predicate(one) == body.predicate(other);
            case PHI -> body.block(one) == body.block(other);
            case EXTRACTVALUE, INSERTVALUE, SHUFFLEVECTOR -> Arrays.equals(body.indices(one), body.indices(other));
            case GETELEMENTPTR ->
                body.operandCount(one) == 2
                        ? body.layout().allocSize(body.elementType(one))
                                == body.layout().allocSize(body.elementType(other))
                        : body.elementType(one) == body.elementType(other);
            case CALL -> body.signature(one) == body.signature(other) || body.intrinsic(one) != null;
            default -> true;
        };
    }
}
