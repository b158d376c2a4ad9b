package dev.inlay.internal.driver.requests;

import dev.inlay.dsl.internal.table.NameList;
import dev.inlay.internal.machine.settings.FeatureSettings;
import dev.inlay.internal.machine.settings.IsaSettings;
import dev.inlay.internal.support.CompileError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The features of the processor that Inlay runs on, as Linux reports them. */
final class HostProcessor {
    /** The lines that list features. Each architecture has one of them, for each core. */
    private static final List<String> KEYS = List.of("flags", "Features", "isa");

    private HostProcessor() {}

    static List<String> features(IsaSettings isa, int position) {
        String host = System.getProperty("os.arch");
        if (!isa.name().equals(host) && !isa.aliases().contains(host)) {
            throw new CompileError(
                    position, "the processor native is not supported: this machine is not " + isa.name());
        }
        try {
            return reported(isa.features(), Files.readAllLines(Path.of("/proc/cpuinfo"), StandardCharsets.ISO_8859_1));
        } catch (IOException unreadable) {
            throw new CompileError(position, "the processor native is not supported: cannot read /proc/cpuinfo");
        }
    }

    /** The features that every core has. */
    static List<String> reported(List<FeatureSettings> declared, List<String> lines) {
        List<String> common = null;
        for (String line : lines) {
            int colon = line.indexOf(':');
            if (colon >= 0 && KEYS.contains(line.substring(0, colon).strip())) {
                String list = line.substring(colon + 1);
                // An ISA string joins its extensions with underscores.
                List<String> words = NameList.expand(line.startsWith("isa") ? list.replace('_', ' ') : list);
                if (common == null) {
                    common = words;
                } else {
                    common.retainAll(words);
                }
            }
        }
        List<String> found = new ArrayList<>();
        for (FeatureSettings feature : declared) {
            if (common != null && common.contains(feature.reported().isEmpty() ? feature.name() : feature.reported())) {
                found.add(feature.name());
            }
        }
        return found;
    }
}
