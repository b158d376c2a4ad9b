package dev.inlay.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.term.Expressions;
import dev.inlay.processor.term.Methods;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the class that implements {@code Target}, the builder, and a class for each table, so that it loads only if used. */
public final class JavaWriter {
    /** The interface that a target's generated class implements. */
    public static final String SERVICE = "dev.inlay.target.Target";

    private static final ClassName ENCODER = ClassName.get("dev.inlay.target", "Encoder");
    /** Keeps each method small enough for the JIT to compile. */
    private static final int CASES_PER_METHOD = 32;

    private static final int LITERAL_COLUMNS = 88;
    /** What is left of 120 columns inside a method. */
    private static final int CODE_COLUMNS = 112;

    private static final String CONTINUATION = " ".repeat(12);

    private final Description target;
    private final String home;
    private final List<JavaFile> files = new ArrayList<>();

    public JavaWriter(ExpandedTarget built, TableSet tables, String home) {
        this.target = built.target();
        this.home = home;
        for (Table table : Table.values()) {
            add(table(table, tables.lines(table)));
        }
        add(service(built.expressions()));
        add(new BuilderWriter(target, ClassName.get(home, className("Builder"))).type());
    }

    public List<JavaFile> files() {
        return files;
    }

    /** The qualified name of the class to register as a service. */
    public String provider() {
        return (home.isEmpty() ? "" : home + ".") + className("Target");
    }

    private String className(String role) {
        return target.root.getSimpleName() + role;
    }

    private String className(Table table) {
        return className(table.name().charAt(0) + table.name().substring(1).toLowerCase(Locale.ROOT) + "Table");
    }

    private void add(TypeSpec.Builder type) {
        type.addOriginatingElement(target.root)
                .addAnnotation(AnnotationSpec.builder(ClassName.get("javax.annotation.processing", "Generated"))
                        .addMember("value", "$S", "dev.inlay.processor.InlayProcessor")
                        .build());
        files.add(JavaFile.builder(home, type.build())
                .indent("    ")
                .skipJavaLangImports(true)
                .build());
    }

    private TypeSpec.Builder table(Table table, List<TableSet.Line> lines) {
        StringBuilder cases = new StringBuilder();
        for (int row = 0; row < lines.size(); row++) {
            boolean opens = row % Table.ROWS_PER_CHUNK == 0;
            boolean closes = (row + 1) % Table.ROWS_PER_CHUNK == 0 || row + 1 == lines.size();
            cases.append(opens ? "    case " + row / Table.ROWS_PER_CHUNK + " -> \"\"\n" : "");
            String comment = ascii(lines.get(row).comment().replace("\\", "/"));
            cases.append(wrapped("        // " + row + ": " + comment, "        //     "));
            String text = lines.get(row).text() + "\n";
            for (int start = 0; start < text.length(); start += LITERAL_COLUMNS) {
                String stretch = text.substring(start, Math.min(text.length(), start + LITERAL_COLUMNS));
                cases.append("\n        + \"").append(literal(stretch)).append('"');
            }
            cases.append(closes ? ";\n" : "\n");
        }
        return TypeSpec.classBuilder(className(table))
                .addModifiers(Modifier.FINAL)
                .addJavadoc(
                        "The $L of $L, a row to a line.\n",
                        table.name().toLowerCase(Locale.ROOT),
                        target.root.getSimpleName())
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build())
                .addMethod(MethodSpec.methodBuilder("chunk")
                        .addModifiers(Modifier.STATIC)
                        .returns(String.class)
                        .addParameter(int.class, "chunk")
                        .addCode("return switch (chunk) {\n$L    default -> \"\";\n};\n", cases)
                        .build());
    }

    private static String literal(String text) {
        return ascii(text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\t", "\\t")
                .replace("\r", "\\r"));
    }

    private static String ascii(String text) {
        StringBuilder escaped = new StringBuilder();
        text.chars()
                .forEach(letter ->
                        escaped.append(letter < 0x7F ? Character.toString(letter) : "\\u%04x".formatted(letter)));
        return escaped.toString();
    }

    private TypeSpec.Builder service(Expressions expressions) {
        List<String> names = new ArrayList<>(List.of(target.name()));
        names.addAll(target.isa.names("aliases"));
        CodeBlock.Builder chunks = CodeBlock.builder().add("return switch (table) {\n$>");
        for (Table table : Table.values()) {
            chunks.add("case $L -> $L.chunk(chunk);\n", table.ordinal(), className(table));
        }
        TypeSpec.Builder type = TypeSpec.classBuilder(className("Target"))
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addSuperinterface(ClassName.bestGuess(SERVICE))
                .addJavadoc("The tables and expressions of $L.\n", target.root.getSimpleName())
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PUBLIC)
                        .addJavadoc("For the service loader.\n")
                        .build())
                .addMethod(override("names")
                        .returns(ParameterizedTypeName.get(List.class, String.class))
                        .addStatement(
                                "return $T.of($L)",
                                List.class,
                                names.stream()
                                        .map(name -> '"' + literal(name) + '"')
                                        .collect(Collectors.joining(", ")))
                        .build())
                .addMethod(override("format")
                        .returns(int.class)
                        .addStatement("return $L", Table.FORMAT)
                        .build())
                .addMethod(override("chunk")
                        .returns(String.class)
                        .addParameter(int.class, "table")
                        .addParameter(int.class, "chunk")
                        .addCode(chunks.add("default -> \"\";\n$<};\n").build())
                        .build());
        addSnippets(type, "evaluate", expressions.functions(), false);
        addSnippets(type, "encode", expressions.hooks(), true);
        addRangeTest(type, expressions, "fitsSigned", "value << -bits >> -bits == value");
        addRangeTest(type, expressions, "fitsUnsigned", "value >>> bits == 0");
        return type;
    }

    private static void addRangeTest(TypeSpec.Builder type, Expressions expressions, String name, String test) {
        if (Stream.concat(expressions.functions().stream(), expressions.hooks().stream())
                .anyMatch(each -> each.java().contains(name + "("))) {
            type.addMethod(MethodSpec.methodBuilder(name)
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                    .returns(boolean.class)
                    .addParameter(long.class, "value")
                    .addParameter(long.class, "bits")
                    .addStatement("return bits >= Long.SIZE || $L", test)
                    .build());
        }
    }

    /** Breaks a long line at spaces, and starts each further line with {@code lead}. */
    private static String wrapped(String line, String lead) {
        int end = line.length() <= CODE_COLUMNS ? -1 : line.lastIndexOf(' ', CODE_COLUMNS);
        return end < lead.length()
                ? line
                : line.substring(0, end) + "\n" + wrapped(lead + line.substring(end + 1), lead);
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }

    /** Adds a method that runs the numbered snippet, through one private method for each group of them. */
    private static void addSnippets(
            TypeSpec.Builder type, String name, List<Expressions.Snippet> snippets, boolean hooks) {
        String arguments = "number, " + (hooks ? Methods.ENCODER + ", " : "") + Expressions.ARGUMENTS;
        StringBuilder groups = new StringBuilder();
        List<MethodSpec> methods = new ArrayList<>();
        for (int first = 0; first < snippets.size(); first += CASES_PER_METHOD) {
            String method = name + "From" + first;
            groups.append("    case %s -> %s(%s);\n".formatted(first / CASES_PER_METHOD, method, arguments));
            StringBuilder cases = new StringBuilder();
            for (Expressions.Snippet each :
                    snippets.subList(first, Math.min(snippets.size(), first + CASES_PER_METHOD))) {
                cases.append("    // ").append(ascii(each.owner())).append('\n');
                cases.append(wrapped("    case " + each.number() + " -> " + ascii(each.java()) + ";", CONTINUATION))
                        .append('\n');
            }
            methods.add(dispatch(
                    MethodSpec.methodBuilder(method).addModifiers(Modifier.PRIVATE, Modifier.STATIC),
                    "number",
                    cases,
                    hooks));
        }
        type.addMethod(dispatch(override(name), "number / " + CASES_PER_METHOD, groups, hooks))
                .addMethods(methods);
    }

    private static MethodSpec dispatch(MethodSpec.Builder method, String selector, CharSequence cases, boolean hooks) {
        method.addParameter(int.class, "number");
        if (hooks) {
            method.addParameter(ENCODER, Methods.ENCODER);
        }
        String body = "switch (" + selector + ") {\n" + cases
                + "    default -> throw new IndexOutOfBoundsException(number);\n}";
        return method.addParameter(long[].class, Expressions.ARGUMENTS)
                .returns(hooks ? void.class : long.class)
                .addCode("$L\n", hooks || cases.length() == 0 ? body : "return " + body + ";")
                .build();
    }
}
