package dev.inlay.examples.tiny;

import static dev.inlay.api.ir.IrType.I64;

import dev.inlay.api.ir.Block;
import dev.inlay.api.ir.Comparison;
import dev.inlay.api.ir.Operator;
import dev.inlay.api.ir.Procedure;
import dev.inlay.api.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds one function. Each variable is a stack slot, which Inlay turns into SSA values. */
final class BodyTranslator {
    private static final Map<String, Comparison> COMPARISONS = Map.of(
            "==", Comparison.EQ,
            "!=", Comparison.NE,
            "<", Comparison.SLT,
            "<=", Comparison.SLE,
            ">", Comparison.SGT,
            ">=", Comparison.SGE);

    /** From the loosest to the tightest. */
    private static final List<Map<String, Operator>> OPERATORS = List.of(
            Map.of("+", Operator.ADD, "-", Operator.SUB),
            Map.of("*", Operator.MUL, "/", Operator.SDIV, "%", Operator.SREM));

    private static final Value ZERO = Value.zero(I64);

    private final Translator program;
    private final Tokens tokens;
    private final Procedure current;
    private final Map<String, Value> variables = new HashMap<>();
    private Block block;

    BodyTranslator(Translator program, Tokens tokens, Procedure function) {
        this.program = program;
        this.tokens = tokens;
        this.current = function;
        this.block = function.newBlock();
    }

    void translate(List<String> parameters) {
        for (int index = 0; index < parameters.size(); index++) {
            assign(parameters.get(index), current.parameter(index));
        }
        statements();
        block.ret(ZERO);
    }

    private void statements() {
        tokens.expect("{");
        while (!tokens.accept("}")) {
            if (tokens.accept("if")) {
                conditional();
            } else if (tokens.accept("while")) {
                loop();
            } else {
                simpleStatement();
                tokens.expect(";");
            }
        }
    }

    private void simpleStatement() {
        if (tokens.accept("print")) {
            program.print(block, expression(0));
        } else if (tokens.accept("return")) {
            block.ret(expression(0));
            // Whatever follows is unreachable, and Inlay drops it.
            block = current.newBlock();
        } else {
            String name = tokens.name();
            tokens.expect("=");
            assign(name, expression(0));
        }
    }

    private void assign(String name, Value value) {
        block.store(value, variables.computeIfAbsent(name, unused -> current.local(I64)));
    }

    private void conditional() {
        Block otherwise = testCondition();
        Block after = current.newBlock();
        statements();
        block.jump(after);
        block = otherwise;
        if (tokens.accept("else")) {
            statements();
        }
        continueIn(after);
    }

    private void loop() {
        Block test = current.newBlock();
        continueIn(test);
        Block after = testCondition();
        statements();
        block.jump(test);
        block = after;
    }

    private void continueIn(Block next) {
        block.jump(next);
        block = next;
    }

    /** Goes on in the block where the condition holds, and returns the one where it does not. */
    private Block testCondition() {
        Value left = expression(0);
        Comparison comparison = COMPARISONS.get(tokens.take());
        if (comparison == null) {
            throw tokens.mistake("expected a comparison");
        }
        Block holds = current.newBlock();
        Block fails = current.newBlock();
        block.branch(block.compare(comparison, left, expression(0)), holds, fails);
        block = holds;
        return fails;
    }

    private Value expression(int level) {
        if (level == OPERATORS.size()) {
            return operand();
        }
        Value value = expression(level + 1);
        while (OPERATORS.get(level).containsKey(tokens.peek())) {
            Operator operator = Objects.requireNonNull(OPERATORS.get(level).get(tokens.take()));
            value = block.apply(operator, value, expression(level + 1));
        }
        return value;
    }

    private Value operand() {
        if (tokens.peek().matches("\\d{1,18}")) {
            return Value.of(I64, Long.parseLong(tokens.take()));
        }
        if (tokens.accept("-")) {
            return block.apply(Operator.SUB, ZERO, operand());
        }
        if (tokens.accept("(")) {
            Value inner = expression(0);
            tokens.expect(")");
            return inner;
        }
        String name = tokens.name();
        if (tokens.peek().equals("(")) {
            List<Value> arguments = new ArrayList<>();
            tokens.parenthesised(() -> arguments.add(expression(0)));
            return block.call(program.function(name, arguments.size()), arguments.toArray(new Value[0]));
        }
        if (!variables.containsKey(name)) {
            throw tokens.mistake(name + " has not been assigned");
        }
        return block.load(I64, variables.get(name));
    }
}
