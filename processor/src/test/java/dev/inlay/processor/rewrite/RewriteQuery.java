package dev.inlay.processor.rewrite;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.processor.rewrite.Rewrite.Definition;
import dev.inlay.processor.rewrite.Rewrite.Form;
import dev.inlay.processor.rewrite.Rewrite.Sort;
import dev.inlay.processor.rewrite.TypedRewrite.Term;
import dev.inlay.processor.syntax.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One instance of a rewrite in SMT-LIB: an operation for {@code op} and a width for each type.
 *
 * <p>In IR any input may be poison, and the result must be the pattern's value unless that is poison. In the DAG there
 * is no poison, and a shift that is too long gives any value. Numbers are Java's longs.
 */
final class RewriteQuery {
    private static final Map<String, String> OPERATORS = Map.ofEntries(
            Map.entry("&&", "and"),
            Map.entry("||", "or"),
            Map.entry("==", "="),
            Map.entry("!=", "distinct"),
            Map.entry("<", "bvslt"),
            Map.entry("<=", "bvsle"),
            Map.entry(">", "bvsgt"),
            Map.entry(">=", "bvsge"),
            Map.entry("&", "bvand"),
            Map.entry("|", "bvor"),
            Map.entry("^", "bvxor"),
            Map.entry("+", "bvadd"),
            Map.entry("-", "bvsub"),
            Map.entry("*", "bvmul"),
            Map.entry("<<", "bvshl"),
            Map.entry(">>", "bvashr"),
            Map.entry(">>>", "bvlshr"),
            Map.entry("?", "ite"));

    private record Value(String bits, String poison, int width) {}

    private final RewriteReader reader;
    private final TypedRewrite typed;
    private final Form form;
    private final String op;
    private final int[] widths;
    private final StringBuilder text = new StringBuilder();
    private final Map<Term, Value> values = new HashMap<>();
    private final Map<String, String> facts = new HashMap<>();
    private final List<String> faults = new ArrayList<>();
    private int names;

    /** The widths are by {@link TypedRewrite#classOf}. */
    RewriteQuery(RewriteReader reader, TypedRewrite typed, Form form, String op, int[] widths) {
        this.reader = reader;
        this.typed = typed;
        this.form = form;
        this.op = op;
        this.widths = widths;
    }

    /** Assertions that can all hold only if the rewrite is wrong. */
    String refutation() {
        Value before = value(typed.pattern);
        typed.rule.conditions().forEach(condition -> assume(number(condition, Map.of())));
        Value after = value(typed.result);
        String worse = call("or", after.poison, call("distinct", before.bits, after.bits));
        faults.add(call("and", call("not", before.poison), worse));
        assume(call("or", String.join(" ", faults)));
        return text.toString();
    }

    private Value value(Term term) {
        if (!values.containsKey(term)) {
            int width = widths[typed.classOf(term.type)];
            values.put(term, term.operands.isEmpty() ? leaf(term, width) : operation(term, width));
        }
        return values.get(term);
    }

    private Value leaf(Term term, int width) {
        if (term.isMatched && term.source instanceof Expr.Name name) {
            boolean mayBePoison = form == Form.IR && Sort.of(name.first()) == Sort.VALUE;
            text.append(call("declare-const", name.first(), sort(width)));
            return new Value(name.first(), mayBePoison ? fresh("Bool") : "false", width);
        }
        return new Value(low(number(term.source, Map.of()), width), "false", width);
    }

    private Value operation(Term term, int width) {
        List<Value> operands = term.operands.stream().map(this::value).toList();
        String name = nameOf(term.words());
        Value first = operands.get(0);
        String a = first.bits;
        String b = operands.size() > 1 ? operands.get(1).bits : a;
        String zero = literal(0, first.width);
        List<String> poisons = new ArrayList<>(List.of(first.poison));
        String bits;
        if (name.equals("select")) {
            // The DAG selects on comparisons alone.
            assume(call("bvule", a, literal(1, first.width)));
            poisons.add(call("ite", call("=", a, zero), operands.get(2).poison, operands.get(1).poison));
            bits = call("ite", call("=", a, zero), operands.get(2).bits, b);
        } else {
            operands.forEach(operand -> poisons.add(operand.poison));
            bits = compute(name, a, b, first.width, width);
        }
        if (name.matches("[su](div|rem)")) {
            String overflows =
                    call("and", call("=", a, literal(-1L << width - 1, width)), call("=", b, literal(-1, width)));
            String traps =
                    call("or", call("=", b, zero), operands.get(1).poison, name.startsWith("s") ? overflows : "false");
            if (term.isMatched) {
                assume(call("not", traps));
            } else {
                faults.add(traps);
            }
        } else if (name.matches("shl|[la]shr")) {
            String tooLong = call("bvuge", resize(false, b, width, Long.SIZE), literal(width, Long.SIZE));
            if (form == Form.IR || term == typed.pattern) {
                poisons.add(tooLong);
            } else {
                bits = call("ite", tooLong, fresh(sort(width)), bits);
            }
        }
        for (String flag : term.flags()) {
            poisons.add(breaks(flag, name, a, b, bits, first.width));
        }
        if (form == Form.IR && term.isMatched) {
            // It may have flags that the pattern does not ask for.
            poisons.add(fresh("Bool"));
        }
        return new Value(define(sort(width), bits), define("Bool", call("or", String.join(" ", poisons))), width);
    }

    private String nameOf(List<String> words) {
        String name = words.get(0).equals("op") ? op : words.get(0);
        return switch (words.get(words.size() - 1)) {
            case "swapped" -> opNamed(name).swapped().toString();
            case "negated" -> opNamed(name).negated().toString();
            case "unsigned" -> opNamed(name).unsigned().toString();
            default -> name;
        };
    }

    private static Op opNamed(String name) {
        return Op.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private String compute(String name, String a, String b, int from, int to) {
        if (reader.families.get("comparisons").contains(name)) {
            return call("ite", comparison(name, a, b), literal(1, to), literal(0, to));
        }
        return switch (name) {
            case "not" -> call("ite", call("=", a, literal(0, from)), literal(1, to), literal(0, to));
            case "sext", "zext", "trunc", "number" -> resize(name.equals("sext"), a, from, to);
            case "sext8" -> resize(true, low(a, Byte.SIZE), Byte.SIZE, to);
            case "sext16" -> resize(true, low(a, Math.min(from, Short.SIZE)), Math.min(from, Short.SIZE), to);
            case "smin", "umin" -> call("ite", comparison(name.charAt(0) + "lt", a, b), a, b);
            case "smax", "umax" -> call("ite", comparison(name.charAt(0) + "lt", a, b), b, a);
            case "mulhs", "mulhu" ->
                call("(_ extract %d %d)".formatted(2 * to - 1, to), widened("bvmul", name.equals("mulhs"), a, b, to));
            case "rotl", "rotr" -> {
                String count = call("bvurem", b, literal(to, to));
                String rest = call("bvsub", literal(to, to), count);
                boolean left = name.equals("rotl");
                yield call("bvor", call("bvshl", a, left ? count : rest), call("bvlshr", a, left ? rest : count));
            }
            default -> call("bv" + name, a, b);
        };
    }

    private static String comparison(String name, String a, String b) {
        return call(name.equals("eq") ? "=" : name.equals("ne") ? "distinct" : "bv" + name, a, b);
    }

    /** When an operation with a flag gives poison. */
    private static String breaks(String flag, String name, String a, String b, String result, int width) {
        boolean signed = flag.equals("nsw");
        if (flag.equals("nneg")) {
            return call("bvslt", a, literal(0, width));
        } else if (name.equals("shl")) {
            return call("distinct", a, call(signed ? "bvashr" : "bvlshr", result, b));
        } else if (flag.equals("exact")) {
            return call("distinct", a, call(name.endsWith("div") ? "bvmul" : "bvshl", result, b));
        }
        return call("distinct", widened("bv" + name, signed, a, b, width), resize(signed, result, width, 2 * width));
    }

    /** A number or a truth. Within a defined word, {@code scope} has what its parameters stand for. */
    private String number(Expr expression, Map<String, Object> scope) {
        if (expression instanceof Expr.Literal literal) {
            return literal(literal.value(), Long.SIZE);
        }
        if (expression instanceof Expr.Call call) {
            return word(call, scope);
        }
        if (!(expression instanceof Expr.Operator operator)) {
            if (scope.get(expression.toString()) instanceof String given) {
                return given;
            }
            Value constant = value(typed.named(expression));
            return resize(true, constant.bits, constant.width, Long.SIZE);
        }
        String[] operands =
                operator.operands().stream().map(each -> number(each, scope)).toArray(String[]::new);
        if (operands.length == 1) {
            String function = Map.of("-", "bvneg", "~", "bvnot", "!", "not").get(operator.symbol());
            return function == null ? operands[0] : call(function, operands[0]);
        }
        if (operator.symbol().matches("<<|>>+")) {
            operands[1] = call("bvand", operands[1], literal(Long.SIZE - 1, Long.SIZE));
        }
        return call(OPERATORS.get(operator.symbol()), String.join(" ", operands));
    }

    private String word(Expr.Call call, Map<String, Object> scope) {
        String word = call.callee().first();
        List<Object> arguments = new ArrayList<>();
        for (Sort sort : reader.sorts(word)) {
            Expr argument = call.arguments().get(arguments.size());
            String name = argument.toString();
            arguments.add(
                    sort == Sort.NUMBER
                            ? number(argument, scope)
                            : sort == Sort.OPERATION
                                    ? op
                                    : scope.containsKey(name)
                                            ? scope.get(name)
                                            : value(name.equals("it") ? typed.pattern : typed.named(argument)));
        }
        Definition definition = reader.definitions.get(word);
        if (definition != null) {
            Map<String, Object> inner = new HashMap<>();
            definition.parameters().forEach(name -> inner.put(name, arguments.get(inner.size())));
            return number(definition.body(), inner);
        }
        int width = !arguments.isEmpty() && arguments.get(arguments.size() - 1) instanceof Value last ? last.width : 0;
        return switch (word) {
            case "width" -> literal(width, Long.SIZE);
            case "wrap", "unsigned" ->
                resize(word.equals("wrap"), low((String) arguments.get(0), width), width, Long.SIZE);
            case "holds" -> comparison(op, (String) arguments.get(1), (String) arguments.get(2));
            case "trailingZeros" -> trailingZeros(define(sort(Long.SIZE), (String) arguments.get(0)));
            case "ones", "signBits", "isNegatable" ->
                facts.computeIfAbsent(word + arguments, key -> fact(word, (Value) arguments.get(0)));
            // Only a vector has lanes that are narrower than a word.
            case "isScalar" -> form == Form.IR ? "true" : width < Integer.SIZE ? "false" : fresh("Bool");
            default -> fresh("Bool");
        };
    }

    /** Any answer that an analysis may give of a value. */
    private String fact(String word, Value value) {
        String fact = fresh(word.equals("isNegatable") ? "Bool" : sort(Long.SIZE));
        String width = literal(value.width, Long.SIZE);
        String truth;
        if (word.equals("ones")) {
            assume(call("bvule", fact, literal(-1L >>> -value.width, Long.SIZE)));
            truth = call("=", value.bits, call("bvand", value.bits, low(fact, value.width)));
        } else if (word.equals("signBits")) {
            assume(call("and", call("bvuge", fact, literal(1, Long.SIZE)), call("bvule", fact, width)));
            String top = call("bvashr", resize(true, value.bits, value.width, Long.SIZE), call("bvsub", width, fact));
            truth = call("or", call("=", top, literal(0, Long.SIZE)), call("=", top, literal(-1, Long.SIZE)));
        } else {
            assume(value.width == form.truthBits ? "true" : call("not", fact));
            truth = call("=>", fact, call("bvule", value.bits, literal(1, value.width)));
        }
        assume(call("or", value.poison, truth));
        return fact;
    }

    private static String trailingZeros(String number) {
        String count = literal(Long.SIZE, Long.SIZE);
        for (int bit = Long.SIZE - 1; bit >= 0; bit--) {
            String set = call("=", call("(_ extract %d %1$d)".formatted(bit), number), "#b1");
            count = call("ite", set, literal(bit, Long.SIZE), count);
        }
        return count;
    }

    private void assume(String truth) {
        text.append(call("assert", truth)).append('\n');
    }

    private String fresh(String sort) {
        text.append(call("declare-const", "v" + names, sort));
        return "v" + names++;
    }

    private String define(String sort, String value) {
        text.append(call("define-fun", "v" + names, "()", sort, value)).append('\n');
        return "v" + names++;
    }

    private static String widened(String function, boolean signed, String a, String b, int width) {
        return call(function, resize(signed, a, width, 2 * width), resize(signed, b, width, 2 * width));
    }

    private static String resize(boolean signed, String value, int from, int to) {
        return to <= from
                ? low(value, to)
                : call("(_ %s_extend %d)".formatted(signed ? "sign" : "zero", to - from), value);
    }

    private static String low(String value, int width) {
        return call("(_ extract " + (width - 1) + " 0)", value);
    }

    private static String sort(int width) {
        return "(_ BitVec " + width + ")";
    }

    private static String literal(long value, int width) {
        return "(_ bv" + Long.toUnsignedString(value & -1L >>> -width) + " " + width + ")";
    }

    private static String call(String... words) {
        return "(" + String.join(" ", words) + ")";
    }
}
