package dev.inlay.processor.term;

import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.term.Term.Known;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns terms into the values of tables. What a table cannot say becomes a Java method, and terms that differ only in
 * its arguments share one.
 */
public final class Expressions {
    /** A parameter of a generated method. */
    public record Parameter(String name, Sort sort) {}

    /**
     * A generated method, in the words of the first record that needed it.
     *
     * @param result what it gives, or null for a hook
     * @param owners the records that use it
     */
    public record Snippet(
            int number, @Nullable Sort result, List<Parameter> parameters, String java, Set<String> owners) {}

    private final List<Snippet> snippets = new ArrayList<>();
    private final Map<String, Snippet> byCode = new HashMap<>();

    /** The methods, by the numbers that values call them by. */
    public List<Snippet> all() {
        return snippets;
    }

    /** The value of a term, given that of each variable. A truth value is 0 or 1, and a case its ordinal. */
    public Value value(Term term, String owner, Function<Term.Variable, Value> variables) {
        return isArgument(term) ? argument(term, variables) : call(term, term.sort(), owner, variables);
    }

    public Value hook(Term term, String owner, Function<Term.Variable, Value> variables) {
        return call(term, null, owner, variables);
    }

    private Value call(Term term, @Nullable Sort result, String owner, Function<Term.Variable, Value> variables) {
        List<Term> arguments = new ArrayList<>();
        String code = new Body(
                        arguments,
                        index -> "#" + index + arguments.get(index).sort().java(),
                        false)
                .of(term);
        Snippet snippet = byCode.computeIfAbsent(code, unused -> define(term, result, arguments));
        snippet.owners.add(owner);
        Value[] values =
                arguments.stream().map(each -> argument(each, variables)).toArray(Value[]::new);
        return new Value(Value.Kind.CALL, snippet.number, values);
    }

    private Snippet define(Term term, @Nullable Sort result, List<Term> arguments) {
        Identifiers names = new Identifiers(Methods.ENCODER);
        List<Parameter> parameters = arguments.stream()
                .map(each -> new Parameter(names.take(Identifiers.camel(nameOf(each))), each.sort()))
                .toList();
        String java = new Body(new ArrayList<>(), index -> parameters.get(index).name, true).of(term);
        Snippet snippet = new Snippet(snippets.size(), result, parameters, java, new LinkedHashSet<>());
        snippets.add(snippet);
        return snippet;
    }

    private static String nameOf(Term argument) {
        if (argument instanceof Known known) {
            return known.written() || known.spelling().isEmpty() ? "constant" : known.spelling();
        }
        return Spelling.describe(argument);
    }

    private static boolean isArgument(Term term) {
        return term instanceof Known
                || term instanceof Term.Variable
                || (term instanceof Term.Lookup lookup && lookup.key() instanceof Term.Variable);
    }

    private static Value argument(Term term, Function<Term.Variable, Value> variables) {
        if (term instanceof Term.Lookup lookup) {
            Stream<Value> key = Stream.of(argument(lookup.key(), variables));
            Value[] all = Stream.concat(key, lookup.values().stream().map(Value::literal))
                    .toArray(Value[]::new);
            return new Value(Value.Kind.CHOICE, 0, all);
        }
        return term instanceof Known known ? Value.literal(known.value()) : variables.apply((Term.Variable) term);
    }

    /** Spells a term as Java, and adds to the arguments what varies between its uses. */
    private record Body(List<Term> arguments, IntFunction<String> names, boolean verbatim) {
        String of(Term term) {
            return new Spelling(this::leaf, "L", verbatim).of(term);
        }

        private @Nullable String leaf(Term term) {
            if (term instanceof Known known && known.written() && known.sort().equals(Sort.NUMBER)) {
                return null;
            }
            if (isArgument(term)) {
                if (term instanceof Known || !arguments.contains(term)) {
                    arguments.add(term);
                }
                return names.apply(arguments.lastIndexOf(term));
            }
            if (term instanceof Term.Lookup lookup) {
                List<String> cases = new ArrayList<>();
                for (long value : lookup.values()) {
                    String label = cases.size() + 1 == lookup.values().size() ? "default" : "case " + cases.size();
                    cases.add(label + " -> " + Spelling.number(value) + "L;");
                }
                return cases.stream()
                        .collect(Collectors.joining(" ", "(switch (" + of(lookup.key()) + ".ordinal()) { ", " })"));
            }
            return null;
        }
    }
}
