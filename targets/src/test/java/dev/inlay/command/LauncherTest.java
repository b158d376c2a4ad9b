package dev.inlay.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's own decisions, seen through stand-ins for Java and Maven. */
class LauncherTest {
    /** Saves an archive if asked to, and otherwise prints the one that it is given. */
    private static final String JAVA = """
            #!/bin/sh
            case $1 in
              -XX:ArchiveClassesAtExit=*) echo sound >"${1#*=}" ;;
              -XX:SharedArchiveFile=*) cat "${1#*=}" ;;
              *) echo unshared ;;
            esac
            """;

    @TempDir
    Path root;

    private void standIn(String name, String script) throws IOException {
        Path file = root.resolve("fake/bin").resolve(name);
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, script).toFile().setExecutable(true)).isTrue();
    }

    @Test
    void aDamagedClassArchiveIsNeverGivenToTheJvm() throws IOException {
        standIn("java", JAVA);
        Tools.Finished finished = Installation.in(root).shell("""
                export JAVA_HOME=$PWD/fake
                touch -t 202001010000 lib/inlay.jar
                inlay && echo damaged >lib/inlay-17.classes && inlay""");
        assertThat(finished.output()).isEqualTo("sound\nsound\n");
    }

    @Test
    void theFirstBuildPrintsNoEscapeCodes() throws IOException {
        standIn("java", JAVA);
        standIn(
                "mvn",
                "#!/bin/sh\nprintf '\\033[0m%s\\033[0m' \"$FAULT\"\nmkdir -p targets/target\n[ -z \"$FAULT\" ]\n");
        Tools.Finished finished = Installation.in(root).shell("""
                export JAVA_HOME=$PWD/fake PATH=$PWD/fake/bin:$PATH
                touch bin/pom.xml
                FAULT=broken inlay
                FAULT= inlay""");
        assertThat(finished.output())
                .contains("the build failed:\nbroken\n")
                .endsWith("sound\n")
                .doesNotContain("\033");
    }
}
