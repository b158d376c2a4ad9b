package dev.inlay.internal.object.dwarf;

import dev.inlay.internal.ir.DebugInfo;
import dev.inlay.internal.support.LongIntMap;
import java.util.ArrayList;
import java.util.List;

/** Numbers the source files of a line table from 1, in the order of their first use. */
public final class FileNumbers {
    private final LongIntMap numbers = new LongIntMap();
    private final List<String> paths = new ArrayList<>();

    public int of(DebugInfo.File file) {
        int number = numbers.get(file.id(), 0);
        if (number == 0) {
            paths.add(path(file));
            number = paths.size();
            numbers.put(file.id(), number);
        }
        return number;
    }

    public List<String> paths() {
        return paths;
    }

    private static String path(DebugInfo.File file) {
        String name = file.name().isEmpty() ? "<unknown>" : file.name();
        boolean complete = name.startsWith("/") || file.directory().isEmpty();
        return (complete ? name : file.directory().concat("/").concat(name)).replace('\0', '?');
    }
}
