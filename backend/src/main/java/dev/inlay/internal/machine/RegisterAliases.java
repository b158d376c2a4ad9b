package dev.inlay.internal.machine;

import dev.inlay.internal.machine.code.Register;
import java.util.Locale;

/** Finds the registers that a program names, in inline assembly and in {@code llvm.read_register}. */
public final class RegisterAliases {
    private RegisterAliases() {}

    /** The register with a name or an alias, in either case, or {@link Register#NONE}. */
    public static int register(Machine machine, String spelling) {
        String name = machine.register(spelling) != Register.NONE ? spelling : spelling.toLowerCase(Locale.ROOT);
        for (String alias : machine.inlineAssembly().aliases()) {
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
