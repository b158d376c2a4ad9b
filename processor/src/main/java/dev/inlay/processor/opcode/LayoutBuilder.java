package dev.inlay.processor.opcode;

import dev.inlay.dsl.internal.table.Choice;
import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.RowWriter;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Bits;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Methods;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Sort;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import dev.inlay.processor.term.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Resolves an instruction's encodings for one opcode, folding all that its cases and forms decide into fixed bits. A
 * format that they decide leaves only its words; one that the operands decide becomes a choice.
 */
final class LayoutBuilder {
    private static final int MAX_DEPTH = 32;

    /** Some bits of a number, which may be the field of an operand. */
    private record Run(Term value, int low, int width, boolean inverted, int operand) {}

    private final OperandValues values;
    private final Choices choices;
    private final List<Layout.Fixup> fixups = new ArrayList<>();
    private int depth;

    LayoutBuilder(OperandValues values, Choices choices) {
        this.values = values;
        this.choices = choices;
    }

    /** The encodings that can apply, up to the first that always does. */
    Layout[] build(Scope scope, List<Declaration.Encoding> encodings) {
        List<Layout> layouts = new ArrayList<>();
        for (Declaration.Encoding encoding : encodings) {
            Term condition = Terms.truth(scope.resolve(encoding.when()));
            if (condition.is(0)) {
                continue;
            }
            boolean last = condition.is(1) && encoding.features() == 0;
            List<Layout.Word> words = new ArrayList<>();
            for (Bits word : encoding.words()) {
                Layout[] alternatives = format(scope, word);
                if (alternatives == null) {
                    words.add(word(scope, word));
                } else if (alternatives.length == 1) {
                    words.addAll(List.of(alternatives[0].words()));
                } else if (last && encoding.words().size() == 1) {
                    layouts.addAll(List.of(alternatives));
                    return layouts.toArray(Layout[]::new);
                } else {
                    String name = Objects.requireNonNull(callIn(word.items()))
                            .callee()
                            .last();
                    words.add(Layout.Word.ofChoice(choices.number(new Choice(name, alternatives))));
                }
            }
            layouts.add(new Layout(encoding.features(), values.of(condition), words.toArray(Layout.Word[]::new)));
            if (last) {
                return layouts.toArray(Layout[]::new);
            }
        }
        throw encodings
                .get(encodings.size() - 1)
                .when()
                .span()
                .problem(Tag.ENCODING, "the last format of a record must always apply; add one without 'when'");
    }

    private static Expr.@Nullable Call callIn(List<Bits.Item> items) {
        return items.size() == 1 && items.get(0) instanceof Bits.Slice slice && slice.value() instanceof Expr.Call call
                ? call
                : null;
    }

    /** The layouts of the format that a word applies; null if it applies none. */
    private Layout @Nullable [] format(Scope scope, Bits word) {
        Expr.Call call = callIn(word.items());
        if (call == null) {
            return null;
        }
        String name = call.callee().toString();
        Declaration.Format format = scope.target().formats.get(name);
        if (format == null) {
            Problem earlier = scope.target().faulty.get(name);
            if (earlier != null) {
                throw earlier;
            }
            return null;
        }
        Variant bound = FormatArguments.bind(scope, format, call);
        StringBuilder key = new StringBuilder().append(scope.size()).append(' ').append(scope.width());
        describe(bound, key);
        Layout[] layouts = choices.expansions.get(key.toString());
        if (layouts == null) {
            if (++depth > MAX_DEPTH) {
                throw call.span().problem(Tag.ENCODING, name + " contains itself");
            }
            layouts = build(scope.inside(bound), format.encodings());
            depth--;
            choices.expansions.put(key.toString(), layouts);
        }
        return layouts;
    }

    /** Appends all that a format's layouts can depend on. */
    private void describe(Variant bound, StringBuilder key) {
        key.append(bound.declaration().name()).append('(');
        for (Binding binding : bound.bindings().values()) {
            if (binding instanceof Binding.Shaped shaped) {
                describe(shaped.variant(), key);
            } else if (binding instanceof Binding.Leaf leaf) {
                key.append(leaf.kind().name()).append('#').append(values.indexOf(leaf.path()));
            } else if (binding instanceof Binding.Picked each) {
                key.append(each.family().name())
                        .append('.')
                        .append(each.picked().name());
            } else {
                Term term = ((Binding.Computed) binding).term();
                key.append(term.sort().java()).append(' ');
                key.append(term instanceof Term.Known known ? known.value() : RowWriter.text(values.of(term)));
            }
            key.append(',');
        }
        key.append(')');
    }

    private Layout.Word word(Scope scope, Bits word) {
        fixups.clear();
        Expr.Call call = callIn(word.items().stream()
                .filter(item -> !(item instanceof Bits.Relocate))
                .toList());
        if (call != null) {
            Methods methods = new Methods(scope, call);
            if (methods.namesHook()) {
                runs(
                        scope,
                        word.items().stream()
                                .filter(Bits.Relocate.class::isInstance)
                                .toList());
                Layout.Field[] hook = {new Layout.Field(values.hook(methods.hook()), 0, 0, 0, Table.NONE)};
                return new Layout.Word(Table.NONE, 0, 0, hook, fixups.toArray(Layout.Fixup[]::new));
            }
        }
        List<Run> runs = runs(scope, word.items());
        int width = widthOf(runs);
        if (width == 0 || width % Byte.SIZE != 0 || width > Long.SIZE) {
            String widths =
                    runs.stream().map(run -> Integer.toString(run.width)).collect(Collectors.joining(" + "));
            throw word.span()
                    .problem(
                            Tag.ENCODING,
                            "this word has " + width + " bits (" + widths + "), but must fill 1 to 8 whole bytes");
        }
        long bits = 0;
        int position = width;
        List<Layout.Field> fields = new ArrayList<>();
        for (Run run : runs) {
            position -= run.width;
            long mask = -1L >>> (Long.SIZE - run.width);
            if (run.value instanceof Term.Known known) {
                bits |= (known.value() >> run.low & mask) << position;
            } else {
                bits |= run.inverted ? mask << position : 0;
                fields.add(new Layout.Field(values.of(run.value), run.low, run.width, position, run.operand));
            }
        }
        return new Layout.Word(
                Table.NONE,
                width / Byte.SIZE,
                bits,
                fields.toArray(Layout.Field[]::new),
                fixups.toArray(Layout.Fixup[]::new));
    }

    private static int widthOf(List<Run> runs) {
        return runs.stream().mapToInt(Run::width).sum();
    }

    private List<Run> runs(Scope scope, List<Bits.Item> items) {
        List<Run> runs = new ArrayList<>();
        for (Bits.Item item : items) {
            if (item instanceof Bits.Digits digits) {
                runs.add(new Run(Terms.literal(digits.value()), 0, digits.width(), false, Table.NONE));
            } else if (item instanceof Bits.Slice slice) {
                runs.addAll(piece(scope, slice).orElseGet(() -> List.of(run(scope, slice))));
            } else {
                fixups.add(fixup(scope, (Bits.Relocate) item));
            }
        }
        runs.removeIf(run -> run.width == 0);
        return runs;
    }

    /** The bits of a piece that the form of a compound operand names. */
    private Optional<List<Run>> piece(Scope scope, Bits.Slice slice) {
        if (!(slice.value() instanceof Expr.Name name
                && name.parts().size() > 1
                && scope.find(name.parts().subList(0, name.parts().size() - 1)) instanceof Binding.Shaped shaped)) {
            return Optional.empty();
        }
        return Optional.ofNullable(shaped.form().pieces().get(name.last()))
                .map(piece -> runs(scope.inside(shaped.variant()), piece.items()))
                .map(runs -> slice.isWhole() ? runs : cut(runs, slice));
    }

    private static List<Run> cut(List<Run> runs, Bits.Slice slice) {
        int position = widthOf(runs);
        checkWithin(slice, position);
        List<Run> kept = new ArrayList<>();
        for (Run run : runs) {
            position -= run.width;
            int low = Math.max(position, slice.low());
            int high = Math.min(position + run.width - 1, slice.high());
            if (low <= high) {
                kept.add(new Run(run.value, run.low + low - position, high - low + 1, run.inverted, run.operand));
            }
        }
        return kept;
    }

    private static void checkWithin(Bits.Slice slice, int width) {
        if (slice.high() >= width) {
            throw slice.value()
                    .span()
                    .problem(Tag.ENCODING, "'" + slice.value() + "' has " + width + " bits, so no bit " + slice.high());
        }
    }

    private Run run(Scope scope, Bits.Slice slice) {
        Expr expr = slice.value();
        Term value = scope.resolve(expr);
        Binding.Leaf leaf = scope.find(expr) instanceof Binding.Leaf found ? found : null;
        Kind kind = leaf == null ? null : leaf.kind();
        if (kind instanceof Kind.Symbol) {
            throw expr.span()
                    .problem(Tag.ENCODING, "the linker fills in a symbol; write @RELOCATION(" + expr + ") and zeros");
        }
        Kind.Family family = value.sort().family();
        int natural = family != null
                ? caseWidth(family, value, expr)
                : value.sort().equals(Sort.TRUTH) ? 1 : kind == null ? Table.NONE : kind.bits();
        value = kind instanceof Kind.Immediate immediate ? scope.field(immediate, value) : Terms.number(value);
        boolean inverted = value instanceof Term.Operation not && not.symbol().equals("~");
        value = inverted ? value.parts().get(0) : value;
        int operand = leaf != null ? values.indexOf(leaf.path()) : values.unencoded(value);
        if (!slice.isWhole()) {
            checkWithin(slice, family != null ? natural : Long.SIZE);
            return new Run(value, slice.low(), slice.high() - slice.low() + 1, inverted, operand);
        }
        if (natural == Table.NONE) {
            throw expr.span().problem(Tag.ENCODING, "this value has no width of its own; take a slice, such as [7:0]");
        }
        return new Run(value, 0, natural, inverted, operand);
    }

    private static int caseWidth(Kind.Family family, Term value, Expr where) {
        List<Kind.Case> cases =
                value instanceof Term.Known known ? List.of(family.cases().get((int) known.value())) : family.cases();
        if (cases.stream().map(each -> each.bits().width()).distinct().count() != 1) {
            throw where.span().problem(Tag.ENCODING, "the cases of " + family.name() + " must all have as many bits");
        }
        return cases.get(0).bits().width();
    }

    private Layout.Fixup fixup(Scope scope, Bits.Relocate item) {
        Map<String, Description.Relocation> known = scope.target().relocations;
        Expr.Name name = item.relocation();
        Description.Relocation relocation = known.get(name.last());
        if (relocation == null) {
            throw name.span().problem(Tag.NAME, Suggestions.unknown("relocation", name.last(), known.keySet()));
        }
        List<Expr> arguments = item.arguments();
        if (arguments.isEmpty() || arguments.size() > 2 || !(arguments.get(0) instanceof Expr.Name symbol)) {
            throw name.span().problem(Tag.ENCODING, "a relocation takes a symbol and perhaps an addend");
        }
        Expr second = arguments.size() > 1 ? arguments.get(1) : new Expr.Literal(name.span(), 0);
        boolean fromEnd = second instanceof Expr.Name end && end.toString().equals("end") && scope.find(end) == null;
        Value addend = values.of(fromEnd ? Terms.literal(0) : Terms.number(scope.resolve(second)));
        if (symbol.first().startsWith("_") && scope.find(symbol) == null) {
            return new Layout.Fixup(relocation.number(), symbol.toString(), Value.literal(0), addend, fromEnd);
        }
        Term handle = scope.resolve(symbol);
        if (!handle.is(Layout.START)
                && !(scope.find(symbol) instanceof Binding.Leaf leaf && leaf.kind() instanceof Kind.Symbol)) {
            throw symbol.span().problem(Tag.ENCODING, "'" + symbol + "' is not a @Symbol component");
        }
        return new Layout.Fixup(relocation.number(), "", values.of(handle), addend, fromEnd);
    }
}
