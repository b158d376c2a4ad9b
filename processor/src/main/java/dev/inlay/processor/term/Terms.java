package dev.inlay.processor.term;

import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.term.Term.Known;
import java.util.List;
import java.util.Set;

/** Builds terms, converting their sorts as operators ask and folding those that are known. */
public final class Terms {
    public static final Term TRUE = new Known(1, Sort.TRUTH, true);

    static final String CAST = "cast";
    static final String FITS_SIGNED = "fitsSigned";
    static final String FITS_UNSIGNED = "fitsUnsigned";

    private static final Set<String> LOGICAL = Set.of("&&", "||", "!");
    private static final Set<String> RELATIONAL = Set.of("==", "!=", "<", "<=", ">", ">=");

    private Terms() {}

    /** A number that varies between variants, so that they share their generated code. */
    public static Term parameter(long value) {
        return new Known(value, Sort.NUMBER, false);
    }

    public static Term literal(long value) {
        return new Known(value, Sort.NUMBER, true);
    }

    public static Term operand(String path) {
        return new Term.Variable(Value.Kind.OPERAND, path, Sort.NUMBER);
    }

    /** A term as a number; a case counts as its bits, or as its ordinal if it has none. */
    public static Term number(Term term) {
        Kind.Family family = term.sort().family();
        if (family != null) {
            return lookup(
                    term,
                    family.cases().stream()
                            .map(each -> each.bits().width() == 0
                                    ? each.ordinal()
                                    : each.bits().value())
                            .toList());
        }
        return term.sort().equals(Sort.TRUTH) ? fold("?", List.of(term, literal(1), literal(0)), Sort.NUMBER) : term;
    }

    public static Term truth(Term term) {
        return term.sort().equals(Sort.TRUTH) ? term : apply("!=", term, literal(0));
    }

    public static Term lookup(Term key, List<Long> values) {
        return key instanceof Known known
                ? new Known(values.get((int) known.value()), Sort.NUMBER, false, known.spelling())
                : new Term.Lookup(key, values);
    }

    public static Term fitsSigned(Term value, Term bits) {
        return bits.is(Long.SIZE) ? TRUE : apply(FITS_SIGNED, value, bits);
    }

    public static Term fitsUnsigned(Term value, Term bits) {
        return bits.is(Long.SIZE) ? TRUE : apply(FITS_UNSIGNED, value, bits);
    }

    static boolean isRangeTest(String symbol) {
        return symbol.equals(FITS_SIGNED) || symbol.equals(FITS_UNSIGNED);
    }

    static boolean isRelation(String symbol) {
        return RELATIONAL.contains(symbol);
    }

    public static Term all(List<Term> conditions) {
        return conditions.stream().reduce(TRUE, (left, right) -> apply("&&", left, right));
    }

    public static Term apply(String symbol, Term... operands) {
        List<Term> given = List.of(operands);
        if (symbol.equals("(")) {
            return operands[0];
        }
        if (LOGICAL.contains(symbol)) {
            return fold(symbol, given.stream().map(Terms::truth).toList(), Sort.TRUTH);
        }
        if (symbol.equals("?")) {
            boolean alike = operands[1].sort().equals(operands[2].sort());
            Term ifTrue = alike ? operands[1] : number(operands[1]);
            Term ifFalse = alike ? operands[2] : number(operands[2]);
            return fold(symbol, List.of(truth(operands[0]), ifTrue, ifFalse), ifTrue.sort());
        }
        if ((symbol.equals("==") || symbol.equals("!=")) && operands[0].sort().equals(operands[1].sort())) {
            return fold(symbol, given, Sort.TRUTH);
        }
        List<Term> numbers = given.stream().map(Terms::number).toList();
        return fold(symbol, numbers, isRelation(symbol) || isRangeTest(symbol) ? Sort.TRUTH : Sort.NUMBER);
    }

    static Term fold(String symbol, List<Term> parts, Sort sort) {
        Term first = parts.get(0);
        Term last = parts.get(parts.size() - 1);
        if (symbol.equals("?") && first instanceof Known) {
            return parts.get(first.is(0) ? 2 : 1);
        }
        if (symbol.equals("&&") || symbol.equals("||")) {
            long decisive = symbol.equals("||") ? 1 : 0;
            if (first instanceof Known || last instanceof Known) {
                return first.is(decisive) || last.is(1 - decisive) ? first : last;
            }
        }
        if (symbol.equals("/") && last.is(1)) {
            return first;
        }
        boolean divides = symbol.equals("/") || symbol.equals("%");
        if (first instanceof Known left
                && last instanceof Known right
                && !symbol.equals(CAST)
                && !(divides && right.is(0))) {
            long value = parts.size() == 1 ? unary(symbol, left.value()) : binary(symbol, left.value(), right.value());
            return new Known(value, sort, left.written() && right.written());
        }
        return new Term.Operation(symbol, parts, sort);
    }

    private static long unary(String symbol, long value) {
        return symbol.equals("-") ? -value : symbol.equals("~") ? ~value : value ^ 1;
    }

    private static long binary(String symbol, long left, long right) {
        return switch (symbol) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> left / right;
            case "%" -> left % right;
            case "&" -> left & right;
            case "|" -> left | right;
            case "^" -> left ^ right;
            case "<<" -> left << right;
            case ">>" -> left >> right;
            case ">>>" -> left >>> right;
            case FITS_SIGNED -> left << -right >> -right == left ? 1 : 0;
            case FITS_UNSIGNED -> left >>> right == 0 ? 1 : 0;
            default -> relates(symbol, Long.compare(left, right)) ? 1 : 0;
        };
    }

    private static boolean relates(String symbol, int order) {
        return symbol.equals("!=") ? order != 0 : symbol.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    }
}
