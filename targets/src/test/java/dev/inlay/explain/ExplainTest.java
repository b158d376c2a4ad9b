package dev.inlay.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Browser;
import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

class ExplainTest {
    private static final String NAME = "<b>größe</b>";
    private static final String CALLEE = "</script><img src=x>";
    private static final String IR = """
            declare void @"%2$s"(i64)

            define i64 @"%1$s"(ptr %%p, i64 %%n) {
              %%at = getelementptr i8, ptr %%p, i64 24
              %%value = load i64, ptr %%at
              %%mixed = xor i64 %%value, 77
              call void @"%2$s"(i64 %%mixed)
              ret i64 %%n
            }
            """.formatted(NAME, CALLEE);

    @ParameterizedTest
    @EnumSource
    void textShowsEachStageAndTheChoices(Platform platform) {
        Command command = Command.runWithInput(IR, "explain", "-", "--function", NAME, "-march=" + platform.target());

        assertThat(command.err()).isEmpty();
        assertThat(command.out())
                .containsSubsequence(
                        "; IR",
                        "%value = load",
                        "; DAG",
                        "folded into",
                        "chosen, at cost",
                        "; Before allocation",
                        "; After allocation",
                        CALLEE);
    }

    @Test
    void namesTheRewritesThatFire() {
        String ir = "define i32 @f(i32 %x) { %a = xor i32 %x, 9  %b = xor i32 %a, %x  %c = mul i32 %b, 8  ret i32 %c }";

        assertThat(Command.runWithInput(ir, "explain", "-", "--function", "f").out())
                .contains("rewritten by scale");
        assertThat(Command.runWithInput(ir, "explain", "-", "--function", "f", "-O3")
                        .out())
                .contains("rewritten by xorTwice");
    }

    @Test
    void saysWhatIsMissing() {
        assertThat(Command.runWithInput(IR, "explain", "-", "--function", CALLEE))
                .isEqualTo(new Command(1, "", "<stdin>: error: no function named '" + CALLEE + "' is defined\n"));
        Command bare = Command.runWithInput(IR, "explain", "-");
        assertThat(bare.status()).isEqualTo(2);
        assertThat(bare.err()).contains("explain needs --function NAME");
    }

    @Test
    void aClickMarksEveryStageAndListsThePatterns(@TempDir Path folder) {
        Path page = folder.resolve("page.html");
        Command command =
                Command.runWithInput(IR, "explain", "-", "--function", NAME, "-march=riscv64", "-o", page.toString());
        assertThat(command.err()).isEmpty();

        Browser browser = Browser.open(page);
        assertThat(browser.texts("h1")).containsExactly(NAME);
        assertThat(browser.all("b, img")).isEmpty();
        assertThat(browser.scrollsSideways()).isFalse();

        browser.showing("#emitted .item", "xori").click();
        assertThat(browser.texts("#ir .marked")).containsExactly("%mixed = xor i64 %value, 77");
        assertThat(browser.texts("#dag .marked text")).anyMatch(label -> label.endsWith("xor.i64"));
        assertThat(browser.all("#selected .marked")).hasSize(1);
        assertThat(browser.texts("#choices td"))
                .anyMatch(cell -> cell.startsWith("chosen"))
                .anyMatch(cell -> cell.startsWith("costs"));

        browser.showing("#dag g", "load.i64").click();
        assertThat(browser.texts("#ir .marked")).hasSize(2);
        assertThat(browser.texts("#emitted .marked")).singleElement().asString().matches("ld .*24\\(a0\\)");

        browser.showing("#ir .item", "xor").click();
        browser.press(Keys.ARROW_DOWN);
        assertThat(browser.texts("#emitted .marked")).anyMatch(line -> line.contains(CALLEE));
        assertThat(browser.complaints()).isEmpty();
    }
}
