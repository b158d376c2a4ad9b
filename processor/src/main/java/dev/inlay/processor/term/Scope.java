package dev.inlay.processor.term;

import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * The names that an expression can see.
 *
 * @param owner the record whose static methods are visible
 * @param size the bytes that the variant accesses
 * @param width the bits of the type that it works on, or of one lane
 */
public record Scope(Description target, TypeElement owner, Map<String, Binding> bindings, int size, int width) {
    private static final Set<String> UNARY_BUILT_INS =
            Set.of("written", "zeros", "has", "enabled", "acquires", "releases", "sequential");
    private static final Set<String> BINARY_BUILT_INS = Set.of("fitsSigned", "fitsUnsigned", "aligned");

    public static Scope of(Description target, Variant variant, int size, int width) {
        return new Scope(target, variant.declaration().element(), variant.bindings(), size, width);
    }

    /** The scope of a form within this one. */
    public Scope inside(Variant part) {
        return of(target, part, size, width);
    }

    /** What a name, or a path through compound operands, is bound to; null if it is not a component. */
    public @Nullable Binding find(List<String> path) {
        Binding binding = bindings.get(path.get(0));
        if (path.size() == 1) {
            return binding;
        }
        return binding instanceof Binding.Shaped shaped
                ? inside(shaped.variant()).find(path.subList(1, path.size()))
                : null;
    }

    public @Nullable Binding find(Expr expr) {
        return expr instanceof Expr.Name name ? find(name.parts()) : null;
    }

    public Term resolve(Expr expr) {
        return resolve(expr, null);
    }

    /** Resolves an expression in which a bare constant is looked for in {@code expected} first. */
    public Term resolve(Expr expr, Kind.@Nullable Family expected) {
        if (expr instanceof Expr.Literal literal) {
            return new Term.Known(literal.value(), Sort.NUMBER, true, literal.spelling());
        }
        if (expr instanceof Expr.Name name) {
            Binding binding = find(name.parts());
            return binding != null ? valueOf(binding, name) : constant(name, expected);
        }
        if (expr instanceof Expr.Call call) {
            return builtIn(call).orElseGet(() -> new Methods(this, call).function());
        }
        Expr.Operator operator = (Expr.Operator) expr;
        Term[] operands = new Term[operator.operands().size()];
        for (int index = 0; index < operands.length; index++) {
            Kind.Family beside = index == 0 ? null : operands[index - 1].sort().family();
            operands[index] = resolve(operator.operands().get(index), beside != null ? beside : expected);
        }
        return Terms.apply(operator.symbol(), operands);
    }

    Term valueOf(Binding binding, Expr where) {
        if (binding instanceof Binding.Computed computed) {
            return computed.term();
        }
        if (binding instanceof Binding.Picked picked) {
            return new Term.Known(picked.picked().ordinal(), Sort.of(picked.family()), false, where.toString());
        }
        if (binding instanceof Binding.Leaf leaf && !(leaf.kind() instanceof Kind.Compound)) {
            Sort sort = leaf.kind() instanceof Kind.Family family ? Sort.of(family) : Sort.NUMBER;
            return new Term.Variable(Value.Kind.OPERAND, leaf.path(), sort);
        }
        throw where.span().problem(Tag.TYPE, "'" + where + "' is a compound operand and has no one value; name a part");
    }

    private Term constant(Expr.Name name, Kind.@Nullable Family expected) {
        return switch (name.toString()) {
            case "size" -> new Term.Known(size, Sort.NUMBER, false, "size");
            case "width" -> new Term.Known(width, Sort.NUMBER, false, "width");
            case "pointerBits" -> Terms.literal(target.pointer().bits());
            case "start" -> Terms.parameter(Layout.START);
            case "true", "false" -> new Term.Known(name.first().equals("true") ? 1 : 0, Sort.TRUTH, true);
            case "pic" -> new Term.Variable(Value.Kind.PIC, "", Sort.TRUTH);
            default -> caseNamed(name, expected).or(() -> field(name)).orElseThrow(() -> unknown(name, expected));
        };
    }

    private Optional<Term> caseNamed(Expr.Name name, Kind.@Nullable Family expected) {
        List<Kind.Family> families = target.families()
                .filter(family -> name.parts().size() == 1 || family.name().equals(name.first()))
                .filter(family -> family.find(name.last()).isPresent())
                .toList();
        if (expected != null && families.contains(expected)) {
            families = List.of(expected);
        }
        if (families.size() > 1) {
            String example = families.get(0).name() + "." + name;
            throw name.span().problem(Tag.NAME, "several enums have '" + name + "'; write it as in " + example);
        }
        return families.stream()
                .findFirst()
                .map(family -> new Term.Known(family.names().indexOf(name.last()), Sort.of(family), false));
    }

    private Optional<Term> field(Expr.Name name) {
        return holders(name)
                .flatMap(type -> ElementFilter.fieldsIn(type.getEnclosedElements()).stream())
                .filter(field -> field.getSimpleName().contentEquals(name.last()))
                .flatMap(field -> field.getConstantValue() instanceof Number number
                        ? Stream.of(Terms.literal(number.longValue()))
                        : Stream.empty())
                .findFirst();
    }

    /** The types in which a static member of this name is looked for, the nearest first. */
    Stream<TypeElement> holders(Expr.Name name) {
        if (name.parts().size() > 1) {
            return Stream.ofNullable(
                    target.types.get(name.parts().get(name.parts().size() - 2)));
        }
        Stream<TypeElement> around = Stream.<Element>iterate(
                        owner, TypeElement.class::isInstance, Element::getEnclosingElement)
                .map(TypeElement.class::cast);
        return Stream.concat(around, target.roots()).distinct();
    }

    private Problem unknown(Expr.Name name, Kind.@Nullable Family expected) {
        if (bindings.get(name.first()) instanceof Binding.Shaped shaped) {
            Set<String> parts = new LinkedHashSet<>(shaped.variant().bindings().keySet());
            parts.addAll(shaped.form().pieces().keySet());
            return name.span()
                    .problem(
                            Tag.NAME,
                            Suggestions.unknown("part of " + shaped.form().name(), name.last(), parts));
        }
        Set<String> known = new LinkedHashSet<>(expected == null ? bindings.keySet() : expected.names());
        return name.span().problem(Tag.NAME, Suggestions.unknown("name", name.toString(), known));
    }

    private Optional<Term> builtIn(Expr.Call call) {
        String name = call.callee().toString();
        int arity = UNARY_BUILT_INS.contains(name) ? 1 : BINARY_BUILT_INS.contains(name) ? 2 : 0;
        if (arity == 0) {
            return Optional.empty();
        }
        List<Expr> arguments = call.arguments();

        if (arguments.size() != arity) {
            throw call.span().problem(Tag.TYPE, name + " takes " + arity + (arity == 1 ? " argument" : " arguments"));
        }
        Expr first = arguments.get(0);
        return Optional.of(
                switch (name) {
                    case "fitsSigned" -> Terms.fitsSigned(resolve(first), resolve(arguments.get(1)));
                    case "fitsUnsigned" -> Terms.fitsUnsigned(resolve(first), resolve(arguments.get(1)));
                    case "enabled" -> new Term.Variable(Value.Kind.ENABLED, feature(first), Sort.TRUTH);
                    case "has" -> {
                        resolve(first);
                        yield new Term.Known(find(first) instanceof Binding.Leaf ? 1 : 0, Sort.TRUTH, true);
                    }
                    case "acquires" -> orders(first, Value.ACQUIRES);
                    case "releases" -> orders(first, Value.RELEASES);
                    case "sequential" -> orders(first, Value.SEQUENTIAL);
                    case "zeros" -> new Term.Variable(Value.Kind.ZEROS, pathOf(first), Sort.NUMBER);
                    case "written" -> new Term.Variable(Value.Kind.WRITTEN, pathOf(first), Sort.TRUTH);
                    default ->
                        Terms.apply(
                                ">=",
                                new Term.Variable(Value.Kind.ALIGNMENT, pathOf(first), Sort.NUMBER),
                                resolve(arguments.get(1)));
                });
    }

    private Term orders(Expr address, int bit) {
        Term ordering = new Term.Variable(Value.Kind.ORDERING, pathOf(address), Sort.NUMBER);
        return Terms.truth(Terms.apply("&", ordering, Terms.literal(bit)));
    }

    private String feature(Expr name) {
        if (!target.features.contains(name.toString())) {
            throw name.span().problem(Tag.NAME, Suggestions.unknown("feature", name.toString(), target.features));
        }
        return name.toString();
    }

    private String pathOf(Expr operand) {
        Binding binding = find(operand);
        if (binding == null) {
            throw operand.span().problem(Tag.NAME, "expected one of the components " + bindings.keySet());
        }
        return binding instanceof Binding.Leaf leaf ? leaf.path() : operand.toString();
    }

    private Scope ofImmediate(Kind.Immediate kind, Term value) {
        return new Scope(target, kind.element(), Map.of("value", new Binding.Computed(value)), size, width);
    }

    /** Whether an operand of some kind can hold a value. */
    public Term fits(Kind kind, Term value) {
        if (kind instanceof Kind.Label label) {
            return Terms.fitsSigned(value, Terms.literal(label.bits()));
        }
        if (!(kind instanceof Kind.Immediate immediate)) {
            return Terms.TRUE;
        }
        Scope inner = ofImmediate(immediate, value);
        if (immediate.test() != null) {
            return Terms.truth(inner.resolve(immediate.test()));
        }
        Term scale = inner.resolve(immediate.scale());
        Term quotient = Terms.apply("/", value, scale);
        Term bits = Terms.literal(immediate.bits());
        return Terms.apply(
                "&&",
                scale.is(1) ? Terms.TRUE : Terms.apply("==", Terms.apply("%", value, scale), Terms.literal(0)),
                immediate.signed() ? Terms.fitsSigned(quotient, bits) : Terms.fitsUnsigned(quotient, bits));
    }

    /** What the encoding of an immediate holds. */
    public Term field(Kind.Immediate kind, Term value) {
        Scope inner = ofImmediate(kind, value);
        return kind.encode() != null
                ? Terms.number(inner.resolve(kind.encode()))
                : Terms.apply("/", value, inner.resolve(kind.scale()));
    }

    /** All that must hold of a variant's operands, those of its forms included. */
    public List<Term> guards(Variant variant) {
        List<Term> guards = new ArrayList<>();
        for (Binding.Leaf leaf : variant.leaves()) {
            if (leaf.kind().isConstant()) {
                guards.add(fits(leaf.kind(), Terms.operand(leaf.path())));
            }
        }
        for (Variant part : variant.withParts()) {
            guards.add(Terms.truth(inside(part).resolve(part.declaration().when())));
        }
        guards.removeIf(guard -> guard.is(1));
        return guards;
    }
}
