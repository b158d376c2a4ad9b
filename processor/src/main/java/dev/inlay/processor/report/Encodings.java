package dev.inlay.processor.report;

import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.term.Expressions;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bits of opcodes, as in {@code 01001 d[3] 00; 0x8D; 00 d[2:0] 101}. */
final class Encodings {
    private static final Pattern NAME =
            Pattern.compile("(?<![\\w.])\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");
    private static final Pattern JAVA_ONLY =
            Pattern.compile("\\((?:long|int|short|byte)\\) |(?<=\\p{XDigit})(?<=\\b\\d\\w{0,20})L\\b");

    private final ExpandedTarget built;

    Encodings(ExpandedTarget built) {
        this.built = built;
    }

    /** Each encoding on a line, the shorter ones first. */
    String of(Opcode opcode) {
        return Stream.of(opcode.layouts)
                .map(layout -> built.opcodes().choices().general(layout).stream()
                        .map(word -> word(word, opcode))
                        .collect(Collectors.joining("; ")))
                .distinct()
                .collect(Collectors.joining("\n"));
    }

    /** The fewest and the most bytes that an opcode takes, unless a hook decides. */
    String bytes(Opcode opcode) {
        if (Stream.of(opcode.layouts)
                .flatMap(layout -> built.opcodes().choices().general(layout).stream())
                .anyMatch(Layout.Word::isHook)) {
            return "";
        }
        IntSummaryStatistics range = range(opcode.layouts);
        return range.getMin() + (range.getMin() == range.getMax() ? "" : "–" + range.getMax());
    }

    private IntSummaryStatistics range(Layout[] layouts) {
        IntSummaryStatistics all = new IntSummaryStatistics();
        for (Layout layout : layouts) {
            int least = 0;
            int most = 0;
            for (Layout.Word word : layout.words()) {
                IntSummaryStatistics part = word.isChoice()
                        ? range(built.opcodes()
                                .choices()
                                .all()
                                .get(word.choice())
                                .layouts())
                        : null;
                least += part == null ? word.bytes() : part.getMin();
                most += part == null ? word.bytes() : part.getMax();
            }
            all.accept(least);
            all.accept(most);
        }
        return all;
    }

    private String word(Layout.Word word, Opcode opcode) {
        StringJoiner text = new StringJoiner(" ");
        Stream.of(word.fixups()).forEach(fixup -> text.add("@" + relocation(fixup.type())));
        if (word.isHook()) {
            return text.add(spell(word.fields()[0].value(), opcode)).toString();
        }
        if (word.fields().length == 0) {
            return text.add(("0x%0" + 2 * word.bytes() + "X").formatted(word.bits()))
                    .toString();
        }
        int position = word.bytes() * Byte.SIZE;
        for (Layout.Field field : word.fields()) {
            digits(word.bits(), position, field.position() + field.width(), text);
            String name = spell(field.value(), opcode);
            String bits = (field.width() == 1 ? "" : (field.low() + field.width() - 1) + ":") + field.low();
            boolean inverted = (word.bits() >>> field.position() & 1) != 0;
            text.add((inverted ? "~" : "") + (name.contains(" ") ? "(" + name + ")" : name) + "[" + bits + "]");
            position = field.position();
        }
        digits(word.bits(), position, 0, text);
        return text.toString();
    }

    /** A value in terms of the opcode's operands. */
    String spell(Value value, Opcode opcode) {
        return switch (value.kind()) {
            case OPERAND -> opcode.operands.get((int) value.number()).path();
            case CHOICE -> spell(value.arguments()[0], opcode);
            case CALL -> call(value, opcode);
            case PIC -> "pic";
            default -> Long.toString(value.number());
        };
    }

    private String call(Value value, Opcode opcode) {
        Expressions.Snippet snippet = built.expressions().all().get((int) value.number());
        Map<String, String> arguments = new HashMap<>();
        for (int index = 0; index < value.arguments().length; index++) {
            arguments.put(snippet.parameters().get(index).name(), spell(value.arguments()[index], opcode));
        }
        return NAME.matcher(JAVA_ONLY.matcher(snippet.java()).replaceAll(""))
                .replaceAll(name -> Matcher.quoteReplacement(arguments.getOrDefault(name.group(), name.group())));
    }

    private static void digits(long bits, int above, int lowest, StringJoiner text) {
        StringBuilder digits = new StringBuilder();
        for (int bit = above - 1; bit >= lowest; bit--) {
            digits.append(bits >>> bit & 1);
        }
        if (!digits.isEmpty()) {
            text.add(digits);
        }
    }

    private String relocation(int number) {
        return built.target().relocations.values().stream()
                .filter(each -> each.number() == number)
                .map(Description.Relocation::name)
                .findFirst()
                .orElseThrow();
    }
}
