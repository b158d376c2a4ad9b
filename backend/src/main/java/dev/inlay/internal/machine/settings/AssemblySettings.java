package dev.inlay.internal.machine.settings;

import java.util.ArrayList;
import java.util.List;

/** A target's {@code @InlineAssembly}. */
public record AssemblySettings(
        List<Letter> constraints,
        List<String> memory,
        String address,
        String alternateAddress,
        String immediatePrefix,
        List<String> defaultViews,
        String highByteView,
        List<Modifier> modifiers,
        List<String> aliases,

        String condition,
        String move,
        String copy,
        String jump,
        List<String> alternateDialect,
        List<StackRegister> floatStack,
        List<Extension> extensions,
        List<String> extensionScope) {
    /** Stands for the annotation where a target has none. */
    public static final AssemblySettings NONE = new AssemblySettings(
            List.of(), List.of(), "", "", "", List.of(), "", List.of(), List.of(), "", "", "", "", List.of(), List.of(),
            List.of(), List.of());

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

    /** A modifier that prints other text for a constant or for a memory operand. */
    public record Modifier(
            List<String> name, String zero, String constant, boolean bare, String address, String alternateAddress) {
        static Modifier read(AnnotationElements in) {
            return new Modifier(
                    in.names("name"),
                    in.text("zero"),
                    in.text("constant"),
                    in.flag("bare"),
                    in.text("address"),
                    in.text("alternateAddress"));
        }
    }

    /** One place in a stack of floats. */
    public record StackRegister(String text, List<String> constraints) {}

    /** A directive for each of some features or processors. */
    public record Extension(List<String> names, String directive) {}

    public static AssemblySettings read(AnnotationElements in) {
        List<Letter> constraints = new ArrayList<>();
        for (AnnotationElements each : in.nested("constraints")) {
            constraints.add(Letter.read(each));
        }
        List<Modifier> modifiers = new ArrayList<>();
        for (AnnotationElements each : in.nested("modifiers")) {
            modifiers.add(Modifier.read(each));
        }
        List<StackRegister> floatStack = new ArrayList<>();
        for (AnnotationElements each : in.nested("floatStack")) {
            floatStack.add(new StackRegister(each.text("text"), each.names("constraints")));
        }
        List<Extension> extensions = new ArrayList<>();
        for (AnnotationElements each : in.nested("extensions")) {
            extensions.add(new Extension(each.names("names"), each.text("directive")));
        }
        return new AssemblySettings(
                constraints,
                in.names("memory"),
                in.text("address"),
                in.text("alternateAddress"),
                in.text("immediatePrefix"),
                in.texts("defaultViews"),
                in.text("highByteView"),
                modifiers,
                in.texts("aliases"),
                in.text("condition"),
                in.text("move"),
                in.text("copy"),
                in.text("jump"),
                in.texts("alternateDialect"),
                floatStack,
                extensions,
                in.texts("extensionScope"));
    }
}
