package dev.inlay.processor.report;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.pattern.Clause;
import dev.inlay.processor.syntax.Statement;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** For each record, a table of the opcodes that it stands for. */
final class InstructionTables {
    private final ExpandedTarget built;
    private final Encodings encodings;

    /** By opcode, what emits it although it states no meaning. */
    private final Map<Opcode, Set<String>> purposes = new HashMap<>();

    /** The instructions that some pattern of the automaton emits. */
    private final Set<String> selected = new LinkedHashSet<>();

    private InstructionTables(ExpandedTarget built) {
        this.built = built;
        encodings = new Encodings(built);
        built.patterns()
                .intrinsics()
                .forEach((name, pattern) -> emitted(pattern).forEach(opcode -> note(opcode, name)));
        for (Pattern pattern : built.automaton().patterns()) {
            String lead = pattern.cover().steps().size() > 1 ? "a step of " : "";
            emitted(pattern).forEach(opcode -> {
                selected.add(opcode.declaration().name());
                if (opcode.senses.isEmpty()) {
                    note(
                            opcode,
                            lead + pattern.clause() + ", by "
                                    + pattern.variant().declaration().name());
                }
            });
        }
    }

    /** The opcodes that a pattern may emit. */
    static Stream<Opcode> emitted(Pattern pattern) {
        return pattern.cover().steps().stream()
                .flatMap(step -> step.opcodes().stream())
                .filter(Objects::nonNull);
    }

    private void note(Opcode opcode, String purpose) {
        purposes.computeIfAbsent(opcode, unused -> new LinkedHashSet<>()).add(purpose);
    }

    static void write(ExpandedTarget built, Function<Element, String> sources, Html html) {
        InstructionTables tables = new InstructionTables(built);
        Map<String, List<Opcode>> byRecord = built.opcodes().all().stream()
                .collect(Collectors.groupingBy(opcode -> opcode.declaration().name()));
        for (Declaration.Instruction instruction : built.target().instructions.values()) {
            String name = instruction.name();
            List<Opcode> opcodes = byRecord.getOrDefault(name, List.of());
            html.openGroup(
                    "record-" + name, name, tables.summary(instruction, opcodes), sources.apply(instruction.element()));
            if (tables.selected.contains(name)) {
                html.open("p")
                        .search("Its patterns", "patterns", "record:" + name)
                        .text(" · ");
                html.search("Its paths in the automaton", "automaton", "record:" + name)
                        .close("p");
            }
            html.openTable(List.of("Opcode", "Type", "Means", "Text", "Encoding", "Bytes", "Cost", "Features"));
            opcodes.forEach(opcode -> html.row("td", tables.cells(opcode)));
            html.close("tbody", "table", "details");
        }
    }

    /** What the record says that it means, or else what its first opcode is for. */
    private String summary(Declaration.Instruction instruction, List<Opcode> opcodes) {
        Stream<Statement> stated =
                Stream.concat(instruction.means().stream(), Stream.ofNullable(instruction.intrinsic()));
        return stated.map(first -> first.value().span().text().value())
                .findFirst()
                .or(() -> opcodes.stream().findFirst().map(this::meaning))
                .orElse("");
    }

    private List<String> cells(Opcode opcode) {
        return List.of(
                opcode.variant.name(),
                typeOf(opcode),
                meaning(opcode),
                text(opcode),
                encodings.of(opcode),
                encodings.bytes(opcode),
                Integer.toString(opcode.cost),
                String.join(" ", built.target().featureNames(opcode.variant.features())));
    }

    /** The type of its first register, which tells the widths of one instruction apart. */
    private String typeOf(Opcode opcode) {
        OpcodeRow.Operand[] operands = built.opcodes().row(opcode).operands();
        return IntStream.range(0, operands.length)
                .filter(index -> opcode.operands.get(index).kind() instanceof Kind.Bank
                        && !opcode.operands.get(index).path().contains("."))
                .mapToObj(index -> operands[index].type())
                .filter(type -> type != ValueType.VOID)
                .map(ValueType::toString)
                .findFirst()
                .orElse("");
    }

    /** The most that an opcode does, on its widest types; if it states nothing, what it is emitted for. */
    private String meaning(Opcode opcode) {
        if (!opcode.senses.isEmpty()) {
            Clause fullest = opcode.senses.stream()
                    .map(sense -> sense.clauses().get(0))
                    .reduce((one, next) -> one.tree().preorder().size()
                                    > next.tree().preorder().size()
                            ? one
                            : next)
                    .orElseThrow();
            return andMore(fullest.toString(), opcode.clauses().count());
        }
        Set<String> uses = purposes.getOrDefault(opcode, Set.of());
        Role role = opcode.declaration().role();
        if (role != Role.NONE) {
            return "the role " + role.name().toLowerCase(Locale.ROOT);
        }
        return uses.isEmpty()
                ? "nothing selects this form"
                : andMore(uses.iterator().next(), uses.size());
    }

    private static String andMore(String first, long count) {
        return count == 1 ? first : first + ", and " + (count - 1) + " more";
    }

    private String text(Opcode opcode) {
        return Stream.of(opcode.text)
                .map(piece -> piece.text()
                        + (piece.view() == Piece.NOTHING ? "" : "{" + encodings.spell(piece.value(), opcode) + "}"))
                .collect(Collectors.joining())
                .strip()
                .replace("\n\t", "; ");
    }
}
