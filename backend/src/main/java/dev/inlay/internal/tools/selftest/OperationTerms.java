package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Operation;
import dev.inlay.dsl.internal.ops.NativeOps;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The generic operations that a target must compile, as terms. */
final class OperationTerms {
    private static final int CONSTANTS = 48;
    private static final long[] RIGHT_CONSTANTS = {7, -2049};

    private OperationTerms() {}

    /** Each operation that has a meaning to check, on each type. An optional one counts if the target has it. */
    static List<Operation> forms(NativeOps target) {
        return Stream.of(Op.values())
                .filter(op -> Interpreter.knows(op) && op.shape().arity() > 0)
                .filter(op -> op != Op.BRANCH && op != Op.PREFETCH)
                .flatMap(op -> Operation.formsOf(op, target).stream())
                .filter(form -> !form.op().isOptional() || target.covers(form.op(), form.type(), form.source()))
                .toList();
    }

    /** The operation on registers. Where it needs a constant, that is 1. */
    static Term onVariables(Operation form, ValueType pointer) {
        Shape shape = form.op().shape();
        List<Term> operands = new ArrayList<>();
        for (int index = 0; index < shape.arity(); index++) {
            operands.add(Term.variable(shape.isAddress(index) ? pointer : operandType(form, index), index));
        }
        if (shape.takesCondition()) {
            operands.set(0, Term.of(Op.NE, ValueType.I32, operands.get(0), Term.constant(ValueType.I32, 0)));
        } else if (shape.endsInConstant()) {
            operands.set(operands.size() - 1, Term.constant(ValueType.I32, 1));
        }
        return Term.of(form.op(), form.type(), operands);
    }

    private static ValueType operandType(Operation form, int index) {
        return switch (form.op().shape()) {
            case SELECT -> index == 0 ? ValueType.I32 : form.type();
            case BLEND -> index == 0 ? form.type().asInteger() : form.type();
            case COUNTED -> index == 1 ? ValueType.I32 : form.type();
            case SPLAT -> form.type().scalar();
            case INSERT -> index == 1 ? form.type().scalar() : form.type();
            default -> form.source();
        };
    }

    /** Every form on registers and with constants; comparisons under branches and selects; and constants alone. */
    static List<Term> all(NativeOps target) {
        List<ValueType> scalars = Stream.of(ValueType.values())
                .filter(type -> type != ValueType.VOID && target.holds(type) && !type.isVector())
                .toList();
        List<Term> terms = new ArrayList<>();
        for (Operation form : forms(target)) {
            Term term = onVariables(form, target.pointer());
            terms.add(term);
            lastConstants(form).forEach(constant -> terms.add(withLast(term, constant)));
            if (form.op().isCompare() && !form.source().isVector()) {
                terms.add(Term.of(Op.BRANCH, ValueType.VOID, term));
                for (ValueType type : scalars) {
                    terms.add(Term.of(Op.SELECT, type, term, Term.variable(type, 2), Term.variable(type, 3)));
                }
            }
        }
        for (ValueType type : scalars) {
            Samples samples = new Samples(Term.constant(type, 0), new Random(0));
            Stream.generate(() -> samples.draw(type)[0])
                    .distinct()
                    .limit(CONSTANTS)
                    .forEach(value -> terms.add(Term.constant(type, value)));
        }
        return terms;
    }

    private static LongStream lastConstants(Operation form) {
        Shape shape = form.op().shape();
        if (shape.endsInConstant()) {
            return form.op() == Op.PICK
                    ? LongStream.of(0x1B, 0xE4)
                    : LongStream.range(0, form.source().lanes()).filter(lane -> lane != 1);
        }
        boolean binary = shape == Shape.BINARY || shape == Shape.COMPARE || shape == Shape.COUNTED;
        return binary && !form.source().isFloat() ? LongStream.of(RIGHT_CONSTANTS) : LongStream.empty();
    }

    private static Term withLast(Term term, long constant) {
        List<Term> operands = new ArrayList<>(term.operands);
        int last = operands.size() - 1;
        operands.set(
                last,
                Term.constant(term.op.shape().endsInConstant() ? ValueType.I32 : operands.get(last).type, constant));
        return Term.of(term.op, term.type, operands);
    }
}
