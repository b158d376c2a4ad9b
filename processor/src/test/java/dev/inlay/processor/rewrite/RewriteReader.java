package dev.inlay.processor.rewrite;

import dev.inlay.processor.rewrite.Rewrite.Definition;
import dev.inlay.processor.rewrite.Rewrite.Form;
import dev.inlay.processor.rewrite.Rewrite.Sort;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.ExprParser;
import dev.inlay.processor.syntax.Text;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads files of rewrites, and keeps the families and words that they define. */
final class RewriteReader {
    private static final String LIMIT = "proved up to i";
    private static final Pattern RULE = Pattern.compile("(\\w+): ((.+?) => (.+?)(?: if (.+?))?(?: for op in (.+))?)");
    private static final Pattern LET = Pattern.compile("let (\\w+)\\((.*?)\\) = (.+)");
    private static final Pattern FAMILY = Pattern.compile("family (\\w+) = (.+)");

    /** The words that each form implements by hand, with a name of the right sort for each parameter. */
    private static final Map<String, List<String>> PRIMITIVES = Map.ofEntries(
            Map.entry("width", List.of("t")),
            Map.entry("wrap", List.of("c", "t")),
            Map.entry("unsigned", List.of("c", "t")),
            Map.entry("trailingZeros", List.of("c")),
            Map.entry("ones", List.of("x")),
            Map.entry("signBits", List.of("x")),
            Map.entry("holds", List.of("op", "c", "d")),
            Map.entry("isScalar", List.of("x")),
            Map.entry("isConstant", List.of("x")),
            Map.entry("isNegatable", List.of("x")),
            Map.entry("hasOneUse", List.of("x")),
            Map.entry("signExtendsWords", List.of()));

    final Map<String, Definition> definitions = new HashMap<>();
    final Map<String, List<String>> families = new HashMap<>();

    List<Rewrite> read(String file) {
        List<Rewrite> rules = new ArrayList<>();
        List<String> section = List.of();
        for (String line : file.replaceAll("#.*", "").replaceAll("\\R +", " ").split("\\R")) {
            String text = line.strip().replaceAll(" +", " ");
            Matcher let = LET.matcher(text);
            Matcher family = FAMILY.matcher(text);
            Matcher rule = RULE.matcher(text);
            if (text.startsWith("[")) {
                section = List.of(text.substring(1, text.length() - 1).split(", "));
            } else if (let.matches()) {
                List<String> parameters = List.of(let.group(2).split(", "));
                definitions.put(let.group(1), new Definition(let.group(1), parameters, parse(let.group(3)), text));
            } else if (family.matches()) {
                families.put(family.group(1), List.of(family.group(2).split(" ")));
            } else if (rule.matches()) {
                rules.addAll(rules(rule, section));
            } else if (!text.isEmpty()) {
                throw new IllegalArgumentException("expected 'name: pattern => result', but found: " + text);
            }
        }
        return rules;
    }

    boolean isWord(String name) {
        return PRIMITIVES.containsKey(name) || definitions.containsKey(name);
    }

    /** The sorts of a word's parameters. */
    List<Sort> sorts(String word) {
        if (!isWord(word)) {
            throw new IllegalArgumentException("unknown word '" + word + "'");
        }
        List<String> names =
                definitions.containsKey(word) ? definitions.get(word).parameters() : PRIMITIVES.get(word);
        return names.stream().map(Sort::of).toList();
    }

    /** A term's one spelling, by which a result or a condition names a part of the pattern. */
    static String spell(Expr term) {
        if (term instanceof Expr.Call call) {
            return call.callee().toString().replace(".any", "")
                    + call.arguments().stream().map(RewriteReader::spell).collect(Collectors.joining(", ", "(", ")"));
        }
        return term instanceof Expr.Literal literal ? Long.toString(literal.value()) : term.toString();
    }

    private List<Rewrite> rules(Matcher rule, List<String> section) {
        Set<Form> forms = EnumSet.noneOf(Form.class);
        section.stream()
                .filter(word -> !word.startsWith(LIMIT))
                .forEach(word -> forms.add(Form.valueOf(word.toUpperCase(Locale.ROOT))));
        int provedBits = section.stream()
                .filter(word -> word.startsWith(LIMIT))
                .mapToInt(word -> Integer.parseInt(word.substring(LIMIT.length())))
                .findAny()
                .orElse(Long.SIZE);
        List<String> family = Stream.ofNullable(rule.group(6))
                .flatMap(names -> Stream.of(names.split(" ")))
                .flatMap(name -> families.getOrDefault(name, List.of(name)).stream())
                .toList();
        List<Expr> conditions =
                Stream.ofNullable(rule.group(5)).map(RewriteReader::parse).toList();
        return orders(parse(rule.group(3))).stream()
                .map(pattern -> new Rewrite(
                        rule.group(1),
                        rule.group(2),
                        forms,
                        provedBits,
                        pattern,
                        parse(rule.group(4)),
                        conditions,
                        family))
                .toList();
    }

    /** A pattern with the operands of each {@code .any} in both orders. */
    private static List<Expr> orders(Expr pattern) {
        if (!(pattern instanceof Expr.Call call)) {
            return List.of(pattern);
        }
        List<List<Expr>> choices = List.of(List.of());
        for (Expr argument : call.arguments()) {
            choices = choices.stream()
                    .flatMap(earlier -> orders(argument).stream()
                            .map(order -> Stream.concat(earlier.stream(), Stream.of(order))
                                    .toList()))
                    .toList();
        }
        List<Expr> all = new ArrayList<>();
        for (List<Expr> arguments : choices) {
            all.add(new Expr.Call(call.span(), call.callee(), arguments));
            if (call.callee().parts().contains("any")) {
                all.add(new Expr.Call(call.span(), call.callee(), List.of(arguments.get(1), arguments.get(0))));
            }
        }
        return all;
    }

    private static Expr parse(String text) {
        return ExprParser.expression(new Text(text, null), 0);
    }
}
