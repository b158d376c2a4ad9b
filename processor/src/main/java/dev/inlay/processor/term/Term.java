package dev.inlay.processor.term;

import dev.inlay.dsl.internal.table.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A resolved expression. {@link Terms} makes them, folding what it can. */
public sealed interface Term {
    Sort sort();

    default List<Term> parts() {
        return List.of();
    }

    /**
     * A number, 0 or 1, or an ordinal. Unless the author wrote it, generated code takes it as an argument.
     *
     * @param spelling the author's digits, or the argument's name, or empty; it does not count in comparisons
     */
    record Known(long value, Sort sort, boolean written, String spelling) implements Term {
        public Known(long value, Sort sort, boolean written) {
            this(value, sort, written, "");
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Known known
                    && value == known.value
                    && sort.equals(known.sort)
                    && written == known.written;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(value);
        }
    }

    /** Something about the operand with this path: its value, if the kind is {@code OPERAND}. */
    record Variable(Value.Kind kind, String path, Sort sort) implements Term {}

    /** An operator of Java, a test of range, or a cast of a number to the sort. */
    record Operation(String symbol, List<Term> parts, Sort sort) implements Term {}

    /** A call of a method, or of a constructor if the callee starts with {@code new}. */
    record Invocation(String callee, List<Term> parts, Sort sort) implements Term {}

    /** One number for each case of a family. */
    record Lookup(Term key, List<Long> values) implements Term {
        @Override
        public Sort sort() {
            return Sort.NUMBER;
        }

        @Override
        public List<Term> parts() {
            return List.of(key);
        }
    }

    default boolean is(long number) {
        return this instanceof Known known && known.value == number;
    }

    default Set<Variable> variables() {
        Set<Variable> found = new LinkedHashSet<>();
        if (this instanceof Variable variable) {
            found.add(variable);
        }
        parts().forEach(part -> found.addAll(part.variables()));
        return found;
    }

    /** Whether it depends on nothing but the value of one operand. */
    default boolean isAbout(String path) {
        return variables().stream().allMatch(each -> each.kind == Value.Kind.OPERAND && each.path.equals(path));
    }

    /** Whether another condition plainly holds whenever this one does. */
    default boolean implies(Term other) {
        if (this instanceof Operation narrow
                && other instanceof Operation wide
                && Terms.isRangeTest(narrow.symbol)
                && Terms.isRangeTest(wide.symbol)
                && narrow.parts.get(0).equals(wide.parts.get(0))
                && narrow.parts.get(1) instanceof Known few
                && wide.parts.get(1) instanceof Known many) {
            return narrow.symbol.equals(wide.symbol)
                    ? few.value <= many.value
                    : wide.symbol.equals(Terms.FITS_SIGNED) && few.value < many.value;
        }
        return equals(other);
    }

    /** The term with one operand known, folded again. */
    default Term given(String path, long value) {
        return replacing(variable -> variable.isAbout(path) ? new Known(value, variable.sort, false, path) : variable);
    }

    /** The term where some features are known to be on, folded again. */
    default Term enabling(List<String> features) {
        return replacing(variable ->
                variable.kind == Value.Kind.ENABLED && features.contains(variable.path) ? Terms.TRUE : variable);
    }

    default Term renamed(UnaryOperator<String> paths) {
        return replacing(variable -> new Variable(variable.kind, paths.apply(variable.path), variable.sort));
    }

    private Term replacing(Function<Variable, Term> variables) {
        if (parts().isEmpty()) {
            return this instanceof Variable variable ? variables.apply(variable) : this;
        }
        List<Term> parts =
                parts().stream().map(part -> part.replacing(variables)).toList();
        if (this instanceof Operation operation) {
            return Terms.fold(operation.symbol, parts, operation.sort);
        }
        return this instanceof Lookup lookup
                ? Terms.lookup(parts.get(0), lookup.values)
                : new Invocation(((Invocation) this).callee, parts, sort());
    }
}
