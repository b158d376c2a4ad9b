package dev.inlay.processor.pattern;

import dev.inlay.dsl.ValueType;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Statement;
import dev.inlay.processor.term.Variant;
import java.util.List;

/** Leaves out the inherited records and cases for which an extension has no types, and the rules that emit them. */
public final class Inheritance {
    private Inheritance() {}

    public static void prune(Description target) {
        for (Declaration.Instruction instruction : List.copyOf(target.instructions.values())) {
            if (lacksTypes(target, instruction, instruction.means())) {
                target.instructions.remove(instruction.name());
                target.omitted.add(instruction.name());
            }
        }
        target.rules.removeIf(rule -> lacksTypes(target, rule, rule.match())
                || (target.inherits(rule.element())
                        && rule.emit().stream()
                                .flatMap(step -> step.value().names())
                                .anyMatch(target.omitted::contains)));
    }

    /** Every choice of cases that the target keeps. */
    public static List<Variant> variants(Description target, Declaration declaration) {
        return Variant.open(declaration).stream()
                .filter(variant -> !target.inherits(declaration.element())
                        || variant.cases().stream().allMatch(each -> isHeld(target, each)))
                .toList();
    }

    private static boolean isHeld(Description target, Kind.Case picked) {
        return picked.types().isEmpty()
                || picked.types().stream()
                        .map(ValueType::scalar)
                        .anyMatch(type -> target.registers.holding(type).isPresent());
    }

    private static boolean lacksTypes(Description target, Declaration declaration, List<Statement> statements) {
        if (!target.inherits(declaration.element())) {
            return false;
        }
        List<Variant> variants = variants(target, declaration);
        try {
            return variants.stream()
                    .allMatch(variant -> !statements.isEmpty()
                            && Typing.all(target, variant, statements).isEmpty());
        } catch (Problem reportedWhenExpanded) {
            return false;
        }
    }
}
