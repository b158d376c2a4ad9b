package dev.inlay.internal.tools.selftest;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What one check found. A record fails at most once, at the first inputs that show it. */
public final class Findings {
    private final String title;
    private final Map<String, String> failures = new LinkedHashMap<>();
    private final Map<String, Set<String>> lists = new LinkedHashMap<>();
    private final List<String> skips = new ArrayList<>();
    private String summary = "";

    Findings(String title) {
        this.title = title;
    }

    void summarize(String text) {
        summary = text;
    }

    void fail(String record, String message) {
        failures.putIfAbsent(record, message);
    }

    boolean hasFailed(String record) {
        return failures.containsKey(record);
    }

    /** Adds a name to the list with a heading. */
    void list(String heading, String name) {
        lists.computeIfAbsent(heading, unused -> new TreeSet<>()).add(name);
    }

    /** Notes that work was left out for want of a tool. */
    void skip(String reason) {
        skips.add(title + ": " + reason);
    }

    public List<String> failures() {
        return List.copyOf(failures.values());
    }

    public List<String> skips() {
        return List.copyOf(skips);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(summary.isEmpty() ? "" : title + ": " + summary + "\n");
        lists.forEach((heading, names) -> text.append("  " + heading + ": " + String.join(", ", names) + "\n"));
        skips.forEach(skip -> text.append("SKIPPED " + skip + "\n"));
        failures.values().forEach(failure -> text.append("FAILED " + failure + "\n"));
        return text.toString();
    }
}
