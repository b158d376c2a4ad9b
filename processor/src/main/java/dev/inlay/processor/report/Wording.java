package dev.inlay.processor.report;

import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.term.Spelling;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opcodes and patterns in words, close to the notation of their records. */
final class Wording {
    private final ExpandedTarget built;

    Wording(ExpandedTarget built) {
        this.built = built;
    }

    /** The conditions and the features that a pattern needs; empty if it always applies. */
    String conditions(Pattern pattern) {
        Stream<String> guards = Stream.concat(pattern.guards().stream(), pattern.cover().limits().stream())
                .map(Spelling::describe);
        Stream<String> features =
                built.target().featureNames(pattern.cover().features()).stream().map(name -> "+" + name);
        return Stream.concat(guards, features).distinct().collect(Collectors.joining(", "));
    }

    /** The instructions that a pattern emits. */
    static String steps(Pattern pattern) {
        return pattern.cover().steps().stream()
                .flatMap(
                        step -> step.opcodes().stream().filter(Objects::nonNull).limit(1))
                .map(opcode -> opcode.variant.cases().stream()
                        .map(each -> each.name())
                        .collect(Collectors.joining(", ", opcode.declaration().name() + "(", ")"))
                        .replace("()", ""))
                .collect(Collectors.joining("; "));
    }

    /** One line that says all that a pattern does. */
    String line(Pattern pattern) {
        String conditions = conditions(pattern);
        boolean rule = pattern.variant().declaration() instanceof Declaration.Rule;
        return pattern.clause()
                + (conditions.isEmpty() ? "" : " if " + conditions)
                + " => " + pattern.variant().name()
                + (rule ? " { " + steps(pattern) + " }" : "")
                + ", cost " + pattern.cover().cost()
                + (pattern.derived() ? ", derived" : "");
    }

    /** The first thing that an opcode does on its widest types, and whether it does or serves more. */
    static String meaning(Opcode opcode) {
        if (opcode.senses.isEmpty()) {
            return "";
        }
        String first =
                opcode.senses.get(opcode.senses.size() - 1).clauses().get(0).toString();
        long others = opcode.clauses().count() - 1;
        return others == 0 ? first : first + ", and " + others + " more";
    }

    static String text(Opcode opcode) {
        return Stream.of(opcode.text)
                .map(piece -> piece.text()
                        + (piece.view() == Piece.NOTHING ? "" : "{" + operands(piece.value(), opcode) + "}"))
                .collect(Collectors.joining())
                .strip()
                .replace("\n\t", "; ");
    }

    /** An operand's name, or the names of those that a value is computed from. */
    private static String operands(Value value, Opcode opcode) {
        if (value.kind() == Value.Kind.OPERAND) {
            return opcode.operands.get((int) value.number()).path();
        }
        return Stream.of(value.arguments())
                .map(each -> operands(each, opcode))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.joining(", "));
    }

    /** Each encoding on a line, the shorter ones first. */
    String encodings(Opcode opcode) {
        return Stream.of(opcode.layouts)
                .map(layout -> built.opcodes().choices().general(layout).stream()
                        .map(word -> word(word, opcode))
                        .collect(Collectors.joining("; ")))
                .distinct()
                .collect(Collectors.joining("\n"));
    }

    private String word(Layout.Word word, Opcode opcode) {
        StringJoiner text = new StringJoiner(" ");
        Stream.of(word.fixups()).forEach(fixup -> text.add("@" + relocation(fixup.type())));
        if (word.isHook()) {
            Value hook = word.fields()[0].value();
            String java = built.expressions().all().get((int) hook.number()).java();
            return text.add(java.substring(0, java.indexOf('(') + 1) + operands(hook, opcode) + ")")
                    .toString();
        }
        int position = word.bytes() * Byte.SIZE;
        for (Layout.Field field : word.fields()) {
            digits(word.bits(), position, field.position() + field.width(), text);
            String name = operands(field.value(), opcode);
            String bits = (field.width() == 1 ? "" : (field.low() + field.width() - 1) + ":") + field.low();
            boolean inverted = (word.bits() >>> field.position() & 1) != 0;
            text.add((inverted ? "~" : "") + (field.value().kind() == Value.Kind.OPERAND ? name : "f(" + name + ")")
                    + "[" + bits + "]");
            position = field.position();
        }
        digits(word.bits(), position, 0, text);
        return text.toString();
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
