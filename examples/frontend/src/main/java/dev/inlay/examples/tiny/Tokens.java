package dev.inlay.examples.tiny;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Tiny program as a sequence of words, numbers and symbols. */
final class Tokens {
    /** A fault in the program. Its message starts with the line. */
    static final class Mistake extends RuntimeException {
        private static final long serialVersionUID = 1;

        Mistake(long line, String message) {
            super(line + ": error: " + message);
        }
    }

    private static final Pattern TOKEN = Pattern.compile("(?:\\s++|#.*+)*+(\\w+|[<>=!]=|\\S|$)");

    private final String text;
    private final Matcher matcher;

    Tokens(String text) {
        this.text = text;
        this.matcher = TOKEN.matcher(text);
        matcher.find();
    }

    /** The next token, which is empty at the end. */
    String peek() {
        return matcher.group(1);
    }

    String take() {
        String token = peek();
        matcher.find(matcher.end());
        return token;
    }

    boolean accept(String token) {
        boolean found = peek().equals(token);
        if (found) {
            take();
        }
        return found;
    }

    void expect(String token) {
        if (!accept(token)) {
            throw mistake("expected '" + token + "', but found '" + peek() + "'");
        }
    }

    String name() {
        if (!peek().matches("[A-Za-z_]\\w*")) {
            throw mistake("expected a name, but found '" + peek() + "'");
        }
        return take();
    }

    /** Reads a list in parentheses, with commas between its items. */
    void parenthesised(Runnable item) {
        expect("(");
        for (boolean first = true; !accept(")"); first = false) {
            if (!first) {
                expect(",");
            }
            item.run();
        }
    }

    Mistake mistake(String message) {
        return new Mistake(
                text.chars()
                                .limit(matcher.start(1))
                                .filter(next -> next == '\n')
                                .count()
                        + 1,
                message);
    }
}
