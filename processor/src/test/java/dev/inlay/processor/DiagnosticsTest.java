package dev.inlay.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Compiles faulty descriptions. In them, a comment {@code //^ tag: text | text} expects an error with that tag and
 * those texts on the last line of code above it, and there must be no other error.
 */
class DiagnosticsTest {
    private static final String MARK = "//^ ";

    @TestFactory
    Stream<DynamicTest> oneRunReportsTheFaultOfEveryRecord() {
        return check(
                "Toy",
                "faults/Syntax",
                "faults/Names",
                "faults/Types",
                "faults/Operands",
                "faults/Encodings",
                "faults/Waste",
                "faults/Wrongs");
    }

    @TestFactory
    Stream<DynamicTest> theRootAndTheRegistersAreChecked() {
        return Stream.of("Settings", "NoIsa", "Narrow", "NoBank", "Empty").flatMap(name -> check("broken/" + name));
    }

    @Test
    void nestingIsBounded() {
        String deep = Sources.TOY.replace("d = ctpop(a)", "d = " + "(".repeat(5000));
        assertThat(Sources.compile(deep)).hadErrorContaining("[inlay:syntax] expressions nest at most 100 deep");
    }

    @Test
    void anUnresolvedConstantIsNoCrash() {
        assertThat(Sources.compile(Sources.TOY.replace("\"nop()\"", "MISSING")))
                .hadErrorContaining("needs a constant for 'means'");
    }

    @Test
    void anUnresolvedTypeIsNamed() {
        assertThat(Sources.compile(Sources.TOY.replace("record Push(Gpr a)", "record Push(Elsewhere a)")))
                .hadErrorContaining("the type Elsewhere is not visible here; import it");
    }

    private static Stream<DynamicTest> check(String... names) {
        List<JavaFileObject> files = Stream.of(names).map(Sources::file).toList();
        Compilation compilation =
                Sources.compiler("-proc:only", "-Xmaxerrs", "1000").compile(files);
        List<DynamicTest> tests = new ArrayList<>();
        for (int file = 0; file < names.length; file++) {
            List<String> lines =
                    Sources.text(names[file]).lines().map(String::strip).toList();
            int code = 0;
            for (int index = 0; index < lines.size(); index++) {
                if (lines.get(index).startsWith(MARK)) {
                    tests.add(expect(
                            compilation, files.get(file), code, lines.get(index).substring(MARK.length())));
                } else {
                    code = index + 1;
                }
            }
        }
        int expected = tests.size();
        tests.add(DynamicTest.dynamicTest(
                "no other error",
                () -> Assertions.assertThat(compilation.errors().stream()
                                .map(error -> error.getSource().getName() + ":" + error.getLineNumber() + ": "
                                        + error.getMessage(Locale.ROOT)
                                                .lines()
                                                .findFirst()
                                                .orElseThrow()))
                        .hasSize(expected)));
        return tests.stream();
    }

    private static DynamicTest expect(Compilation compilation, JavaFileObject file, int line, String expectation) {
        String[] parts = expectation.split(": ", 2);
        String pattern = Stream.concat(Stream.of("[inlay:" + parts[0] + "]"), Stream.of(parts[1].split(" \\| ")))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*", "(?s)", ""));
        return DynamicTest.dynamicTest(
                expectation,
                () -> assertThat(compilation)
                        .hadErrorContainingMatch(pattern)
                        .inFile(file)
                        .onLine(line));
    }
}
