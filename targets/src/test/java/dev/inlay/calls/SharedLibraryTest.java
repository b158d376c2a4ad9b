package dev.inlay.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SharedLibraryTest {
    @ParameterizedTest
    @EnumSource
    void threadLocalsAndExceptionsCrossTheBoundary(Platform platform, @TempDir Path folder) throws URISyntaxException {
        Tools.run(folder, platform.tool("g++"), "-c", Resources.path("/shared/program.cpp"));
        for (var kind : Map.of("asm", "library.s", "obj", "library.o").entrySet()) {
            String output = folder.resolve(kind.getValue()).toString();
            Command compile = Command.run(
                    "-mtriple=" + platform.target(),
                    "-filetype=" + kind.getKey(),
                    Resources.path("/shared/library.ll"),
                    "-o",
                    output);
            assertThat(compile.status()).as(compile.err()).isZero();

            String library = folder.resolve("library.so").toString();
            Tools.run(folder, platform.tool("g++"), "-shared", "-Wl,-z,text", output, "-o", library);
            Tools.run(folder, platform.tool("g++"), "-pthread", "program.o", library, "-o", "program");
            assertThat(platform.execute(folder.resolve("program")).lines())
                    .containsExactly("main 225", "thread 111", "caught 225", "library caught 7");
        }
    }
}
