package dev.inlay.processor.generate;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.Fact;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.IntrinsicRow;
import dev.inlay.dsl.internal.table.Origin;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.dsl.internal.table.Row;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.dsl.internal.table.Setting;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.match.Automaton;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.match.Slots;
import dev.inlay.processor.model.Annotation;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.syntax.Problems;
import dev.inlay.processor.term.Binding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of every table of a target, each with a comment that says what it is. */
public final class TableSet {
    /** A row as text. */
    public record Line(String comment, String text) {}

    private final Map<Table, List<Line>> tables = new EnumMap<>(Table.class);
    private final ExpandedTarget built;

    public TableSet(ExpandedTarget built, Problems problems) {
        this.built = built;
        for (Automaton.Branch state : built.automaton().states()) {
            String matches = state.matches.isEmpty() ? "" : "; matches " + state.matches;
            add(Table.STATES, state.test + matches, state.row());
        }
        built.automaton().patterns().forEach(pattern -> problems.attempt(() -> addMatch(pattern)));
        built.patterns().intrinsics().forEach((name, pattern) -> problems.attempt(() -> addIntrinsic(name, pattern)));
        for (Opcode opcode : built.opcodes().all()) {
            add(Table.OPCODES, opcode.variant.name(), built.opcodes().row(opcode));
            add(
                    Table.MEANINGS,
                    opcode.variant.name(),
                    out -> out.rows(built.opcodes().meanings(opcode)));
        }
        built.opcodes().choices().all().forEach(choice -> add(Table.CHOICES, choice.format(), choice));
        for (int key : built.facts().keys()) {
            add(Table.FACTS, Fact.describe(key), out -> out.rows(built.facts().get(key)));
        }
        for (Description.Relocation relocation : built.target().relocations.values()) {
            while (lines(Table.RELOCATIONS).size() < relocation.ordinal()) {
                add(Table.RELOCATIONS, "a constant that is no relocation", RelocationRow.opaque("", 0));
            }
            add(Table.RELOCATIONS, relocation.name(), relocation.row());
        }
        add(Table.HEADER, "sizes, settings, goals, relocations, and the keys of facts and intrinsics", header());
    }

    public List<Line> lines(Table table) {
        return tables.computeIfAbsent(table, unused -> new ArrayList<>());
    }

    private void add(Table table, String comment, Row row) {
        lines(table).add(new Line(comment, RowWriter.text(row)));
    }

    private void addMatch(Pattern pattern) {
        Origin origin = pattern.origin();
        add(Table.MATCHES, origin.variant() + ": " + origin.pattern(), new Slots(pattern).row(built.expressions()));
        add(Table.ORIGINS, origin.record(), origin);
        add(Table.SHAPES, origin.record(), new Slots(pattern).shape());
    }

    private void addIntrinsic(String name, Pattern pattern) {
        IntrinsicRow.Parameter[] parameters = pattern.tree().operands().stream()
                .map(argument -> parameter(argument, pattern))
                .toArray(IntrinsicRow.Parameter[]::new);
        add(Table.INTRINSICS, name, new IntrinsicRow(lines(Table.MATCHES).size(), parameters));
        addMatch(pattern);
    }

    private static IntrinsicRow.Parameter parameter(Tree argument, Pattern pattern) {
        if (pattern.variant().bindings().get(argument.path()) instanceof Binding.Leaf leaf
                && leaf.kind() instanceof Kind.Immediate field
                && field.test() == null
                && field.bits() < Long.SIZE) {
            long span = 1L << (field.bits() - (field.signed() ? 1 : 0));
            return new IntrinsicRow.Parameter(ValueType.I32, true, field.signed() ? -span : 0, span - 1);
        }
        return new IntrinsicRow.Parameter(
                argument.type(), argument instanceof Tree.Constant, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private Header header() {
        Description target = built.target();
        Collection<Description.Relocation> relocations = target.relocations.values();
        int[] numbers = new int
                [relocations.stream().mapToInt(each -> each.ordinal() + 1).max().orElse(0)];
        relocations.forEach(each -> numbers[each.ordinal()] = each.number());
        int[] forData = Stream.of(Relocation.Data.values())
                .mapToInt(data -> relocations.stream()
                        .filter(each -> each.data().equals(data.name()))
                        .mapToInt(Description.Relocation::number)
                        .findFirst()
                        .orElse(Table.NONE))
                .toArray();
        return new Header(
                Stream.of(Table.values()).mapToInt(table -> lines(table).size()).toArray(),
                target.settings.stream().map(Annotation::copy).toArray(Setting[]::new),
                built.patterns().goals().stream()
                        .map(goal -> new Header.Goal(
                                goal.name, built.automaton().start(goal).number, goal.forms, goal.flags))
                        .toArray(Header.Goal[]::new),
                numbers,
                forData,
                built.facts().keys().stream().mapToInt(Integer::intValue).toArray(),
                built.patterns().intrinsics().keySet().toArray(String[]::new));
    }
}
