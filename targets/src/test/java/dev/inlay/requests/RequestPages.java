package dev.inlay.requests;

import dev.inlay.dsl.Request.Kind;
import dev.inlay.dsl.Request.Verdict;
import dev.inlay.internal.cli.LlcFlags;
import dev.inlay.internal.ir.requests.KeywordAttributes;
import dev.inlay.internal.ir.requests.ModuleRequests;
import dev.inlay.internal.ir.requests.QuotedAttributes;
import dev.inlay.internal.ir.requests.RequestTable;
import dev.inlay.internal.ir.requests.RequestTable.Row;
import dev.inlay.internal.ir.requests.Triple;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.Targets;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.machine.settings.RequestSettings;
import dev.inlay.testing.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of requests, as the manual prints them. */
final class RequestPages {
    private RequestPages() {}

    static TableMachine machine(Platform platform) {
        return new TableMachine(Objects.requireNonNull(
                Targets.find(Targets.installed(RequestPages.class.getClassLoader()), platform.target())));
    }

    static String general() {
        return table("Attributes", KeywordAttributes.TABLE)
                + table("Quoted attributes of definitions", QuotedAttributes.OF_DEFINITIONS)
                + table("Quoted attributes of calls and callees", QuotedAttributes.OF_CALLS)
                + table("Module flags", ModuleRequests.FLAGS)
                + table("Metadata of globals", ModuleRequests.METADATA)
                + table("Systems in a triple", Triple.TABLE)
                + table(
                        "## Other flags of `llc`",
                        LlcFlags.ROWS.stream()
                                .map(row -> new Row(
                                        row.harmless() ? Verdict.HARMLESS : Verdict.REFUSED, row.names(), row.reason()))
                                .toList());
    }

    static String ofTargets() {
        StringBuilder text = new StringBuilder();
        for (Platform platform : Platform.values()) {
            TableMachine machine = machine(platform);
            text.append("\n## `").append(machine.name()).append("`\n");
            text.append(table("### Features", features(machine)));
            text.append(table("### Processors", rows(machine, Kind.PROCESSOR)));
            text.append(table("### Quoted attributes", rows(machine, Kind.ATTRIBUTE, Kind.CALL_ATTRIBUTE)));
            text.append(table("### Module flags", rows(machine, Kind.MODULE_FLAG)));
        }
        return text.toString();
    }

    static List<Row> features(TableMachine machine) {
        List<String> declared =
                machine.isa().features().stream().map(FeatureSettings::name).toList();
        List<Row> rows = new ArrayList<>();
        rows.add(new Row(Verdict.HONOURED, machine.isa().assumes(), "always on; switching one off is refused"));
        rows.add(new Row(Verdict.HONOURED, declared, "they change the code"));
        for (Row row : rows(machine, Kind.FEATURE)) {
            List<String> rest = row.names().stream()
                    .filter(name -> !declared.contains(name))
                    .toList();
            rows.add(new Row(row.verdict(), rest, row.reason()));
        }
        return rows;
    }

    static List<Row> rows(TableMachine machine, Kind... kinds) {
        return machine.requests().stream()
                .filter(row -> List.of(kinds).contains(row.kind()))
                .map(row -> new Row(row.verdict(), row.names(), reason(row)))
                .toList();
    }

    private static String reason(RequestSettings row) {
        if (row.implies().isEmpty()) {
            return row.reason().isEmpty() ? "the baseline" : row.reason();
        }
        return (row.reason().isEmpty() ? "with" : row.reason() + ":") + " " + spelled(row.implies());
    }

    private static String table(String title, RequestTable table) {
        return table("## " + title, table.rows());
    }

    private static String table(String heading, List<Row> rows) {
        String body = Stream.of(Verdict.values())
                .flatMap(verdict -> rows.stream()
                        .filter(row -> row.verdict() == verdict && !row.names().isEmpty()))
                .map(row -> "| %s | %s | %s |\n"
                        .formatted(row.verdict().name().toLowerCase(Locale.ROOT), spelled(row.names()), row.reason()))
                .collect(Collectors.joining());
        return body.isEmpty()
                ? ""
                : "\n" + heading + "\n\n| Verdict | Names | How or why |\n| --- | --- | --- |\n" + body;
    }

    private static String spelled(List<String> names) {
        return names.stream().map(name -> "`" + name + "`").collect(Collectors.joining(" "));
    }
}
