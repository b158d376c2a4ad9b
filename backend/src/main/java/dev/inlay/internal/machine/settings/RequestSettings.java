package dev.inlay.internal.machine.settings;

import dev.inlay.dsl.Request.Kind;
import dev.inlay.dsl.Request.Verdict;
import java.util.List;

/** One {@code @Request}. */
public record RequestSettings(
        Kind kind, Verdict verdict, List<String> names, List<String> implies, int[] reserves, String reason) {
    public static RequestSettings read(AnnotationElements in) {
        Kind kind = Kind.valueOf(in.text("kind"));
        List<String> names = in.names("names");
        for (int index = 0; kind == Kind.MODULE_FLAG && index < names.size(); index++) {
            names.set(index, names.get(index).replace('~', ' '));
        }
        return new RequestSettings(
                kind,
                Verdict.valueOf(in.text("verdict")),
                names,
                in.names("implies"),
                in.registers("reserves"),
                in.text("reason"));
    }
}
