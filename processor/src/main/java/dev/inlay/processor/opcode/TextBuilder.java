package dev.inlay.processor.opcode;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.table.Piece;
import dev.inlay.dsl.internal.table.Table;
import dev.inlay.dsl.internal.table.Value;
import dev.inlay.processor.model.Kind;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.syntax.Template;
import dev.inlay.processor.term.Binding;
import dev.inlay.processor.term.Scope;
import dev.inlay.processor.term.Term;
import dev.inlay.processor.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Fills in what a template's cases and forms decide, leaving the pieces that its operands do. */
final class TextBuilder {
    private static final String[] NO_CHOICES = {};

    private final OperandValues values;
    private final Map<String, ValueType> types;
    private final List<Piece> pieces = new ArrayList<>();
    private final StringBuilder fixed = new StringBuilder("\t");

    TextBuilder(OperandValues values, Map<String, ValueType> types) {
        this.values = values;
        this.types = types;
    }

    Piece[] build(Scope scope, Template template) {
        append(scope, template);
        if (fixed.length() > 0) {
            add(Value.literal(0), Piece.NOTHING, NO_CHOICES);
        }
        return pieces.toArray(Piece[]::new);
    }

    private void add(Value value, int view, String[] choices) {
        String text = fixed.toString();
        boolean breaks = text.contains(";") || text.contains("\n");
        pieces.add(new Piece(breaks ? text.replaceAll("\\s*[;\n]\\s*", "\n\t") : text, value, view, choices));
        fixed.setLength(0);
    }

    private void append(Scope scope, Template template) {
        for (Template.Part part : template.parts()) {
            fixed.append(part.text());
            if (part.value() != null) {
                append(scope, part.value(), part.view());
            }
        }
    }

    private void append(Scope scope, Expr expr, String view) {
        Binding binding = scope.find(expr);
        if (binding instanceof Binding.Leaf leaf && leaf.kind() instanceof Kind.Bank bank) {
            appendRegister(scope, leaf.path(), bank, view, expr);
        } else if (binding instanceof Binding.Leaf leaf && leaf.kind().isConstant() && bankNamed(scope, view) >= 0) {
            add(values.of(Terms.operand(leaf.path())), bankNamed(scope, view) + 1, NO_CHOICES);
        } else if (!view.isEmpty()) {
            throw expr.span().problem(Tag.TEMPLATE, "only a register has views");
        } else if (binding instanceof Binding.Shaped shaped) {
            append(scope.inside(shaped.variant()), shaped.form().asm());
        } else if (expr instanceof Expr.Name name && name.last().matches("\\d{1,2}")) {
            Expr whole = new Expr.Name(
                    name.span(), name.parts().subList(0, name.parts().size() - 1));
            appendTerm(scope.resolve(whole), Integer.parseInt(name.last()), expr);
        } else {
            appendTerm(scope.resolve(expr), Table.NONE, expr);
        }
    }

    /** A constant that prints through a bank is a list of its registers. */
    private static int bankNamed(Scope scope, String name) {
        return scope.target().registers.banks().stream()
                .map(Kind.Bank::name)
                .toList()
                .indexOf(name);
    }

    /** A family may stand for a view. Its case's text then names one, and what follows a dot there is printed too. */
    private void appendRegister(Scope scope, String path, Kind.Bank bank, String written, Expr where) {
        List<String> names = bank.views().stream().map(Kind.Bank.View::name).toList();
        String text = !names.contains(written) && scope.bindings().get(written) instanceof Binding.Picked family
                ? textOf(family.picked(), 0, where)
                : written;
        String view = text.contains(".") ? text.substring(0, text.indexOf('.')) : text;
        if (!view.isEmpty() && !names.contains(view)) {
            throw where.span().problem(Tag.TEMPLATE, Suggestions.unknown("view of " + bank.name(), view, names));
        }
        int number = view.isEmpty() ? bank.viewOf(types.getOrDefault(path, bank.widest())) : names.indexOf(view) + 1;
        add(values.of(Terms.operand(path)), number, NO_CHOICES);
        fixed.append(text.substring(view.length()));
    }

    private void appendTerm(Term term, int piece, Expr where) {
        Kind.Family family = term.sort().family();
        if (family == null && piece != Table.NONE) {
            throw where.span().problem(Tag.TEMPLATE, "only a case has numbered pieces");
        }
        if (term instanceof Term.Known known) {
            fixed.append(
                    family == null
                            ? Long.toString(known.value())
                            : textOf(family.cases().get((int) known.value()), piece, where));
        } else {
            Stream<Kind.Case> cases = family == null ? Stream.empty() : family.cases().stream();
            add(
                    values.of(term),
                    0,
                    cases.map(each -> textOf(each, piece, where)).toArray(String[]::new));
        }
    }

    private static String textOf(Kind.Case picked, int piece, Expr where) {
        String[] parts = picked.asm().split("\\|", -1);
        if (piece >= parts.length) {
            throw where.span().problem(Tag.TEMPLATE, "the text of " + picked.name() + " has no piece " + piece);
        }
        return parts[Math.max(piece, 0)];
    }
}
