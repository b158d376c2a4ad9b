package dev.inlay.internal.machine.settings;

import java.util.ArrayList;
import java.util.List;

/** A target's {@code @InlineAssembly}. */
public record AssemblySettings(
        List<Letter> constraints,
        List<String> memory,
        String address,
        String immediatePrefix,
        List<String> defaultViews,
        List<Modifier> modifiers,
        List<String> aliases,
        String ignoredClobbers,
        String condition,
        String move,
        String jump,
        List<String> alternateDialect) {
    /** Stands for the annotation where a target has none. */
    public static final AssemblySettings NONE = new AssemblySettings(
            List.of(), List.of(), "", "", List.of(), List.of(), List.of(), "", "", "", "", List.of());

    /** A constraint. */
    public record Letter(List<String> name, int bank, int[] registers, long least, long greatest) {
        static Letter read(AnnotationElements in) {
            return new Letter(
                    in.names("name"),
                    in.register("bank"),
                    in.registers("registers"),
                    in.wideNumber("least"),
                    in.wideNumber("greatest"));
        }
    }

    /** A modifier that prints other text for a constant. */
    public record Modifier(List<String> name, String zero, String constant) {
        static Modifier read(AnnotationElements in) {
            return new Modifier(in.names("name"), in.text("zero"), in.text("constant"));
        }
    }

    public static AssemblySettings read(AnnotationElements in) {
        List<Letter> constraints = new ArrayList<>();
        for (AnnotationElements each : in.nested("constraints")) {
            constraints.add(Letter.read(each));
        }
        List<Modifier> modifiers = new ArrayList<>();
        for (AnnotationElements each : in.nested("modifiers")) {
            modifiers.add(Modifier.read(each));
        }
        return new AssemblySettings(
                constraints,
                in.names("memory"),
                in.text("address"),
                in.text("immediatePrefix"),
                in.texts("defaultViews"),
                modifiers,
                in.texts("aliases"),
                in.text("ignoredClobbers"),
                in.text("condition"),
                in.text("move"),
                in.text("jump"),
                in.texts("alternateDialect"));
    }
}
