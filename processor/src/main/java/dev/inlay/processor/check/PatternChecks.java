package dev.inlay.processor.check;

import dev.inlay.dsl.Instruction.Role;
import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Goal;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.model.Annotation;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.opcode.Opcode;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Problems;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds records that repeat another, and records that no compile can ever use. */
final class PatternChecks {
    /** A pattern, and the others of its goal. */
    private record Entry(Pattern pattern, Rivals rivals) {}

    private final ExpandedTarget built;

    private final IdentityHashMap<Declaration, List<Entry>> entries = new IdentityHashMap<>();
    /** The records that generic code, a rule or an intrinsic emits, whatever the selector makes of their patterns. */
    private final Set<String> emitted = new HashSet<>();

    private final Set<String> namedInRules = new HashSet<>();

    private PatternChecks(ExpandedTarget built) {
        this.built = built;
    }

    static void run(ExpandedTarget built, Problems problems) {
        PatternChecks checks = new PatternChecks(built);
        checks.gather();
        Description target = built.target();
        Stream.concat(target.instructions.values().stream(), target.rules.stream())
                .filter(declaration -> !target.faulty.containsKey(declaration.name()))
                // An extension's own records may well beat those of its base.
                .filter(declaration -> !target.inherits(declaration.element()))
                .forEach(declaration -> problems.attempt(() -> checks.check(declaration)));
    }

    private void gather() {
        for (Goal goal : built.patterns().goals()) {
            Rivals rivals = new Rivals(goal);
            for (Pattern pattern : goal.patterns) {
                entries.computeIfAbsent(pattern.variant().declaration(), unused -> new ArrayList<>())
                        .add(new Entry(pattern, rivals));
            }
        }
        // A rule counts even if it has a fault of its own.
        built.target().types.values().stream()
                .flatMap(type -> Annotation.all(type, "Rule").stream())
                .forEach(
                        rule -> namedInRules.addAll(List.of(rule.string("emit").split("\\P{javaJavaIdentifierPart}"))));
        emitted.addAll(namedInRules);
        List<Opcode> opcodes = built.opcodes().all();
        for (Opcode opcode : opcodes) {
            Declaration.Instruction instruction = opcode.declaration();
            if (built.facts().hasRole(opcode) || instruction.intrinsic() != null || instruction.role() != Role.NONE) {
                emitted.add(instruction.name());
            }
            for (OpcodeRow.Link link : opcode.links()) {
                emitted.add(opcodes.get(link.opcode()).declaration().name());
            }
        }
    }

    private void check(Declaration declaration) {
        List<Entry> own = entries.getOrDefault(declaration, List.of());
        own.stream()
                .filter(entry -> !entry.pattern.derived())
                .collect(Collectors.groupingBy(
                        entry -> entry.pattern.variant().name(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(this::checkDistinct);
        if (emitted.contains(declaration.name())
                || own.stream()
                        .anyMatch(
                                entry -> entry.rivals.betterThan(entry.pattern).isEmpty())) {
            return;
        }
        if (own.isEmpty()) {
            boolean mute = declaration instanceof Declaration.Instruction instruction
                    && instruction.means().isEmpty();
            throw problem(
                    declaration,
                    Tag.UNREACHABLE,
                    "nothing emits " + declaration.name()
                            + (mute
                                    ? "; give it a 'means', or use it in a rule"
                                    : "; check that its condition can hold"));
        }
        Entry first = own.get(0);
        List<Pattern> better = first.rivals.betterThan(first.pattern);
        String message = "%s can never win: %s covers %s at a cost of %d, against %d; correct a cost, or remove it"
                .formatted(
                        declaration.name(),
                        better.stream().map(each -> each.variant().name()).collect(Collectors.joining(" with ")),
                        first.pattern.tree().spell(leaf -> leaf.path()),
                        better.stream().mapToInt(each -> each.cover().cost()).sum(),
                        first.pattern.cover().cost());
        throw problem(declaration, Tag.UNREACHABLE, message);
    }

    /** Checks that the stated patterns of one variant are not all those of others. */
    private void checkDistinct(List<Entry> variant) {
        if (variant.stream().allMatch(entry -> original(entry).isPresent())) {
            Pattern pattern = variant.get(0).pattern;
            String message =
                    "%s and %s both match %s, under the same conditions and at the same cost; correct or remove one"
                            .formatted(
                                    pattern.variant().name(),
                                    original(variant.get(0))
                                            .orElseThrow()
                                            .variant()
                                            .name(),
                                    pattern.tree().spell(leaf -> leaf.path()));
            throw problem(pattern.variant().declaration(), Tag.DUPLICATE, message);
        }
    }

    private Optional<Pattern> original(Entry entry) {
        Pattern pattern = entry.pattern;
        Declaration declaration = pattern.variant().declaration();
        return entry.rivals.beating(pattern).stream()
                .filter(other -> !other.derived()
                        && other.cover().cost() == pattern.cover().cost()
                        && other.cover().features() == pattern.cover().features()
                        && entry.rivals.shapeOf(other).equals(entry.rivals.shapeOf(pattern))
                        && constraints(other).equals(constraints(pattern)))
                .filter(other -> other.variant().declaration().name().equals(declaration.name())
                        || !namedInRules.contains(declaration.name()))
                .findFirst();
    }

    /** What sets twins apart although they mean the same. */
    private static List<List<Object>> constraints(Pattern pattern) {
        return pattern.cover().steps().stream()
                .flatMap(
                        step -> step.opcodes().stream().filter(Objects::nonNull).limit(1))
                .map(opcode -> List.<Object>of(
                        opcode.isTied(),
                        opcode.writesFlags(),
                        opcode.reach(),
                        opcode.declaration().means().size()))
                .toList();
    }

    private static Problem problem(Declaration declaration, Tag tag, String message) {
        return declaration instanceof Declaration.Rule rule
                ? rule.match().get(0).value().span().text().problem(tag, message)
                : declaration.problem(tag, message);
    }
}
