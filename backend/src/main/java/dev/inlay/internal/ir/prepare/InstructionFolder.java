package dev.inlay.internal.ir.prepare;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Cfg;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.IntegerFolder;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import java.util.Arrays;

/**
 * Replaces instructions by values that already exist, and decides branches on constants. It does what can change the
 * graph or span blocks; arithmetic within a block is for the DAG.
 *
 * <pre>
 * %c = icmp eq 1, 1   ->   br %a
 * br %c, %a, %b
 * </pre>
 */
public final class InstructionFolder {
    private static final int NONE = Body.NONE;
    private static final int MAX_INSERTIONS_SKIPPED = 64;

    private final Body body;
    private final Editor editor;
    private boolean lostEdge;

    public InstructionFolder(Body body) {
        this.body = body;
        this.editor = new Editor(body);
    }

    /** Says whether an edge was dropped. */
    boolean run(Cfg cfg) {
        lostEdge = false;
        for (int index = 0; index < cfg.reachableCount(); index++) {
            for (int at = body.first(cfg.reversePostorder(index)); at != NONE; at = body.next(at)) {
                int simpler = fold(at);
                if (simpler != NONE) {
                    body.replace(at, simpler);
                    body.remove(at);
                }
            }
        }
        body.applyReplacements();
        return lostEdge;
    }

    private int operand(int instruction, int index) {
        return body.resolve(body.operand(instruction, index));
    }

    private Constant.Int integer(int value) {
        return (Constant.Int) body.constant(value);
    }

    /** A value that may stand for an instruction, or {@link Body#NONE}. A branch is changed in place. */
    public int fold(int at) {
        Opcode opcode = body.opcode(at);
        return switch (opcode) {
            case PHI -> phi(at);
            case ICMP -> comparison(at);
            case SELECT -> body.isInt(operand(at, 0)) ? operand(at, body.intValue(operand(at, 0)) != 0 ? 1 : 2) : NONE;
            case GETELEMENTPTR -> address(at);
            case EXTRACTVALUE -> member(at);
            case TRUNC, ZEXT, SEXT -> resize(at, opcode);
            case BITCAST, PTRTOINT, INTTOPTR -> reinterpretation(at, opcode);
            case COND_BR, SWITCH -> {
                branch(at);
                yield NONE;
            }
            default -> opcode.isIntegerBinary() ? arithmetic(at, opcode) : NONE;
        };
    }

    private int phi(int phi) {
        int only = NONE;
        for (int index = 0; index < body.operandCount(phi); index++) {
            int value = operand(phi, index);
            if (value != phi && value != only) {
                if (only != NONE) {
                    return NONE;
                }
                only = value;
            }
        }
        return only;
    }

    private int arithmetic(int at, Opcode opcode) {
        int left = operand(at, 0);
        int right = operand(at, 1);
        if (!body.isInt(right)) {
            boolean neutral =
                    body.isInt(left) && body.intValue(left) == 0 && (opcode == Opcode.OR || opcode == Opcode.ADD);
            return neutral ? right : NONE;
        }
        if (body.isInt(left)) {
            Constant folded = IntegerFolder.binary(opcode, integer(left), integer(right));
            return folded == null ? NONE : body.valueOf(folded);
        }
        long constant = body.intValue(right);
        return switch (opcode) {
            case ADD, SUB, OR, XOR, SHL, LSHR, ASHR -> constant == 0 ? left : NONE;
            case MUL, UDIV, SDIV -> constant == 1 ? left : NONE;
            case AND -> constant == -1 ? left : NONE;
            default -> NONE;
        };
    }

    private int comparison(int at) {
        int left = operand(at, 0);
        int right = operand(at, 1);
        if (!body.isInt(right)) {
            return NONE;
        }
        Predicate predicate = body.predicate(at);
        if (body.isInt(left)) {
            return body.integer(Type.I1, IntegerFolder.compare(predicate, integer(left), integer(right)) ? 1 : 0);
        }
        boolean testsZero = body.intValue(right) == 0 && (predicate == Predicate.NE || predicate == Predicate.EQ);
        while (testsZero && (body.opcode(left) == Opcode.ZEXT || body.opcode(left) == Opcode.SEXT)) {
            left = operand(left, 0);
        }
        if (!testsZero || body.type(left) != Type.I1) {
            return NONE;
        }
        return predicate == Predicate.NE ? left : editor.before(at).binary(Opcode.XOR, left, body.integer(Type.I1, 1));
    }

    private int resize(int at, Opcode opcode) {
        int value = operand(at, 0);
        Type type = body.type(at);
        if (body.isInt(value)) {
            return body.valueOf(IntegerFolder.cast(opcode, integer(value), type));
        }
        if (body.isUndef(value)) {
            return opcode == Opcode.TRUNC ? body.undef(type) : body.valueOf(Constant.zero(type));
        }
        boolean extended = body.opcode(value) == Opcode.ZEXT || body.opcode(value) == Opcode.SEXT;
        return opcode == Opcode.TRUNC && extended && body.operandType(value, 0) == type ? operand(value, 0) : NONE;
    }

    private int reinterpretation(int at, Opcode opcode) {
        int value = operand(at, 0);
        Type type = body.type(at);
        if (body.type(value) == type) {
            return value;
        }
        Opcode inverse =
                opcode == Opcode.BITCAST ? opcode : opcode == Opcode.PTRTOINT ? Opcode.INTTOPTR : Opcode.PTRTOINT;
        if (body.opcode(value) != inverse || body.operandType(value, 0) != type) {
            return NONE;
        }
        boolean plain = opcode == Opcode.BITCAST || type == Type.PTR || body.type(value) == Type.PTR;
        return plain && body.layout().bits(type) == body.layout().bits(body.type(value)) ? operand(value, 0) : NONE;
    }

    private int address(int at) {
        int base = operand(at, 0);
        for (int index = 1; index < body.operandCount(at); index++) {
            body.setOperand(at, index, operand(at, index));
        }
        return body.type(base) == body.type(at) && GepArithmetic.constantOffset(body, at) == 0 ? base : NONE;
    }

    /** Looks through the insertions of other members for the one that is extracted. */
    private int member(int at) {
        int[] path = body.indices(at);
        int aggregate = operand(at, 0);
        for (int steps = 0; steps < MAX_INSERTIONS_SKIPPED && body.opcode(aggregate) == Opcode.INSERTVALUE; steps++) {
            int[] inserted = body.indices(aggregate);
            int difference = Arrays.mismatch(path, inserted);
            if (difference < 0) {
                return operand(aggregate, 1);
            }
            if (difference == Math.min(path.length, inserted.length)) {
                return NONE;
            }
            aggregate = operand(aggregate, 0);
        }
        return NONE;
    }

    private void branch(int at) {
        int condition = operand(at, 0);
        boolean twoWay = body.opcode(at) == Opcode.COND_BR;
        while (twoWay && body.opcode(condition) == Opcode.XOR && operand(condition, 1) == body.integer(Type.I1, 1)) {
            condition = operand(condition, 0);
            body.setOperand(at, 0, condition);
            swapTargets(at);
        }
        if (body.isInt(condition)) {
            editor.jump(at, destination(body, at, body.intValue(condition)));
            lostEdge = true;
        } else if (twoWay && body.target(at, 0) == body.target(at, 1)) {
            editor.jump(at, body.target(at, 0));
            lostEdge = true;
        }
    }

    /** Where a conditional branch or switch goes for a value of its operand. */
    public static int destination(Body body, int branch, long value) {
        if (body.opcode(branch) == Opcode.COND_BR) {
            return body.target(branch, value != 0 ? 0 : 1);
        }
        int index = body.operandCount(branch) - 1;
        while (index > 0
                && !(body.isInt(body.operand(branch, index)) && body.intValue(body.operand(branch, index)) == value)) {
            index--;
        }
        return body.target(branch, index);
    }

    private void swapTargets(int branch) {
        int ifTrue = body.target(branch, 0);
        body.setTarget(branch, 0, body.target(branch, 1));
        body.setTarget(branch, 1, ifTrue);
        int[] weights = body.branchWeights(branch);
        if (weights != null) {
            body.setBranchWeights(branch, new int[] {weights[1], weights[0]});
        }
    }
}
