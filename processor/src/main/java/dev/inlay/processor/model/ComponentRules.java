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
                || component.isNarrowed()
                || component.fixed() != Table.NONE
                || !component.tied().isEmpty()
                || !component.offset().isEmpty();
        if (constrained && !(component.kind() instanceof Kind.Bank)) {
            throw problem(
                    component,
                    "is not a register, so @Def, @Tied, @Fixed, @Within, @Follows, @Base and @NotZero do not apply");
        }
        for (int register : component.fixed() == Table.NONE ? component.within() : List.of(component.fixed())) {
            if (!registers.bankOf(register).equals(component.kind())) {
                throw problem(
                        component, "is a " + component.kind().name() + ", but " + registers.name(register) + " is not");
            }
        }
        if (component.isNarrowed()) {
            checkClass(component, siblings, registers);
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

    private static void checkClass(Component component, List<Component> siblings, RegisterFile registers) {
        if (isPinned(component)) {
            throw problem(component, "has its register from @Fixed or @Tied, so @Within and @Follows do not apply");
        }
        if (!component.within().isEmpty() && component.within().stream().allMatch(registers::isReserved)) {
            throw problem(component, "is @Within registers that are all reserved");
        }
        if (component.follows().isEmpty()) {
            return;
        }
        Component before = sibling(component, component.follows(), siblings);
        if (siblings.indexOf(before) >= siblings.indexOf(component)
                || isPinned(before)
                || !before.kind().equals(component.kind())) {
            throw problem(
                    component, "must follow an earlier register of its own bank, which is neither @Fixed nor @Tied");
        }
        if (siblings.subList(0, siblings.indexOf(component)).stream()
                .anyMatch(other -> other.follows().equals(before.name()))) {
            throw problem(
                    component,
                    "is the second to follow '" + before.name() + "'; in a list, each follows the one before it");
        }
    }

    private static boolean isPinned(Component component) {
        return component.fixed() != Table.NONE || !component.tied().isEmpty();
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
