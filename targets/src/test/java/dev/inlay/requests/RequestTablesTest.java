package dev.inlay.requests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import dev.inlay.dsl.Request.Kind;
import dev.inlay.dsl.Request.Verdict;
import dev.inlay.internal.ir.Attribute;
import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.requests.KeywordAttributes;
import dev.inlay.internal.ir.requests.ModuleRequests;
import dev.inlay.internal.ir.requests.QuotedAttributes;
import dev.inlay.internal.ir.requests.RequestTable.Row;
import dev.inlay.internal.ir.requests.Triple;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the tables of requests to the manual, to what the compiler does, and to the names that LLVM knows. */
class RequestTablesTest {
    private static final String MARK = "<!-- RequestTablesTest writes the rest of this page. -->\n";
    private static final String FUNCTION = "define void @f() %s { ret void }";

    @TempDir
    Path folder;

    @Test
    void theManualPrintsTheTables() throws IOException {
        checkPage("requests.md", RequestPages.general());
        checkPage("features.md", RequestPages.ofTargets());
    }

    @Test
    void everyAttributeThatTheReaderKeepsHasARow() {
        assertThat(Attribute.values())
                .allMatch(attribute -> KeywordAttributes.TABLE.find(Spelling.keyword(attribute), "") != null);
    }

    @ParameterizedTest
    @EnumSource
    void aConventionIsDeclaredDerivedOrRefusedByName(Platform platform) {
        Inlay inlay = platform.compiler().build();
        TableMachine machine = RequestPages.machine(platform);
        for (CallingConvention convention : CallingConvention.all()) {
            if (!convention.isDerivable() && machine.convention(convention.name()) == null) {
                for (String spelling : List.of(convention.keyword(), "cc " + convention.number())) {
                    assertThat(inlay.compile("f.ll", "define " + spelling + " void @f() { ret void }")
                                    .diagnostics()
                                    .toString())
                            .contains(convention.keyword() + " is not supported");
                }
            }
        }
        assertThat(inlay.compile("f.ll", "define x86_64_sysvcc void @f() { ret void }")
                        .succeeded())
                .isEqualTo(platform == Platform.X86_64);
    }

    @Test
    void eachRefusedNameIsAnErrorWithItsReason() {
        Inlay inlay = Platform.RISCV64.compiler().build();
        checkRefusals(inlay, KeywordAttributes.TABLE.rows(), FUNCTION::formatted);
        checkRefusals(inlay, QuotedAttributes.OF_DEFINITIONS.rows(), name -> FUNCTION.formatted(quoted(name)));

        checkRefusals(inlay, ModuleRequests.FLAGS.rows(), RequestTablesTest::moduleFlag);
        checkRefusals(inlay, ModuleRequests.METADATA.rows(), name -> FUNCTION.formatted("!" + name + " !{}"));
        checkRefusals(Inlay.builder().build(), Triple.TABLE.rows(), "target triple = \"aarch64-pc-%s\""::formatted);
    }

    @ParameterizedTest
    @EnumSource
    void eachNameThatATargetRefusesIsAnErrorWithItsReason(Platform platform) {
        Inlay inlay = platform.compiler().build();
        TableMachine machine = RequestPages.machine(platform);
        checkRefusals(inlay, RequestPages.features(machine), name -> with("target-features", "+" + name));
        checkRefusals(inlay, RequestPages.rows(machine, Kind.PROCESSOR), name -> with("target-cpu", name));
        checkRefusals(inlay, RequestPages.rows(machine, Kind.ATTRIBUTE), name -> FUNCTION.formatted(quoted(name)));
        checkRefusals(inlay, RequestPages.rows(machine, Kind.MODULE_FLAG), RequestTablesTest::moduleFlag);
        checkRefusals(
                inlay,
                RequestPages.rows(machine, Kind.CALL_ATTRIBUTE),
                name -> "define void @f(ptr %p) { call void %p() " + quoted(name) + " ret void }");
    }

    @ParameterizedTest
    @EnumSource
    void harmlessFeaturesAreAcceptedInSilence(Platform platform) {
        List<String> names = names(RequestPages.features(RequestPages.machine(platform)), Verdict.HARMLESS);
        Inlay inlay = platform.compiler().build();
        Result result = inlay.compile("test.ll", with("target-features", "+" + String.join(",+", names)));
        assertThat(result.diagnostics()).isEmpty();
        assertThat(result.text())
                .isEqualTo(inlay.compile("test.ll", FUNCTION.formatted("")).text());
    }

    @ParameterizedTest
    @EnumSource
    void everyFeatureAndProcessorOfLlvmHasARow(Platform platform) {
        String[] help = Tools.attempt(folder, List.of("llc-22", "-mtriple=" + platform.target(), "-mattr=help"))
                .output()
                .split("Available features", -1);
        TableMachine machine = RequestPages.machine(platform);
        assertThat(names(RequestPages.rows(machine, Kind.PROCESSOR), Verdict.values()))
                .hasSameElementsAs(listed(help[0]));
        assertThat(names(RequestPages.features(machine), Verdict.values())).containsAll(listed(help[1]));
    }

    private static List<String> listed(String help) {
        List<String> names = Pattern.compile("(?m)^  (\\S+) +- ")
                .matcher(help)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(names).isNotEmpty();
        return names;
    }

    private static List<String> names(List<Row> rows, Verdict... verdicts) {
        return rows.stream()
                .filter(row -> List.of(verdicts).contains(row.verdict()))
                .flatMap(row -> row.names().stream())
                .toList();
    }

    private static void checkRefusals(Inlay inlay, List<Row> rows, UnaryOperator<String> module) {
        for (Row row : rows) {
            for (String name : row.verdict() == Verdict.REFUSED ? row.names() : List.<String>of()) {
                Result result = inlay.compile("test.ll", module.apply(name));
                assertThat(result.succeeded()).as(name).isFalse();
                assertThat(result.diagnostics().get(0).message())
                        .contains(name)
                        .endsWith("is not supported: " + row.reason());
            }
        }
    }

    private static String quoted(String name) {
        return "\"" + name + "\"";
    }

    private static String with(String attribute, String value) {
        return FUNCTION.formatted(quoted(attribute) + "=" + quoted(value));
    }

    private static String moduleFlag(String name) {
        return "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !" + quoted(name) + ", i32 4}";
    }

    /** With {@code -DupdateManual=true} the page is rewritten first. */
    private static void checkPage(String name, String tables) throws IOException {
        Path page = Stream.of(Path.of("docs", name), Path.of("..", "docs", name))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        String text = Files.readString(page);
        String expected = text.substring(0, text.indexOf(MARK) + MARK.length()) + tables;
        if (Boolean.getBoolean("updateManual")) {
            Files.writeString(page, expected);
        }
        assertThat(Files.readString(page))
                .as("%s; run this test with -DupdateManual=true", name)
                .isEqualTo(expected);
    }
}
