package dev.inlay.calls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.inlay.testing.Platform;
import dev.inlay.testing.Tools;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each constrained operation on each format, in each rounding mode. A C program knows the results and flags. */
@Tag("long")
class StrictFloatsTest {
    private static final String STRICT = "metadata !\"fpexcept.strict\"";
    private static final String ROUNDED = "metadata !\"round.dynamic\", " + STRICT;

    /** A type. An integer has no exponent, and a precision of 0 or, if it is signed, 1. */
    private record Format(String type, String suffix, int bits, int precision, int exponentBits) {
        static Format integer(int bits, boolean signed) {
            return new Format("i" + bits, "i" + bits, bits, signed ? 1 : 0, 0);
        }

        @Override
        public String toString() {
            return "i32 %d, i32 %d, i32 %d".formatted(bits, precision, exponentBits);
        }
    }

    private final StringBuilder ir = new StringBuilder();
    private final List<String> rows = new ArrayList<>();

    @ParameterizedTest
    @EnumSource
    void resultsAndFlagsAreExact(Platform platform, @TempDir Path folder) throws URISyntaxException {
        assumeTrue(Tools.has(platform.tool("gcc")));
        List<Format> floats = new ArrayList<>(List.of(
                new Format("half", "f16", 16, 11, 5),
                new Format("bfloat", "bf16", 16, 8, 8),
                new Format("float", "f32", 32, 24, 8),
                new Format("double", "f64", 64, 53, 11),
                new Format("fp128", "f128", 128, 113, 15)));
        if (platform == Platform.X86_64) {
            floats.add(new Format("x86_fp80", "f80", 80, 64, 15));
        }
        for (Format format : floats) {
            addConversions(format, floats);
            addArithmetic(format);
        }
        String row = "{ ptr, ptr, i32, i32, i32, i32, i32, i32 }";
        ir.append("@count = constant i32 %d%n@cases = constant [%1$d x %s] [%2$s %s]%n"
                .formatted(rows.size(), row, String.join(", " + row, rows)));

        String oracle = Resources.path("/strict/oracle.c");
        assertThat(platform.compileAndRun(folder, platform.compiler(), ir.toString(), oracle, "-frounding-math"))
                .isEqualTo(rows.size() + " operations, 0 wrong\n");
    }

    private void addConversions(Format format, List<Format> floats) {
        for (Format to : floats) {
            if (to.bits() != format.bits()) {
                boolean extending = to.bits() > format.bits();
                add(extending ? "fpext" : "fptrunc", format, to, 1, extending ? STRICT : ROUNDED);
            }
        }
        for (int bits : List.of(32, 64, 128)) {
            add("fptosi", format, Format.integer(bits, true), 1, STRICT);
            add("fptoui", format, Format.integer(bits, false), 1, STRICT);
            if (bits < 128 || format.bits() < 128) {
                add("sitofp", Format.integer(bits, true), format, 1, ROUNDED);
                add("uitofp", Format.integer(bits, false), format, 1, ROUNDED);
            }
        }
    }

    private void addArithmetic(Format format) {
        for (String name : List.of("floor", "ceil", "trunc", "round", "roundeven")) {
            add(name, format, format, 1, STRICT);
        }
        add("rint", format, format, 1, ROUNDED);
        add("nearbyint", format, format, 1, ROUNDED);
        add("minnum", format, format, 2, STRICT);
        add("maximum", format, format, 2, STRICT);
        for (String predicate : List.of("oeq", "olt", "one", "uge")) {
            for (String name : List.of("fcmp", "fcmps")) {
                add(name, format, Format.integer(1, false), 2, "metadata !\"" + predicate + "\", " + STRICT);
            }
        }
        if (format.bits() < 128) {
            add("fadd", format, format, 2, ROUNDED);
            add("fdiv", format, format, 2, ROUNDED);
            add("fma", format, format, 3, ROUNDED);
        }
    }

    private void add(String name, Format from, Format to, int arity, String metadata) {
        int number = rows.size();
        ir.append("define void @f%d(ptr %%out, ptr %%p0, ptr %%p1, ptr %%p2) strictfp {%n".formatted(number));
        StringBuilder arguments = new StringBuilder();
        for (int index = 0; index < arity; index++) {
            ir.append("%%a%d = load %s, ptr %%p%1$d%n".formatted(index, from.type()));
            arguments.append("%s %%a%d, ".formatted(from.type(), index));
        }
        boolean compares = to.bits() == 1;
        String suffix = compares || from == to ? from.suffix() : to.suffix() + "." + from.suffix();
        String label = compares ? name + metadata.split("\"", -1)[1] : name;
        ir.append("""
                %%r = call %s @llvm.experimental.constrained.%s.%s(%s%s) strictfp
                store %1$s %%r, ptr %%out
                ret void
                }
                @name%d = constant [%d x i8] c"%s\\00"
                """.formatted(to.type(), name, suffix, arguments, metadata, number, label.length() + 1, label));
        rows.add("{ ptr @name%d, ptr @f%1$d, %s, %s }".formatted(number, from, to));
    }
}
