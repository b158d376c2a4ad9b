package dev.inlay.internal.object.text;

import dev.inlay.internal.machine.Machine;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a target's GNU tools on {@code PATH}. */
public final class SystemTools {
    private SystemTools() {}

    /** The names that a tool such as {@code as} may have, the most specific first. */
    public static List<String> namesOf(Machine machine, String tool) {
        List<String> names = new ArrayList<>();
        for (String prefix : machine.platform().tools()) {
            names.add(prefix + tool);
        }
        names.add(machine.name() + "-linux-gnu-" + tool);
        names.add(machine.name() + "-elf-" + tool);
        if (isHost(machine)) {
            names.add(tool);
        }
        return names;
    }

    /** Whether this machine runs the target's programs. */
    public static boolean isHost(Machine machine) {
        String host = System.getProperty("os.arch", "");
        boolean same = host.equals(machine.name()) || machine.isa().aliases().contains(host);
        return same && System.getProperty("os.name", "").equals("Linux");
    }

    /** This process's {@code PATH}. */
    public static String path() {
        return System.getenv().getOrDefault("PATH", "");
    }

    /** The first of the programs that is installed, or null. */
    public static @Nullable File find(List<String> names) {
        return find(names, path());
    }

    /** The first of the programs that is in one of some folders, which are listed as in {@code PATH}; or null. */
    static @Nullable File find(List<String> names, String path) {
        for (String name : names) {
            for (String folder : path.split(File.pathSeparator, -1)) {
                File program = new File(folder, name);
                if (!folder.isEmpty() && program.isFile() && program.canExecute()) {
                    return program;
                }
            }
        }
        return null;
    }
}
