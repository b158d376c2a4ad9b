package dev.inlay.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Compares a small target's whole generated code with a file. {@code -Dgolden.update=true} rewrites the file. */
class GoldenFileTest {
    private static final Path GOLDEN = Path.of("src/test/resources/descriptions/Mini.generated.txt");

    @Test
    void theGeneratedCodeIsAsRecorded() throws IOException {
        Compilation compilation = Sources.compiler("-Ainlay.incomplete=warn").compile(Sources.file("Mini"));
        CompilationSubject.assertThat(compilation).succeeded();
        String code = Sources.generated(compilation).entrySet().stream()
                .map(file -> "// ==== " + file.getKey() + "\n" + file.getValue())
                .collect(Collectors.joining("\n"));
        if (Boolean.getBoolean("golden.update")) {
            Files.writeString(GOLDEN, code);
        }
        assertThat(withoutSchema(code)).isEqualToNormalizingNewlines(withoutSchema(Files.readString(GOLDEN)));
    }

    /** Leaves out what a new operation, tag or setting changes: the hash, the codes of words and keys, the settings. */
    private static String withoutSchema(String code) {
        return code.replaceAll("return 0x\\p{XDigit}{8};", "")
                .replaceAll("(?m)^( {4}(?:String|int) \\w+) = (\".*\"|\\d+);", "$1")
                .replaceAll("(static final int \\w+) = \\d{4,};", "$1")
                .replaceAll("(?s)\\+ \\(?SETTING .*?;", "");
    }
}
