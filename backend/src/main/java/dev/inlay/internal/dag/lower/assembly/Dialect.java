package dev.inlay.internal.dag.lower.assembly;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.machine.RegisterAliases;
import dev.inlay.internal.machine.code.Register;
import dev.inlay.internal.machine.settings.AssemblySettings;
import dev.inlay.internal.machine.settings.AssemblySettings.Letter;
import dev.inlay.internal.machine.settings.AssemblySettings.Modifier;
import java.util.LinkedHashSet;
import java.util.Set;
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

    /** Whether a register's name stands for its second byte. */
    boolean isHighByte(int register, String name) {
        String view = settings.highByteView();
        String text = view.isEmpty()
                ? null
                : machine.banks().get(Register.bank(register)).text(register, view);
        return text != null && text.endsWith(name);
    }

    /** The directives that switch on some processors and features, by LLVM's names for them. */
    Set<String> directivesFor(Set<String> enabled) {
        Set<String> directives = new LinkedHashSet<>();
        for (AssemblySettings.Extension extension : settings.extensions()) {
            for (String entry : extension.names()) {
                int equals = entry.indexOf('=');
                if (enabled.contains(equals < 0 ? entry : entry.substring(0, equals))) {
                    directives.add(extension.directive().replace("$0", entry.substring(equals + 1)));
                }
            }
        }
        return directives;
    }

    int register(String spelling) {
        return RegisterAliases.register(machine, spelling);
    }
}
