package dev.inlay.processor.report;

import dev.inlay.processor.match.ExpandedTarget;
import dev.inlay.processor.match.Pattern;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.term.Spelling;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Patterns in words, close to the notation of their records. */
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
}
