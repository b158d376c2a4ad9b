package dev.inlay.processor.term;

import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A record with a case for each of its families, and perhaps a form for each of its compound operands. */
public record Variant(Declaration declaration, Map<String, Binding> bindings) {
    /** Every choice of cases. Compound operands stay leaves. */
    public static List<Variant> open(Declaration declaration) {
        return all(declaration, "", false);
    }

    /** Every form of a compound leaf with every choice within it, always in the same order. */
    public static List<Variant> formsOf(Kind.Compound compound, String path) {
        return compound.forms().stream()
                .flatMap(form -> all(form, path + ".", true).stream())
                .toList();
    }

    private static List<Variant> all(Declaration declaration, String prefix, boolean shaped) {
        List<Variant> variants = List.of(new Variant(declaration, Map.of()));
        for (Component component : declaration.components()) {
            List<? extends Binding> choices = choices(component, prefix + component.name(), shaped);
            variants = variants.stream()
                    .flatMap(variant -> choices.stream().map(choice -> variant.with(component.name(), choice)))
                    .toList();
        }
        return variants;
    }

    private static List<? extends Binding> choices(Component component, String path, boolean shaped) {
        if (component.kind() instanceof Kind.Family family && !family.flags()) {
            return family.cases().stream()
                    .map(each -> new Binding.Picked(family, each))
                    .toList();
        }
        if (component.kind() instanceof Kind.Compound compound && shaped) {
            return formsOf(compound, path).stream().map(Binding.Shaped::new).toList();
        }
        return List.of(new Binding.Leaf(path, component));
    }

    public Variant with(String name, Binding binding) {
        Map<String, Binding> extended = new LinkedHashMap<>(bindings);
        extended.put(name, binding);
        return new Variant(declaration, extended);
    }

    /** The variant with one more name for a value, unless a component has it. */
    public Variant withDefault(String name, Term value) {
        return bindings.containsKey(name) ? this : with(name, new Binding.Computed(value));
    }

    /** The operands in order, those of compound ones included. */
    public List<Binding.Leaf> leaves() {
        List<Binding.Leaf> leaves = new ArrayList<>();
        for (Binding binding : bindings.values()) {
            if (binding instanceof Binding.Leaf leaf) {
                leaves.add(leaf);
            } else if (binding instanceof Binding.Shaped shaped) {
                leaves.addAll(shaped.variant().leaves());
            }
        }
        return leaves;
    }

    /** This variant and those of the forms within it. */
    public List<Variant> withParts() {
        List<Variant> all = new ArrayList<>(List.of(this));
        for (Binding binding : bindings.values()) {
            if (binding instanceof Binding.Shaped shaped) {
                all.addAll(shaped.variant().withParts());
            }
        }
        return all;
    }

    /** Its own cases. */
    public List<Kind.Case> cases() {
        return bindings.values().stream()
                .flatMap(binding -> binding instanceof Binding.Picked each ? Stream.of(each.picked()) : Stream.empty())
                .toList();
    }

    public int cost() {
        int cost = 0;
        for (Variant part : withParts()) {
            cost += part.cases().stream().mapToInt(Kind.Case::cost).sum();
            cost += part.declaration instanceof Declaration.Instruction instruction ? instruction.cost() : 0;
            cost += part.declaration instanceof Declaration.Form form ? form.cost() : 0;
        }
        return cost;
    }

    public long features() {
        long features = declaration instanceof Declaration.Instruction instruction ? instruction.features() : 0;
        features |= declaration instanceof Declaration.Rule rule ? rule.features() : 0;
        for (Variant part : withParts()) {
            for (Kind.Case each : part.cases()) {
                features |= each.features();
            }
        }
        return features;
    }

    /** The record's name, with its cases and forms. */
    public String name() {
        StringJoiner choices = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (Binding binding : bindings.values()) {
            if (binding instanceof Binding.Picked picked) {
                choices.add(picked.picked().name());
            } else if (binding instanceof Binding.Shaped shaped) {
                choices.add(shaped.variant().name());
            }
        }
        return declaration.name() + choices;
    }
}
