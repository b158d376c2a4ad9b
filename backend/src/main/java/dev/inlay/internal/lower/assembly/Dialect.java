package dev.inlay.internal.lower.assembly;

import dev.inlay.internal.code.Register;
import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the target says about inline assembly. */
final class Dialect {
    private final Machine machine;
    private final @Nullable Settings settings;

    Dialect(Machine machine) {
        this.machine = machine;
        List<Settings> declared = machine.settings("InlineAssembly");
        this.settings = declared.isEmpty() ? null : declared.get(0);
    }

    /** An element's text, which is empty if the target has no dialect. */
    String text(String element) {
        return settings == null ? "" : settings.text(element);
    }

    List<String> texts(String element) {
        return settings == null ? List.of() : settings.texts(element);
    }

    @Nullable
    Settings letter(String code) {
        return named("constraints", code);
    }

    @Nullable
    Settings modifier(String name) {
        return named("modifiers", name);
    }

    boolean isMemory(String code) {
        return settings != null && (lists("m o", code) || lists(text("memory"), code));
    }

    boolean ignoresClobber(String name) {
        // Clang adds the last three to all assembly for some targets, and other front ends copy it.
        for (String range :
                "memory cc flags dirflag fpsr ".concat(text("ignoredClobbers")).split(" ")) {
            if (placeIn(range, name.toLowerCase(Locale.ROOT)) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** The register with a name or an alias, in either case, or {@link Register#NONE}. */
    int register(String spelling) {
        String name = machine.register(spelling) != Register.NONE ? spelling : spelling.toLowerCase(Locale.ROOT);
        for (String alias : texts("aliases")) {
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

    private @Nullable Settings named(String element, String name) {
        for (Settings candidate : settings == null ? List.<Settings>of() : settings.nested(element)) {
            if (lists(candidate.text("name"), name)) {
                return candidate;
            }
        }
        return null;
    }

    private static boolean lists(String names, String name) {
        return Arrays.asList(names.split(" ", -1)).contains(name) && !name.isEmpty();
    }
}
