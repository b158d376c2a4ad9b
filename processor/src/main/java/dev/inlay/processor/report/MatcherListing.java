package dev.inlay.processor.report;

import dev.inlay.dsl.internal.table.Header;
import dev.inlay.processor.match.Automaton;
import dev.inlay.processor.match.Automaton.Branch;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Goal;
import java.util.Comparator;

/** The automaton as indented text. It holds no numbers of states, matches or lines, so a change shows only itself. */
final class MatcherListing {
    private final StringBuilder text = new StringBuilder();
    private final Automaton automaton;
    private final Wording wording;

    private MatcherListing(Automaton automaton, Wording wording) {
        this.automaton = automaton;
        this.wording = wording;
    }

    static String of(ExpandedTarget built, Wording wording) {
        MatcherListing listing = new MatcherListing(built.automaton(), wording);
        listing.text
                .append("# The matcher of ")
                .append(built.target().name())
                .append(". Slot 0 is the root, and a tested node's operands take the next free slots.\n");
        built.patterns().goals().stream()
                .sorted(Comparator.comparing((Goal goal) -> goal.number != Header.REGISTER_GOAL)
                        .thenComparing(goal -> goal.name))
                .forEach(goal -> listing.add(built.automaton().start(goal), "\n"));
        return listing.text.toString();
    }

    private void add(Branch state, String lead) {
        text.append(lead).append(state.test).append('\n');
        String indent = lead.replace("\n", "") + "  ";
        state.matches.forEach(match -> text.append(indent)
                .append("* ")
                .append(wording.line(automaton.patterns().get(match)))
                .append('\n'));
        state.successors().forEach(next -> add(next, indent));
    }
}
