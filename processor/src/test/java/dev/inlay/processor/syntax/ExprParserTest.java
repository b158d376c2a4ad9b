package dev.inlay.processor.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExprParserTest {
    private static String grouped(Expr expr) {
        if (expr instanceof Expr.Operator operator) {
            return operator.operands().stream()
                    .map(ExprParserTest::grouped)
                    .collect(Collectors.joining(" ", "[" + operator.symbol() + " ", "]"));
        }
        return expr instanceof Expr.Literal literal ? Long.toString(literal.value()) : expr.toString();
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " -> ",
            value = {
                "a - b - c -> [- [- a b] c]",
                "a + b << 2 & 7 -> [& [<< [+ a b] 2] 7]",
                "a || b && c == 1 -> [|| a [&& b [== c 1]]]",
                "a >>> 1 >= -0x10 -> [>= [>>> a 1] -16]",
                "a ? b : c ? m.base : 0b11 -> [? a b [? c m.base 3]]",
                "!a | ~b * 1_000L -> [| [! a] [* [~ b] 1000]]"
            })
    void operatorsGroupAsInJava(String text, String expected) {
        assertThat(grouped(ExprParser.expression(new Text(text, null), 0))).isEqualTo(expected);
    }

    @Test
    void aLongChainOfOperatorsIsRefused() {
        assertThatThrownBy(() -> ExprParser.expression(new Text("a" + "+a".repeat(20_000), null), 0))
                .hasMessageContaining("nest at most");
    }

    @Test
    void randomTextGivesATreeOrAProblem() {
        List<String> tokens = List.of(
                "a", "add", "(", ")", ",", ";", "=", "{", "}", "[", "]", ":", "@", ".", "..", "0", "1", "0x", "-", "<<",
                "?", " ", "\n", "é", "😀", "_");
        Random random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            String text = random.ints(random.nextInt(12), 0, tokens.size())
                    .mapToObj(tokens::get)
                    .collect(Collectors.joining());
            assertThatCode(() -> ParserFuzzer.fuzzerTestOneInput(text.getBytes(StandardCharsets.UTF_8)))
                    .as(text)
                    .doesNotThrowAnyException();
        }
    }
}
