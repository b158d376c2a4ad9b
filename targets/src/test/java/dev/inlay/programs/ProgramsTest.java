package dev.inlay.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs every file under {@code programs} in the test resources. The README there gives their format. */
class ProgramsTest {
    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> programs() throws IOException, URISyntaxException {
        Path root = Path.of(ProgramsTest.class.getResource("/programs").toURI());
        String wanted = System.getProperty("programs", "");
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".ll"))
                    .sorted()
                    .toList()) {
                Program program = new Program(file, Files.readString(file));
                for (Platform platform : program.platforms()) {
                    String name = root.relativize(file) + " " + platform.target();
                    if (name.contains(wanted)) {
                        tests.add(dynamicTest(name, () -> check(program, platform)));
                    }
                }
            }
        }
        return tests;
    }

    private void check(Program program, Platform platform) throws IOException {
        Path work = Files.createTempDirectory(folder, platform.target());
        assertThat(program.lines("prints")).as("what %s prints", program.file()).isNotEmpty();
        String assembly = Files.readString(compile(program, platform, work.resolve("optimized.s"), "-O2"));
        checkAssembly(program, platform, assembly.replaceAll("[ \t]+", " "));
        String linker = platform.tool(program.words("link").contains("-lstdc++") ? "g++" : "gcc");
        // An object with inline assembly needs the target's tools already.
        assumeTrue(Tools.has(linker), linker + " is not installed");
        compile(program, platform, work.resolve("plain.o"), "-O0", "-filetype=obj");
        compile(program, platform, work.resolve("optimized.o"), "-O2", "-filetype=obj");
        for (String output : List.of("optimized.s", "optimized.o", "plain.o")) {
            List<String> link = new ArrayList<>(List.of(linker, output, "-o", "program"));
            for (String word : program.words("link")) {
                link.add(
                        word.startsWith("-")
                                ? word
                                : program.file().resolveSibling(word).toString());
            }
            link.add("-lm");
            Tools.run(work, link.toArray(String[]::new));
            assertThat(platform.execute(work.resolve("program")).lines())
                    .as("%s from %s", program.file().getFileName(), output)
                    .containsExactlyElementsOf(program.lines("prints"));
        }
    }

    private static void checkAssembly(Program program, Platform platform, String assembly) {
        int from = 0;
        for (String pattern : program.lines(platform.target())) {
            Matcher matcher = Pattern.compile(pattern).matcher(assembly);
            assertThat(matcher.find(from))
                    .as("%s has /%s/ in:%n%s", program.file(), pattern, assembly.substring(from))
                    .isTrue();
            from = matcher.end();
        }
        for (String pattern : program.lines(platform.target() + "-not")) {
            assertThat(assembly).doesNotContainPattern(pattern);
        }
    }

    private static Path compile(Program program, Platform platform, Path output, String... flags) {
        List<String> arguments = new ArrayList<>(List.of("-mtriple=" + platform.target(), "-verify-machineinstrs"));
        arguments.addAll(List.of(flags));
        arguments.addAll(program.words("flags"));
        arguments.addAll(List.of(program.file().toString(), "-o", output.toString()));
        Command command = Command.run(arguments.toArray(String[]::new));
        assertThat(command.status()).as("%s: %s", arguments, command.err()).isZero();
        return output;
    }

    private record Program(Path file, String text) {
        List<String> lines(String key) {
            String prefix = "; " + key + ":";
            return text.lines()
                    .map(String::strip)
                    .filter(line -> line.startsWith(prefix))
                    .map(line -> line.substring(prefix.length()).strip())
                    .toList();
        }

        List<String> words(String key) {
            return lines(key).stream()
                    .flatMap(line -> Stream.of(line.split(" +")))
                    .toList();
        }

        List<Platform> platforms() {
            List<String> named = words("targets");
            return named.isEmpty()
                    ? List.of(Platform.values())
                    : named.stream()
                            .map(name -> Platform.valueOf(name.toUpperCase(Locale.ROOT)))
                            .toList();
        }
    }
}
