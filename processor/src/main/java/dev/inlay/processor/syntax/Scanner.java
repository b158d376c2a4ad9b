package dev.inlay.processor.syntax;

/** A cursor in a string. Every method that reads a token skips the white space before it. */
final class Scanner {
    private final Text text;
    private final String source;
    private int position;

    Scanner(Text text) {
        this.text = text;
        this.source = text.value();
    }

    /** The position of the next token. */
    Span span() {
        while (position < source.length() && Character.isWhitespace(source.charAt(position))) {
            position++;
        }
        return text.at(position);
    }

    void moveTo(int offset) {
        position = offset;
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return span().offset() == source.length();
    }

    boolean sees(String token) {
        return source.startsWith(token, span().offset());
    }

    boolean seesDigit() {
        return !atEnd() && source.charAt(position) >= '0' && source.charAt(position) <= '9';
    }

    boolean seesName() {
        return !atEnd() && Character.isJavaIdentifierStart(source.charAt(position));
    }

    boolean take(String token) {
        boolean found = sees(token);
        position += found ? token.length() : 0;
        return found;
    }

    void expect(String token) {
        if (!take(token)) {
            throw expected("'" + token + "'");
        }
    }

    /** Letters and digits. */
    String word(String what) {
        int start = span().offset();
        while (position < source.length() && Character.isJavaIdentifierPart(source.charAt(position))) {
            position++;
        }
        if (position == start) {
            throw expected(what);
        }
        return source.substring(start, position);
    }

    Expr.Literal literal() {
        Span start = span();
        long value = number();
        String digits = source.substring(start.offset(), position).replaceAll("_|L$", "");
        return new Expr.Literal(
                start, value, value >= 0 && digits.matches("0[xb]\\p{XDigit}+|[1-9]\\d*") ? digits : "");
    }

    long number() {
        Span start = span();
        String word = word("a number");
        int radix = word.startsWith("0x") ? 16 : word.startsWith("0b") ? 2 : 10;
        try {
            return Long.parseUnsignedLong(word.substring(radix == 10 ? 0 : 2).replaceAll("_|L$", ""), radix);
        } catch (NumberFormatException malformed) {
            throw start.problem(Problem.Tag.SYNTAX, "'" + word + "' is not a number of at most 64 bits");
        }
    }

    Problem expected(String what) {
        String found = atEnd() ? "the end" : "'" + Character.toString(source.codePointAt(position)) + "'";
        return span().problem(Problem.Tag.SYNTAX, "expected " + what + ", but found " + found);
    }
}
