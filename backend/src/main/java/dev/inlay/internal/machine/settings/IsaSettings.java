package dev.inlay.internal.machine.settings;

import java.util.ArrayList;
import java.util.List;

/** A target's {@code @Isa}. A feature's bit is its place in {@link #features}. */
public record IsaSettings(
        String name,
        List<String> aliases,
        String abi,
        int pointerBits,
        boolean bigEndian,
        boolean strictAlignment,
        boolean totalStoreOrder,
        int storedConstantBits,
        String dataLayout,
        int signedAddressSpace,
        int stackPointer,
        int framePointer,
        int frameRecordOffset,
        int returnAddress,
        int returnAddressColumn,
        int scratch,
        boolean copiesStackPointer,
        int keptConstantCost,
        List<FeatureSettings> features,
        List<String> assumes,
        int functionAlignment,
        int loopAlignment,
        List<String> trampoline,
        String comment,
        List<String> preamble,
        List<String> toolFlags,
        int elfMachine,
        int elfFlags,
        boolean implicitAddends,
        int threadDataOffset,
        String threadOffsetDirective) {
    public static IsaSettings read(AnnotationElements in) {
        List<FeatureSettings> features = new ArrayList<>();
        for (AnnotationElements each : in.nested("features")) {
            features.add(FeatureSettings.read(each));
        }
        return new IsaSettings(
                in.text("name"),
                in.names("aliases"),
                in.text("abi"),
                in.number("pointerBits"),
                in.flag("bigEndian"),
                in.flag("strictAlignment"),
                in.flag("totalStoreOrder"),
                in.number("storedConstantBits"),
                in.text("dataLayout"),
                in.number("signedAddressSpace"),
                in.register("stackPointer"),
                in.register("framePointer"),
                in.number("frameRecordOffset"),
                in.register("returnAddress"),
                in.number("returnAddressColumn"),
                in.register("scratch"),
                in.flag("copiesStackPointer"),
                in.number("keptConstantCost"),
                features,
                in.names("assumes"),
                in.number("functionAlignment"),
                in.number("loopAlignment"),
                in.names("trampoline"),
                in.text("comment"),
                in.texts("preamble"),
                in.names("toolFlags"),
                in.number("elfMachine"),
                in.number("elfFlags"),
                in.flag("implicitAddends"),
                in.number("threadDataOffset"),
                in.text("threadOffsetDirective"));
    }
}
