package dev.inlay.processor.syntax;

import dev.inlay.dsl.internal.table.NameList;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;

/** Jazzer's entry to every parser of annotation strings. A {@link Problem} is the only thing that may go wrong. */
public final class ParserFuzzer {
    private static final List<Consumer<Text>> PARSERS = List.of(
            ExprParser::statements,
            text -> ExprParser.expression(text, 0),
            Template::parse,
            Bits::parseWords,
            Bits::parsePiece,
            Bits::parseDigits,
            text -> NameList.expand(text.value()));

    private ParserFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Text text = new Text(new String(input, StandardCharsets.UTF_8), null);
        Problems problems = new Problems();
        PARSERS.forEach(parser -> problems.attempt(() -> parser.accept(text)));
    }
}
