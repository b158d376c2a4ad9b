package dev.inlay.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.api.Inlay;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A shipped target, with the tools that link and run its programs on this machine. */
public enum Platform {
    X86_64,
    AARCH64,
    RISCV64;

    public String target() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A compiler for this target, with the checkers on. */
    public Inlay.Builder compiler() {
        return Inlay.builder().target(target() + "-linux-gnu").checkers(true);
    }

    /** The name of one of this target's GNU tools, such as {@code gcc} or {@code objdump}. */
    public String tool(String name) {
        return isHost() ? name : target() + "-linux-gnu-" + name;
    }

    /** Compiles IR, links it with the files and flags given, runs it, and gives what it prints. */
    public String compileAndRun(Path folder, Inlay.Builder compiler, String ir, String... linkArguments) {
        byte[] output = compiler.build().compile("test.ll", ir).bytes();
        boolean isObject = output.length > 0 && output[0] == 0x7F;
        Path file = folder.resolve(isObject ? "test.o" : "test.s");
        try {
            Files.write(file, output);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        List<String> link = new ArrayList<>(List.of(tool("gcc"), file.toString(), "-o", "test"));
        link.addAll(List.of(linkArguments));
        link.add("-lm");
        Tools.run(folder, link.toArray(String[]::new));
        return execute(folder.resolve("test"));
    }

    /** Runs a linked program, under QEMU if need be, and gives what it prints. Settings are {@code NAME=VALUE}. */
    public String execute(Path program, String... environment) {
        List<String> command = new ArrayList<>(List.of("env"));
        command.addAll(List.of(environment));
        if (!isHost()) {
            assumeTrue(Tools.has("qemu-" + target()), "qemu-" + target() + " is not installed");
            command.addAll(List.of("qemu-" + target(), "-L", "/usr/" + target() + "-linux-gnu"));
        }
        command.add(program.toString());
        return Tools.run(program.getParent(), command.toArray(String[]::new));
    }

    public static Platform host() {
        return Stream.of(values()).filter(Platform::isHost).findFirst().orElseThrow();
    }

    private boolean isHost() {
        return System.getProperty("os.arch").replace("amd64", "x86_64").equals(target());
    }
}
