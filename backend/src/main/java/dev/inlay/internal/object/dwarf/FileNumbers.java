package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the source files of a line table in the order of their first use: from 0 in DWARF 5, and from 1 before. */
public final class FileNumbers {
    public final int version;

    /** The compile unit's own file, which comes first. */
    private final DebugInfo.File primary;

    private final LongIntMap byId = new LongIntMap();
    private final Map<String, Integer> byPath = new HashMap<>();
    private final List<String> paths = new ArrayList<>();

    FileNumbers(DebugInfo.File primary, int version) {
        this.primary = primary;
        this.version = version;
        of(primary);
    }

    public int of(DebugInfo.File file) {
        int number = byId.get(file.id(), -1);
        if (number < 0) {
            String path = path(file);
            if (byPath.putIfAbsent(path, first() + paths.size()) == null) {
                paths.add(path);
            }
            number = byPath.getOrDefault(path, 0);
            byId.put(file.id(), number);
        }
        return number;
    }

    public int first() {
        return version >= 5 ? 0 : 1;
    }

    /** Each is absolute, or relative to the {@link #directory}. The first is the primary file's. */
    public List<String> paths() {
        return paths;
    }

    public String directory() {
        return primary.directory().isEmpty() ? "." : primary.directory().replace('\0', '?');
    }

    private String path(DebugInfo.File file) {
        String name = file.name().isEmpty() ? "<unknown>" : file.name();
        boolean complete = name.startsWith("/")
                || file.directory().isEmpty()
                || file.directory().equals(primary.directory());
        return (complete ? name : file.directory().concat("/").concat(name)).replace('\0', '?');
    }
}
