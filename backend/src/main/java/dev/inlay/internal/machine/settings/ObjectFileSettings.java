package dev.inlay.internal.machine.settings;

/** A target's {@code @ObjectFiles}. */
public record ObjectFileSettings(
        int functionBit,
        String codeMapping,
        String dataMapping,
        String attributeSection,
        String attributeVendor,
        String attributeDirective,
        String relocationPrefix) {
    public static final ObjectFileSettings NONE = new ObjectFileSettings(0, "", "", "", "", "", "");

    public static ObjectFileSettings read(AnnotationElements in) {
        return new ObjectFileSettings(
                in.number("functionBit"),
                in.text("codeMapping"),
                in.text("dataMapping"),
                in.text("attributeSection"),
                in.text("attributeVendor"),
                in.text("attributeDirective"),
                in.text("relocationPrefix"));
    }
}
