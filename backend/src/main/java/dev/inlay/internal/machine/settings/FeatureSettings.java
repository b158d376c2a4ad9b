package dev.inlay.internal.machine.settings;

import java.util.List;

/** One {@code @Feature}. */
public record FeatureSettings(
        String name,
        boolean baseline,
        List<String> implies,
        List<String> cpus,
        boolean unalignedAccess,
        boolean strictAlignment,
        boolean implicitFloat,
        List<String> padded,
        String reported,
        boolean widerVectors,
        String directive) {
    static FeatureSettings read(AnnotationElements in) {
        return new FeatureSettings(
                in.text("name"),
                in.flag("baseline"),
                in.names("implies"),
                in.names("cpus"),
                in.flag("unalignedAccess"),
                in.flag("strictAlignment"),
                in.flag("implicitFloat"),
                in.names("padded"),
                in.text("reported"),
                in.flag("widerVectors"),
                in.text("directive"));
    }
}
