package dev.inlay.processor.opcode;

import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Terms;
import dev.inlay.processor.term.Variant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds the components of a format to the arguments that an encoding gives it. */
final class FormatArguments {
    private static final Binding ABSENT = new Binding.Computed(Terms.literal(0));

    private FormatArguments() {}

    static Variant bind(Scope scope, Declaration.Format format, Expr.Call call) {
        List<Component> components = format.components();
        if (components.size() != call.arguments().size()) {
            List<String> names = components.stream().map(Component::name).toList();
            throw call.span().problem(Tag.TYPE, format.name() + " takes (" + String.join(", ", names) + ")");
        }
        Map<String, Binding> bindings = new LinkedHashMap<>();
        for (int index = 0; index < components.size(); index++) {
            Expr argument = call.arguments().get(index);
            Binding named = scope.find(argument);
            Binding binding;
            if (components.get(index).kind() instanceof Kind.Compound compound) {
                binding = parts(compound, named, argument);
            } else if (named == null || named instanceof Binding.Shaped) {
                binding = new Binding.Computed(scope.resolve(argument));
            } else {
                binding = named;
            }
            bindings.put(components.get(index).name(), binding);
        }
        return new Variant(format, bindings);
    }

    /** An operand with all the parts of all its forms. A register stands for the form that holds nothing else. */
    private static Binding parts(Kind.Compound compound, @Nullable Binding given, Expr where) {
        for (Declaration.Form form : compound.forms()) {
            Map<String, Binding> own = null;
            if (given instanceof Binding.Shaped shaped
                    && shaped.form().element().equals(form.element())) {
                own = shaped.variant().bindings();
            } else if (given instanceof Binding.Leaf leaf
                    && form.components().size() == 1
                    && form.components().get(0).kind().name().equals(leaf.kind().name())) {
                own = Map.of(form.components().get(0).name(), given);
            }
            if (own != null) {
                Map<String, Binding> parts = new LinkedHashMap<>();
                addAbsent(compound, parts);
                addPresent(own, parts);
                return new Binding.Shaped(new Variant(form, parts));
            }
        }
        throw where.span().problem(Tag.TYPE, "this is not a form of " + compound.name());
    }

    private static void addAbsent(Kind.Compound compound, Map<String, Binding> parts) {
        for (Declaration.Form form : compound.forms()) {
            for (Component component : form.components()) {
                if (component.kind() instanceof Kind.Compound inner) {
                    addAbsent(inner, parts);
                } else {
                    parts.put(component.name(), ABSENT);
                }
            }
        }
    }

    private static void addPresent(Map<String, Binding> own, Map<String, Binding> parts) {
        own.forEach((name, binding) -> {
            if (binding instanceof Binding.Shaped inner) {
                addPresent(inner.variant().bindings(), parts);
            } else {
                parts.put(name, binding);
            }
        });
    }
}
