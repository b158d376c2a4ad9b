package dev.inlay.internal.ir.rewrite;

import static dev.inlay.internal.ir.Values.NONE;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Intrinsic;
import dev.inlay.internal.ir.Type;

/** Evaluates float operations and integer intrinsics on constants, by {@link Semantics}. */
final class ConstantEvaluator {
    private final Body body;

    ConstantEvaluator(Body body) {
        this.body = body;
    }

    /** The value of an arithmetic instruction whose operands are constants. What gives a NaN is left to the machine. */
    int instruction(int at) {
        int last = body.operand(at, body.operandCount(at) - 1);
        return evaluate(GenericOps.namesake(body, at), body.type(at), body.operand(at, 0), last);
    }

    int call(int call, Intrinsic intrinsic) {
        int first = body.argument(call, 0);
        Op op = switch (intrinsic) {
            case ABS, CTPOP, CTLZ, CTTZ, BSWAP, BITREVERSE, FABS, SMIN, SMAX, UMIN, UMAX ->
                Op.valueOf(intrinsic.name());
            default -> Op.UNDEF;
        };
        boolean binary = intrinsic.isBetween(Intrinsic.SMAX, Intrinsic.UMIN);
        return evaluate(op, body.type(call), first, binary ? body.argument(call, 1) : first);
    }

    private int evaluate(Op op, Type type, int first, int second) {
        ValueType source = valueType(body.type(first));
        ValueType result = op.isCompare() ? ValueType.I32 : valueType(type);
        if (source == ValueType.VOID
                || result == ValueType.VOID
                || !Semantics.describes(op)
                || !isLiteral(first)
                || !isLiteral(second)) {
            return NONE;
        }
        if (!Semantics.isDefined(op, result, source, bits(first), bits(second))) {
            return NONE;
        }
        long bits = Semantics.evaluate(op, result, source, bits(first), bits(second), 0);
        if (!type.isFloat()) {
            return body.integer(type, bits);
        }
        boolean isNaN = Semantics.evaluate(Op.FUNO, ValueType.I32, result, bits, bits, 0) != 0;
        return isNaN ? NONE : body.valueOf(new Constant.Fp(type, bits, 0));
    }

    private boolean isLiteral(int value) {
        return body.isInt(value) || (body.isConstant(value) && body.constant(value) instanceof Constant.Fp);
    }

    private long bits(int literal) {
        return body.constant(literal) instanceof Constant.Fp number ? number.low() : body.intValue(literal);
    }

    private static ValueType valueType(Type type) {
        if (type == Type.FLOAT || type == Type.DOUBLE) {
            return type == Type.FLOAT ? ValueType.F32 : ValueType.F64;
        }
        return type == Type.I32 ? ValueType.I32 : type == Type.I64 ? ValueType.I64 : ValueType.VOID;
    }
}
