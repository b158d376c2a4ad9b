package dev.inlay.internal.cli.server;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Writes modules for the server to practise on. The JVM optimises only the paths that it has seen, so they must be as
 * varied as a front end's: small and large functions, strung together from the passages of {@code practice.ll}.
 */
final class PracticeModule {
    private static final int FUNCTIONS = 24;
    private static final int MOST_PASSAGES = 48;
    private static final Pattern HOLE = Pattern.compile("\\$(_|[a-z]\\w+)");
    private static final Map<String, List<String>> CHOICES = Map.of(
            "number", List.of("1", "2", "3", "4", "7", "8", "16", "24", "31"),
            "operator", List.of("add", "add nsw", "sub", "and", "or", "xor", "mul", "shl", "lshr", "ashr", "udiv"),
            "predicate", List.of("eq", "ne", "slt", "sgt", "ult", "ugt"));
    private static final List<String> TYPES = List.of("ptr", "i64", "i32", "double");

    private final Random random = new Random(1);
    private final String frame;
    private final List<String> passages;

    /** What may fill each hole, in the function that is being written. */
    private final Map<String, List<String>> choices = new HashMap<>(CHOICES);

    PracticeModule() throws IOException {
        try (InputStream resource = Objects.requireNonNull(PracticeModule.class.getResourceAsStream("practice.ll"))) {
            List<String> parts =
                    List.of(new String(resource.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^; --$"));
            frame = parts.get(0);
            passages = parts.subList(1, parts.size());
        }
    }

    byte[] next() {
        StringBuilder text = new StringBuilder(frame);
        for (int function = 0; function < FUNCTIONS; function++) {
            writeFunction("practice" + function, text);
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private void writeFunction(String name, StringBuilder text) {
        boolean inline = random.nextBoolean();
        text.append(inline ? "$" + name + " = comdat any\n" : "")
                .append("define %s i64 @%s(ptr noundef %%0, i64 %%1, i32 %%2, double %%3)"
                        .formatted(inline ? "linkonce_odr" : "dso_local", name))
                .append(inline ? " #0 comdat" : " #0")
                .append(" personality ptr @__gxx_personality_v0 {\n  %local = alloca %struct.Node, align 8\n");
        for (String type : TYPES) {
            choices.put(type, new ArrayList<>(List.of("%" + TYPES.indexOf(type))));
        }
        for (int count = random.nextInt(1 + random.nextInt(MOST_PASSAGES)); count >= 0; count--) {
            writePassage("p" + count + ".", any(passages), text);
        }
        text.append("  ret i64 ").append(any("i64")).append("\n}\n");
    }

    private void writePassage(String prefix, String passage, StringBuilder text) {
        String started = passage.contains("%$_start") ? "  br label %$_start\n$_start:" + passage : passage;
        text.append(HOLE.matcher(started).replaceAll(hole -> hole.group(1).equals("_") ? prefix : any(hole.group(1))));
        for (String type : TYPES) {
            if (passage.contains("%$_" + type + " =")) {
                Objects.requireNonNull(choices.get(type)).add("%" + prefix + type);
            }
        }
    }

    private String any(String hole) {
        return any(Objects.requireNonNull(choices.get(hole)));
    }

    private String any(List<String> candidates) {
        return candidates.get(random.nextInt(candidates.size()));
    }
}
