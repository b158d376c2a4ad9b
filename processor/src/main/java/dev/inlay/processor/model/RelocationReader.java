package dev.inlay.processor.model;

import dev.inlay.dsl.Relocation;
import dev.inlay.dsl.internal.table.RelocationFormula;
import dev.inlay.dsl.internal.table.RelocationFormula.Kind;
import dev.inlay.dsl.internal.table.RelocationRow;
import dev.inlay.dsl.internal.table.RelocationRow.Slice;
import dev.inlay.dsl.internal.table.RelocationRow.Word;
import dev.inlay.processor.syntax.Bits;
import dev.inlay.processor.syntax.Expr;
import dev.inlay.processor.syntax.ExprParser;
import dev.inlay.processor.syntax.Problem.Tag;
import dev.inlay.processor.syntax.Suggestions;
import dev.inlay.processor.syntax.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Reads and checks what a {@code @Relocation} says of its formula and its field. */
final class RelocationReader {
    private static final Map<String, Kind> TERMS = Map.of(
            "S",
            Kind.SYMBOL,
            "A",
            Kind.ADDEND,
            "P",
            Kind.PLACE,
            "F",
            Kind.STORED,
            "TP",
            Kind.THREAD_POINTER,
            "TLS",
            Kind.THREAD_DATA,
            "GOT",
            Kind.TABLE);
    private static final Map<String, Kind> FUNCTIONS = Map.of("got", Kind.CELL, "at", Kind.PARTNER);
    private static final Map<String, Kind> OPERATORS = Map.of(
            "+", Kind.ADD,
            "-", Kind.SUBTRACT,
            "&", Kind.AND,
            "|", Kind.OR,
            "^", Kind.XOR,
            "<<", Kind.SHIFT_LEFT,
            ">>", Kind.SHIFT_RIGHT);

    private RelocationReader() {}

    static RelocationRow read(String name, Annotation relocation) {
        String data = relocation.string("data");
        Text formula = relocation.text("formula");
        Text field = relocation.text("field");
        Relocation.Range range = Relocation.Range.valueOf(relocation.string("range"));
        if (formula.isBlank() != field.isBlank()) {
            throw (field.isBlank() ? formula : field)
                    .problem(Tag.DECLARATION, "a relocation states both 'formula' and 'field', or neither");
        }
        if (formula.isBlank() && !data.equals("NONE")) {
            boolean absolute = data.startsWith("ABSOLUTE");
            formula = new Text(absolute ? "S + A" : data.startsWith("THREAD") ? "S + A - TLS" : "S + A - P", null);
            field = new Text(data.endsWith("64") ? "{v[63:0]}" : "{v[31:0]}", null);
            range = absolute ? Relocation.Range.SIGNED_OR_UNSIGNED : Relocation.Range.SIGNED;
        }
        if (Integer.bitCount(relocation.number("alignment")) != 1) {
            throw relocation.text("alignment").problem(Tag.DECLARATION, "an alignment is a power of two");
        }
        Text addendField = relocation.text("addendField");
        return new RelocationRow(
                name,
                relocation.number("value"),
                formula(ExprParser.expression(formula, 0), TERMS, FUNCTIONS),
                words(field, true),
                range,
                relocation.number("alignment"),
                words(addendField.isBlank() ? field : addendField, true),
                words(relocation.text("stub"), false));
    }

    private static RelocationFormula formula(Expr expr, Map<String, Kind> terms, Map<String, Kind> functions) {
        if (expr instanceof Expr.Literal literal) {
            return RelocationFormula.number(literal.value());
        } else if (expr instanceof Expr.Name name) {
            return RelocationFormula.of(lookUp("term", name, terms));
        } else if (expr instanceof Expr.Call call) {
            Kind function = lookUp("function", call.callee(), functions);
            if (call.arguments().size() != 1) {
                throw call.span().problem(Tag.SYNTAX, call.callee() + " takes one argument");
            }
            return RelocationFormula.of(function, formula(call.arguments().get(0), terms, functions));
        }
        Expr.Operator operator = (Expr.Operator) expr;
        RelocationFormula[] operands = operator.operands().stream()
                .map(operand -> formula(operand, terms, functions))
                .toArray(RelocationFormula[]::new);
        Kind kind = OPERATORS.get(operator.symbol());
        if (operator.symbol().equals("(")) {
            return operands[0];
        } else if (operator.symbol().equals("~")) {
            return RelocationFormula.of(Kind.XOR, operands[0], RelocationFormula.number(-1));
        } else if (kind == null) {
            throw operator.span().problem(Tag.SYNTAX, "a relocation has only the operators + - & | ^ ~ << >>");
        }
        return operands.length == 1
                ? RelocationFormula.of(kind, RelocationFormula.number(0), operands[0])
                : RelocationFormula.of(kind, operands);
    }

    private static Kind lookUp(String what, Expr.Name name, Map<String, Kind> known) {
        Kind kind = known.get(name.toString());
        if (kind == null) {
            throw name.span()
                    .problem(Tag.NAME, Suggestions.unknown(what, name.toString(), new TreeSet<>(known.keySet())));
        }
        return kind;
    }

    private static Word[] words(Text text, boolean isField) {
        return Bits.parseWords(text).stream().map(word -> word(word, isField)).toArray(Word[]::new);
    }

    private static Word word(Bits word, boolean isField) {
        List<Slice> slices = new ArrayList<>();
        long bits = 0;
        int position = 0;
        for (int index = word.items().size() - 1; index >= 0; index--) {
            Bits.Item item = word.items().get(index);
            if (item instanceof Bits.Digits digits && (!isField || digits.value() == 0)) {
                bits |= digits.value() << position;
                position += digits.width();
            } else if (item instanceof Bits.Slice slice && isField && !slice.isWhole()) {
                int width = slice.high() - slice.low() + 1;
                RelocationFormula value = formula(slice.value(), Map.of("v", Kind.VALUE), Map.of());
                slices.add(new Slice(value, slice.low(), width, position));
                position += width;
            } else {
                throw word.span()
                        .problem(
                                Tag.ENCODING,
                                isField
                                        ? "a field holds only zeros and slices, as in {v[11:0]}"
                                        : "a stub holds only literal bits");
            }
        }
        if (position == 0 || position % Byte.SIZE != 0 || position > Long.SIZE) {
            throw word.span().problem(Tag.ENCODING, "this word has " + position + " bits, and must fill 1 to 8 bytes");
        }
        return new Word(position / Byte.SIZE, bits, slices.toArray(Slice[]::new));
    }
}
