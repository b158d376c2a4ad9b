package dev.inlay.processor.term;

import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.term.Term.Known;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns terms into the values of tables. What a table cannot say becomes a Java expression over an array of
 * arguments, and terms that differ only in those share one.
 */
public final class Expressions {
    /** The name of the array of arguments in generated code. */
    public static final String ARGUMENTS = "v";

    /** A piece of generated code, and the first record that needed it. */
    public record Snippet(int number, String java, String owner) {}

    private final Map<String, Snippet> functions = new LinkedHashMap<>();
    private final Map<String, Snippet> hooks = new LinkedHashMap<>();

    public List<Snippet> functions() {
        return List.copyOf(functions.values());
    }

    public List<Snippet> hooks() {
        return List.copyOf(hooks.values());
    }

    /** The value of a term, given that of each variable. A truth value is 0 or 1, and a case its ordinal. */
    public Value value(Term term, String owner, Function<Term.Variable, Value> variables) {
        if (isArgument(term)) {
            return argument(term, variables);
        }
        List<Term> arguments = new ArrayList<>();
        String java = ordinal(term, arguments);
        return call(functions, java, owner, arguments, variables);
    }

    public Value hook(Term term, String owner, Function<Term.Variable, Value> variables) {
        List<Term> arguments = new ArrayList<>();
        String java = java(term, arguments);
        return call(hooks, java, owner, arguments, variables);
    }

    private static Value call(
            Map<String, Snippet> known,
            String java,
            String owner,
            List<Term> arguments,
            Function<Term.Variable, Value> variables) {
        known.putIfAbsent(java, new Snippet(known.size(), java, owner));
        Value[] values =
                arguments.stream().map(each -> argument(each, variables)).toArray(Value[]::new);
        return new Value(
                Value.Kind.CALL, Objects.requireNonNull(known.get(java)).number(), values);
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

    private static String ordinal(Term term, List<Term> arguments) {
        String java = java(term, arguments);
        if (term.sort().family() != null) {
            return java + ".ordinal()";
        }
        return term.sort().equals(Sort.TRUTH) ? java + " ? 1 : 0" : java;
    }

    /** Java for a term. What varies between its uses is added to the arguments. */
    private static String java(Term term, List<Term> arguments) {
        return new Spelling(each -> leaf(each, arguments), "L").of(term);
    }

    private static @Nullable String leaf(Term term, List<Term> arguments) {
        if (term instanceof Known known && known.written() && known.sort().equals(Sort.NUMBER)) {
            return null;
        }
        if (isArgument(term)) {
            if (term instanceof Known || !arguments.contains(term)) {
                arguments.add(term);
            }
            String element = ARGUMENTS + "[" + arguments.lastIndexOf(term) + "]";
            if (term.sort().family() != null) {
                return term.sort().java() + ".values()[(int) " + element + "]";
            }
            return term.sort().equals(Sort.TRUTH) ? "(" + element + " != 0)" : element;
        }
        if (term instanceof Term.Lookup lookup) {
            String values = lookup.values().stream()
                    .map(each -> Spelling.number(each) + "L")
                    .collect(Collectors.joining(", "));
            return "(new long[] {" + values + "})[" + ordinal(lookup.key(), arguments) + "]";
        }
        return null;
    }
}
