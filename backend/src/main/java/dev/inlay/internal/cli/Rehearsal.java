package dev.inlay.internal.cli;

import dev.inlay.api.Inlay;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** The sample run from which the launcher saves the JVM's loaded classes. */
public final class Rehearsal {
    private static final String CLASS = ".class";

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Path folder = Files.createTempDirectory("inlay");
        Path input = folder.resolve("sample.ll");
        Path output = folder.resolve("sample.out");
        try (InputStream sample = Objects.requireNonNull(Rehearsal.class.getResourceAsStream("rehearsal.ll"))) {
            Files.copy(sample, input);
            for (String target : Inlay.builder().build().targets()) {
                for (String type : List.of("-filetype=asm", "-filetype=obj")) {
                    Main.run(
                            List.of("-mtriple=" + target, "-O2", type, input.toString(), "-o", output.toString()),
                            Terminal.system());
                }
            }
        } finally {
            Files.deleteIfExists(input);
            Files.deleteIfExists(output);
            Files.delete(folder);
        }
        loadTheRest();
    }

    /** javac has copied a generated table's constants into its nested class, so the outer one is never needed. */
    private static boolean holdsOnlyNames(JarFile jar, String entry) {
        return jar.getEntry(entry.replace("Table" + CLASS, "Table") + "$Rows" + CLASS) != null;
    }

    private static void loadTheRest() throws IOException, ClassNotFoundException {
        try (JarFile jar = new JarFile(System.getProperty("java.class.path"))) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String name = entry.getName();
                // The command line never uses the JIT, part of which is for a later Java.
                if (name.startsWith("dev/inlay/")
                        && name.endsWith(CLASS)
                        && !name.contains("/jit/")
                        && !holdsOnlyNames(jar, name)) {
                    String binaryName =
                            name.substring(0, name.length() - CLASS.length()).replace('/', '.');
                    Class.forName(binaryName, false, Rehearsal.class.getClassLoader());
                }
            }
        }
    }
}
