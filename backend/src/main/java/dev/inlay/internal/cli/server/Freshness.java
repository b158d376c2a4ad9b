package dev.inlay.internal.cli.server;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells whether a direct run would still run this JVM's code. In a checkout the launcher rebuilds a jar that is older
 * than its sources, but looking at each of them takes longer than a served compile. So the server watches them.
 */
final class Freshness {
    private final Path jar;
    private final List<Object> identity;
    private final WatchService sources = FileSystems.getDefault().newWatchService();
    private boolean edited;

    Freshness(Path jar, List<String> sourceFolders) throws IOException {
        this.jar = jar;
        this.identity = identity();
        for (String root : sourceFolders) {
            try (Stream<Path> tree = Files.walk(Path.of(root))) {
                for (Path folder : tree.filter(Files::isDirectory).toList()) {
                    folder.register(sources, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
                }
            }
        }
    }

    synchronized boolean holds() {
        edited |= sources.poll() != null;
        try {
            return !edited && identity().equals(identity);
        } catch (IOException gone) {
            return false;
        }
    }

    private List<Object> identity() throws IOException {
        BasicFileAttributes file = Files.readAttributes(jar, BasicFileAttributes.class);
        return List.of(file.fileKey(), file.size(), file.lastModifiedTime());
    }
}
