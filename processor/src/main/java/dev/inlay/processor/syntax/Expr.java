package dev.inlay.processor.syntax;

import java.util.List;
import java.util.stream.Stream;

/** An expression. Patterns, conditions and the steps of rules share this grammar. */
public sealed interface Expr {
    Span span();

    /** Every part of every name within it. */
    default Stream<String> names() {
        if (this instanceof Call call) {
            return Stream.concat(call.callee.names(), call.arguments.stream().flatMap(Expr::names));
        }
        if (this instanceof Operator operator) {
            return operator.operands.stream().flatMap(Expr::names);
        }
        return this instanceof Name name ? name.parts.stream() : Stream.empty();
    }

    /** An integer, with its digits as they were written if Java reads those as the same number, or else none. */
    record Literal(Span span, long value, String spelling) implements Expr {
        public Literal(Span span, long value) {
            this(span, value, "");
        }

        Literal negated(Span whole) {
            return new Literal(whole, -value, value > 0 && !spelling.isEmpty() ? "-" + spelling : "");
        }
    }

    /** A name, whose parts were separated by dots. */
    record Name(Span span, List<String> parts) implements Expr {
        public String first() {
            return parts.get(0);
        }

        public String last() {
            return parts.get(parts.size() - 1);
        }

        public List<String> rest() {
            return parts.subList(1, parts.size());
        }

        @Override
        public String toString() {
            return String.join(".", parts);
        }
    }

    /** An operation, a method or a record, applied to arguments. */
    record Call(Span span, Name callee, List<Expr> arguments) implements Expr {}

    /** One of Java's operators; {@code ?} takes three operands, and a lone {@code (} one. */
    record Operator(Span span, String symbol, List<Expr> operands) implements Expr {}
}
