package dev.inlay.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Offers the compiler targets that were compiled against the interface of release 0.1.0. */
class StaleTargetTest {
    private static final String INTERFACE = """
            package dev.inlay.target;
            public interface Target {
                java.util.List<String> names();
                int format();
                String chunk(int table, int chunk);
            }
            """;

    private static final String TARGETS = """
            public class Old implements dev.inlay.target.Target {
                public java.util.List<String> names() { return java.util.List.of("old"); }
                public int format() { return 65723; }
                public String chunk(int table, int chunk) { return "1 2 3\\n"; }

                public static class Unlinkable extends Old implements Gone {}
            }
            interface Gone {}
            """;

    private static final String REQUEST = "was built for another version of Inlay; build it again";

    @TempDir
    static Path folder;

    @BeforeAll
    static void compile() throws IOException {
        String first =
                Files.writeString(folder.resolve("Target.java"), INTERFACE).toString();
        String second = Files.writeString(folder.resolve("Old.java"), TARGETS).toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", folder.toString(), first, second))
                .isZero();
        Files.delete(folder.resolve("Gone.class"));
        Files.writeString(folder.resolve("in.ll"), "define void @f() {\n  ret void\n}\n");
    }

    private static Command run(String provider, String... arguments) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve("dev.inlay.target.Target"), provider);
        return Command.run(arguments[0], arguments[1], "--target-path", folder.toString());
    }

    @Test
    void aTargetOfAnotherSchemaGetsTheRequestToRebuild() throws IOException {
        for (Command command : new Command[] {
            run("Old", "-mtriple=old", folder.resolve("in.ll").toString()), run("Old", "verify-target", "old")
        }) {
            assertThat(command.status()).isEqualTo(1);
            assertThat(command.out() + command.err())
                    .contains("the target 'old' " + REQUEST)
                    .doesNotContain("\tat ");
        }
    }

    @Test
    void soDoesOneThatCannotBeLinked() throws IOException {
        Command command =
                run("Old$Unlinkable", "-mtriple=old", folder.resolve("in.ll").toString());
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.err()).contains("Gone", REQUEST).doesNotContain("\tat ");
    }

    @Test
    void theOtherTargetsStillWork() throws IOException {
        assertThat(run("Old", "-mtriple=riscv64", folder.resolve("in.ll").toString())
                        .status())
                .isZero();
    }
}
