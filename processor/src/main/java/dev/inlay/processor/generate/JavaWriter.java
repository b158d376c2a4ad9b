package dev.inlay.processor.generate;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.inlay.dsl.internal.table.Schema;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Annotation;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.term.Identifiers;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Writes all that a target is compiled into: the class that implements {@code Target}, its tables and its builder. */
public final class JavaWriter {
    /** The interface that a target's generated class implements. */
    public static final String SERVICE = "dev.inlay.target.Target";

    private static final ClassName PLACER = ClassName.get("dev.inlay.target", "ArgumentPlacer");
    private static final ClassName UNWINDER = ClassName.get("dev.inlay.target", "UnwindEncoder");

    private final Description target;
    private final String home;
    private final List<Integer> factKeys;
    private final ExpressionWriter expressions;
    private final Map<Table, TableWriter> writers = new EnumMap<>(Table.class);
    private final List<JavaFile> files = new ArrayList<>();
    private final Map<String, String> resources = new TreeMap<>();

    public JavaWriter(ExpandedTarget built, TableSet tables, String home) {
        this.target = built.target();
        this.home = home;
        factKeys = List.copyOf(built.facts().keys());
        expressions = new ExpressionWriter(
                target, className("Expressions"), built.expressions().all());
        addTables(built, tables);
        add(expressions.type());
        add(service());
        add(new BuilderWriter(target, className("Builder")).type());
    }

    public List<JavaFile> files() {
        return files;
    }

    /** The texts that go beside the classes, by the names of their files. */
    public Map<String, String> resources() {
        return resources;
    }

    /** The qualified name of the class to register as a service. */
    public String provider() {
        return className("Target").canonicalName();
    }

    private ClassName className(String role) {
        return ClassName.get(home, target.root.getSimpleName() + role);
    }

    private ClassName className(Table table) {
        return className(table.name().charAt(0) + table.name().substring(1).toLowerCase(Locale.ROOT) + "Table");
    }

    private String resourceName(Table table) {
        return target.root.getSimpleName() + "." + table.name().toLowerCase(Locale.ROOT);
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

    /** Words and rows share one space of names, in which the words choose first. */
    private void addTables(ExpandedTarget built, TableSet tables) {
        Identifiers identifiers = new Identifiers();
        Vocabulary vocabulary = new Vocabulary(built, identifiers);
        Map<Table, List<RowSource>> sources = new EnumMap<>(Table.class);
        for (Table table : Table.values()) {
            if (table.storage() == Table.Storage.RESOURCE) {
                resources.put(resourceName(table), tables.text(table));
            } else {
                sources.put(
                        table,
                        tables.rows(table).stream()
                                .map(row -> new RowSource(row, vocabulary))
                                .toList());
            }
        }
        Captions captions = new Captions(built, tables, identifiers);
        sources.forEach((table, rows) ->
                writers.put(table, new TableWriter(table, className(table), rows, captions.of(table))));
        ClassName words = className("Vocabulary");
        add(vocabulary.type(words));
        for (TableWriter writer : writers.values()) {
            for (int part = 0; part < writer.classCount(); part++) {
                add(writer.type(part, Description.javaName(target.root), identifiers, this::nameOf)
                        .addSuperinterface(words));
            }
        }
    }

    private String nameOf(RowSource.Reference reference) {
        int number = reference.number();
        return switch (reference.unit()) {
            case STATE -> writer(Table.STATES).reference(number);
            case MATCH -> writer(Table.MATCHES).reference(number);
            case OPCODE -> writer(Table.OPCODES).reference(number);
            case CHOICE -> writer(Table.CHOICES).reference(number);
            case QUESTION -> writer(Table.FACTS).reference(Collections.binarySearch(factKeys, number));
            default -> expressions.reference(number);
        };
    }

    private TableWriter writer(Table table) {
        return Objects.requireNonNull(writers.get(table));
    }

    /** The service loader loads this class of every target, so it only points to the others. */
    private TypeSpec.Builder service() {
        List<String> names = new ArrayList<>(List.of(target.name()));
        names.addAll(target.isa.names("aliases"));
        CodeBlock.Builder rows = CodeBlock.builder();
        CodeBlock.Builder streams = CodeBlock.builder();
        for (Table table : Table.values()) {
            if (writers.containsKey(table)) {
                rows.addStatement(
                        "case $L -> $L", table.ordinal(), writer(table).lookup());
            } else {
                streams.addStatement("case $L -> $L", table.ordinal(), JavaText.literal(resourceName(table)));
            }
        }
        return TypeSpec.classBuilder(className("Target"))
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
                                names.stream().map(JavaText::literal).collect(Collectors.joining(", ")))
                        .build())
                .addMethod(override("format")
                        .returns(int.class)
                        .addStatement("return $L", "0x%08X".formatted(Schema.HASH))
                        .build())
                .addMethod(override("row")
                        .returns(String.class)
                        .addParameter(int.class, "table")
                        .addParameter(int.class, "row")
                        .addCode("return $L", byTable(rows))
                        .build())
                .addMethod(override("open")
                        .returns(InputStream.class)
                        .addParameter(int.class, "table")
                        .addCode("String name = $L", byTable(streams))
                        .addStatement(
                                "return $T.requireNonNull(getClass().getResourceAsStream(name), name)", Objects.class)
                        .build())
                .addMethod(override("evaluate")
                        .returns(long.class)
                        .addParameter(int.class, "expression")
                        .addParameter(long[].class, "arguments")
                        .addStatement("return $T.evaluate(expression, arguments)", className("Expressions"))
                        .build())
                .addMethod(override("encode")
                        .addParameter(int.class, "hook")
                        .addParameter(ExpressionWriter.ENCODER, "out")
                        .addParameter(long[].class, "arguments")
                        .addStatement("$T.encode(hook, out, arguments)", className("Expressions"))
                        .build())
                .addMethods(placers())
                .addMethods(unwinders());
    }

    private List<MethodSpec> unwinders() {
        return target.settings("UnwindIndex").stream()
                .filter(index -> index.isOnImplementationOf(UNWINDER.canonicalName()))
                .limit(1)
                .map(index -> override("unwindEncoder")
                        .returns(UNWINDER)
                        .addStatement("return new $T()", ClassName.get((TypeElement)
                                index.place().element()))
                        .build())
                .toList();
    }

    private List<MethodSpec> placers() {
        CodeBlock.Builder cases = CodeBlock.builder();
        for (Annotation convention : target.settings("Convention")) {
            if (convention.isOnImplementationOf(PLACER.canonicalName())) {
                ClassName record =
                        ClassName.get((TypeElement) convention.place().element());
                cases.addStatement("case $S -> new $T()", convention.string("name"), record);
            }
        }
        return cases.isEmpty()
                ? List.of()
                : List.of(override("placer")
                        .returns(PLACER)
                        .addParameter(String.class, "convention")
                        .addCode("return switch (convention) {\n$>$Ldefault -> null;\n$<};\n", cases.build())
                        .build());
    }

    private static CodeBlock byTable(CodeBlock.Builder cases) {
        return CodeBlock.of(
                "switch (table) {\n$>$Ldefault -> throw new IndexOutOfBoundsException(table);\n$<};\n", cases.build());
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
    }
}
