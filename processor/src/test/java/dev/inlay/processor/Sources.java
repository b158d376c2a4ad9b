package dev.inlay.processor;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** The descriptions among the test resources, and a compiler for them. */
final class Sources {
    static final String TOY = text("Toy");

    private Sources() {}

    static String text(String name) {
        try (InputStream in = Sources.class.getResourceAsStream("/descriptions/" + name + ".java")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static JavaFileObject file(String name) {
        return JavaFileObjects.forSourceString(name.replace('/', '.'), text(name));
    }

    static Compiler compiler(String... options) {
        return Compiler.javac().withProcessors(new InlayProcessor()).withOptions(List.of(options));
    }

    static Compilation compile(String source, String... options) {
        return compiler(options).compile(JavaFileObjects.forSourceString("toy.Toy", source));
    }

    /** The generated sources by the names of their files. */
    static Map<String, String> generated(Compilation compiled) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        for (JavaFileObject file : compiled.generatedSourceFiles()) {
            texts.put(
                    Path.of(file.getName()).getFileName().toString(),
                    file.getCharContent(false).toString());
        }
        return texts;
    }

    /** A loader of the classes that a compilation made. */
    static ClassLoader loader(Compilation compilation) {
        return new ClassLoader(Sources.class.getClassLoader()) {
            @Override
            public InputStream getResourceAsStream(String name) {
                try {
                    return compilation
                            .generatedFile(StandardLocation.CLASS_OUTPUT, name)
                            .orElseThrow()
                            .openInputStream();
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }

            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                JavaFileObject file = compilation
                        .generatedFile(StandardLocation.CLASS_OUTPUT, name.replace('.', '/') + ".class")
                        .orElseThrow(() -> new ClassNotFoundException(name));
                try (InputStream in = file.openInputStream()) {
                    byte[] bytes = in.readAllBytes();
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        };
    }
}
