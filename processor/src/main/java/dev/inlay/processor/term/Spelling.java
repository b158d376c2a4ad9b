package dev.inlay.processor.term;

import dev.inlay.dsl.internal.table.Value;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a term in Java's syntax, with no more parentheses than a reader needs. */
public final class Spelling {
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%", "<<", ">>", ">>>");
    private static final int GREATEST_DECIMAL = 4096;

    private final Function<Term, @Nullable String> leaves;
    private final String longSuffix;
    private final boolean verbatim;

    /**
     * Spells as {@code leaves} does each term for which that gives a text.
     *
     * @param verbatim whether a number keeps the digits that its author wrote
     */
    Spelling(Function<Term, @Nullable String> leaves, String longSuffix, boolean verbatim) {
        this.verbatim = verbatim;
        this.leaves = leaves;
        this.longSuffix = longSuffix;
    }

    /** A term as a condition in a record would write it. */
    public static String describe(Term term) {
        return new Spelling(Spelling::describeLeaf, "", true).of(term);
    }

    private static @Nullable String describeLeaf(Term term) {
        if (term instanceof Term.Variable variable) {
            String kind = variable.kind().name().toLowerCase(Locale.ROOT);
            return variable.kind() == Value.Kind.OPERAND
                    ? variable.path()
                    : variable.path().isEmpty() ? kind : kind + "(" + variable.path() + ")";
        }
        if (term instanceof Term.Known known && known.sort().family() != null) {
            return known.sort().family().names().get((int) known.value());
        }
        if (term instanceof Term.Operation operation && operation.symbol().equals(Terms.CAST)) {
            Term operand = operation.parts().get(0);
            return operand instanceof Term.Operation ? "(" + describe(operand) + ")" : describe(operand);
        }
        return term instanceof Term.Lookup lookup ? describe(lookup.key()) : null;
    }

    String of(Term term) {
        String leaf = leaves.apply(term);
        if (leaf != null) {
            return leaf;
        }
        if (term instanceof Term.Known known) {
            return digits(known) + longSuffix;
        }
        if (term instanceof Term.Operation operation && !Terms.isRangeTest(operation.symbol())) {
            return operation(operation);
        }
        String callee =
                term instanceof Term.Invocation invocation ? invocation.callee() : ((Term.Operation) term).symbol();
        return callee.equals(Methods.ENCODER)
                ? callee
                : term.parts().stream().map(this::of).collect(Collectors.joining(", ", callee + "(", ")"));
    }

    static String number(long value) {
        boolean small = value >= -GREATEST_DECIMAL && value <= GREATEST_DECIMAL;
        return small ? Long.toString(value) : "0x" + Long.toHexString(value).toUpperCase(Locale.ROOT);
    }

    private String operation(Term.Operation operation) {
        String symbol = operation.symbol();
        List<Term> parts = operation.parts();
        Term first = parts.get(0);
        if (symbol.equals(Terms.CAST)) {
            return operation.sort().java().equals("int") && isSmall(first)
                    ? digits((Term.Known) first)
                    : "(" + operation.sort().java() + ") " + within(symbol, first);
        }
        return switch (parts.size()) {
            case 1 -> symbol + within(symbol, first);
            // The left operand is a long, so a small one on the right needs no suffix.
            case 2 ->
                within(symbol, first) + " " + symbol + " "
                        + (isSmall(parts.get(1)) ? digits((Term.Known) parts.get(1)) : within(symbol, parts.get(1)));
            default -> "(" + of(first) + " ? " + of(parts.get(1)) + " : " + of(parts.get(2)) + ")";
        };
    }

    private static boolean isSmall(Term term) {
        return term instanceof Term.Known known
                && known.written()
                && known.sort().equals(Sort.NUMBER)
                && known.value() >= -GREATEST_DECIMAL
                && known.value() <= Integer.MAX_VALUE;
    }

    private String digits(Term.Known known) {
        return verbatim && known.written() && !known.spelling().isEmpty() ? known.spelling() : number(known.value());
    }

    private String within(String outer, Term term) {
        String text = of(term);
        if (!(term instanceof Term.Operation inner) || inner.parts().size() > 2 || Terms.isRangeTest(inner.symbol())) {
            return text.startsWith("-") && outer.equals("-") ? "(" + text + ")" : text;
        }
        String symbol = inner.symbol();
        boolean joins = outer.equals("&&") || outer.equals("||");
        boolean plain = inner.parts().size() == 1
                ? !symbol.equals(outer)
                : joins
                        ? symbol.equals(outer) || Terms.isRelation(symbol)
                        : Terms.isRelation(outer) && ARITHMETIC.contains(symbol);
        return plain ? text : "(" + text + ")";
    }
}
