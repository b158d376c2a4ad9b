package dev.inlay.internal.cli;

import dev.inlay.api.Inlay;
import java.util.LinkedHashMap;
import java.util.Map;

/** The compilers that a resident JVM has used last. They hold their targets' tables and their working memory. */
public final class Compilers {
    private static final int MOST = 16;

    private final Map<Object, Inlay> recent = new LinkedHashMap<>();

    public synchronized Inlay get(Object key, Inlay.Builder builder) {
        Inlay known = recent.remove(key);
        Inlay compiler = known != null ? known : builder.build();
        recent.put(key, compiler);
        if (recent.size() > MOST) {
            recent.remove(recent.keySet().iterator().next());
        }
        return compiler;
    }
}
