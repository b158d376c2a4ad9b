package dev.inlay.internal.machine.settings;

import dev.inlay.dsl.Convention.Trait;
import dev.inlay.dsl.Convention.VaField;
import java.util.List;

/** One {@code @Convention}, with only what it states itself. */
public record ConventionSettings(
        String name,
        List<String> aliases,
        int[] arguments,
        int[] results,
        int resultLimit,
        int[] preserved,
        int[] halfPreserved,
        int stackAlignment,
        int saveArea,
        int redZone,
        int[] exception,
        int resultAddress,
        int floatCount,
        int nest,
        int swiftSelf,
        int swiftAsync,
        int swiftError,
        int guardOffset,
        List<Trait> traits,
        List<VaField> vaList) {
    public static ConventionSettings read(AnnotationElements in) {
        return new ConventionSettings(
                in.text("name"),
                in.names("aliases"),
                in.registers("arguments"),
                in.registers("results"),
                in.number("resultLimit"),
                in.registers("preserved"),
                in.registers("halfPreserved"),
                in.number("stackAlignment"),
                in.number("saveArea"),
                in.number("redZone"),
                in.registers("exception"),
                in.register("resultAddress"),
                in.register("floatCount"),
                in.register("nest"),
                in.register("swiftSelf"),
                in.register("swiftAsync"),
                in.register("swiftError"),
                in.number("guardOffset"),
                in.constants("traits", Trait.class),
                in.constants("vaList", VaField.class));
    }
}
