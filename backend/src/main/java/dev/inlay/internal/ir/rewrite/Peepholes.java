package dev.inlay.internal.ir.rewrite;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Editor;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.prepare.InstructionFolder;
import dev.inlay.internal.support.IntList;
import dev.inlay.internal.support.RewriteLog;

/** Finds a simpler value for one instruction: by folding constants, by what is known of its operands, or by a rewrite. */
public final class Peepholes {
    public final RewriteLog rewrites = new RewriteLog();

    final Body body;
    final Editor editor;
    final Ranges ranges;

    /** The instruction being simplified. */
    int root;

    private final Conditions conditions;
    private final InstructionFolder folder;
    private final ConstantEvaluator evaluator;
    private final Addresses addresses;
    private final IrIdentities identities;
    private final IrArithmetic arithmetic;
    private final IrBits bits;
    private final IrCasts casts;
    private final IrComparisons comparisons;
    private final IrSelects selects;
    private final IntList useCounts = new IntList();

    public Peepholes(Body body, Ranges ranges, Conditions conditions) {
        this.body = body;
        this.ranges = ranges;
        this.conditions = conditions;
        editor = new Editor(body);
        folder = new InstructionFolder(body);
        evaluator = new ConstantEvaluator(body);
        addresses = new Addresses(body, editor);
        identities = new IrIdentities(this);
        arithmetic = new IrArithmetic(this);
        bits = new IrBits(this);
        casts = new IrCasts(this);
        comparisons = new IrComparisons(this);
        selects = new IrSelects(this);
    }

    /** Counts the uses of the body's values. The counts only steer choices, so they may grow stale. */
    public void start() {
        body.countUses(useCounts);
    }

    /** Notes that one value has taken over the uses of another. */
    public void replaced(int value, int replacement) {
        int uses = Math.max(useCount(replacement) + useCount(value) - 1, 1);
        useCounts.growTo(replacement + 1, 1);
        useCounts.set(replacement, uses);
    }

    /** Whether an instruction had no use at the {@link #start}, and has not been given one. */
    public boolean wasUnused(int instruction) {
        return useCount(instruction) == 0;
    }

    int useCount(int value) {
        return value < useCounts.size() ? useCounts.get(value) : 1;
    }

    /**
     * What may stand for an instruction whose operands are resolved, or {@link Body#NONE}. New instructions go just
     * before it. A branch is changed in place.
     */
    public int simplify(int at) {
        root = at;
        editor.before(at);
        Opcode opcode = body.opcode(at);
        if (opcode == Opcode.GETELEMENTPTR) {
            return addresses.simplify(at);
        }
        if (opcode.isIntegerBinary() || opcode == Opcode.ICMP) {
            normalize(at, opcode);
        }
        if ((opcode == Opcode.FADD || opcode == Opcode.FMUL)
                && isPhi(body.operand(at, 1))
                && !isPhi(body.operand(at, 0))) {
            // An accumulator on the left can be updated in its own register.
            swapOperands(at);
        }
        int folded = folder.fold(at);
        if (folded == NONE) {
            folded = fold(at, opcode);
        }
        return folded != NONE ? folded : rewrite(at);
    }

    /** Puts a constant on the right, and takes an undefined operand for zero, which it may be. */
    private void normalize(int at, Opcode opcode) {
        for (int index = 0; index < 2; index++) {
            if (body.isUndef(body.operand(at, index))) {
                body.setOperand(at, index, body.valueOf(Constant.zero(body.operandType(at, index))));
            }
        }
        int left = body.operand(at, 0);
        int right = body.operand(at, 1);
        boolean swaps = opcode == Opcode.ICMP || GenericOps.namesake(body, at).isCommutative();
        if (swaps && body.isConstant(left) && !body.isConstant(right)) {
            swapOperands(at);
            if (opcode == Opcode.ICMP) {
                body.setPayload(at, body.predicate(at).swapped());
            }
        }
    }

    private void swapOperands(int at) {
        int left = body.operand(at, 0);
        body.setOperand(at, 0, body.operand(at, 1));
        body.setOperand(at, 1, left);
    }

    private boolean isPhi(int value) {
        return body.opcode(value) == Opcode.PHI;
    }

    private int fold(int at, Opcode opcode) {
        int first = body.operandCount(at) == 0 ? NONE : body.operand(at, 0);
        return switch (opcode) {
            case ICMP -> body.type(at) == Type.I1 ? comparison(at, first, body.operand(at, 1)) : signsOfMask(at, first);
            case TRUNC -> bitsOfMask(at, first);
            case BITCAST ->
                body.opcode(first) == Opcode.BITCAST ? editor.cast(Opcode.BITCAST, source(first), body.type(at)) : NONE;
            case SELECT -> body.operand(at, 1) == body.operand(at, 2) ? body.operand(at, 1) : NONE;
            case EXTRACTVALUE -> member(at, first);
            case CALL -> call(at);
            case FREEZE -> body.isInt(first) ? first : NONE;
            case PTRTOINT, INTTOPTR -> {
                boolean plain = body.type(at) == Type.PTR || body.type(first) == Type.PTR;
                boolean zero = body.isConstant(first) && body.constant(first).isZero();
                yield plain && zero ? body.valueOf(Constant.zero(body.type(at))) : NONE;
            }
            case SUB -> distance(at, first, body.operand(at, 1));
            default -> {
                boolean onFloats = opcode.isPure()
                        && (body.type(at).isFloat() || body.type(first).isFloat());
                yield onFloats && opcode != Opcode.PHI && !body.has(at, Flags.STRICT)
                        ? evaluator.instruction(at)
                        : NONE;
            }
        };
    }

    private int comparison(int at, int left, int right) {
        int decided = conditions.decide(body.predicate(at), left, right);
        if (decided != Conditions.UNDECIDED) {
            return body.integer(Type.I1, decided);
        }
        int one = pointerOf(left);
        int other = body.isInt(right) && body.intValue(right) == 0
                ? body.valueOf(Constant.zero(Type.PTR))
                : pointerOf(right);
        return one == NONE || other == NONE ? NONE : editor.compare(body.predicate(at), one, other);
    }

    private int source(int instruction) {
        return body.resolve(body.operand(instruction, 0));
    }

    /** The conditions that a vector spreads over its lanes, if they have the type of {@code user}; or {@link Body#NONE}. */
    private int conditionsOf(int mask, int user) {
        return body.opcode(mask) == Opcode.SEXT
                        && body.operandType(mask, 0) == body.type(user)
                        && body.type(user).scalar() == Type.I1
                ? source(mask)
                : NONE;
    }

    private int signsOfMask(int comparison, int mask) {
        int right = body.operand(comparison, 1);
        boolean testsSigns = body.predicate(comparison) == Predicate.SLT
                && body.isConstant(right)
                && body.constant(right).isZero();
        return testsSigns ? conditionsOf(mask, comparison) : NONE;
    }

    /** Any one bit of a mask's lane is its condition. */
    private int bitsOfMask(int truncation, int value) {
        return conditionsOf(body.opcode(value) == Opcode.LSHR ? source(value) : value, truncation);
    }

    /** The ordinary pointer that an integer has all the bits of, or {@link Body#NONE}. */
    private int pointerOf(int integer) {
        boolean whole = body.opcode(integer) == Opcode.PTRTOINT
                && body.operandType(integer, 0) == Type.PTR
                && body.type(integer).bits() == body.layout().pointerBits();
        return whole ? body.resolve(body.operand(integer, 0)) : NONE;
    }

    /** The difference between a pointer and the one that it was displaced from, as containers take their sizes. */
    private int distance(int at, int left, int right) {
        int end = pointerOf(left);
        boolean displaced = end != NONE
                && body.opcode(end) == Opcode.GETELEMENTPTR
                && body.operandCount(end) == 2
                && body.operandType(end, 1) == body.type(at)
                && body.resolve(body.operand(end, 0)) == pointerOf(right);
        if (!displaced) {
            return NONE;
        }
        int size = body.integer(body.type(at), body.layout().allocSize(body.elementType(end)));
        int bytes = editor.binary(Opcode.MUL, body.resolve(body.operand(end, 1)), size);
        boolean isPositive = body.intValue(size) == body.layout().allocSize(body.elementType(end));
        body.setFlags(bytes, body.has(end, Flags.INBOUNDS) && isPositive ? Flags.NSW : 0);
        return bytes;
    }

    private int member(int at, int aggregate) {
        if (body.isConstant(aggregate)) {
            Constant member = body.constant(aggregate);
            for (int index : body.indices(at)) {
                member = member.element(index);
            }
            return body.valueOf(member);
        }
        return NONE;
    }

    private int call(int call) {
        Intrinsic intrinsic = body.intrinsic(call);
        return intrinsic != null && intrinsic.isArithmetic() && !body.has(call, Flags.STRICT)
                ? evaluator.call(call, intrinsic)
                : NONE;
    }

    private int rewrite(int at) {
        Op op = GenericOps.of(body, at);
        if (op == Op.UNDEF) {
            return NONE;
        }
        Type type = body.type(at);
        int first = body.operand(at, 0);
        int second = body.operandCount(at) > 1 ? body.operand(at, 1) : NONE;
        int third = body.operandCount(at) > 2 ? body.operand(at, 2) : NONE;
        int result = identities.rewrite(op, type, first, second, third);
        result = result != NONE ? result : arithmetic.rewrite(op, type, first, second, third);
        result = result != NONE ? result : bits.rewrite(op, type, first, second, third);
        result = result != NONE ? result : casts.rewrite(op, type, first, second, third);
        result = result != NONE ? result : comparisons.rewrite(op, type, first, second, third);
        return result != NONE ? result : selects.rewrite(op, type, first, second, third);
    }
}
