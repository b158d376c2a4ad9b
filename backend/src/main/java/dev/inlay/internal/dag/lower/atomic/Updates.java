package dev.inlay.internal.dag.lower.atomic;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.dag.lower.integer.Integers;
import dev.inlay.internal.dag.lower.operation.Operations;
import dev.inlay.internal.dag.lower.value.LoweringContext;
import dev.inlay.internal.ir.AtomicOperation;
import dev.inlay.internal.ir.Type;
import org.jspecify.annotations.Nullable;

/** What each kind of {@code atomicrmw} makes of the old value and its operand. */
final class Updates {
    private final LoweringContext context;
    private final Operations operations;
    private final Integers integers;
    private final Type type;

    Updates(LoweringContext context, Operations operations, Type type) {
        this.context = context;
        this.operations = operations;
        this.integers = operations.integers;
        this.type = type;
    }

    /** The one operation that does it all, if there is one. A subtraction is an addition of the negation. */
    static @Nullable Op direct(AtomicOperation operation) {
        return switch (operation) {
            case XCHG -> Op.ATOMIC_XCHG;
            case ADD, SUB -> Op.ATOMIC_ADD;
            case AND -> Op.ATOMIC_AND;
            case OR -> Op.ATOMIC_OR;
            case XOR -> Op.ATOMIC_XOR;
            case MIN -> Op.ATOMIC_SMIN;
            case MAX -> Op.ATOMIC_SMAX;
            case UMIN -> Op.ATOMIC_UMIN;
            case UMAX -> Op.ATOMIC_UMAX;
            default -> null;
        };
    }

    int apply(AtomicOperation operation, int old, int operand) {
        return switch (operation) {
            case XCHG -> operand;
            case ADD -> integer(Op.ADD, old, operand);
            case SUB -> integer(Op.SUB, old, operand);
            case AND -> integer(Op.AND, old, operand);
            case NAND -> integer(Op.XOR, integer(Op.AND, old, operand), constant(-1));
            case OR -> integer(Op.OR, old, operand);
            case XOR -> integer(Op.XOR, old, operand);
            case MAX -> choose(Op.SGT, old, operand, old, operand);
            case MIN -> choose(Op.SLT, old, operand, old, operand);
            case UMAX -> choose(Op.UGT, old, operand, old, operand);
            case UMIN -> choose(Op.ULT, old, operand, old, operand);
            case UINC_WRAP -> choose(Op.UGE, old, operand, constant(0), integer(Op.ADD, old, constant(1)));
            case UDEC_WRAP -> {
                // Less one, both zero and a value above the operand are at least the operand.
                int less = integer(Op.SUB, old, constant(1));
                yield choose(Op.UGE, less, operand, operand, less);
            }
            case USUB_COND -> choose(Op.UGE, old, operand, integer(Op.SUB, old, operand), old);
            case USUB_SAT -> choose(Op.UGE, old, operand, integer(Op.SUB, old, operand), constant(0));
            case FADD -> floating(Op.FADD, old, operand);
            case FSUB -> floating(Op.FSUB, old, operand);
            case FMAX -> floating(Op.FMAXNUM, old, operand);
            case FMIN -> floating(Op.FMINNUM, old, operand);
            case FMAXIMUM -> floating(Op.FMAXIMUM, old, operand);
            case FMINIMUM -> floating(Op.FMINIMUM, old, operand);
        };
    }

    private int constant(long value) {
        return integers.constant(type.bits(), value);
    }

    private int integer(Op op, int left, int right) {
        return integers.binary(op, type.bits(), left, right);
    }

    private int choose(Op comparison, int left, int right, int ifTrue, int ifFalse) {
        return context.select(integers.compare(comparison, type.bits(), left, right), ifTrue, ifFalse);
    }

    private int floating(Op op, int left, int right) {
        int mark = context.packs.mark();
        for (int lane = 0; lane < type.lanes(); lane++) {
            context.packs.push(operations.floats.binary(
                    op, type.scalar(), context.lanes.get(type, left, lane), context.lanes.get(type, right, lane)));
        }
        int lanes = context.packs.finish(mark);
        return type.isVector() ? context.lanes.assemble(type, lanes) : lanes;
    }
}
