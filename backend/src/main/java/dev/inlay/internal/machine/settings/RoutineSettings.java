package dev.inlay.internal.machine.settings;

import java.util.Map;

/** A target's {@code @Routines}. */
public record RoutineSettings(Map<String, String> renamed, String convention) {
    public static final RoutineSettings NONE = new RoutineSettings(Map.of(), "c");

    public static RoutineSettings read(AnnotationElements in) {
        return new RoutineSettings(in.pairs("renamed"), in.text("convention"));
    }
}
