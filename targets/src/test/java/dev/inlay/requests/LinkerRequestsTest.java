package dev.inlay.requests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.api.Inlay;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LinkerRequestsTest {
    @ParameterizedTest
    @EnumSource(names = {"ASSEMBLY", "OBJECT"})
    void librariesAndOptionsReachTheObject(Inlay.Output output, @TempDir Path folder) throws IOException {
        String module = """
                !llvm.dependent-libraries = !{!0, !1}
                !llvm.linker.options = !{!2}
                !0 = !{!"m"}
                !1 = !{!"z"}
                !2 = !{!"key", !"value"}
                """;
        String file = output == Inlay.Output.OBJECT ? "a.o" : "a.s";
        Files.write(
                folder.resolve(file),
                Platform.host()
                        .compiler()
                        .output(output)
                        .build()
                        .compile("a.ll", module)
                        .bytes());
        if (output == Inlay.Output.ASSEMBLY) {
            Tools.run(folder, "gcc", "-c", file);
        }
        assertThat(Tools.run(folder, "readelf", "-SW", "-p", ".deplibs", "-p", ".linker-options", "a.o"))
                .containsPattern("\\.deplibs +(LOOS\\+0xfff4c04|LLVM_DEPENDENT)")
                .containsPattern("\\.linker-options +(LOOS\\+0xfff4c01|LLVM_LINKER)")
                .containsSubsequence("]  m", "]  z")
                .containsSubsequence("]  key", "]  value");
    }
}
