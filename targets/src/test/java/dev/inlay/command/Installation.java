package dev.inlay.command;

import dev.inlay.internal.cli.Main;
import dev.inlay.testing.Tools;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The launcher as an unpacked archive has it, with a jar that refers to the classes under test, and a server folder. */
record Installation(Path root) {
    static Installation in(Path root) throws IOException {
        Installation installed = new Installation(root);
        Files.createDirectories(root.resolve("bin"));
        Files.createDirectories(root.resolve("lib"));
        Files.copy(Tools.example("..").resolve("inlay"), root.resolve("bin/inlay"), StandardCopyOption.COPY_ATTRIBUTES);
        installed.writeJar();
        return installed;
    }

    Path jar() {
        return root.resolve("lib/inlay.jar");
    }

    /** Puts a new jar in place of the old, as an upgrade does. */
    void writeJar() throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .filter(entry ->
                                !entry.endsWith(".jar") || entry.matches(".*(inlay|protobuf|backend|tablegen).*"))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(Collectors.joining(" ")));
        Path draft = root.resolve("lib/draft.jar");
        try (OutputStream file = Files.newOutputStream(draft)) {
            new JarOutputStream(file, manifest).close();
        }
        Files.move(draft, jar(), StandardCopyOption.REPLACE_EXISTING);
    }

    /** Runs a script in the root folder, with {@code inlay} on its path. */
    Tools.Finished shell(String script) {
        return Tools.attempt(root, command(script));
    }

    Process start(String script) throws IOException {
        return new ProcessBuilder(command(script))
                .directory(root.toFile())
                .redirectErrorStream(true)
                .start();
    }

    private List<String> command(String script) {
        return List.of(
                "env",
                "PATH=" + root.resolve("bin") + File.pathSeparator + System.getenv("PATH"),
                "JAVA_HOME=" + System.getProperty("java.home"),
                "INLAY_SERVER_DIR=" + root.resolve("server"),
                "INLAY_JAVA_OPTS=-Xmx256m -Dinlay.warmUpSeconds=0",
                "sh",
                "-c",
                script);
    }
}
