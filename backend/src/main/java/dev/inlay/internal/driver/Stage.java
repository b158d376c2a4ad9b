package dev.inlay.internal.driver;

import dev.inlay.internal.ir.optimize.Pass;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** The stages of a compilation, in order. The first and the last work on the module, the others on one function. */
public enum Stage {
    SCAN,
    PARSE,
    VERIFY,
    PREPARE,
    LOWER,
    COMBINE,
    LEGALIZE,
    SELECT,
    OPTIMIZE,
    ALLOCATE,
    FRAME,
    LAYOUT,
    EMIT,
    WRITE;

    /** The names of the stages and passes after which a function can be printed. */
    public static List<String> printable() {
        List<String> names = new ArrayList<>();
        for (Stage stage : EnumSet.range(PARSE, LAYOUT)) {
            names.add(stage.toString());
        }
        for (Pass pass : Pass.values()) {
            names.add(pass.toString());
        }
        return names;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
