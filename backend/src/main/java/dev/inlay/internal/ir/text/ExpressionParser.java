package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.IntegerFolder;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.support.CompileError;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads constant expressions, including those that LLVM has since dropped, and folds what it can. */
final class ExpressionParser {
    private static final int FLAGS = Flags.NUW | Flags.NSW | Flags.EXACT | Flags.INBOUNDS | Flags.NUSW;

    private final Lexer lexer;
    private final IrModule module;
    private final TypeParser types;
    private final ConstantParser constants;

    ExpressionParser(Lexer lexer, IrModule module, TypeParser types, ConstantParser constants) {
        this.lexer = lexer;
        this.module = module;
        this.types = types;
        this.constants = constants;
    }

    Constant read() {
        Opcode opcode = lexer.word.opcode;
        int position = lexer.position;
        if (opcode == null || !opcode.isPure() || opcode == Opcode.PHI || opcode == Opcode.FREEZE) {
            throw lexer.expected("a constant");
        }
        lexer.next();
        lexer.flags(FLAGS);
        if (lexer.accept("inrange") && lexer.token == '(') {
            lexer.skipGroup();
        }
        Predicate predicate = opcode == Opcode.ICMP || opcode == Opcode.FCMP ? predicate(lexer, opcode) : null;
        lexer.expect('(');
        Constant result;
        if (predicate != null) {
            result = comparison(opcode, predicate, position);
        } else if (opcode.isCast()) {
            result = cast(opcode, position);
        } else if (opcode.isIntegerBinary() || opcode.isFloatBinary() || opcode == Opcode.FNEG) {
            result = arithmetic(opcode, position);
        } else {
            result = switch (opcode) {
                case GETELEMENTPTR -> address(position);
                case SELECT -> select(position);
                default ->
                    throw new CompileError(
                            position, "the constant expression '" + opcode.keyword() + "' is not supported");
            };
        }
        lexer.expect(')');
        return result;
    }

    static Predicate predicate(Lexer lexer, Opcode comparison) {
        Predicate predicate = lexer.token == Scanner.WORD ? lexer.word.predicate(comparison == Opcode.FCMP) : null;
        if (predicate == null || predicate.isFloat() != (comparison == Opcode.FCMP)) {
            throw lexer.expected(comparison == Opcode.FCMP ? "a predicate such as 'oeq'" : "a predicate such as 'eq'");
        }
        lexer.next();
        return predicate;
    }

    private Constant another(Type type) {
        lexer.expect(',');
        int position = lexer.position;
        Constant constant = constants.typed();
        ConstantParser.requireType(constant.type(), type, position);
        return constant;
    }

    private Constant arithmetic(Opcode opcode, int position) {
        Constant left = constants.typed();
        TypeRules.requireArithmetic(opcode, left.type(), position);
        if (opcode == Opcode.FNEG) {
            return expression(left.type(), opcode, List.of(left), position);
        }
        Constant right = another(left.type());
        if (left instanceof Constant.Int one && right instanceof Constant.Int other) {
            Constant folded = IntegerFolder.binary(opcode, one, other);
            return folded != null ? folded : new Constant.Undef(left.type(), true);
        }
        return expression(left.type(), opcode, List.of(left, right), position);
    }

    private Constant comparison(Opcode opcode, Predicate predicate, int position) {
        Constant left = constants.typed();
        Constant right = another(left.type());
        TypeRules.requireComparable(opcode, left.type(), position);
        if (left instanceof Constant.Int one && right instanceof Constant.Int other) {
            return Constant.Int.of(Type.I1, IntegerFolder.compare(predicate, one, other) ? 1 : 0);
        }
        return new Constant.Expr(
                module.types().withShapeOf(left.type(), Type.I1),
                opcode,
                List.of(left, right),
                predicate,
                null,
                position);
    }

    private Constant select(int position) {
        Constant condition = constants.typed();
        lexer.expect(',');
        Constant ifTrue = constants.typed();
        Constant ifFalse = another(ifTrue.type());
        TypeRules.requireSelectable(condition.type(), ifTrue.type(), ifFalse.type(), position);
        if (condition instanceof Constant.Int) {
            return condition.isZero() ? ifFalse : ifTrue;
        }
        return expression(ifTrue.type(), Opcode.SELECT, List.of(condition, ifTrue, ifFalse), position);
    }

    private Constant cast(Opcode opcode, int position) {
        Constant value = constants.typed();
        lexer.expect("to");
        Type to = types.value();
        TypeRules.requireCast(opcode, value.type(), to, module.layout(), position);
        Constant folded = foldCast(opcode, value, to);
        return folded != null ? folded : expression(to, opcode, List.of(value), position);
    }

    private @Nullable Constant foldCast(Opcode opcode, Constant value, Type to) {
        if (value.type() == to) {
            return value;
        }
        if (value.isZero()) {
            return Constant.zero(to);
        }
        if (value instanceof Constant.Int integer && to.isInteger()) {
            return IntegerFolder.cast(opcode, integer, to);
        }
        if (opcode == Opcode.BITCAST && value instanceof Constant.Int integer && to.isFloat()) {
            return new Constant.Fp(
                    to, integer.unsigned(), integer.unsignedBig().shiftRight(64).longValue());
        }
        if (opcode == Opcode.BITCAST && value instanceof Constant.Fp fp && to.isInteger()) {
            BigInteger low = Constant.Int.of(Type.I64, fp.low()).unsignedBig();
            return Constant.Int.of(
                    to, BigInteger.valueOf(fp.high()).shiftLeft(64).or(low));
        }
        Constant.Int address = opcode == Opcode.PTRTOINT ? absoluteAddress(value) : null;
        if (address != null) {
            return IntegerFolder.cast(Opcode.ZEXT, address, to);
        }
        boolean roundTrip = opcode == Opcode.INTTOPTR
                && module.layout().bits(value.type()) >= module.layout().bits(to);
        return roundTrip
                        && value instanceof Constant.Expr inner
                        && inner.opcode() == Opcode.PTRTOINT
                        && inner.operands().get(0).type() == to
                ? inner.operands().get(0)
                : null;
    }

    /** The number that a scalar pointer is, if it does not depend on where anything is loaded. */
    private Constant.@Nullable Int absoluteAddress(Constant pointer) {
        if (pointer instanceof Constant.Null) {
            return Constant.Int.of(integerFor(pointer.type()), 0);
        }
        return pointer instanceof Constant.Expr cast
                        && cast.opcode() == Opcode.INTTOPTR
                        && cast.operands().get(0) instanceof Constant.Int integer
                ? IntegerFolder.cast(Opcode.ZEXT, integer, integerFor(pointer.type()))
                : null;
    }

    private Type integerFor(Type pointer) {
        return module.types().integer(module.layout().pointerBits(pointer.addressSpace()));
    }

    private Constant address(int position) {
        Type element = types.sized();
        lexer.expect(',');
        int basePosition = lexer.position;
        List<Constant> operands = new ArrayList<>();
        operands.add(constants.typed());
        Type result = operands.get(0).type();
        if (!result.scalar().isPointer()) {
            throw new CompileError(basePosition, "expected a pointer, but found a value of type " + result);
        }
        Type current = element;
        long offset = 0;
        boolean known = true;
        while (lexer.accept(',')) {
            lexer.accept("inrange");
            int indexPosition = lexer.position;
            Constant index = constants.typed();
            result = TypeRules.addressAfterIndex(module.types(), result, index.type(), indexPosition);
            Type outer = current;
            boolean first = operands.size() == 1;
            current = first ? element : TypeRules.indexed(outer, index, indexPosition);
            if (index instanceof Constant.Int step) {
                boolean field = !first && outer.isStruct();
                offset += field
                        ? module.layout().offsetOf(outer, (int) step.value())
                        : step.value() * module.layout().allocSize(current);
            } else {
                known = false;
            }
            operands.add(index);
        }
        return known && result.isPointer()
                ? displaced(operands.get(0), offset, position)
                : new Constant.Expr(result, Opcode.GETELEMENTPTR, operands, null, element, position);
    }

    private Constant displaced(Constant base, long offset, int position) {
        Type integer = integerFor(base.type());
        if (offset == 0 || base instanceof Constant.Undef) {
            return base;
        }
        if (base instanceof Constant.GlobalRef reference) {
            return new Constant.GlobalRef(
                    base.type(),
                    reference.global(),
                    Constant.Int.of(integer, reference.offset() + offset).value());
        }
        Constant.Int address = absoluteAddress(base);
        if (address != null) {
            return expression(
                    base.type(),
                    Opcode.INTTOPTR,
                    List.of(Constant.Int.of(integer, address.value() + offset)),
                    position);
        }
        return new Constant.Expr(
                base.type(),
                Opcode.GETELEMENTPTR,
                List.of(base, Constant.Int.of(integer, offset)),
                null,
                Type.I8,
                position);
    }

    private static Constant expression(Type type, Opcode opcode, List<Constant> operands, int position) {
        return new Constant.Expr(type, opcode, operands, null, null, position);
    }
}
