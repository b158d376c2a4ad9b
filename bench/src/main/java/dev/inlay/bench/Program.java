package dev.inlay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One of the drivers in {@code bench/programs}, with the front end and the linker for its language. */
record Program(Path source) {
    /** Where Debian's duktape-dev puts the library's source. */
    private static final String DUKTAPE = "/usr/share/duktape";

    String name() {
        return source.getFileName().toString();
    }

    boolean isRust() {
        return name().endsWith(".rs");
    }

    /** The program's optimised IR for an architecture, made once in a folder. Rust is built for the host only. */
    Path ir(String architecture, Path folder) throws IOException, InterruptedException {
        Path ir = folder.resolve(name() + "." + architecture + ".ll");
        if (!Files.exists(ir)) {
            List<String> frontEnd = isRust()
                    ? List.of("rustc", "-O", "--emit=llvm-ir", "-Cprefer-dynamic", "-Ccodegen-units=1")
                    : List.of(
                            "clang-22",
                            "--target=" + architecture + "-linux-gnu",
                            "-O2",
                            "-S",
                            "-emit-llvm",
                            "-w",
                            "-ffp-contract=off",
                            "-I" + DUKTAPE);
            List<String> extensions = architecture.equals("riscv64") ? List.of("-march=rv64gc") : List.of();
            Usage.of(frontEnd, extensions, source, "-o", ir);
        }
        return ir;
    }

    Path link(Path object) throws IOException, InterruptedException {
        Path executable = object.resolveSibling(object.getFileName() + ".out");
        Usage.of("g++", object, isRust() ? rustLibrary() : List.of(), "-lm", "-pthread", "-o", executable);
        return executable;
    }

    private static List<String> rustLibrary() throws IOException, InterruptedException {
        Path folder =
                Path.of(Usage.of("rustc", "--print", "target-libdir").output().strip());
        try (Stream<Path> files = Files.list(folder)) {
            Path library = files.filter(file -> file.getFileName().toString().matches("libstd-.*\\.so"))
                    .findFirst()
                    .orElseThrow();
            return List.of(library.toString(), "-Wl,-rpath," + folder);
        }
    }
}
