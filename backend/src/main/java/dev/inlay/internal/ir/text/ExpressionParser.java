package dev.inlay.internal.ir.text;

import dev.inlay.internal.ir.Constant;
import dev.inlay.internal.ir.Flags;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Opcode;
import dev.inlay.internal.ir.Predicate;
import dev.inlay.internal.ir.Type;
import dev.inlay.internal.ir.TypeRules;
import dev.inlay.internal.ir.source.ConstantExpressions;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;

/** Reads constant expressions, including those that LLVM has since dropped, and folds what it can. */
final class ExpressionParser {
    private static final int FLAGS = Flags.NUW | Flags.NSW | Flags.EXACT | Flags.INBOUNDS | Flags.NUSW;

    private final Lexer lexer;
    private final IrModule module;
    private final TypeParser types;
    private final ConstantParser constants;
    private final ConstantExpressions folder;

    ExpressionParser(Lexer lexer, IrModule module, TypeParser types, ConstantParser constants) {
        this.lexer = lexer;
        this.module = module;
        this.types = types;
        this.constants = constants;
        this.folder = new ConstantExpressions(module);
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
            result = comparison(predicate, position);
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
        TypeRules.requireType(constant.type(), type, position);
        return constant;
    }

    private Constant arithmetic(Opcode opcode, int position) {
        Constant left = constants.typed();
        TypeRules.requireArithmetic(opcode, left.type(), position);
        if (opcode == Opcode.FNEG) {
            return ConstantExpressions.expression(left.type(), opcode, List.of(left), position);
        }
        return folder.binary(opcode, left, another(left.type()), position);
    }

    private Constant comparison(Predicate predicate, int position) {
        Constant left = constants.typed();
        Constant right = another(left.type());
        return folder.compare(predicate, left, right, position);
    }

    private Constant select(int position) {
        Constant condition = constants.typed();
        lexer.expect(',');
        Constant ifTrue = constants.typed();
        Constant ifFalse = another(ifTrue.type());
        return folder.select(condition, ifTrue, ifFalse, position);
    }

    private Constant cast(Opcode opcode, int position) {
        Constant value = constants.typed();
        lexer.expect("to");
        Type to = types.value();
        TypeRules.requireCast(opcode, value.type(), to, module.layout(), position);
        return folder.cast(opcode, value, to, position);
    }

    private Constant address(int position) {
        Type element = types.sized();
        lexer.expect(',');
        int basePosition = lexer.position;
        List<Constant> operands = new ArrayList<>();
        operands.add(constants.typed());
        Type result = operands.get(0).type();
        TypeRules.requireAddress(result, basePosition);
        Type current = element;
        while (lexer.accept(',')) {
            lexer.accept("inrange");
            int indexPosition = lexer.position;
            Constant index = constants.typed();
            result = TypeRules.addressAfterIndex(module.types(), result, index.type(), indexPosition);
            current = operands.size() == 1 ? element : TypeRules.indexed(current, index, indexPosition);
            operands.add(index);
        }
        return folder.address(element, operands, result, position);
    }
}
