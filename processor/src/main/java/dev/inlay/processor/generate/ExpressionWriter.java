package dev.inlay.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.term.Expressions.Parameter;
import dev.inlay.processor.term.Expressions.Snippet;
import dev.inlay.processor.term.Identifiers;
import dev.inlay.processor.term.Methods;
import dev.inlay.processor.term.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Writes a target's conditions, computed values and calls of hooks as methods, and what runs one by its number. */
final class ExpressionWriter {
    static final ClassName ENCODER = ClassName.get("dev.inlay.target", "Encoder");

    /** Keeps each switch small enough for the JIT to compile. */
    private static final int CASES_PER_METHOD = 32;

    private static final int MOST_OWNERS_SHOWN = 4;

    private static final int LONGEST_SPELLED_NAME = 44;

    /** A name without its qualifiers, a number or an operator. */
    private static final Pattern TOKEN =
            Pattern.compile("[\\p{L}\\w$]++(?![.])|[<>=!]=|<<|>>>?|&&|\\|\\||[-+*/%&|^~!<>?:]");

    /** The first part of a qualified name, or the class after {@code new}. */
    private static final Pattern OUTER_CLASS = Pattern.compile("(?<![\\w.$])\\p{Lu}\\w*(?=[.(])");

    private static final Map<String, String> OPERATORS = Stream.of(
                    "== is,!= is not,< below,<= at most,> above,>= at least,&& and,|| or,! not,? then,: else",
                    "+ plus,- minus,* times,/ over,% modulo,& mask,| bit or,^ xor,~ invert,<< shl,>> ashr,>>> lshr")
            .flatMap(line -> Stream.of(line.split(",")))
            .map(entry -> entry.split(" ", 2))
            .collect(Collectors.toUnmodifiableMap(entry -> entry[0], entry -> entry[1]));

    private final Description target;
    private final ClassName name;
    private final List<Snippet> snippets;
    private final List<String> methods = new ArrayList<>();
    private final List<String> constants = new ArrayList<>();

    ExpressionWriter(Description target, ClassName name, List<Snippet> snippets) {
        this.target = target;
        this.name = name;
        this.snippets = snippets;
        Identifiers identifiers = new Identifiers();
        for (Snippet snippet : snippets) {
            String text = nameOf(snippet);
            methods.add(identifiers.take(Identifiers.camel(text)));
            constants.add(identifiers.take(Identifiers.upper(text)));
        }
    }

    /** A method is named for its record; or, if several share it and it is short, for what it computes. */
    private static String nameOf(Snippet snippet) {
        Set<String> parameters =
                snippet.parameters().stream().map(Parameter::name).collect(Collectors.toSet());
        String words = TOKEN.matcher(snippet.java())
                .results()
                .map(MatchResult::group)
                .filter(token -> !parameters.contains(token))
                .map(token -> OPERATORS.getOrDefault(token, token.replaceFirst("^(\\d\\w*)L$", "$1")))
                .collect(Collectors.joining(" "));
        Sort result = snippet.result();
        String role = result == null ? "encoding" : result.equals(Sort.TRUTH) ? "condition" : "value";
        if (snippet.owners().size() == 1 || words.length() > LONGEST_SPELLED_NAME) {
            return snippet.owners().iterator().next() + " " + role;
        }
        return (result == null ? "call" : result.equals(Sort.TRUTH) ? "test" : "compute") + " " + words;
    }

    /** The qualified name of the constant that holds an expression's number. */
    String reference(int number) {
        return name.simpleName() + "." + constants.get(number);
    }

    TypeSpec.Builder type() {
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.FINAL)
                .addJavadoc(
                        "The conditions, computed values and hooks of {@link $L}.\n", Description.javaName(target.root))
                .addMethod(TableWriter.privateConstructor());
        for (Snippet snippet : snippets) {
            type.addField(FieldSpec.builder(int.class, constants.get(snippet.number()), Modifier.STATIC, Modifier.FINAL)
                    .addJavadoc("{@link #$L}\n", methods.get(snippet.number()))
                    .initializer("$L", snippet.number())
                    .build());
            type.addMethod(method(snippet));
        }
        addRangeTest(type, "fitsSigned", "value << -bits >> -bits == value");
        addRangeTest(type, "fitsUnsigned", "value >>> bits == 0");
        addDispatch(type, "evaluate", false);
        addDispatch(type, "encode", true);
        return type;
    }

    private MethodSpec method(Snippet snippet) {
        String owners = snippet.owners().stream()
                .limit(MOST_OWNERS_SHOWN)
                .map(owner -> "{@link " + Description.javaName(Objects.requireNonNull(target.types.get(owner))) + "}")
                .collect(Collectors.joining(", "));
        int others = snippet.owners().size() - MOST_OWNERS_SHOWN;
        MethodSpec.Builder method = MethodSpec.methodBuilder(methods.get(snippet.number()))
                .addModifiers(Modifier.STATIC)
                .addJavadoc(
                        "$L", JavaText.paragraph("For " + owners + (others > 0 ? " and " + others + " more." : ".")));
        Sort result = snippet.result();
        if (result == null) {
            method.addParameter(ENCODER, Methods.ENCODER);
        } else {
            method.returns(typeOf(result));
        }
        snippet.parameters().forEach(parameter -> method.addParameter(typeOf(parameter.sort()), parameter.name()));
        return method.addStatement(code((result == null ? "" : "return ") + snippet.java()))
                .build();
    }

    /** Code with the places where a line may break, and with an import for each inherited class that it names. */
    private CodeBlock code(String java) {
        List<ClassName> imported = new ArrayList<>();
        String format = OUTER_CLASS.matcher(java.replace("$", "$$")).replaceAll(found -> {
            TypeElement type = target.types.get(found.group());
            if (type == null || !target.inherits(type)) {
                return "$0";
            }
            imported.add(ClassName.get(type));
            return "\\$T";
        });
        return CodeBlock.of(format.replaceAll("(?<=[,;]) | (?=&&|\\|\\||\\?|:)", "\\$W"), imported.toArray());
    }

    private static TypeName typeOf(Sort sort) {
        if (sort.family() != null) {
            return ClassName.get(sort.family().element());
        }
        return sort.equals(Sort.TRUTH) ? TypeName.BOOLEAN : TypeName.LONG;
    }

    private void addRangeTest(TypeSpec.Builder type, String method, String test) {
        if (snippets.stream().anyMatch(each -> each.java().contains(method + "("))) {
            type.addMethod(MethodSpec.methodBuilder(method)
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                    .returns(boolean.class)
                    .addParameter(long.class, "value")
                    .addParameter(long.class, "bits")
                    .addStatement("return bits >= Long.SIZE || $L", test)
                    .build());
        }
    }

    /** Adds a method that runs the numbered snippet, through one private method for each group of them. */
    private void addDispatch(TypeSpec.Builder type, String method, boolean hooks) {
        Map<Integer, List<CodeBlock>> groups = new TreeMap<>();
        for (Snippet snippet : snippets) {
            if ((snippet.result() == null) == hooks) {
                groups.computeIfAbsent(snippet.number() / CASES_PER_METHOD, unused -> new ArrayList<>())
                        .add(CodeBlock.of("case $L ->$W$L", constants.get(snippet.number()), code(call(snippet))));
            }
        }
        List<CodeBlock> outer = new ArrayList<>();
        List<MethodSpec> inner = new ArrayList<>();
        groups.forEach((group, cases) -> {
            String part = method + "From" + group * CASES_PER_METHOD;
            outer.add(CodeBlock.of(
                    "case $L -> $L(number, $Larguments)", group, part, hooks ? Methods.ENCODER + ", " : ""));
            inner.add(dispatch(MethodSpec.methodBuilder(part).addModifiers(Modifier.PRIVATE), "number", cases, hooks));
        });
        type.addMethod(dispatch(MethodSpec.methodBuilder(method), "number / " + CASES_PER_METHOD, outer, hooks))
                .addMethods(inner);
    }

    /** A call that takes its arguments from the array, and gives a number. */
    private String call(Snippet snippet) {
        List<String> arguments = new ArrayList<>();
        for (Parameter parameter : snippet.parameters()) {
            String element = "arguments[" + arguments.size() + "]";
            Sort sort = parameter.sort();
            arguments.add(
                    sort.family() != null
                            ? sort.java() + ".values()[(int) " + element + "]"
                            : sort.equals(Sort.TRUTH) ? element + " != 0" : element);
        }
        Sort result = snippet.result();
        if (result == null) {
            arguments.add(0, Methods.ENCODER);
        }
        String call = methods.get(snippet.number()) + "(" + String.join(", ", arguments) + ")";
        return result != null && result.family() != null
                ? call + ".ordinal()"
                : Sort.TRUTH.equals(result) ? call + " ? 1 : 0" : call;
    }

    private static MethodSpec dispatch(
            MethodSpec.Builder method, String selector, List<CodeBlock> cases, boolean hooks) {
        method.addModifiers(Modifier.STATIC).addParameter(int.class, "number");
        if (hooks) {
            method.addParameter(ENCODER, Methods.ENCODER);
        }
        boolean returns = !hooks && !cases.isEmpty();
        method.addCode("$Lswitch ($L) {\n$>", returns ? "return " : "", selector);
        cases.forEach(method::addStatement);
        return method.addStatement("default -> throw new IndexOutOfBoundsException(number)")
                .addCode("$<}$L\n", returns ? ";" : "")
                .addParameter(long[].class, "arguments")
                .returns(hooks ? void.class : long.class)
                .build();
    }
}
