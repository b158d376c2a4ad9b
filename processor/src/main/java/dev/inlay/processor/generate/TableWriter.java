package dev.inlay.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.generate.Captions.Caption;
import dev.inlay.processor.term.Identifiers;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/**
 * Writes one table as constants: for each row its number, and under that the row. Only the nested class that finds a
 * row by its place is ever loaded, so the names cost nothing at start-up.
 */
final class TableWriter {
    /** A class file holds at most 65,535 constants, and a row takes up to eight. */
    private static final int ROWS_PER_CLASS = 4096;

    private static final String LOOKUP = "Rows";

    private final Table table;
    private final ClassName name;
    private final List<RowSource> rows;
    private final List<Caption> captions;

    TableWriter(Table table, ClassName name, List<RowSource> rows, List<Caption> captions) {
        this.table = table;
        this.name = name;
        this.rows = rows;
        this.captions = captions;
    }

    int classCount() {
        return Math.max(1, (rows.size() + ROWS_PER_CLASS - 1) / ROWS_PER_CLASS);
    }

    private String className(int part) {
        return name.simpleName() + (part == 0 ? "" : Integer.toString(part + 1));
    }

    /** The qualified name of the constant that holds a row's number. */
    String reference(int row) {
        return className(row / ROWS_PER_CLASS) + "." + captions.get(row).name();
    }

    /** An expression that gives the row whose place is in the variable {@code row}. */
    CodeBlock lookup() {
        CodeBlock.Builder code = CodeBlock.builder();
        for (int part = classCount() - 1; part > 0; part--) {
            code.add("row >= $L ? $L.$L.get(row) :$W", part * ROWS_PER_CLASS, className(part), LOOKUP);
        }
        return code.add("$L.$L.get(row)", className(0), LOOKUP).build();
    }

    TypeSpec.Builder type(
            int part, String root, Identifiers identifiers, Function<RowSource.Reference, String> references) {
        TypeSpec.Builder type = TypeSpec.classBuilder(className(part))
                .addModifiers(Modifier.FINAL)
                .addJavadoc("The $L of {@link $L}.\n", Captions.purpose(table), root)
                .addJavadoc("A row is read as {@link $L}.\n", table.rowType().getCanonicalName())
                .addMethod(privateConstructor());
        StringBuilder cases = new StringBuilder();
        for (int row = part * ROWS_PER_CLASS; row < Math.min(rows.size(), (part + 1) * ROWS_PER_CLASS); row++) {
            Caption caption = captions.get(row);
            FieldSpec.Builder number = FieldSpec.builder(int.class, caption.name(), Modifier.STATIC, Modifier.FINAL)
                    .initializer("$L", caption.number());
            if (!caption.comment().isEmpty()) {
                number.addJavadoc("$L", JavaText.paragraph(caption.comment()));
            }
            String field = identifiers.take(caption.name() + "_ROW");
            String sum = String.join("\n        ", rows.get(row).lines(references));
            type.addField(number.build())
                    .addField(FieldSpec.builder(String.class, field, Modifier.STATIC, Modifier.FINAL)
                            .initializer("\"\"\n        $L", sum)
                            .build());
            cases.append("    case ")
                    .append(row)
                    .append(": return ")
                    .append(field)
                    .append(";\n");
        }
        return type.addType(TypeSpec.classBuilder(LOOKUP)
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .addMethod(privateConstructor())
                .addMethod(MethodSpec.methodBuilder("get")
                        .addModifiers(Modifier.STATIC)
                        .returns(String.class)
                        .addParameter(int.class, "row")
                        .addCode("switch (row) {\n$L    default: throw new IndexOutOfBoundsException(row);\n}\n", cases)
                        .build())
                .build());
    }

    static MethodSpec privateConstructor() {
        return MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build();
    }
}
