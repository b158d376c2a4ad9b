package dev.inlay.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.testing.Command;
import dev.inlay.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Builds the programs in {@code resources/debug} in a folder, and runs them under gdb. */
record DebugPrograms(Path folder, DebugTarget target) {
    Path copy(String source) throws IOException {
        try (InputStream in = DebugPrograms.class.getResourceAsStream("/debug/" + source)) {
            return Files.write(
                    folder.resolve(source), Objects.requireNonNull(in).readAllBytes());
        }
    }

    /** Makes {@code input.ll} with debug information. */
    void clang(String source, String flags) throws IOException {
        copy(source);
        List<String> command = new ArrayList<>(List.of(("clang-22 " + target.clangFlags).split(" ")));
        command.addAll(List.of(("-g -fPIE -fno-exceptions -fno-rtti -S -emit-llvm -o input.ll " + flags).split(" ")));
        command.add(source);
        Tools.run(folder, command.toArray(String[]::new));
    }

    /** The output's extension chooses between text and an object. */
    Path compile(String input, String output, String level) {
        Command run = Command.run(
                level,
                "-relocation-model=pic",
                output.endsWith(".s") ? "-filetype=asm" : "-filetype=obj",
                folder.resolve(input).toString(),
                "-o",
                folder.resolve(output).toString());
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
        return folder.resolve(output);
    }

    /** Makes {@code program}. */
    void link(Path output) throws IOException {
        copy("start-riscv32.s");
        Tools.run(folder, (target.linker + " " + output.getFileName() + " -lgcc -o program").split(" "));
    }

    /** Links the output, runs it to the start of a function, and gives what a script then shows. */
    String debug(Path output, String function, String script) throws IOException {
        link(output);
        String start = "set width 0\nset print address off\nset print entry-values no\nbreak " + function + "\n";
        if (target == DebugTarget.host()) {
            return gdb("gdb", start + "run\n" + script);
        }
        assumeTrue(Tools.has(target.emulator()), "QEMU is not installed");
        Process qemu = new ProcessBuilder(target.emulator(), "-g", "socket", "./program")
                .directory(folder.toFile())
                .start();
        try {
            String waiting = "shell while [ ! -S socket ]; do sleep 0.05; done\ntarget remote ./socket\n";
            return gdb("gdb-multiarch", waiting + start + "continue\n" + script);
        } finally {
            qemu.destroyForcibly();
        }
    }

    private String gdb(String program, String script) throws IOException {
        Files.writeString(folder.resolve("script"), script + "\nkill\n");
        return Tools.run(folder, program, "-nx", "-batch", "-x", "script", "program");
    }
}
