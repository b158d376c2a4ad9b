package dev.inlay.processor.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assembly text with holes. Each hole follows the text of its own part; the last part has none. */
public record Template(Text text, List<Part> parts) {
    /** Fixed text, then a value that prints through a view, or through its usual one if that is empty. */
    public record Part(String text, @Nullable Expr value, String view) {}

    public static Template parse(Text text) {
        String source = text.value();
        Scanner in = new Scanner(text);
        List<Part> parts = new ArrayList<>();
        StringBuilder fixed = new StringBuilder();
        int position = 0;
        while (position < source.length()) {
            char letter = source.charAt(position++);
            boolean brace = letter == '{' || letter == '}';
            if (!brace || source.startsWith(String.valueOf(letter), position)) {
                fixed.append(letter);
                position += brace ? 1 : 0;
                continue;
            }
            if (letter == '}') {
                throw text.at(position - 1).problem(Problem.Tag.SYNTAX, "'}' closes nothing; write '}}' for a brace");
            }
            in.moveTo(position);
            Expr value = new ExprParser(in).expression();
            parts.add(new Part(fixed.toString(), value, in.take(":") ? in.word("a view") : ""));
            in.expect("}");
            position = in.position();
            fixed.setLength(0);
        }
        parts.add(new Part(fixed.toString(), null, ""));
        return new Template(text, parts);
    }
}
