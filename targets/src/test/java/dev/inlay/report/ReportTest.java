package dev.inlay.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Browser;
import dev.inlay.testing.Platform;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.WebElement;

/** Reads the reports that this module's build wrote. */
@Tag("long")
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

    private static Browser open(String target) {
        return Browser.open(REPORTS.resolve(target).resolve("index.html"));
    }

    @Test
    void thePageUnfoldsAndSearches() {
        Browser browser = open("riscv64");
        assertThat(browser.scrollsSideways()).isFalse();

        browser.showing(".matrix .expanded summary", "").click();
        assertThat(browser.texts(".matrix .expanded[open] code"))
                .singleElement()
                .asString()
                .contains("(a");
        browser.all("[data-find='op:mul']").get(0).click();
        assertThat(browser.texts("#patterns .group[open] b")).containsExactly("mul");

        browser.all("nav a[href='#instructions']").get(0).click();
        browser.all("#instructions input").get(0).sendKeys("addiw {d}");
        assertThat(browser.texts("#instructions .group[open]:not([hidden]) b"))
                .contains("Addiw")
                .doesNotContain("Addi");
        assertThat(browser.texts("#instructions .group:not([hidden]) tbody tr:not([hidden])"))
                .anyMatch(row -> row.contains("c[11:0] a[4:0] 000 d[4:0] 0011011"));

        browser.all("nav a[href='#automaton']").get(0).click();
        browser.showing("#automaton > .state > summary", "").click();
        WebElement match = browser.showing("#automaton > .state > .state > div", "");
        assertThat(match.isDisplayed()).isFalse();
        browser.showing("#automaton > .state > .state > summary", "").click();
        assertThat(match.getText()).contains("=> Li, cost 1");

        assertThat(browser.scrollsSideways()).isFalse();
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void everyOpcodeShowsItsBitsAndItsMeaning() {
        Browser browser = open("x86_64");
        assertThat(browser.texts("#record-Lea td:nth-child(5)"))
                .isNotEmpty()
                .allMatch(bits -> bits.contains("; 0x8D; "));
        assertThat(browser.texts("#record-Lea td:nth-child(2)")).contains("i32", "i64");
        assertThat(browser.texts("#record-Lea td:nth-child(6)")).allMatch(bytes -> bytes.matches("\\d(–\\d)?"));
        assertThat(browser.texts("#instructions td:nth-child(3), #instructions summary code"))
                .noneMatch(String::isBlank)
                .contains("the role push")
                .anyMatch(meaning -> meaning.startsWith("llvm.x86."));
    }

    @Test
    void everyOperationsLinkLeadsToPatterns() {
        Browser browser = open("x86_64");
        assertThat(browser.run("""
                return [...document.querySelectorAll(".matrix a")].map(link => link.dataset.find)
                    .filter(key => !document.querySelector(`#patterns [data-keys~="${key}"]`));
                """)).isEqualTo(List.of());
        browser.all("[data-find='op:ult']").get(0).click();
        assertThat(browser.texts("#patterns .group[open] tbody tr:not([hidden])"))
                .isNotEmpty()
                .allMatch(row -> row.contains("ult."));
        assertThat(browser.isInView(browser.showing("#patterns .group[open] tbody tr:not([hidden])", "")))
                .isTrue();
    }

    @Test
    void linksLeadFromARecordToItsPathAndOnToItsOperandsAutomaton() {
        Browser browser = open("x86_64");
        String found = "#automaton .state[open] > div:not([hidden])";
        browser.all("#automaton input").get(0).sendKeys("bswap.i64");
        assertThat(browser.texts(found)).isNotEmpty().allMatch(line -> line.contains("bswap.i64"));

        browser.run("document.getElementById('record-Load').scrollIntoView()");
        browser.showing("#record-Load summary", "").click();
        browser.showing("#record-Load a", "Its paths").click();
        assertThat(browser.texts(found)).isNotEmpty().allMatch(line -> line.contains("Load"));

        browser.showing(found + " a", "Memory.i64").click();
        WebElement operand = browser.showing(":target[open] > summary", "start of Memory.i64");
        assertThat(browser.isInView(operand)).isTrue();

        browser.showing(":target > div a", "=> Based").click();
        assertThat(browser.isInView(browser.showing("tr:target", "Based"))).isTrue();
        browser.showing("tr:target a", "path").click();
        assertThat(browser.isInView(browser.showing("div:target", "=> Based"))).isTrue();
        assertThat(browser.complaints()).isEmpty();
    }
}
