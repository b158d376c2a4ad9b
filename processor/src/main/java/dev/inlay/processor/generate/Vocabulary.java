package dev.inlay.processor.generate;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Tag;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.term.Identifiers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import javax.lang.model.element.Modifier;

/** The constants that rows are spelled with. Each is declared when a row first needs it. */
final class Vocabulary {
    /** A constant, and the heading that it is listed under. */
    private record Word(String kind, String name, TypeName type, String value) {}

    private static final TypeName STRING = ClassName.get(String.class);

    private final ExpandedTarget built;
    private final Identifiers identifiers;
    private final Map<Object, Word> words = new HashMap<>();
    private final Set<String> declared = new HashSet<>();

    Vocabulary(ExpandedTarget built, Identifiers identifiers) {
        this.built = built;
        this.identifiers = identifiers;
    }

    /** The name of a tag, or of a constant of another enum. */
    String of(Enum<?> constant) {
        return declare(constant, () -> {
            String kind = constant.getDeclaringClass()
                    .getName()
                    .replaceAll(".*\\.", "")
                    .replace('$', '.');
            String text = RowWriter.text(out -> {
                if (constant instanceof Tag tag) {
                    out.tag(tag);
                } else {
                    out.constant(constant);
                }
            });
            String name = identifiers.take(
                    constant.name(),
                    Identifiers.upper(kind.replace(".Kind", "").replaceAll(".*\\.", "") + "." + constant.name()));
            return new Word(kind, name, STRING, JavaText.literal(text));
        });
    }

    /** One name for a constant and the index that follows it, as {@code OPERAND_2}. */
    String of(Enum<?> constant, long index) {
        String word = of(constant);
        return declare(
                List.of(constant, index),
                () -> new Word(
                        "word with an index",
                        identifiers.take(word + "_" + (index == Table.NONE ? "NONE" : Long.toString(index))),
                        STRING,
                        word + " + " + index));
    }

    /** One name for several words in a row. */
    String phrase(List<String> names) {
        return declare(
                names,
                () -> new Word(
                        "words in a row",
                        identifiers.take(String.join("_", names)),
                        STRING,
                        String.join(" + ", names)));
    }

    boolean has(String name) {
        return declared.contains(name);
    }

    /** A number that stands for something other than a row. */
    String of(Tag.Unit unit, long number) {
        Description target = built.target();
        if (unit == Tag.Unit.FEATURES && number != 0) {
            List<String> names = LongStream.range(0, target.features.size())
                    .filter(bit -> (number >>> bit & 1) != 0)
                    .mapToObj(bit -> named("feature", 1L << bit, () -> "feature " + target.features.get((int) bit)))
                    .toList();
            return names.size() == 1 ? names.get(0) : names.stream().collect(Collectors.joining(" | ", "(", ")"));
        }
        return switch (unit) {
            case INDEX -> Long.toString(number);
            case BITS -> JavaText.hex(number);
            case NODE -> named("node", number, () -> nodeName((int) number));
            case GOAL ->
                named("goal", number, () -> "goal " + built.patterns().goals().get((int) number).name);
            case REGISTER ->
                number == Table.NONE ? none() : named("register", number, () -> target.registers.name((int) number));
            case RELOCATION ->
                target.relocations.values().stream()
                        .filter(each -> each.number() == number)
                        .findFirst()
                        .map(each -> named("relocation", number, each::name))
                        .orElseGet(() -> number == Table.NONE ? none() : JavaText.number(number));
            default -> JavaText.number(number);
        };
    }

    private static String nodeName(int key) {
        String name = State.describe(key).replace(".void", "");
        return name.contains(".") ? name : name + " node";
    }

    String none() {
        return named("absent index", Table.NONE, () -> "NONE");
    }

    private String named(String kind, long number, Supplier<String> text) {
        return declare(List.of(kind, number), () -> {
            String name = identifiers.take(Identifiers.upper(text.get()), Identifiers.upper(kind + " " + text.get()));
            return kind.equals("feature")
                    ? new Word(kind, name, TypeName.LONG, "1L << " + Long.numberOfTrailingZeros(number))
                    : new Word(kind, name, TypeName.INT, Long.toString(number));
        });
    }

    private String declare(Object key, Supplier<Word> word) {
        String name = words.computeIfAbsent(key, unused -> word.get()).name;
        declared.add(name);
        return name;
    }

    /** An interface, so that each table inherits the names, in the unnamed package too. */
    TypeSpec.Builder type(ClassName name) {
        TypeSpec.Builder type =
                TypeSpec.interfaceBuilder(name).addJavadoc("""
                        The words of the tables of {@link $L}. A row is a sum of these, which javac folds into one string.
                        The records of {@code dev.inlay.dsl.internal.table} read the rows, and say what each field means.
                        """, Description.javaName(built.target().root));
        List<Word> sorted = new ArrayList<>(words.values());
        // Kinds are named so that each word comes before those that are made of it.
        sorted.sort(Comparator.comparing(Word::kind).thenComparing(Word::name));
        String kind = "";
        for (Word word : sorted) {
            FieldSpec.Builder field =
                    FieldSpec.builder(word.type, word.name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
            if (!word.kind.equals(kind)) {
                kind = word.kind;
                field.addJavadoc("From here on: $L.\n", kind);
            }
            type.addField(field.initializer("$Z$L", word.value).build());
        }
        return type;
    }
}
