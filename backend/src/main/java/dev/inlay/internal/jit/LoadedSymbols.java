package dev.inlay.internal.jit;

import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The open images of one JIT and the names that they and the user define. Of several definitions the latest counts. */
final class LoadedSymbols {
    /** @param image null if the user gave the address */
    private record Definition(long address, @Nullable LoadedImage image) {}

    /** Each name's definitions, by rank. */
    private final Map<String, TreeMap<Long, Definition>> byName = new HashMap<>();

    private final TreeMap<Long, LoadedImage> open = new TreeMap<>();
    private boolean closed;

    synchronized void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the JIT has been closed");
        }
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** Refuses all further work, unless an image is still open. */
    synchronized boolean closeIfEmpty() {
        closed = open.isEmpty();
        return closed;
    }

    /** The latest first. */
    synchronized List<LoadedImage> openImages() {
        return List.copyOf(open.descendingMap().values());
    }

    /** The address of a name, or null. Its image gains a holder and joins {@code needed}, if there is that list. */
    synchronized @Nullable Long find(String name, @Nullable List<LoadedImage> needed) {
        TreeMap<Long, Definition> definitions = byName.get(name);
        if (definitions == null) {
            return null;
        }
        Definition latest = definitions.lastEntry().getValue();
        if (needed != null && latest.image != null) {
            latest.image.holders++;
            needed.add(latest.image);
        }
        return latest.address;
    }

    synchronized void define(String name, long number, long address) {
        requireOpen();
        add(name, number, new Definition(address, null));
    }

    synchronized void publish(LoadedImage image) {
        requireOpen();
        open.put(image.number, image);
        for (LinkedProgram.Located export : image.exports.values()) {
            add(export.symbol().name, rank(image, export), new Definition(export.address(), image));
        }
    }

    synchronized void withdraw(LoadedImage image) {
        open.remove(image.number);
        for (LinkedProgram.Located export : image.exports.values()) {
            TreeMap<Long, Definition> definitions = byName.get(export.symbol().name);
            if (definitions != null && definitions.remove(rank(image, export)) != null && definitions.isEmpty()) {
                byName.remove(export.symbol().name);
            }
        }
    }

    /** Takes a holder from an image, and says whether that was the last. */
    synchronized boolean release(LoadedImage image) {
        return --image.holders == 0;
    }

    private void add(String name, long rank, Definition definition) {
        byName.computeIfAbsent(name, absent -> new TreeMap<>()).put(rank, definition);
    }

    /** A weak definition gives way to every strong one, and to the weak ones before it. */
    private static long rank(LoadedImage image, LinkedProgram.Located export) {
        return export.symbol().binding == Symbol.Binding.WEAK ? ~image.number : image.number;
    }
}
