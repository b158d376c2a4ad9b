package dev.inlay.processor.match;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.Supply;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.processor.model.Component;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.pattern.Tree;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import dev.inlay.processor.term.Variant;

/**
 * An operand of a step, or an output of a pattern, before leaves have their numbers.
 *
 * @param path the leaf that it reads, or empty
 * @param term its value or index, unless it is a leaf
 * @param mayBeSlot whether a stack slot can stand here
 * @param mayBeZero whether the zero register can stand here
 */
public record Argument(Supply.Kind kind, ValueType type, String path, Term term, boolean mayBeSlot, boolean mayBeZero) {
    static Argument of(Supply.Kind kind, ValueType type, Term term) {
        return new Argument(kind, type, "", term, false, false);
    }

    static Argument numbered(Supply.Kind kind, ValueType type, int index) {
        return of(kind, type, Terms.parameter(index));
    }

    static Argument leaf(Supply.Kind kind, ValueType type, String path) {
        return new Argument(kind, type, path, Terms.TRUE, false, false);
    }

    /** The argument that gives an input of a variant the pattern's leaf of the same name. */
    static Argument passing(Binding.Leaf leaf, Variant variant, Tree tree, ValueType type) {
        Kind kind = leaf.kind();
        if (kind instanceof Kind.Bank) {
            return leaf(Supply.Kind.LEAF, type, leaf.path()).placedAt(leaf, variant);
        }
        if (kind instanceof Kind.Compound || kind instanceof Kind.Symbol) {
            return leaf(kind instanceof Kind.Symbol ? Supply.Kind.SYMBOL : Supply.Kind.PARTS, type, leaf.path());
        }
        if (kind instanceof Kind.Label) {
            return numbered(Supply.Kind.LABEL, ValueType.VOID, 0);
        }
        boolean bound = tree.named().stream().anyMatch(each -> each.path().equals(leaf.path()));
        return of(Supply.Kind.IMMEDIATE, ValueType.VOID, bound ? Terms.operand(leaf.path()) : Terms.parameter(0));
    }

    /** The same argument, with what one operand of a variant allows in its place. */
    Argument placedAt(Binding.Leaf place, Variant variant) {
        Component component = place.component();
        boolean overwritten = variant.leaves().stream()
                .anyMatch(each -> !each.component().tied().isEmpty()
                        && each.sibling(each.component().tied()).equals(place.path()));
        boolean followed = variant.leaves().stream()
                .anyMatch(each -> !each.component().follows().isEmpty()
                        && each.sibling(each.component().follows()).equals(place.path()));
        boolean free = !overwritten && !followed && !component.isNarrowed() && component.fixed() == Table.NONE;
        boolean base = !component.offset().isEmpty();
        return new Argument(kind, type, path, term, free && base, free && !base && !component.notZero());
    }

    Argument asBase() {
        return new Argument(kind, type, path, term, true, false);
    }
}
