package dev.inlay.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.Tools;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The resident compiler, through the launcher. */
@Tag("long")
@Timeout(120)
class ServerTest {
    @TempDir
    static Path root;

    private static Installation inlay;
    private static String large;

    @BeforeAll
    static void install() throws IOException {
        inlay = Installation.in(root);
        Files.copy(Tools.example("hello.ll"), root.resolve("hello.ll"));
        Files.writeString(root.resolve("bad.ll"), "define i32 @f() {\n  ret i32 %missing\n}\n");
        Files.writeString(root.resolve("asm.ll"), "module asm \"nop\"\n");
        large = IntStream.range(0, 15_000)
                .mapToObj("define i64 @f%d(i64 %%x) {\n  %%y = udiv i64 %%x, 1000003\n  ret i64 %%y\n}\n"::formatted)
                .collect(Collectors.joining());
    }

    @BeforeEach
    void start() {
        assertThat(inlay.shell("inlay server start")).isEqualTo(new Tools.Finished(0, ""));
    }

    @AfterAll
    static void stop() {
        assertThat(inlay.shell("inlay server stop && inlay server status"))
                .isEqualTo(new Tools.Finished(1, "not running\n"));
    }

    private static String status() {
        return inlay.shell("inlay server status").output();
    }

    private static int count(String what) {
        return Integer.parseInt(status().replaceAll("(?s).*?(\\d+) " + what + ".*", "$1"));
    }

    private static ProcessHandle server() {
        return ProcessHandle.of(Long.parseLong(status().replaceAll("(?s).*process (\\d+).*", "$1")))
                .orElseThrow();
    }

    private static void awaitEnd(ProcessHandle process) throws InterruptedException {
        // A process that has ended, but that nobody has reaped, has no command.
        while (process.info().command().isPresent()) {
            Thread.sleep(20);
        }
    }

    private static Tools.Finished direct(String script) {
        return inlay.shell("export INLAY_SERVER_DIR=/nowhere; " + script);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inlay hello.ll -o -",
                "inlay bad.ll 2>&1 >/dev/null",
                "inlay -filetype=obj <hello.ll | cksum",
                "inlay -no-such-flag",
                "inlay hello.ll -o - >/dev/full",
                "mkdir -p 'a b' && cd 'a b' && inlay ../hello.ll -o 'new\nline \\ %s.s' && cat new*",
                "umask 027 && inlay hello.ll -o mode.s && stat -c %a mode.s",
                "echo hello.ll -o - >flags && inlay @flags",
                "mkdir -p few && cp $(command -v readlink; command -v cat) few && PATH=$PWD/few bin/inlay -filetype=obj asm.ll"
            })
    void aServedCommandDoesWhatADirectOneDoes(String script) {
        int before = count("served");
        assertThat(inlay.shell(script)).isEqualTo(direct(script));
        assertThat(count("served")).isEqualTo(before + 1);
    }

    @Test
    void theCallersOwnDescriptorsAreLeftToIt() {
        int before = count("left");
        assertThat(inlay.shell("inlay -o /dev/fd/3 <hello.ll 3>&1")).isEqualTo(inlay.shell("inlay <hello.ll"));
        assertThat(count("left")).isEqualTo(before + 1);
    }

    @Test
    void sixteenClientsAreServedAtOnce() {
        int before = count("served");
        Tools.Finished all = inlay.shell("""
                for n in $(seq 16); do
                  echo "@n$n = global i32 $n" | inlay | grep -c "^n$n:" &
                done
                wait""");
        assertThat(all.output()).isEqualTo("1\n".repeat(16));
        assertThat(count("served")).isEqualTo(before + 16);
    }

    /** Starts a client, and returns once the server has asked for its input and it has taken all of that. */
    private static Process busyClient() throws IOException {
        Process client = inlay.start("exec inlay -threads=1 -o large.s");
        Files.deleteIfExists(root.resolve("large.s"));
        client.getOutputStream().write(large.getBytes(StandardCharsets.UTF_8));
        client.getOutputStream().close();
        return client;
    }

    @Test
    void aClientFinishesAloneIfTheServerIsKilled() throws IOException, InterruptedException {
        ProcessHandle server = server();
        Process client = busyClient();
        server.destroyForcibly();
        assertThat(client.waitFor()).isZero();
        assertThat(Files.readString(root.resolve("large.s"))).contains("f0:", "f14999:");
        assertThat(status()).isEqualTo("not running\n");
    }

    @Test
    void theWorkOfAKilledClientIsCancelled() throws IOException, InterruptedException {
        int before = count("cancelled");
        Process client = busyClient();
        Thread.sleep(50);
        client.destroyForcibly().waitFor();
        while (count("in progress") > 0) {
            Thread.sleep(20);
        }
        assertThat(count("cancelled")).isEqualTo(before + 1);
        assertThat(root.resolve("large.s")).doesNotExist();
    }

    @Test
    void aNewJarEndsTheServer() throws IOException, InterruptedException {
        ProcessHandle server = server();
        inlay.writeJar();
        assertThat(inlay.shell("inlay <hello.ll").output()).contains("main:");
        awaitEnd(server);
        assertThat(status()).isEqualTo("not running\n");
    }

    @Test
    void aCommandThatExhaustsTheServersMemoryIsLeftToTheCaller() {
        int before = count("left");
        assertThat(inlay.shell("truncate -s 300M huge.ll && inlay huge.ll").output())
                .contains("out of memory");
        assertThat(count("left")).isEqualTo(before + 1);
    }

    @Test
    void anIdleServerEnds() throws InterruptedException {
        inlay.shell("inlay server stop; INLAY_JAVA_OPTS=\"$INLAY_JAVA_OPTS -Dinlay.idleSeconds=3\" inlay server start");
        awaitEnd(server());
        assertThat(status()).isEqualTo("not running\n");
    }

    @Test
    void onlyItsOwnerCanEnterItsFolder() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve("server"))))
                .isEqualTo("rwx------");
    }
}
