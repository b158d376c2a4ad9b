package dev.inlay.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Command;
import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StatepointsTest {
    @ParameterizedTest
    @EnumSource
    void onlyHarmlessStaleUsesReachTheAllocator(Platform platform) throws URISyntaxException {
        Command compile = Command.run(
                "-mtriple=" + platform.target(),
                "-verify-machineinstrs",
                Resources.path("/statepoints/stale.ll"),
                "-o",
                "-");
        assertThat(compile.err()).isEmpty();
        assertThat(compile.out()).contains("made_from_null:");
    }

    @ParameterizedTest
    @EnumSource
    void awkwardKindsSurviveMovingCollections(Platform platform, @TempDir Path folder) throws URISyntaxException {
        Path example = Tools.example("gc");
        String gcc = platform.tool("gcc");
        Tools.run(
                folder,
                gcc,
                "-O1",
                "-funwind-tables",
                "-c",
                example.resolve("runtime.c").toString());
        for (String flag : List.of("-O0", "-O2", "-gc-roots-in-registers")) {
            String object = folder.resolve("awkward.o").toString();
            Command compile = Command.run(
                    "-mtriple=" + platform.target(),
                    flag,
                    "-filetype=obj",
                    "-verify-machineinstrs",
                    Resources.path("/statepoints/awkward.ll"),
                    "-o",
                    object);
            assertThat(compile.status()).as(compile.err()).isZero();

            String script = example.resolve("stackmaps.ld").toString();
            Tools.run(folder, platform.tool("g++"), object, "runtime.o", "-T", script, "-o", "program");
            assertThat(platform.execute(folder.resolve("program"), "GC_MODE=always")
                            .lines())
                    .as(flag)
                    .containsExactlyInAnyOrder(
                            "transition 11",
                            "transition -11",
                            "nulls 22",
                            "structs 333",
                            "loop 10",
                            "frame 555",
                            "20 collections");
        }
    }
}
