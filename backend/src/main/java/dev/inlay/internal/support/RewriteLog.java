package dev.inlay.internal.support;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of the generic rewrites that fire, for someone who has asked. */
public final class RewriteLog {
    private @Nullable List<String> names;

    /** Adds the names to a list from now on, or to none. */
    public void sendTo(@Nullable List<String> list) {
        names = list;
    }

    public void note(String rule) {
        if (names != null) {
            names.add(rule);
        }
    }
}
