package dev.inlay.processor.opcode;

import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Bits;
import dev.inlay.processor.syntax.Template;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Variant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The further instructions that a variant of a record declares: its replacement, and its form on wide vectors. */
final class Editions {
    private Editions() {}

    /** The variant with the text, the bits and the freer operands of its replacement, if it has one. */
    static Optional<Variant> replacement(Variant variant) {
        Declaration.Instruction own = (Declaration.Instruction) variant.declaration();
        return Optional.ofNullable(own.replacement()).map(replacement -> {
            Set<String> encoded = replacement.encoding().words().stream()
                    .flatMap(word -> word.items().stream())
                    .flatMap(item ->
                            item instanceof Bits.Slice slice ? slice.value().names() : Stream.empty())
                    .collect(Collectors.toSet());
            List<Component> freed =
                    own.components().stream().map(each -> freed(each, encoded)).toList();
            return with(variant, freed, replacement.asm(), List.of(replacement.encoding()), replacement.features());
        });
    }

    /** The variant that works on wide vectors, if the record or one of its cases says that there is one. */
    static Optional<Variant> wide(Variant variant) {
        long features = variant.cases().stream()
                .mapToLong(Kind.Case::wide)
                .reduce(((Declaration.Instruction) variant.declaration()).wide(), (some, more) -> some | more);
        if (features == 0) {
            return Optional.empty();
        }
        Variant narrow = replacement(variant).orElse(variant);
        Declaration.Instruction own = (Declaration.Instruction) narrow.declaration();
        return Optional.of(with(narrow, own.components(), own.asm(), own.encodings(), features));
    }

    private static Component freed(Component component, Set<String> encoded) {
        return new Component(
                component.name(),
                component.element(),
                component.kind(),
                component.def(),
                component.early(),
                encoded.contains(component.name()) ? Table.NONE : component.fixed(),
                encoded.contains(component.tied()) ? "" : component.tied(),
                component.within(),
                component.follows(),
                component.offset(),
                component.notZero());
    }

    private static Variant with(
            Variant variant,
            List<Component> components,
            Template asm,
            List<Declaration.Encoding> encodings,
            long moreFeatures) {
        Declaration.Instruction own = (Declaration.Instruction) variant.declaration();
        Map<String, Binding> bindings = new LinkedHashMap<>(variant.bindings());
        for (Component component : components) {
            if (bindings.get(component.name()) instanceof Binding.Leaf leaf) {
                bindings.put(component.name(), new Binding.Leaf(leaf.path(), component));
            }
        }
        Declaration.Instruction edition = new Declaration.Instruction(
                own.element(),
                components,
                own.when(),
                own.means(),
                own.intrinsic(),
                asm,
                encodings,
                own.cost(),
                own.clobbers(),
                own.clobbersFlags(),
                own.calls(),
                own.role(),
                own.features() | moreFeatures,
                0,
                null);
        return new Variant(edition, bindings);
    }
}
