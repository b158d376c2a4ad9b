package dev.inlay.processor.generate;

import dev.inlay.dsl.internal.table.Choice;
import dev.inlay.dsl.internal.table.Fact;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.IntrinsicRow;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.dsl.internal.table.Row;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.match.Automaton.Branch;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Goal;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.match.Slots;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.term.Identifiers;
import dev.inlay.processor.term.Spelling;
import dev.inlay.processor.term.Variant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names the rows of the tables, and says in a comment what each is. */
final class Captions {
    /**
     * How generated code introduces a row.
     *
     * @param number what other rows call it by: its place in the table, or the key of its facts
     */
    record Caption(String name, int number, String comment) {}

    private static final int LONGEST_NAME = 56;

    private final ExpandedTarget built;
    private final TableSet tables;
    private final Identifiers identifiers;

    Captions(ExpandedTarget built, TableSet tables, Identifiers identifiers) {
        this.built = built;
        this.tables = tables;
        this.identifiers = identifiers;
    }

    /** What a table is for, to follow "The". */
    static String purpose(Table table) {
        return switch (table) {
            case HEADER -> "sizes, settings, goals and relocations";
            case STATES -> "states of the automaton";
            case MATCHES -> "patterns, with what each costs, needs and emits,";
            case OPCODES -> "opcodes, with the operands, encodings and text of each,";
            case CHOICES -> "parts of encodings that depend on the operands";
            case FACTS -> "answers to what generic code asks";
            default -> table.name().toLowerCase(Locale.ROOT);
        };
    }

    List<Caption> of(Table table) {
        IntStream numbers = IntStream.range(0, tables.rows(table).size());
        return switch (table) {
            case STATES -> states();
            case MATCHES -> numbers.mapToObj(this::match).toList();
            case OPCODES -> built.opcodes().all().stream().map(this::opcode).toList();
            case FACTS ->
                built.facts().keys().stream()
                        .map(key -> caption(Fact.describe(key).replace(".void", ""), key, ""))
                        .toList();
            default ->
                numbers.mapToObj(number -> caption(nameOf(tables.rows(table).get(number), table), number, ""))
                        .toList();
        };
    }

    private static String nameOf(Row row, Table table) {
        if (row instanceof IntrinsicRow intrinsic) {
            return intrinsic.name();
        }
        if (row instanceof RelocationRow relocation) {
            return relocation.name() + " meaning";
        }
        return row instanceof Choice choice ? choice.format() : table.name();
    }

    private Caption caption(String text, int number, String comment) {
        String name = Identifiers.upper(text);
        return new Caption(identifiers.take(name.substring(0, Math.min(name.length(), LONGEST_NAME))), number, comment);
    }

    private List<Caption> states() {
        Caption[] captions = new Caption[built.automaton().states().size()];
        for (Goal goal : built.patterns().goals()) {
            Branch start = built.automaton().start(goal);
            captions[start.number] =
                    caption(start.test, start.number, "Covers the node in slot 0 as " + JavaText.code(goal.name) + ".");
            String path = goal.number == Header.REGISTER_GOAL ? "at " : "at " + goal.name + " ";
            start.successors().forEach(next -> addState(next, path + next.found, start, captions));
        }
        return List.of(captions);
    }

    /** A state is named for its path. Below the root, types are left out where they tell no two edges apart. */
    private void addState(Branch state, String path, Branch previous, Caption[] captions) {
        String comment = "From {@link #%s}, if %s.".formatted(captions[previous.number].name, state.test);
        captions[state.number] = caption(path, state.number, comment);
        List<Branch> successors = state.successors();
        for (Branch next : successors) {
            String operation = untyped(next.found);
            boolean alone = successors.stream()
                            .filter(each -> untyped(each.found).equals(operation))
                            .count()
                    == 1;
            addState(next, path + " " + (alone ? operation.replace("anything", "any") : next.found), state, captions);
        }
    }

    private static String untyped(String operation) {
        return operation.contains(".") ? operation.substring(0, operation.indexOf('.')) : operation;
    }

    private Caption match(int number) {
        Pattern pattern = tables.matches().get(number);
        String guards = pattern.guards().stream().map(Spelling::describe).collect(Collectors.joining(", "));
        String slots = new Slots(pattern)
                .named().entrySet().stream()
                        .map(each -> each.getKey() + " " + each.getValue())
                        .collect(Collectors.joining(", "));
        String root = pattern.tree() instanceof Tree.Hole hole
                ? hole.kind().name()
                : State.describe(pattern.tree().key()).replace(".void", "");
        return caption(
                pattern.variant().name() + " for " + root,
                number,
                JavaText.code(pattern.clause() + (guards.isEmpty() ? "" : " if " + guards))
                        + (pattern.derived() ? ", derived from " : ", by ") + link(pattern.variant()) + "."
                        + (slots.isEmpty() ? "" : " Slots: " + slots + "."));
    }

    private Caption opcode(Opcode opcode) {
        String operands = IntStream.range(0, opcode.operands.size())
                .mapToObj(index -> opcode.operands.get(index).path() + " " + index)
                .collect(Collectors.joining(", "));
        return caption(
                opcode.variant.name(),
                opcode.number,
                link(opcode.variant) + "." + (operands.isEmpty() ? "" : " Operands: " + operands + "."));
    }

    private static String link(Variant variant) {
        return "{@link " + Description.javaName(variant.declaration().element()) + "}";
    }
}
