package dev.inlay.processor.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.processor.rewrite.Rewrite.Form;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles and proves the back end's generic rewrites. With {@code -Dregenerate} it writes their Java anew. */
class RewritesTest {
    private static final Path SOURCES =
            Path.of(Files.exists(Path.of("backend")) ? "backend" : "../backend", "src/main");

    /** The work that z3 may spend on one query, in its own units, which are the same on every run. */
    private static final int BUDGET = 20_000_000;

    private final RewriteReader reader = new RewriteReader();

    @TempDir
    Path folder;

    static List<String> topics() throws IOException {
        try (Stream<Path> files = Files.list(SOURCES.resolve("rewrites"))) {
            return files.map(file -> file.getFileName().toString().replace(".rules", ""))
                    .filter(topic -> !topic.equals("words") && topic.contains(System.getProperty("rewrites", "")))
                    .sorted()
                    .toList();
        }
    }

    @BeforeEach
    void readWords() throws IOException {
        read("words");
    }

    @ParameterizedTest
    @MethodSource("topics")
    void theJavaIsThatOfTheRules(String topic) throws IOException {
        for (Form form : Form.values()) {
            String java = new RewriteCompiler(reader, form).compile(topic, read(topic));
            Path file = SOURCES.resolve("java/dev/inlay/internal/" + form.home.replace('.', '/'))
                    .resolve(RewriteCompiler.className(form, topic) + ".java");
            if (System.getProperty("regenerate") != null) {
                Files.writeString(file, java);
            }
            assertThat(unformatted(Files.readString(file)))
                    .withFailMessage("%s is stale: run this test with -Dregenerate, then format", file)
                    .isEqualTo(unformatted(java));
        }
    }

    @ParameterizedTest
    @MethodSource("topics")
    void theManualListsTheRulesThatAreProvedOnlyOnNarrowTypes(String topic) throws IOException {
        List<String> manual = Files.readAllLines(SOURCES.resolve("../../../docs/optimizer.md"));
        for (Rewrite rule : read(topic)) {
            assertThat(manual.stream()
                            .filter(line -> line.startsWith("| `i") && line.contains("`" + rule.name() + "`"))
                            .map(line -> line.split("`", -1)[1]))
                    .as(rule.name())
                    .isEqualTo(rule.provedBits() < Long.SIZE ? List.of("i" + rule.provedBits()) : List.of());
        }
    }

    @Tag("long")
    @ParameterizedTest
    @MethodSource("topics")
    void z3ProvesEveryRule(String topic) throws IOException {
        assertThat(unproved(read(topic))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[ir]\nwrong: add.nsw(add.nsw(x, c), d) => add.nsw(x, c + d)",
                "[ir]\nwrong: sub.nsw(x, c) => add.nsw(x, -c)",
                "[ir]\nwrong: select(p, x, 0) => and(p, x)",
                "[ir]\nwrong: mul(x, 0) => udiv(0, x)",
                "[ir]\nwrong: shl(lshr(x, c), c) => x",
                "[dag]\nwrong: and(shl(x, y), 1) => x if ones(y) == 64 && (ones(x) & ~1) == 0",
                "[dag]\nwrong: ashr(x, y) => lshr(x, y) if signBits(x) > 1"
            })
    void z3RefutesAWrongRule(String rule) throws IOException {
        assertThat(unproved(reader.read(rule))).isNotEmpty().allMatch(verdict -> verdict.endsWith(": sat"));
    }

    @Test
    void aRuleThatIsRightOnlyWithoutPoisonIsProvedForTheDag() throws IOException {
        assertThat(unproved(reader.read("[dag]\nright: select(p, x, 0) => and(p, x) if isZeroOrOne(x)")))
                .isEmpty();
    }

    private List<Rewrite> read(String topic) throws IOException {
        return reader.read(Files.readString(SOURCES.resolve("rewrites/" + topic + ".rules")));
    }

    private static String unformatted(String java) {
        return java.replaceAll("import .*|//|\\s", "");
    }

    /** Each instance that z3 refutes or cannot settle, with its verdict. */
    private List<String> unproved(List<Rewrite> rules) throws IOException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(place -> Files.isExecutable(Path.of(place, "z3"))),
                "z3 is not installed");
        List<String> labels = new ArrayList<>();
        StringBuilder script = new StringBuilder("(set-option :rlimit " + BUDGET + ")\n");
        for (Rewrite rule : rules) {
            TypedRewrite typed = new TypedRewrite(rule, reader);
            for (Form form : rule.forms()) {
                List<int[]> choices = widths(typed, form);
                assertThat(choices).as("the widths for %s", rule.name()).isNotEmpty();
                for (String op : rule.family().isEmpty() ? List.of("") : rule.family()) {
                    for (int[] widths : choices) {
                        int bits = widths[typed.classOf(typed.pattern.operands.get(0).type)];
                        labels.add("%s in %s, %s i%d".formatted(rule.name(), form, op, bits));
                        script.append("(push)\n")
                                .append(new RewriteQuery(reader, typed, form, op, widths).refutation())
                                .append("(check-sat-using (then simplify solve-eqs bit-blast sat))\n(pop)\n");
                    }
                }
            }
        }
        Path file = Files.writeString(folder.resolve("rules.smt2"), script);
        Process z3 = new ProcessBuilder("z3", file.toString()).start();
        List<String> verdicts = new String(z3.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        assertThat(verdicts).noneMatch(line -> line.startsWith("(error")).hasSameSizeAs(labels);
        List<String> unproved = new ArrayList<>();
        for (int index = 0; index < labels.size(); index++) {
            if (!verdicts.get(index).equals("unsat")) {
                unproved.add(labels.get(index) + ": " + verdicts.get(index));
            }
        }
        return unproved;
    }

    /** Every way to give the types of a rule widths that its casts allow. The DAG casts only between its registers. */
    private static List<int[]> widths(TypedRewrite typed, Form form) {
        int[] fixed = new int[typed.typeCount()];
        fixed[TypedRewrite.I32] = Integer.SIZE;
        fixed[TypedRewrite.TRUTH] = form.truthBits;
        List<int[]> choices = List.of(fixed);
        for (int type = TypedRewrite.I32 + 1; type < fixed.length; type++) {
            int free = type;
            if (typed.classOf(free) == free) {
                choices = choices.stream()
                        .flatMap(earlier -> form.widths.stream()
                                .filter(bits -> bits <= typed.rule.provedBits())
                                .map(bits -> {
                                    int[] choice = earlier.clone();
                                    choice[free] = bits;
                                    return choice;
                                }))
                        .toList();
            }
        }
        int narrowest = form == Form.DAG ? Integer.SIZE : 1;
        return choices.stream()
                .filter(widths -> Stream.concat(typed.matchedCasts.stream(), typed.builtCasts.stream())
                        .allMatch(cast -> widths[typed.classOf(cast.first())] >= narrowest
                                && widths[typed.classOf(cast.first())] < widths[typed.classOf(cast.second())]))
                .toList();
    }
}
