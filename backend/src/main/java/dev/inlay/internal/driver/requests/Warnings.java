package dev.inlay.internal.driver.requests;

import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** One module's warnings. Threads may add them in any order, and more than once. */
public final class Warnings {
    private final Map<Integer, Set<String>> byPosition = new TreeMap<>();

    synchronized void add(int position, String message) {
        Set<String> messages = byPosition.get(position);
        if (messages == null) {
            messages = new TreeSet<>();
            byPosition.put(position, messages);
        }
        messages.add(message);
    }

    /** In source order. */
    public synchronized List<CompileError> list() {
        List<CompileError> warnings = new ArrayList<>();
        for (Map.Entry<Integer, Set<String>> entry : byPosition.entrySet()) {
            for (String message : entry.getValue()) {
                warnings.add(new CompileError(entry.getKey(), message));
            }
        }
        return warnings;
    }
}
