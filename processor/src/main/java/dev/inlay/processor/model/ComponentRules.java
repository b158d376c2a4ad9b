package dev.inlay.processor.model;

import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Suggestions;
import java.util.List;

/** Checks that the annotations on a component make sense beside its siblings. */
final class ComponentRules {
    private ComponentRules() {}

    static void check(Component component, List<Component> siblings, RegisterFile registers) {
        boolean constrained = component.def()
                || component.notZero()
                || component.fixed() != Table.NONE
                || !component.tied().isEmpty()
                || !component.offset().isEmpty();
        if (constrained && !(component.kind() instanceof Kind.Bank)) {
            throw problem(component, "is not a register, so @Def, @Tied, @Fixed, @Base and @NotZero do not apply");
        }
        if (component.fixed() != Table.NONE
                && !registers.bankOf(component.fixed()).equals(component.kind())) {
            throw problem(
                    component,
                    "is a " + component.kind().name() + ", but " + registers.name(component.fixed()) + " is not");
        }
        if (!component.tied().isEmpty()) {
            Component input = sibling(component, component.tied(), siblings);
            if (!component.def() || input.def() || !input.kind().equals(component.kind())) {
                throw problem(component, "must be a @Def, and be tied to an input of its own bank");
            }
        }
        if (!component.offset().isEmpty()
                && !sibling(component, component.offset(), siblings).kind().isConstant()) {
            throw problem(component, "must name a constant in @Base");
        }
    }

    private static Component sibling(Component asking, String name, List<Component> siblings) {
        List<String> names = siblings.stream().map(Component::name).toList();
        if (!names.contains(name)) {
            throw asking.problem(Tag.NAME, Suggestions.unknown("component", name, names));
        }
        return siblings.get(names.indexOf(name));
    }

    private static Problem problem(Component component, String fault) {
        return component.problem(Tag.OPERAND, "'" + component.name() + "' " + fault);
    }
}
