package dev.inlay.processor.opcode;

import dev.inlay.dsl.internal.table.Layout;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Declaration;
import dev.inlay.processor.model.Description;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Bits;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Methods;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Sort;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Resolves an instruction's encodings for one opcode, folding all that its cases decide into fixed bits. */
final class LayoutBuilder {
    /** Some bits of a number. */
    private record Run(Term value, int low, int width) {}

    private final OperandValues values;
    private final List<Layout.Fixup> fixups = new ArrayList<>();

    LayoutBuilder(OperandValues values) {
        this.values = values;
    }

    Layout[] build(Scope scope, Declaration.Instruction instruction) {
        List<Layout> layouts = new ArrayList<>();
        for (Declaration.Encoding encoding : instruction.encodings()) {
            Term condition = Terms.truth(scope.resolve(encoding.when()));
            if (!condition.is(0)) {
                Layout.Word[] words =
                        encoding.words().stream().map(word -> word(scope, word)).toArray(Layout.Word[]::new);
                layouts.add(new Layout(encoding.features(), values.of(condition), words));
            }
        }
        return layouts.toArray(Layout[]::new);
    }

    private Layout.Word word(Scope scope, Bits word) {
        fixups.clear();
        List<Bits.Item> items = word.items().stream()
                .filter(item -> !(item instanceof Bits.Relocate))
                .toList();
        if (items.size() == 1 && items.get(0) instanceof Bits.Slice slice && slice.value() instanceof Expr.Call call) {
            Methods methods = new Methods(scope, call);
            if (methods.namesHook()) {
                runs(
                        scope,
                        word.items().stream()
                                .filter(Bits.Relocate.class::isInstance)
                                .toList());
                Layout.Field[] hook = {new Layout.Field(values.hook(methods.hook()), 0, 0, 0)};
                return new Layout.Word(0, 0, hook, fixups.toArray(Layout.Fixup[]::new));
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
            if (run.value instanceof Term.Known known) {
                bits |= (known.value() >> run.low & -1L >>> (Long.SIZE - run.width)) << position;
            } else {
                fields.add(new Layout.Field(values.of(run.value), run.low, run.width, position));
            }
        }
        return new Layout.Word(
                width / Byte.SIZE, bits, fields.toArray(Layout.Field[]::new), fixups.toArray(Layout.Fixup[]::new));
    }

    private static int widthOf(List<Run> runs) {
        return runs.stream().mapToInt(Run::width).sum();
    }

    private List<Run> runs(Scope scope, List<Bits.Item> items) {
        List<Run> runs = new ArrayList<>();
        for (Bits.Item item : items) {
            if (item instanceof Bits.Digits digits) {
                runs.add(new Run(Terms.literal(digits.value()), 0, digits.width()));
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
                kept.add(new Run(run.value, run.low + low - position, high - low + 1));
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

    private static Run run(Scope scope, Bits.Slice slice) {
        Expr expr = slice.value();
        Term value = scope.resolve(expr);
        Kind kind = scope.find(expr) instanceof Binding.Leaf leaf ? leaf.kind() : null;
        if (kind instanceof Kind.Symbol) {
            throw expr.span()
                    .problem(Tag.ENCODING, "the linker fills in a symbol; write @RELOCATION(" + expr + ") and zeros");
        }
        Kind.Family family = value.sort().family();
        int natural = family != null
                ? caseWidth(family, value, expr)
                : value.sort().equals(Sort.TRUTH) ? 1 : kind == null ? Table.NONE : kind.bits();
        value = kind instanceof Kind.Immediate immediate ? scope.field(immediate, value) : Terms.number(value);
        if (!slice.isWhole()) {
            checkWithin(slice, family != null ? natural : Long.SIZE);
            return new Run(value, slice.low(), slice.high() - slice.low() + 1);
        }
        if (natural == Table.NONE) {
            throw expr.span().problem(Tag.ENCODING, "this value has no width of its own; take a slice, such as [7:0]");
        }
        return new Run(value, 0, natural);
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
        Value addend =
                values.of(arguments.size() > 1 ? Terms.number(scope.resolve(arguments.get(1))) : Terms.literal(0));
        if (symbol.first().startsWith("_") && scope.find(symbol) == null) {
            return new Layout.Fixup(relocation.number(), symbol.toString(), Value.literal(0), addend);
        }
        Term handle = scope.resolve(symbol);
        if (!handle.is(Layout.START)
                && !(scope.find(symbol) instanceof Binding.Leaf leaf && leaf.kind() instanceof Kind.Symbol)) {
            throw symbol.span().problem(Tag.ENCODING, "'" + symbol + "' is not a @Symbol component");
        }
        return new Layout.Fixup(relocation.number(), "", values.of(handle), addend);
    }
}
