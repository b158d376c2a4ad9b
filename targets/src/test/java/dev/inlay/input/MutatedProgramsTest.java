package dev.inlay.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.api.InternalCompilerException;
import dev.inlay.testing.Platform;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Mutates the test programs, and keeps each mutation that still compiles. For a long run, set {@code mutations.seeds}
 * to a range such as {@code 100-5000}, and {@code mutations.folder} to more programs.
 */
class MutatedProgramsTest {
    private static final int STEPS = 20;

    private final List<Inlay> compilers = Stream.of(Platform.values())
            .flatMap(platform -> Stream.of(
                    platform.compiler().rewriteStatepoints(true),
                    platform.compiler().optimization(0)))
            .map(builder -> builder.threads(1).build())
            .toList();

    /** By the place that threw. */
    private final Map<String, String> crashes = new TreeMap<>();

    private int compiled;

    @Test
    void anyMutationGivesCodeOrADiagnostic() throws IOException, URISyntaxException {
        List<String> programs = programs();
        String[] range = System.getProperty("mutations.seeds", "0-60").split("-", 2);
        for (long seed = Long.parseLong(range[0]); seed < Long.parseLong(range[1]); seed++) {
            Mutator mutator = new Mutator(seed);
            String text = mutator.pick(programs);
            Inlay inlay = mutator.pick(compilers);
            for (int step = 0; step < STEPS; step++) {
                String changed = mutator.mutate(text);
                text = compiles(inlay, changed, seed) ? changed : text;
            }
        }
        assertThat(crashes.values()).isEmpty();
        assertThat(compiled).isPositive();
    }

    private boolean compiles(Inlay inlay, String text, long seed) throws IOException {
        try {
            boolean succeeded = inlay.compile("mutated.ll", text).succeeded();
            compiled += succeeded ? 1 : 0;
            return succeeded;
        } catch (InternalCompilerException crash) {
            String place = List.of(crash.getCause().getStackTrace()).stream()
                    .limit(3)
                    .toList()
                    .toString();
            if (!crashes.containsKey(place)) {
                Path file = Files.write(Files.createTempFile("inlay-mutation-", ".ll"), crash.reproducer());
                crashes.put(
                        place,
                        "%nseed %d, compiler %d, %s: %s%n  %s"
                                .formatted(seed, compilers.indexOf(inlay), file, crash.getMessage(), place));
            }
            return false;
        }
    }

    private static List<String> programs() throws IOException, URISyntaxException {
        Path own = Path.of(MutatedProgramsTest.class.getResource("/programs").toURI());
        List<String> programs = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("mutations.folder", own.toString())))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".ll"))
                    .sorted()
                    .toList()) {
                programs.add(Files.readString(file).replaceAll("(?m)^\\s*;.*\n", ""));
            }
        }
        return programs;
    }
}
