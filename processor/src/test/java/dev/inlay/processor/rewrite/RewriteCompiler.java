package dev.inlay.processor.rewrite;

import static java.util.stream.Collectors.joining;

import dev.inlay.processor.rewrite.Rewrite.Definition;
import dev.inlay.processor.rewrite.Rewrite.Form;
import dev.inlay.processor.rewrite.Rewrite.Sort;
import dev.inlay.processor.rewrite.TypedRewrite.Term;
import dev.inlay.processor.syntax.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes one file's rewrites, for one form, as a Java class: a method for each group of roots, an if for each rule. */
final class RewriteCompiler {
    private static final List<String> OPERANDS = List.of("first", "second", "third");
    private static final List<String> ACCESSORS = List.of("left", "right", "last");
    private static final Pattern IS_BOOLEAN = Pattern.compile("&&|\\|\\||[=!<>]=|[<>!]");

    private final RewriteReader reader;
    private final Form form;
    private final Map<String, String> usedWords = new TreeMap<>();

    RewriteCompiler(RewriteReader reader, Form form) {
        this.reader = reader;
        this.form = form;
    }

    static String className(Form form, String topic) {
        return form.prefix + capitalized(topic);
    }

    String compile(String topic, List<Rewrite> all) {
        List<Rewrite> rules =
                all.stream().filter(rule -> rule.forms().contains(form)).toList();
        StringBuilder cases = new StringBuilder();
        StringBuilder methods = new StringBuilder();
        for (Set<String> roots : groups(rules)) {
            String body = rules.stream()
                    .filter(rule -> roots.containsAll(rule.roots()))
                    .map(rule -> new Statement(new TypedRewrite(rule, reader), roots).text())
                    .collect(joining());
            String name = "on" + capitalized(roots.iterator().next());
            Map<String, String> parameters = parameters(body.replaceAll("//.*", ""));
            cases.append("case %s -> %s(%s);\n"
                    .formatted(upper(String.join(", ", roots)), name, String.join(", ", parameters.keySet())));
            methods.append("\nprivate int %s(%s) {\n%sreturn NONE;\n}\n"
                    .formatted(name, String.join(", ", parameters.values()), body));
        }
        String owner = form == Form.IR ? "Peepholes" : "DagBuilder";
        String imports =
                form == Form.IR ? "internal.ir.Flags internal.ir.Type" : "dsl.ValueType internal.dag.DagBuilder";
        return """
                // Generated from %s.rules by RewritesTest. Change the rules, not this file.
                package dev.inlay.internal.%s;

                import dev.inlay.dsl.internal.ops.Op;
                %s
                final class %s extends %sRewriter {
                %4$s(%s owner) {
                super(owner);
                }

                int rewrite(Op op, %s type, int first, int second, int third) {
                return switch (op) {
                %sdefault -> NONE;
                };
                }
                %s%s}
                """.formatted(
                        topic,
                        form.home,
                        imports.replaceAll("(\\S+) ?", "import dev.inlay.$1;\n"),
                        className(form, topic),
                        form.prefix,
                        owner,
                        form.typeClass,
                        cases,
                        methods,
                        String.join("", usedWords.values()));
    }

    /** The sets of operations that share rules. */
    private static List<Set<String>> groups(List<Rewrite> rules) {
        List<Set<String>> groups = new ArrayList<>();
        for (Rewrite rule : rules) {
            Set<String> group = new LinkedHashSet<>();
            groups.removeIf(other -> !Collections.disjoint(other, rule.roots()) && group.addAll(other));
            group.addAll(rule.roots());
            groups.add(group);
        }
        return groups;
    }

    /** The declarations of those parameters that a body reads, by name. */
    private Map<String, String> parameters(String body) {
        Map<String, String> parameters = new LinkedHashMap<>();
        parameters.put("op", "Op op");
        parameters.put("type", form.typeClass + " type");
        OPERANDS.forEach(operand -> parameters.put(operand, "int " + operand));
        parameters
                .keySet()
                .removeIf(name -> !Pattern.compile("\\b" + name + "\\b(?!\\()")
                        .matcher(body)
                        .find());
        return parameters;
    }

    /** An expression on numbers, in which {@code names} spells whatever is of another sort or is a variable. */
    private String java(Expr expression, BiFunction<Expr, Sort, String> names) {
        if (expression instanceof Expr.Literal literal) {
            return literal.value() + (literal.value() == (int) literal.value() ? "" : "L");
        }
        if (expression instanceof Expr.Call call) {
            String word = call.callee().first();
            List<Sort> sorts = reader.sorts(word);
            define(word);
            return IntStream.range(0, sorts.size())
                    .mapToObj(index -> sorts.get(index) == Sort.NUMBER
                            ? java(call.arguments().get(index), names)
                            : names.apply(call.arguments().get(index), sorts.get(index)))
                    .collect(joining(", ", word + "(", ")"));
        }
        if (!(expression instanceof Expr.Operator operator)) {
            return names.apply(expression, Sort.NUMBER);
        }
        List<String> operands = operator.operands().stream()
                .map(operand -> java(operand, names))
                .toList();
        String symbol = operator.symbol();
        boolean widens = symbol.matches("<<|>>+") && operator.operands().get(0) instanceof Expr.Literal;
        return switch (operands.size()) {
            case 1 -> symbol + operands.get(0) + (symbol.equals("(") ? ")" : "");
            case 2 -> operands.get(0) + (widens ? "L " : " ") + symbol + " " + operands.get(1);
            default -> "%s ? %s : %s".formatted(operands.toArray());
        };
    }

    private void define(String word) {
        Definition definition = reader.definitions.get(word);
        if (definition == null || usedWords.containsKey(word)) {
            return;
        }
        String body = java(
                definition.body(),
                (name, sort) -> sort == Sort.of(name.toString()) ? name.toString() : "type(" + name + ")");
        String parameters = definition.parameters().stream()
                .map(name -> List.of("int", "long", form.typeClass, "Op")
                                .get(Sort.of(name).ordinal()) + " " + name)
                .collect(joining(", "));
        boolean tests = definition.body() instanceof Expr.Operator top
                && IS_BOOLEAN.matcher(top.symbol()).matches();
        usedWords.put(
                word,
                "\nprivate %s %s(%s) {\nreturn %s;\n}\n".formatted(tests ? "boolean" : "long", word, parameters, body));
    }

    private static String upper(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    private static String capitalized(String name) {
        return upper(name.substring(0, 1)) + name.substring(1);
    }

    /** The {@code if} of one rule. */
    private final class Statement {
        private final TypedRewrite typed;
        private final List<String> tests = new ArrayList<>();

        /** How the code reaches each term of the pattern. */
        private final Map<Term, String> paths = new HashMap<>();

        /** How it gets each type: by the pattern's classes, and by those of the whole rule. */
        private final Map<Integer, String> matchedTypes = new LinkedHashMap<>();

        private final Map<Integer, String> types = new LinkedHashMap<>();
        private String op = "";

        Statement(TypedRewrite typed, Set<String> group) {
            this.typed = typed;
            matchedTypes.put(TypedRewrite.TRUTH, "TRUTH");
            matchedTypes.put(TypedRewrite.I32, form.typeClass + ".I32");
            matchedTypes.put(typed.matchedClassOf(typed.pattern.type), "type");
            if (typed.rule.roots().size() < group.size()) {
                tests.add(isOneOf("op", typed.rule.roots()));
            }
            op = typed.pattern.words().get(0).equals("op") ? "op" : "";
            typed.pattern.flags().forEach(flag -> tests.add("rootHas(Flags." + upper(flag) + ")"));
            for (int index = 0; index < typed.pattern.operands.size(); index++) {
                match(typed.pattern.operands.get(index), OPERANDS.get(index));
            }
            matchedTypes.forEach((type, spelled) -> {
                String earlier = types.putIfAbsent(typed.classOf(type), spelled);
                if (earlier != null) {
                    tests.add(spelled + " == " + earlier);
                }
            });
            typed.builtCasts.stream()
                    .filter(cast -> typed.matchedCasts.stream().noneMatch(known -> areSame(known, cast)))
                    .forEach(cast ->
                            tests.add("width(%s) < width(%s)".formatted(type(cast.first()), type(cast.second()))));
            for (Expr condition : typed.rule.conditions()) {
                boolean loose =
                        condition instanceof Expr.Operator top && top.symbol().equals("||");
                tests.add(loose ? "(" + java(condition, this::name) + ")" : java(condition, this::name));
            }
        }

        String text() {
            return "// %s\nif (%s) {\nreturn fired(\"%s\", %s);\n}\n"
                    .formatted(typed.rule.text(), String.join(" && ", tests), typed.rule.name(), build(typed.result));
        }

        private boolean areSame(TypedRewrite.Pair one, TypedRewrite.Pair other) {
            return typed.classOf(one.first()) == typed.classOf(other.first())
                    && typed.classOf(one.second()) == typed.classOf(other.second());
        }

        private String isOneOf(String subject, List<String> ops) {

            String any =
                    ops.stream().map(each -> subject + " == Op." + upper(each)).collect(joining(" || "));
            return ops.size() == 1 ? any : "(" + any + ")";
        }

        private void match(Term term, String path) {
            boolean isConstant = term.source instanceof Expr.Name name && Sort.of(name.first()) == Sort.NUMBER;
            String earlier = paths.putIfAbsent(term, path);
            matchedTypes.putIfAbsent(typed.matchedClassOf(term.type), "type(" + path + ")");
            if (earlier != null) {
                tests.add(isConstant ? "is(%s, value(%s))".formatted(path, earlier) : path + " == " + earlier);
            } else if (term.source instanceof Expr.Literal literal) {
                tests.add("is(%s, %d)".formatted(path, literal.value()));
            } else if (isConstant) {
                tests.add("isConstant(" + path + ")");
            } else if (!term.operands.isEmpty()) {
                String own = "op(" + path + ")";
                if (!term.words().get(0).equals("op")) {
                    tests.add(isOneOf(own, term.words().subList(0, 1)));
                } else {
                    tests.add(op.isEmpty() ? isOneOf(own, typed.rule.family()) : own + " == " + op);
                    op = op.isEmpty() ? own : op;
                }
                term.flags().forEach(flag -> tests.add("has(%s, Flags.%s)".formatted(path, upper(flag))));
                for (int index = 0; index < term.operands.size(); index++) {
                    match(term.operands.get(index), ACCESSORS.get(index) + "(" + path + ")");
                }
            }
        }

        private String type(int variable) {
            String spelled = types.get(typed.classOf(variable));
            if (spelled == null) {
                throw new IllegalArgumentException(typed.rule.name() + ": nothing gives a part of the result a type");
            }
            return spelled;
        }

        private String name(Expr name, Sort sort) {
            return switch (sort) {
                case OPERATION -> op;
                case TYPE -> type(name.toString().equals("it") ? typed.pattern.type : typed.named(name).type);
                case NUMBER -> "value(" + paths.get(typed.named(name)) + ")";
                case VALUE -> paths.get(typed.named(name));
            };
        }

        private String build(Term term) {
            if (term.isMatched) {
                return paths.get(term);
            }
            if (term.operands.isEmpty()) {
                return "constant(%s, %s)".formatted(type(term.type), java(term.source, this::name));
            }
            String operands = term.operands.stream().map(this::build).collect(joining(", "));
            List<String> words = term.words();
            String built = switch (words.get(0)) {
                case "select", "not" -> "%s(%s)".formatted(words.get(0), operands);
                case "number" -> "number(%s, %s)".formatted(type(term.type), operands);
                default -> "build(%s, %s, %s)".formatted(operation(words), type(term.type), operands);
            };
            for (String flag : term.flags()) {
                built = "flagged(Flags.%s, %s)".formatted(upper(flag), built);
            }
            return built;
        }

        private String operation(List<String> words) {
            String plain = words.get(0).equals("op") ? op : "Op." + upper(words.get(0));
            String last = words.get(words.size() - 1);
            return List.of("swapped", "negated", "unsigned").contains(last) ? plain + "." + last + "()" : plain;
        }
    }
}
