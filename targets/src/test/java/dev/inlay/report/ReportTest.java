package dev.inlay.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Browser;
import dev.inlay.testing.Platform;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.WebElement;

/** Reads the reports that this module's build wrote. */
class ReportTest {
    private static final Path REPORTS = Path.of(System.getProperty("reports", "target/inlay-report"));

    @ParameterizedTest
    @EnumSource
    void everyTargetHasAPageAndAListing(Platform platform) {
        Path folder = REPORTS.resolve(platform.target());
        assertThat(folder.resolve("index.html")).content(StandardCharsets.UTF_8).doesNotContain("class=\"missing\"");
        assertThat(folder.resolve("matcher.txt"))
                .content(StandardCharsets.UTF_8)
                .contains("\n  slot 0 is add.i64\n");
    }

    @Test
    void thePageUnfoldsAndSearches() {
        try (Browser browser = new Browser(REPORTS.resolve("riscv64/index.html").toAbsolutePath())) {
            assertThat(browser.scrollsSideways()).isFalse();

            browser.all(".matrix .expanded summary").get(0).click();
            assertThat(browser.texts(".matrix .expanded[open] code"))
                    .singleElement()
                    .asString()
                    .contains("(a");
            browser.all("[data-find=mul]").get(0).click();
            assertThat(browser.texts("#patterns .group[open] b")).containsExactly("mul");

            browser.all("nav a[href='#instructions']").get(0).click();
            browser.all("#instructions input").get(0).sendKeys("addiw {d}");
            assertThat(browser.texts("#instructions .group[open]:not([hidden]) b"))
                    .contains("Addiw")
                    .doesNotContain("Addi");
            assertThat(browser.texts("#instructions .group:not([hidden]) tbody tr:not([hidden])"))
                    .anyMatch(row -> row.contains("c[11:0] a[4:0] 000 d[4:0] 0011011"));

            browser.all("nav a[href='#automaton']").get(0).click();
            browser.all("#automaton > .state > summary").get(0).click();
            WebElement match = browser.all("#automaton > .state > .state > div").get(0);
            assertThat(match.isDisplayed()).isFalse();
            browser.all("#automaton > .state > .state > summary").get(0).click();
            assertThat(match.getText()).contains("=> Li, cost 1");

            assertThat(browser.scrollsSideways()).isFalse();
            assertThat(browser.complaints()).isEmpty();
        }
    }
}
