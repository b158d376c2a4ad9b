package dev.inlay.internal.dag.lower.assembly;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.settings.AssemblySettings;
import dev.inlay.internal.machine.settings.AssemblySettings.Letter;
import dev.inlay.internal.machine.settings.AssemblySettings.Modifier;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the target says about inline assembly. */
final class Dialect {
    private final Machine machine;
    final AssemblySettings settings;

    Dialect(Machine machine) {
        this.machine = machine;
        this.settings = machine.inlineAssembly();
    }

    @Nullable
    Letter letter(String code) {
        for (Letter letter : settings.constraints()) {
            if (letter.name().contains(code)) {
                return letter;
            }
        }
        return null;
    }

    @Nullable
    Modifier modifier(String name) {
        for (Modifier modifier : settings.modifiers()) {
            if (modifier.name().contains(name)) {
                return modifier;
            }
        }
        return null;
    }

    boolean isMemory(String code) {
        return settings != AssemblySettings.NONE
                && (code.equals("m") || code.equals("o") || settings.memory().contains(code));
    }

    boolean ignoresClobber(String name) {
        // Clang adds the last three to all assembly for some targets, and other front ends copy it.
        for (String range : "memory cc flags dirflag fpsr "
                .concat(settings.ignoredClobbers())
                .split(" ")) {
            if (placeIn(range, name.toLowerCase(Locale.ROOT)) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** The register with a name or an alias, in either case, or {@link Register#NONE}. */
    int register(String spelling) {
        String name = machine.register(spelling) != Register.NONE ? spelling : spelling.toLowerCase(Locale.ROOT);
        for (String alias : settings.aliases()) {
            int equals = alias.indexOf('=');
            int place = placeIn(alias.substring(0, equals), name);
            if (place >= 0) {
                return machine.register(alias.substring(equals + 1)) + place;
            }
        }
        return machine.register(name);
    }

    /** A name's place in a range such as {@code x0..x31}, or in a list of one name; negative if it has none. */
    private static int placeIn(String range, String name) {
        int dots = range.indexOf("..");
        if (dots < 0) {
            return range.equals(name) ? 0 : -1;
        }
        int digits = dots;
        while (Character.isDigit(range.charAt(digits - 1))) {
            digits--;
        }
        String stem = range.substring(0, digits);
        int first = Integer.parseInt(range.substring(digits, dots));
        int last = Integer.parseInt(range.substring(dots + "..".length() + stem.length()));
        for (int number = first; number <= last && name.startsWith(stem); number++) {
            if (name.equals(stem.concat(Integer.toString(number)))) {
                return number - first;
            }
        }
        return -1;
    }
}
