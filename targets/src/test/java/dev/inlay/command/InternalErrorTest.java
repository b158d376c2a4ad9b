package dev.inlay.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.target.Encoder;
import dev.inlay.target.Target;
import dev.inlay.targets.riscv.RiscV64Target;
import dev.inlay.testing.Command;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InternalErrorTest {
    private static final String MODULE = """
            @shared = global i64 0
            define void @innocent() {
              store i64 6789, ptr @shared
              ret void
            }
            define void @guilty() {
              store i64 12345, ptr @shared
              ret void
            }
            """;

    @TempDir
    Path folder;

    /** RISC-V, with a fault in the code that one constant reaches. */
    public static final class FaultyTarget implements Target {
        private final Target sound = new RiscV64Target();

        @Override
        public List<String> names() {
            return List.of("faulty");
        }

        @Override
        public int format() {
            return sound.format();
        }

        @Override
        public String row(int table, int row) {
            return sound.row(table, row);
        }

        @Override
        public InputStream open(int table) {
            return sound.open(table);
        }

        @Override
        public long evaluate(int expression, long[] arguments) {
            if (arguments[0] == 12345) {
                throw new IllegalStateException("planted");
            }
            return sound.evaluate(expression, arguments);
        }

        @Override
        public void encode(int hook, Encoder out, long[] arguments) {
            sound.encode(hook, out, arguments);
        }
    }

    @Test
    void namesTheStageAndTheFunctionAndLeavesAFileThatFailsAlike() throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(Target.class.getName()), FaultyTarget.class.getName());

        Path reproducer = crash(Files.writeString(folder.resolve("module.ll"), MODULE));
        Path second = crash(reproducer);

        assertThat(Files.readString(reproducer)).contains("12345").doesNotContain("6789");
        Files.delete(reproducer);
        Files.delete(second);
    }

    private Path crash(Path input) {
        Path output = folder.resolve("out.s");
        Command command = Command.run(
                "--target-path", folder.toString(), "-mtriple=faulty", input.toString(), "-o", output.toString());
        assertThat(command.status()).isEqualTo(70);
        assertThat(command.err()).contains("select", "guilty").doesNotContain("\tat ");
        assertThat(output).doesNotExist();
        Matcher saved = Pattern.compile("Inlay\\. (.*) reproduces it").matcher(command.err());
        assertThat(saved.find()).isTrue();
        return Path.of(saved.group(1));
    }
}
