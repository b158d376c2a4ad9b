package dev.inlay.internal.ir.requests;

import dev.inlay.dsl.Request.Verdict;
import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What becomes of the names of one kind. One thread fills a table, and it is only read afterwards. */
public final class RequestTable {
    /** Names that share a fate. One written {@code name=value} has it only with that value. */
    public record Row(Verdict verdict, List<String> names, String reason) {}

    private final String before;
    private final String after;
    private final @Nullable RequestTable inherited;
    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Row> byName = new HashMap<>();

    /** The names whose fate depends on their value. */
    private final Set<String> valued = new HashSet<>();

    /** The texts stand around a name in an error, as in {@code the attribute "} and {@code "}. */
    RequestTable(String before, String after) {
        this(before, after, null);
    }

    private RequestTable(String before, String after, @Nullable RequestTable inherited) {
        this.before = before;
        this.after = after;
        this.inherited = inherited;
    }

    /** An empty table, whose rows will override these. */
    public RequestTable extended() {
        return new RequestTable(before, after, this);
    }

    RequestTable honoured(String names, String effect) {
        return add(Verdict.HONOURED, NameList.expand(names), effect);
    }

    RequestTable harmless(String names, String reason) {
        return add(Verdict.HARMLESS, NameList.expand(names), reason);
    }

    RequestTable refused(String names, String reason) {
        return add(Verdict.REFUSED, NameList.expand(names), reason);
    }

    public RequestTable add(Verdict verdict, List<String> names, String reason) {
        Row row = new Row(verdict, names, reason);
        rows.add(row);
        for (String name : names) {
            if (byName.put(name, row) != null) {
                throw new IllegalArgumentException(name + " is in two rows");
            }
            int equals = name.indexOf('=');
            if (equals >= 0) {
                valued.add(name.substring(0, equals));
            }
        }
        return this;
    }

    /** The table's own rows. */
    public List<Row> rows() {
        return rows;
    }

    /** The row of a name with a value, which may be empty; null if LLVM does not know the name. */
    public @Nullable Row find(String name, String value) {
        Row row = valued.contains(name) ? byName.get(name.concat("=").concat(value)) : null;
        row = row != null ? row : byName.get(name);
        return row != null || inherited == null ? row : inherited.find(name, value);
    }

    /** Throws if the name is refused. With the value {@code 0} or {@code false} it asks for nothing. */
    public void check(String name, String value, int position) {
        Row row = find(name, value);
        if (row != null && row.verdict == Verdict.REFUSED && !value.equals("0") && !value.equals("false")) {
            String shown = row.names.contains(name) ? "" : " with the value " + Spelling.forMessage(value);
            throw new CompileError(position, before + name + after + shown + " is not supported: " + row.reason);
        }
    }

    /** Throws for the first of some names with their values that is refused. */
    public void check(Map<String, String> requests, int position) {
        for (Map.Entry<String, String> request : requests.entrySet()) {
            check(request.getKey(), request.getValue(), position);
        }
    }
}
