package dev.inlay.dsl.internal.legal;

import dev.inlay.dsl.ValueType;
import dev.inlay.dsl.internal.legal.Expansion.Step;
import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.dsl.internal.ops.Semantics;
import dev.inlay.dsl.internal.ops.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives one of the {@link Formulas} its types. One that is ill typed for an operation does not apply to it. */
final class FormulaReader {
    /** Stands for an argument that is a literal, until its neighbours give it a type. */
    private static final int LITERAL = -1;

    private final String text;
    private final ValueType type;
    private final List<Step> steps = new ArrayList<>();
    private final Map<String, Integer> names = new HashMap<>();
    private int position;
    private boolean wellTyped = true;

    private FormulaReader(String text, ValueType type) {
        this.text = text;
        this.type = type;
    }

    static @Nullable Expansion read(String formula, Op op, ValueType type, ValueType source, ValueType pointer) {
        FormulaReader reader = new FormulaReader(formula, type);
        ValueType first = op == Op.SELECT ? ValueType.I32 : op == Op.BLEND ? type.asInteger() : source;
        reader.input("a", op.isLoad() ? pointer : op == Op.SPLAT ? type.scalar() : first);
        reader.input("b", op.shape() == Shape.COUNTED ? ValueType.I32 : source);
        reader.input("c", source);
        int result = reader.statements();
        return reader.wellTyped && reader.typeOf(result) == type ? new Expansion(formula, reader.steps, result) : null;
    }

    private void input(String name, ValueType inputType) {
        names.put(name, add(new Step(Op.UNDEF, inputType, inputType, new int[0], 0)));
    }

    private int statements() {
        String word = word();
        while (accept('=')) {
            names.put(word, value(word()));
            accept(';');
            word = word();
        }
        return value(word);
    }

    private int value(String word) {
        return accept('(') ? application(word) : names.getOrDefault(word, LITERAL);
    }

    private int application(String head) {
        List<String> words = new ArrayList<>();
        List<Integer> arguments = new ArrayList<>();
        do {
            words.add(word());
            arguments.add(value(words.get(words.size() - 1)));
        } while (accept(','));
        accept(')');

        int dot = head.indexOf('.');
        String name = dot < 0 ? head : head.substring(0, dot);
        if (name.equals("neg") || name.equals("not")) {
            boolean negation = name.equals("neg");
            words.add(negation ? 0 : 1, negation ? "0" : "-1");
            arguments.add(negation ? 0 : 1, LITERAL);
            name = negation ? "sub" : "xor";
        }
        Op op = Op.valueOf(name.toUpperCase(Locale.ROOT));
        ValueType source = firstType(arguments, op == Op.SELECT || op == Op.BLEND ? 1 : 0);
        int[] operands = new int[arguments.size()];
        for (int index = 0; index < operands.length; index++) {
            boolean isCount = op.shape() == Shape.COUNTED && index == 1;
            operands[index] = arguments.get(index) == LITERAL
                    ? literal(words.get(index), isCount ? ValueType.I32 : source, source)
                    : arguments.get(index);
            wellTyped &= !isCount || typeOf(operands[index]) == ValueType.I32;
        }
        return step(op, dot < 0 ? resultType(op, source) : named(head.substring(dot + 1), source), source, operands);
    }

    private int step(Op op, ValueType result, ValueType read, int[] operands) {
        if (op == Op.BITCAST && result == read) {
            return operands[0];
        }
        Op actual = op == Op.SELECT && typeOf(operands[0]).isVector() ? Op.BLEND : op;
        ValueType source = op.shape().sourceOperand() < 0 ? result : read;
        wellTyped &=
                actual.accepts(result, source) && (actual != Op.BLEND || typeOf(operands[0]) == result.asInteger());
        return add(new Step(actual, result, source, operands, 0));
    }

    private ValueType firstType(List<Integer> arguments, int from) {
        for (int argument : arguments.subList(from, arguments.size())) {
            if (argument != LITERAL) {
                return typeOf(argument);
            }
        }
        return type;
    }

    private static ValueType resultType(Op op, ValueType source) {
        return switch (op) {
            case SEXT, ZEXT -> ValueType.I64;
            case FPEXT -> ValueType.F64;
            case FPTRUNC -> ValueType.F32;
            default -> op == Op.TRUNC || op.isLoad() ? ValueType.I32 : op.isCompare() ? Op.truthOf(source) : source;
        };
    }

    private ValueType named(String suffix, ValueType source) {
        return switch (suffix) {
            case "T" -> type;
            case "I" -> (source.isFloat() ? source : type).asInteger();
            default -> ValueType.valueOf(suffix.toUpperCase(Locale.ROOT));
        };
    }

    private int literal(String word, ValueType literalType, ValueType neighbour) {
        boolean isFloat = literalType.isFloat();
        long bits = isFloat ? floatBits(word, literalType) : integer(word, neighbour);
        return add(new Step(
                isFloat ? Op.FCONST : Op.CONST,
                literalType,
                literalType,
                new int[0],
                Semantics.wrap(bits, literalType)));
    }

    private static long integer(String word, ValueType literalType) {
        int width = literalType.laneBits();
        if (word.startsWith("W-")) {
            return width - Long.parseLong(word.substring(2));
        }
        return switch (word) {
            case "W" -> width;
            case "HALF" -> width / 2;
            case "LOW" -> (1L << width / 2) - 1;
            case "SIGN" -> Semantics.least(literalType);
            case "MAGNITUDE" -> ~Semantics.least(literalType);
            case "TRUE" -> literalType.isVector() ? -1 : 1;
            default -> Long.decode(word);
        };
    }

    private static long floatBits(String word, ValueType literalType) {
        boolean single = literalType.laneBits() == Float.SIZE;
        double value = switch (word) {
            case "WHOLE" -> single ? 0x1p23 : 0x1p52;
            case "NEARLY_HALF" -> single ? Math.nextDown(0.5f) : Math.nextDown(0.5);
            // The JDK reads hexadecimal floats with a regular expression, which costs a cold JVM 20 ms.
            default ->
                word.startsWith("0x1p")
                        ? Math.scalb(1.0, Integer.parseInt(word.substring(4)))
                        : Double.parseDouble(word);
        };
        return single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    private int add(Step step) {
        steps.add(step);
        return steps.size() - 1;
    }

    private ValueType typeOf(int step) {
        return steps.get(step).type();
    }

    private String word() {
        accept(' ');
        int start = position;
        while (position < text.length() && " =;,()".indexOf(text.charAt(position)) < 0) {
            position++;
        }
        String word = text.substring(start, position);
        accept(' ');
        return word;
    }

    private boolean accept(char symbol) {
        boolean found = position < text.length() && text.charAt(position) == symbol;
        position += found ? 1 : 0;
        return found;
    }
}
