package dev.inlay.internal.tools.selftest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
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
    private final Map<String, Set<String>> uses = new HashMap<>();
    private final Set<String> unassembled = new HashSet<>();
    private boolean runSome;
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

    void withdraw(String record) {
        failures.remove(record);
    }

    boolean hasFailed(String record) {
        return failures.containsKey(record);
    }

    Set<String> failedRecords() {
        return failures.keySet();
    }

    /** The records whose text the assembler rejects. */
    Set<String> unassembled() {
        return unassembled;
    }

    void noteRun() {
        runSome = true;
    }

    boolean hasRunSome() {
        return runSome;
    }

    /** Notes the records that a rule or an operation is made of. */
    void noteUses(String subject, List<String> records) {
        uses.computeIfAbsent(subject, unused -> new HashSet<>()).addAll(records);
    }

    /** Only lists the rules and operations that fail while they use a faulty record, since that is reported already. */
    void excuse(Set<String> faulty) {
        uses.forEach((subject, records) -> {
            if (!Collections.disjoint(records, faulty) && failures.remove(subject) != null) {
                list("wrong too, since they use a record that failed", subject);
            }
        });
    }

    /** Adds a name to the list with a heading. */
    void list(String heading, String name) {
        lists.computeIfAbsent(heading, unused -> new TreeSet<>()).add(name);
    }

    /** Notes that work was left out for want of a tool. */
    void skip(String reason) {
        skips.add(title + ": " + reason);
    }

    /** The message for each record, operation or part of the platform that failed. */
    public Map<String, String> failures() {
        return Collections.unmodifiableMap(failures);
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
