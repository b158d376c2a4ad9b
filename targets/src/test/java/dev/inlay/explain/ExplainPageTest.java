package dev.inlay.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Browser;
import dev.inlay.testing.Command;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Clicks on the instructions that no pattern made as they stand. */
@Tag("long")
class ExplainPageTest {
    private static final String IR = """
            declare i32 @printf(ptr, ...)
            @format = constant [3 x i8] c"%d\\00"

            define i32 @main(i32 %a, i32 %b, ptr %p, ptr %q) {
            entry:
              %rest = urem i32 %b, 10
              %tenth = udiv i32 %b, 10
              %eighth = udiv i32 %a, 8
              %sixteenth = lshr i32 %eighth, 1
              %early = load i32, ptr %p
              store i32 %tenth, ptr %q
              %first = add i32 %early, %sixteenth
              %device = load volatile i32, ptr %q
              %second = xor i32 %first, %device
              %shared = load i32, ptr %p
              %third = sub i32 %second, %shared
              %fourth = mul i32 %third, %shared
              %less = icmp slt i32 %fourth, %rest
              br i1 %less, label %print, label %done
            print:
              %real = sitofp i32 %a to double
              %sum = add i32 %a, %b
              %count = call i32 (ptr, ...) @printf(ptr @format, i32 %sum, i32 %a, i32 %b)
              %whole = fptosi double %real to i32
              %total = add i32 %whole, %a
              ret i32 %total
            done:
              ret i32 %second
            }
            """;

    @TempDir
    Path folder;

    private Browser open(String ir) {
        Path page = folder.resolve("page.html");
        Command command =
                Command.runWithInput(ir, "explain", "-", "--function", "@main", "-march=x86-64", "-o", page.toString());
        assertThat(command.err()).isEmpty();
        return Browser.open(page);
    }

    /** Clicks on a line, and gives the panel's text. */
    private static String click(Browser browser, String selector, String text) {
        browser.showing(selector, text).click();
        return browser.texts("#choices").get(0);
    }

    @Test
    void rewrittenInstructionsLeadToTheirCode() {
        Browser browser = open(IR);
        assertThat(click(browser, "#ir .item", "icmp")).contains("slt.i32", "chosen");
        assertThat(browser.texts("#emitted .marked")).anyMatch(line -> line.startsWith("cmpl"));
        assertThat(browser.texts("#dag .marked text")).anyMatch(label -> label.endsWith("slt.i32"));

        assertThat(click(browser, "#ir .item", "%tenth = udiv")).contains("its value is that of %rest = urem");
        assertThat(browser.all("#dag .marked")).isNotEmpty();

        assertThat(click(browser, "#ir .item", "%eighth = udiv"))
                .contains("rewritten together with %sixteenth", "chosen");
        assertThat(browser.texts("#emitted .marked")).singleElement().asString().startsWith("shrl $4");
    }

    @Test
    void addedAndChangedInstructionsSayWhatTheyAre() {
        Browser browser = open(IR);
        assertThat(click(browser, "[data-role='spill %real']", "(%rsp)")).startsWith("A spill: %real");
        assertThat(browser.texts("#ir .marked")).singleElement().asString().startsWith("%real = sitofp");
        assertThat(click(browser, "[data-role='reload %real']", "(%rsp)")).startsWith("A reload: %real");
        assertThat(click(browser, "[data-role='copy %a']", "mov")).startsWith("A copy: %a");
        assertThat(click(browser, "[data-role=prologue]", "push")).startsWith("The prologue");
        assertThat(click(browser, "[data-role=epilogue]", "pop"))
                .startsWith("The epilogue")
                .doesNotContain("return()");
        assertThat(click(browser, "[data-role^='was Alu']", "lea"))
                .containsPattern("^Register allocation changed Alu.* into Lea.* spares a copy");
        assertThat(browser.texts("#emitted .item:not([data-tiles], [data-role])"))
                .isEmpty();
    }

    @Test
    void aLoadThatWasNotFoldedNamesTheCause() {
        Browser browser = open(IR);
        String store = "cannot move past store i32 %tenth, ptr %q";
        assertThat(click(browser, "#ir .item", "%early = load")).contains(store);
        assertThat(click(browser, "#ir .item", "%first = add")).contains(store);
        assertThat(click(browser, "#ir .item", "%device = load")).contains("it is volatile");
        assertThat(click(browser, "#ir .item", "%shared = load")).contains("also used by %fourth = mul");
        assertThat(click(browser, "#ir .item", "%third = sub"))
                .contains("also used by %fourth")
                .doesNotContain("also used by %third");
    }

    @Test
    void thePanelNamesGlobalsAndLinesAndStartsAtItsTop() {
        Browser browser = open(IR);
        assertThat(click(browser, "#emitted .item", "call"))
                .contains("@printf")
                .containsPattern("Control.java:\\d+")
                .doesNotContain("global");

        click(browser, "#ir .item", "urem");
        String panel = "document.getElementById('choices').scrollTop";
        assertThat(browser.run(panel + " = 60; return " + panel)).isEqualTo(60L);
        click(browser, "#ir .item", "icmp");
        assertThat(browser.run("return " + panel)).isEqualTo(0L);
    }

    @Test
    void arrowKeysGoOnFromARoundedBox() {
        Browser browser = open(IR);
        click(browser, "#dag .mention", "@format");
        browser.press(Keys.ARROW_DOWN);
        assertThat(browser.texts("#ir .marked")).containsExactly("%sum = add i32 %a, %b");
        browser.press(Keys.ARROW_DOWN);
        assertThat(browser.texts("#ir .marked")).singleElement().asString().contains("@printf");
        browser.press(Keys.ARROW_UP);
        assertThat(browser.texts("#ir .marked")).containsExactly("%sum = add i32 %a, %b");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aLargeFunctionIsDrawnOnlyWhereItIsSeen() {
        String blocks = IntStream.range(0, 400)
                .mapToObj(index -> """
                        b%1$d:
                          %%v%1$d = load volatile i32, ptr %%p
                          %%c%1$d = icmp eq i32 %%v%1$d, %1$d
                          br i1 %%c%1$d, label %%b400, label %%b%2$d
                        """.formatted(index, index + 1))
                .collect(Collectors.joining());
        Browser browser = open("define void @main(ptr %p) {\n" + blocks + "b400:\n  ret void\n}\n");
        assertThat(browser.texts("#dag svg")).hasSizeBetween(1, 150);

        assertThat(click(browser, "#ir .item", "%c390 = icmp")).contains("chosen");
        assertThat(browser.isInView(browser.showing("#dag .marked:not(.mention)", "")))
                .isTrue();
        assertThat(browser.isInView(browser.showing("#emitted .marked", "$390")))
                .isTrue();
        assertThat(browser.complaints()).isEmpty();
    }
}
