package dev.inlay.processor.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Reads expressions and statements. */
public final class ExprParser {
    /** The binary operators, the loosest first. */
    private static final List<List<String>> LEVELS = Stream.of(
                    "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >> >>>", "+ -", "* / %")
            .map(level -> List.of(level.split(" ")))
            .toList();

    private static final List<String> LONGEST_FIRST = LEVELS.stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparingInt(symbol -> -symbol.length()))
            .toList();

    private static final int MAX_DEPTH = 100;

    private final Scanner in;
    private int depth;

    ExprParser(Scanner in) {
        this.in = in;
    }

    /** A condition or a computed value; a blank text stands for {@code ifBlank}. */
    public static Expr expression(Text text, long ifBlank) {
        if (text.isBlank()) {
            return new Expr.Literal(text.at(0), ifBlank);
        }
        Scanner in = new Scanner(text);
        Expr result = new ExprParser(in).expression();
        if (!in.atEnd()) {
            throw in.expected("an operator");
        }
        return result;
    }

    /** One or more statements, separated by {@code ;}. */
    public static List<Statement> statements(Text text) {
        Scanner in = new Scanner(text);
        ExprParser parser = new ExprParser(in);
        List<Statement> statements = new ArrayList<>();
        do {
            statements.add(parser.statement());
        } while (in.take(";") && !in.atEnd());
        if (!in.atEnd()) {
            throw in.expected("';'");
        }
        return statements;
    }

    private Statement statement() {
        Expr first = expression();
        if (!(first instanceof Expr.Name target) || !(in.sees(",") || in.sees("="))) {
            return new Statement(List.of(), first);
        }
        List<Expr.Name> targets = new ArrayList<>(List.of(target));
        while (in.take(",")) {
            targets.add(name());
        }
        in.expect("=");
        return new Statement(targets, expression());
    }

    Expr expression() {
        descend();
        Expr result = binary(0);
        Span span = in.span();
        if (in.take("?")) {
            Expr ifTrue = expression();
            in.expect(":");
            result = new Expr.Operator(span, "?", List.of(result, ifTrue, expression()));
        }
        depth--;
        return result;
    }

    private void descend() {
        if (++depth > MAX_DEPTH) {
            throw in.span().problem(Problem.Tag.SYNTAX, "expressions nest at most " + MAX_DEPTH + " deep");
        }
    }

    private Expr binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        Expr left = binary(level + 1);
        int outer = depth;
        for (String symbol = nextOperator(); LEVELS.get(level).contains(symbol); symbol = nextOperator()) {
            Span span = in.span();
            in.expect(symbol);
            descend();
            left = new Expr.Operator(span, symbol, List.of(left, binary(level + 1)));
        }
        depth = outer;
        return left;
    }

    private String nextOperator() {
        for (String symbol : LONGEST_FIRST) {
            if (in.sees(symbol)) {
                return symbol;
            }
        }
        return "";
    }

    private Expr unary() {
        Span span = in.span();
        for (String symbol : List.of("-", "~", "!")) {
            if (in.take(symbol)) {
                descend();
                Expr operand = unary();
                depth--;
                return symbol.equals("-") && operand instanceof Expr.Literal literal
                        ? literal.negated(span)
                        : new Expr.Operator(span, symbol, List.of(operand));
            }
        }
        if (in.take("(")) {
            Expr inner = expression();
            in.expect(")");
            return new Expr.Operator(span, "(", List.of(inner));
        }
        if (in.seesDigit()) {
            return in.literal();
        }
        if (!in.seesName()) {
            throw in.expected("a name or a number");
        }
        Expr.Name name = name();
        return in.sees("(") ? new Expr.Call(span, name, arguments()) : name;
    }

    Expr.Name name() {
        Span span = in.span();
        List<String> parts = new ArrayList<>();
        do {
            parts.add(in.word("a name"));
        } while (in.take("."));
        return new Expr.Name(span, parts);
    }

    List<Expr> arguments() {
        in.expect("(");
        List<Expr> arguments = new ArrayList<>();
        if (in.take(")")) {
            return arguments;
        }
        do {
            arguments.add(expression());
        } while (in.take(","));
        if (!in.take(")")) {
            throw in.expected("',' or ')'");
        }
        return arguments;
    }
}
