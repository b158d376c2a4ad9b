package dev.inlay.calls;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Finds the files that these tests compile. */
final class Resources {
    private Resources() {}

    /** A folder of {@code examples}, whether the tests run in the project's root or in their module. */
    static Path example(String name) {
        Path here = Path.of("examples", name).toAbsolutePath();
        return here.toFile().isDirectory()
                ? here
                : Path.of("..", "examples", name).toAbsolutePath();
    }

    static String path(String name) throws URISyntaxException {
        return Path.of(Resources.class.getResource(name).toURI()).toString();
    }
}
