import static dev.inlay.api.ir.IrType.I1;
import static dev.inlay.api.ir.IrType.I64;
import static dev.inlay.api.ir.IrType.PTR;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.inlay.api.ir.*;
import dev.inlay.api.jit.Jit;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Compiles "sum EXPRESSION where CONDITION" to a native loop over columns, and checks it against an interpreter. */
public record Query(Expression summed, Expression condition) {
    static final List<String> COLUMNS = List.of("price", "quantity", "day");
    static final int ROWS = 1_000_000;

    /** The operators, from the loosest to the tightest. A comparison gives 1 or 0. */
    static final List<List<String>> LEVELS =
            List.of(List.of("or"), List.of("and"), List.of("<", ">", "="), List.of("+", "-"), List.of("*"));

    sealed interface Expression {}

    record Literal(long value) implements Expression {}

    record Column(int index) implements Expression {}

    record Binary(String operator, Expression left, Expression right) implements Expression {}

    public static void main(String[] arguments) throws Throwable {
        Query query = parse(String.join(" ", arguments));
        long[] table = new Random(1).longs((long) COLUMNS.size() * ROWS, 0, 400).toArray();
        try (Arena arena = Arena.ofConfined();
                Jit jit = Jit.create()) {
            MemorySegment columns = arena.allocateFrom(JAVA_LONG, table);
            long start = System.nanoTime();
            query.compile(jit);
            start = report("compiled in a cold JVM", start);
            jit.warmUp().completeOnTimeout(null, 5, TimeUnit.SECONDS).join();
            start = report("warmed up a little", start);
            MethodHandle compiled = query.compile(jit);
            start = report("compiled again", start);
            long sum = (long) compiled.invokeExact(columns, (long) ROWS);
            start = report("ran over " + ROWS + " rows", start);
            long expected = query.interpret(table);
            report("interpreted", start);
            if (sum != expected) {
                throw new AssertionError("the code gives " + sum + ", but the interpreter " + expected);
            }
            System.out.println("both give " + sum);
        }
    }

    /** Makes {@code long query(long *table, long rows)}. The columns lie one after another. */
    MethodHandle compile(Jit jit) {
        IrBuilder module = new IrBuilder();
        Procedure function = module.procedure("query", module.functionType(I64, PTR, I64));
        Block entry = function.newBlock();
        Block test = function.newBlock();
        Block body = function.newBlock();
        Block done = function.newBlock();
        Value rows = function.parameter(1);
        entry.jump(test);

        Phi row = test.phi(I64).add(Value.zero(I64), entry);
        Phi sum = test.phi(I64).add(Value.zero(I64), entry);
        test.branch(test.compare(Comparison.SLT, row, rows), body, done);

        Value first = body.address(I64, function.parameter(0), row);
        Value kept = truth(body, emit(body, condition, first, rows));
        Value term = body.select(kept, emit(body, summed, first, rows), Value.zero(I64), BranchWeights.UNPREDICTABLE);
        sum.add(body.apply(Operator.ADD, sum, term), body);
        row.add(body.apply(Operator.ADD, row, Value.of(I64, 1)), body);
        body.jump(test);
        done.ret(sum);

        MethodType type = MethodType.methodType(long.class, MemorySegment.class, long.class);
        return jit.load("query", module).handle("query", type);
    }

    /** The value of an expression in the row whose first column is at {@code first}. */
    static Value emit(Block block, Expression expression, Value first, Value rows) {
        return switch (expression) {
            case Literal(long value) -> Value.of(I64, value);
            case Column(int index) ->
                block.load(I64, block.address(I64, first, block.apply(Operator.MUL, rows, Value.of(I64, index))));
            case Binary(String operator, Expression left, Expression right) ->
                emit(block, operator, emit(block, left, first, rows), emit(block, right, first, rows));
        };
    }

    static Value emit(Block block, String operator, Value left, Value right) {
        Value result = switch (operator) {
            case "+" -> block.apply(Operator.ADD, left, right);
            case "-" -> block.apply(Operator.SUB, left, right);
            case "*" -> block.apply(Operator.MUL, left, right);
            case "<" -> block.compare(Comparison.SLT, left, right);
            case ">" -> block.compare(Comparison.SGT, left, right);
            case "=" -> block.compare(Comparison.EQ, left, right);
            case "and" -> block.apply(Operator.AND, truth(block, left), truth(block, right));
            default -> block.apply(Operator.OR, truth(block, left), truth(block, right));
        };
        return result.type().equals(I1) ? block.convert(Conversion.ZEXT, result, I64) : result;
    }

    static Value truth(Block block, Value value) {
        return block.compare(Comparison.NE, value, Value.zero(I64));
    }

    long interpret(long[] table) {
        long sum = 0;
        for (int row = 0; row < ROWS; row++) {
            sum += evaluate(condition, table, row) != 0 ? evaluate(summed, table, row) : 0;
        }
        return sum;
    }

    static long evaluate(Expression expression, long[] table, int row) {
        return switch (expression) {
            case Literal(long value) -> value;
            case Column(int index) -> table[index * ROWS + row];
            case Binary(String operator, Expression left, Expression right) ->
                evaluate(operator, evaluate(left, table, row), evaluate(right, table, row));
        };
    }

    static long evaluate(String operator, long left, long right) {
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "<" -> left < right ? 1 : 0;
            case ">" -> left > right ? 1 : 0;
            case "=" -> left == right ? 1 : 0;
            case "and" -> left != 0 && right != 0 ? 1 : 0;
            default -> left != 0 || right != 0 ? 1 : 0;
        };
    }

    static Query parse(String text) {
        Deque<String> tokens = new ArrayDeque<>(Pattern.compile("\\w+|\\S")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList());
        tokens.add("the end");
        Expression summed = parse(expect(tokens, "sum"), 0);
        Expression condition = parse(expect(tokens, "where"), 0);
        expect(tokens, "the end");
        return new Query(summed, condition);
    }

    static Expression parse(Deque<String> tokens, int level) {
        if (level < LEVELS.size()) {
            Expression left = parse(tokens, level + 1);
            while (LEVELS.get(level).contains(tokens.peek())) {
                left = new Binary(tokens.pop(), left, parse(tokens, level + 1));
            }
            return left;
        } else if (COLUMNS.contains(tokens.peek())) {
            return new Column(COLUMNS.indexOf(tokens.pop()));
        } else if (tokens.element().matches("\\d{1,18}")) {
            return new Literal(Long.parseLong(tokens.pop()));
        } else if (!tokens.element().equals("(")) {
            throw new IllegalArgumentException(
                    "expected a number or one of " + COLUMNS + ", but found " + tokens.peek());
        }
        Expression inner = parse(expect(tokens, "("), 0);
        expect(tokens, ")");
        return inner;
    }

    static Deque<String> expect(Deque<String> tokens, String wanted) {
        String found = tokens.pop();
        if (!found.equals(wanted)) {
            throw new IllegalArgumentException("expected " + wanted + ", but found " + found);
        }
        return tokens;
    }

    static long report(String step, long start) {
        System.out.printf("%-24s %9.3f ms%n", step, (System.nanoTime() - start) / 1e6);
        return System.nanoTime();
    }
}
