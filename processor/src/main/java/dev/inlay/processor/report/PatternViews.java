package dev.inlay.processor.report;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.table.Header;
import dev.inlay.dsl.internal.table.State;
import dev.inlay.processor.match.Automaton.Branch;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Goal;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.pattern.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/**
 * A target's patterns in two views that lead to each other: as tables, and as the paths of the automaton. Each has
 * keys that a search can ask for, such as {@code op:ult} and {@code record:Lea}.
 */
final class PatternViews {
    private final ExpandedTarget built;
    private final Wording wording;
    private final Html html;
    private final List<Pattern> patterns;
    private final Set<String> atRoots = new HashSet<>();
    private final Set<String> anywhere = new HashSet<>();

    /** The matches that have an anchor in the automaton. One that is only another goal is on several paths. */
    private final BitSet anchored = new BitSet();

    PatternViews(ExpandedTarget built, Wording wording, Html html) {
        this.built = built;
        this.wording = wording;
        this.html = html;
        patterns = built.automaton().patterns();
        for (Pattern pattern : patterns) {
            atRoots.add(nameOf(pattern.tree()));
            operationsOf(pattern).forEach(anywhere::add);
        }
    }

    /** Whether a search for the operation finds a pattern. */
    boolean mentions(Op op) {
        return anywhere.contains(op.toString());
    }

    private static String nameOf(Tree tree) {
        return tree instanceof Tree.Hole hole
                ? hole.kind().name()
                : State.describe(tree.key()).split("\\.", -1)[0];
    }

    private static Stream<String> operationsOf(Pattern pattern) {
        return pattern.tree().preorder().stream()
                .filter(tree -> !(tree instanceof Tree.Hole))
                .map(PatternViews::nameOf);
    }

    /** A pattern is found by its root, and by an inner operation only if no pattern has that at its root. */
    private String keysOf(Pattern pattern) {
        String root = nameOf(pattern.tree());
        Stream<String> operations = operationsOf(pattern).filter(name -> name.equals(root) || !atRoots.contains(name));
        Stream<String> records = Stream.concat(
                Stream.of(pattern.variant().declaration().name()),
                InstructionTables.emitted(pattern)
                        .map(opcode -> opcode.declaration().name()));
        return Stream.concat(operations.map(name -> "op:" + name), records.map(name -> "record:" + name))
                .distinct()
                .collect(Collectors.joining(" "));
    }

    void writeTables(Function<Element, String> sources) {
        Map<String, List<Integer>> byRoot = new TreeMap<>();
        int match = 0;
        for (Goal goal : built.patterns().goals()) {
            for (Pattern pattern : goal.patterns) {
                String root = goal.number == Header.REGISTER_GOAL ? nameOf(pattern.tree()) : goal.name;
                byRoot.computeIfAbsent(root, unused -> new ArrayList<>()).add(match++);
            }
        }
        byRoot.forEach((root, matches) -> {
            html.openGroup("root-" + root, root, "", Integer.toString(matches.size()));
            html.openTable(List.of("Shape", "Conditions", "Record", "Emits", "Cost", "Source", "Automaton"));
            matches.forEach(each -> writeRow(each, sources));
            html.close("tbody", "table", "details");
        });
    }

    private void writeRow(int match, Function<Element, String> sources) {
        Pattern pattern = patterns.get(match);
        Declaration record = pattern.variant().declaration();
        html.open("tr", "id", "pattern-" + match, "data-keys", keysOf(pattern));
        html.element("td", pattern.clause().toString())
                .element("td", wording.conditions(pattern))
                .open("td");
        if (record instanceof Declaration.Instruction) {
            html.link(pattern.variant().name(), "record-" + record.name());
        } else {
            html.text(pattern.variant().name());
        }
        html.text(pattern.derived() ? ", derived" : "").close("td");
        html.element("td", Wording.steps(pattern))
                .element("td", Integer.toString(pattern.cover().cost()));
        html.element("td", sources.apply(record.element()));
        html.open("td").link("path", "path-" + match).close("td", "tr").raw("\n");
    }

    void writeAutomaton() {
        built.patterns().goals().forEach(goal -> writeState(built.automaton().start(goal)));
    }

    private void writeState(Branch state) {
        html.open("details", "class", "state", "id", "state-" + state.number).element("summary", state.test);
        state.matches.forEach(this::writeMatch);
        state.successors().forEach(this::writeState);
        html.close("details").raw("\n");
    }

    private void writeMatch(int match) {
        Pattern pattern = patterns.get(match);
        if (anchored.get(match)) {
            html.open("div", "data-keys", keysOf(pattern));
        } else {
            html.open("div", "data-keys", keysOf(pattern), "id", "path-" + match);
        }
        anchored.set(match);
        html.link(wording.line(pattern), "pattern-" + match);
        new TreeMap<>(pattern.goals())
                .forEach((operand, goal) -> html.text("; " + operand + " goes on as ")
                        .link(goal.name, "state-" + built.automaton().start(goal).number));
        html.close("div");
    }
}
