package dev.inlay.internal.machine.settings;

import dev.inlay.target.UnwindEncoder;
import java.util.Map;

/** A target's {@code @UnwindIndex}, with its hook. */
public record UnwindIndexSettings(String index, String table, Map<String, String> resume, UnwindEncoder encoder) {
    public static UnwindIndexSettings read(AnnotationElements in, UnwindEncoder encoder) {
        return new UnwindIndexSettings(in.text("index"), in.text("table"), in.pairs("resume"), encoder);
    }
}
