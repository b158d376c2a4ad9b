package dev.inlay.calls;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Finds the files that these tests compile. */
final class Resources {
    private Resources() {}

    static String path(String name) throws URISyntaxException {
        return Path.of(Resources.class.getResource(name).toURI()).toString();
    }
}
