package dev.inlay.processor.generate;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.IntrinsicRow;
import dev.inlay.dsl.internal.table.Meaning;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.dsl.internal.table.Row;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.dsl.internal.table.Setting;
import dev.inlay.dsl.internal.table.Table;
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
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** The rows of every table of a target. */
public final class TableSet {
    private final Map<Table, List<Row>> tables = new EnumMap<>(Table.class);
    /** An instruction may be several intrinsics, which then share its match. */
    private final IdentityHashMap<Pattern, Integer> matchOfIntrinsic = new IdentityHashMap<>();

    private final List<Pattern> matches = new ArrayList<>();
    private final ExpandedTarget built;
    private final ToIntFunction<Element> lines;

    /** {@code lines} gives the line on which a record starts. */
    public TableSet(ExpandedTarget built, ToIntFunction<Element> lines, Problems problems) {
        this.lines = lines;
        this.built = built;
        built.automaton().states().forEach(state -> add(Table.STATES, state.row()));
        built.automaton().patterns().forEach(pattern -> problems.attempt(() -> addMatch(pattern)));
        built.patterns().intrinsics().forEach((name, pattern) -> problems.attempt(() -> addIntrinsic(name, pattern)));
        for (Opcode opcode : built.opcodes().all()) {
            add(Table.OPCODES, built.opcodes().row(opcode));
            Meaning[] meanings = built.opcodes().meanings(opcode);
            add(Table.MEANINGS, out -> out.rows(meanings));
        }
        built.opcodes().choices().all().forEach(choice -> add(Table.CHOICES, choice));
        for (int key : built.facts().keys()) {
            add(Table.FACTS, out -> out.each(built.facts().get(key)));
        }
        for (Description.Relocation relocation : built.target().relocations.values()) {
            while (rows(Table.RELOCATIONS).size() < relocation.ordinal()) {
                add(Table.RELOCATIONS, RelocationRow.opaque("", 0));
            }
            add(Table.RELOCATIONS, relocation.row());
        }
        DecoderTable.rows(built).forEach(row -> add(Table.DECODER, row));
        add(Table.HEADER, header());
    }

    public List<Row> rows(Table table) {
        return tables.computeIfAbsent(table, unused -> new ArrayList<>());
    }

    /** The pattern of each match: those of the automaton, then those of intrinsics. */
    List<Pattern> matches() {
        return matches;
    }

    /** A table as text, a row to a line. */
    public String text(Table table) {
        return rows(table).stream().map(row -> RowWriter.text(row) + "\n").collect(Collectors.joining());
    }

    private void add(Table table, Row row) {
        rows(table).add(row);
    }

    private void addMatch(Pattern pattern) {
        Slots slots = new Slots(pattern);
        add(Table.MATCHES, slots.row(built.expressions(), built.target().features));
        add(
                Table.ORIGINS,
                pattern.origin(lines.applyAsInt(pattern.variant().declaration().element())));
        add(Table.SHAPES, slots.shape());
        matches.add(pattern);
    }

    private void addIntrinsic(String name, Pattern pattern) {
        IntrinsicRow.Parameter[] parameters = pattern.tree().operands().stream()
                .map(argument -> parameter(argument, pattern))
                .toArray(IntrinsicRow.Parameter[]::new);
        if (matchOfIntrinsic.putIfAbsent(pattern, matches.size()) == null) {
            addMatch(pattern);
        }
        add(
                Table.INTRINSICS,
                new IntrinsicRow(name, Objects.requireNonNull(matchOfIntrinsic.get(pattern)), parameters));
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
                Stream.of(Table.values())
                        .mapToInt(
                                table -> table == Table.HEADER ? 1 : rows(table).size())
                        .toArray(),
                target.settings.stream().map(Annotation::copy).toArray(Setting[]::new),
                built.patterns().goals().stream()
                        .map(goal -> new Header.Goal(
                                goal.name, built.automaton().start(goal).number, goal.forms, goal.flags))
                        .toArray(Header.Goal[]::new),
                numbers,
                forData,
                built.facts().keys().stream().mapToInt(Integer::intValue).toArray());
    }
}
