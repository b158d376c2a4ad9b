package dev.inlay.internal.machine.settings;

import java.util.List;

/** A target's {@code @Protections}. */
public record ProtectionSettings(
        String landingMarks,
        int property,
        List<String> propertyBits,
        int signedRule,
        String secondKeyDirective,
        String secondKeyAugmentation) {
    /** Stands for the annotation where a target has none. */
    public static final ProtectionSettings NONE = new ProtectionSettings("", 0, List.of(), 0, "", "");

    public static ProtectionSettings read(AnnotationElements in) {
        return new ProtectionSettings(
                in.text("landingMarks"),
                in.number("property"),
                in.names("propertyBits"),
                in.number("signedRule"),
                in.text("secondKeyDirective"),
                in.text("secondKeyAugmentation"));
    }
}
