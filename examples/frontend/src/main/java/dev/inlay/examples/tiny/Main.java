package dev.inlay.examples.tiny;

import dev.inlay.api.Inlay;
import dev.inlay.api.Result;
import dev.inlay.api.ir.IrBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compiles a Tiny program to an object file with Inlay, and has the system's C compiler link it. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length != 2) {
            System.err.println("usage: dev.inlay.examples.tiny.Main PROGRAM.tiny EXECUTABLE");
            System.exit(2);
        }
        System.exit(compile(Path.of(arguments[0]), Path.of(arguments[1]).toAbsolutePath()));
    }

    private static int compile(Path source, Path executable) throws IOException, InterruptedException {
        IrBuilder module;
        try {
            module = Translator.translate(new Tokens(Files.readString(source)));
        } catch (Tokens.Mistake mistake) {
            System.err.println(source + ":" + mistake.getMessage());
            return 1;
        }
        Result result = Inlay.builder()
                .optimization(3)
                .output(Inlay.Output.OBJECT)
                .build()
                .compile(source.toString(), module);
        if (!result.succeeded()) {
            result.diagnostics().forEach(System.err::println);
            return 1;
        }
        Path object = Files.write(Path.of(executable + ".o"), result.bytes());
        return new ProcessBuilder("cc", object.toString(), "-o", executable.toString())
                .inheritIO()
                .start()
                .waitFor();
    }
}
