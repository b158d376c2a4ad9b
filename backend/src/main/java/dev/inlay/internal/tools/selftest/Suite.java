package dev.inlay.internal.tools.selftest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Two halves of a program, one in IR and one in C, that work together only if the target follows its platform.
 *
 * <p>The C half defines {@code int probe_N(void)} for each probe. That gives 0 if all is well, and otherwise the
 * number of the argument that was wrong, or {@link #WRONG_RESULT}.
 */
record Suite(String ir, String c, List<Probe> probes) {
    static final int WRONG_RESULT = 100;

    private static final Pattern PROBE = Pattern.compile("/\\* (.+?): (.+?) \\*/\\s*PROBE ");

    /**
     * One question to the platform.
     *
     * @param subject the part of the description that a failure blames
     */
    record Probe(String subject, String description) {}

    /** Reads {@code NAME.ll} and {@code NAME.c}, in which a comment {@code subject: description} precedes each PROBE. */
    static Suite read(String name) throws IOException {
        String c = resource(name + ".c");
        List<Probe> probes = PROBE.matcher(c)
                .results()
                .map(found -> new Probe(found.group(1), found.group(2)))
                .toList();
        for (int number = 0; number < probes.size(); number++) {
            c = c.replaceFirst("PROBE ", "int probe_" + number + "(void) ");
        }
        return new Suite(resource(name + ".ll"), c, probes);
    }

    static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Suite.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** The C half with a {@code main} that runs the probes from one on, and writes a byte for each. */
    String program(int first) {
        StringBuilder text = new StringBuilder("#define EXPECT(condition) return (condition) ? 0 : " + WRONG_RESULT
                + "\n" + c + "long write(int, const void *, unsigned long);\nint main(void) {\n  char verdict;\n");
        for (int number = first; number < probes.size(); number++) {
            text.append("  verdict = probe_%d(); write(1, &verdict, 1);\n".formatted(number));
        }
        return text + "  return 0;\n}\n";
    }
}
