package dev.inlay.internal.machine.settings;

import dev.inlay.dsl.Platform;
import dev.inlay.dsl.Platform.Format;
import dev.inlay.dsl.Platform.LongDouble;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The {@code @Platform} that a triple selects. */
public record PlatformSettings(
        Format format,
        String convention,
        String dataLayout,
        LongDouble longDouble,
        int guardOffset,
        String privatePrefix,
        String features,
        int elfFlags,
        List<String> preamble,
        Map<String, String> attributes,
        List<String> tools) {

    /** The first platform for one of a triple's parts, or else {@code otherwise}. */
    public static PlatformSettings choose(
            List<AnnotationElements> declared, List<String> parts, PlatformSettings otherwise) {
        for (AnnotationElements in : declared) {
            List<String> systems = in.names("systems");
            if (systems.isEmpty() || !Collections.disjoint(systems, parts)) {
                return new PlatformSettings(
                        Format.valueOf(in.text("format")),
                        in.text("convention"),
                        in.text("dataLayout").isEmpty() ? otherwise.dataLayout : in.text("dataLayout"),
                        LongDouble.valueOf(in.text("longDouble")),
                        in.number("guardOffset"),
                        in.text("privatePrefix"),
                        in.text("features"),
                        in.number("elfFlags"),
                        in.texts("preamble"),
                        in.pairs("attributes"),
                        in.names("tools"));
            }
        }
        return otherwise;
    }

    /** The platform of a target that declares none, from its {@code @Isa} and its {@code @Convention}. */
    public static PlatformSettings plain(String dataLayout, int guardOffset) {
        int guard = guardOffset < 0 ? Platform.GLOBAL_GUARD : guardOffset;
        return new PlatformSettings(
                Format.ELF, "c", dataLayout, LongDouble.QUAD, guard, ".L", "", 0, List.of(), Map.of(), List.of());
    }
}
