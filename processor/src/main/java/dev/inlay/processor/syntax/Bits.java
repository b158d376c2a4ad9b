package dev.inlay.processor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One word of an encoding, most significant bit first. */
public record Bits(Span span, List<Item> items) {
    /** A part of a word. */
    public sealed interface Item {}

    /** Literal bits. */
    public record Digits(long value, int width) implements Item {}

    /** The bits of a value, from {@code high} down to {@code low}; all of them if {@code high} is negative. */
    public record Slice(Expr value, int high, int low) implements Item {
        public boolean isWhole() {
            return high < 0;
        }
    }

    /** A relocation at the start of the word. */
    public record Relocate(Expr.Name relocation, List<Expr> arguments) implements Item {}

    /** Words separated by {@code ;}. */
    public static List<Bits> parseWords(Text text) {
        Scanner in = new Scanner(text);
        List<Bits> words = new ArrayList<>();
        while (!in.atEnd()) {
            words.add(word(in));
            in.take(";");
        }
        return words;
    }

    /** A piece of a compound operand, written {@code name = bits}. */
    public static Map.Entry<String, Bits> parsePiece(Text text) {
        Scanner in = new Scanner(text);
        String name = in.word("the piece's name");
        in.expect("=");
        Bits bits = word(in);
        if (!in.atEnd()) {
            throw in.expected("the end");
        }
        return Map.entry(name, bits);
    }

    /** Nothing but literal bits, as a case has. */
    public static Digits parseDigits(Text text) {
        Scanner in = new Scanner(text);
        Digits all = new Digits(0, 0);
        while (!in.atEnd()) {
            Span span = in.span();
            Digits next = digits(in);
            if (all.width + next.width > Long.SIZE) {
                throw span.problem(Problem.Tag.ENCODING, "a case has at most 64 bits");
            }
            all = new Digits(all.value << next.width | next.value, all.width + next.width);
        }
        return all;
    }

    private static Bits word(Scanner in) {
        Span span = in.span();
        List<Item> items = new ArrayList<>();
        while (!in.atEnd() && !in.sees(";")) {
            ExprParser parser = new ExprParser(in);
            if (in.take("@")) {
                items.add(new Relocate(parser.name(), parser.arguments()));
            } else if (in.take("{")) {
                items.add(slice(in, parser.expression()));
                in.expect("}");
            } else {
                items.add(digits(in));
            }
        }
        return new Bits(span, items);
    }

    private static Slice slice(Scanner in, Expr value) {
        Span span = in.span();
        if (!in.take("[")) {
            return new Slice(value, -1, 0);
        }
        long high = in.number();
        long low = in.take(":") ? in.number() : high;
        in.expect("]");
        if (low < 0 || high < low || high >= Long.SIZE) {
            throw span.problem(Problem.Tag.SYNTAX, "a slice is [high:low], with 63 >= high >= low");
        }
        return new Slice(value, (int) high, (int) low);
    }

    private static Digits digits(Scanner in) {
        Span span = in.span();
        String word = in.word("bits, '{' or '@'").replace("_", "");
        if (word.matches("0x\\p{XDigit}{1,16}")) {
            return new Digits(Long.parseUnsignedLong(word.substring(2), 16), 4 * (word.length() - 2));
        }
        if (word.matches("[01]{1,64}")) {
            return new Digits(Long.parseUnsignedLong(word, 2), word.length());
        }
        throw span.problem(
                Problem.Tag.SYNTAX, "'" + word + "' is neither binary nor hexadecimal; an operand goes in braces");
    }
}
