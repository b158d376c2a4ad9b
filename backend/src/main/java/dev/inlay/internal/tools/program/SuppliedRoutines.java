package dev.inlay.internal.tools.program;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.ir.CallingConvention;
import dev.inlay.internal.machine.Machine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The routines that Inlay can add to a program. Each resource is IR in which {@code ${NAME}} stands for a type or a
 * number, and {@code resize} for whichever of {@code zext}, {@code trunc} and {@code bitcast} suits its types.
 */
public final class SuppliedRoutines {
    private static final Pattern HOLE = Pattern.compile("\\$\\{(\\w+)}");
    private static final Pattern RESIZE = Pattern.compile("resize i(\\d+) (\\S+) to i(\\d+)");
    private static final Pattern ENTITY = Pattern.compile("(?ms)^(?:define .*?^}|(?:declare |@).*?)$");
    private static final Pattern HEAD = Pattern.compile("define (?!void )(\\w+) @\\w+\\((.*?)\\)");
    private static final Pattern GLOBAL = Pattern.compile("@([\\w.]+)");

    private static final List<Map<String, Object>> INTEGERS =
            List.of(integer(32, "si"), integer(64, "di"), integer(128, "ti"));
    private static final List<Map<String, Object>> FLOATS = List.of(
            floating("float", "sf", "f", 32, 8),
            floating("double", "df", "", 64, 11),
            floating("fp128", "tf", "l", 128, 15));

    /** The text of each function and variable. Of two with one name, the last counts. */
    private final Map<String, String> entities = new HashMap<>();

    private final Map<String, Object> common;

    /** @param clearsMemory whether the start-up code zeroes {@code .bss}, as no loader has */
    public SuppliedRoutines(Machine machine, boolean clearsMemory) {
        common = Map.of(
                "SIZE",
                "i" + machine.pointer().bits(),
                "WORD_BYTES",
                machine.pointer().bytes(),
                "CLEARS_MEMORY",
                clearsMemory);
        add(resource(SuppliedRoutines.class, "start.ll"), common);
        add(resource(SuppliedRoutines.class, "memory.ll"), common);
        INTEGERS.forEach(each -> add(resource(SuppliedRoutines.class, "integer.ll"), each));
        for (Map<String, Object> format : FLOATS) {
            add(resource(SuppliedRoutines.class, "float.ll"), format);
            if (bitsOf(format) <= Double.SIZE) {
                add(resource(SuppliedRoutines.class, "math.ll"), format);
            }
            INTEGERS.forEach(each -> add(resource(SuppliedRoutines.class, "float-integer.ll"), pair(format, each)));
            FLOATS.stream()
                    .filter(other -> bitsOf(other) != bitsOf(format))
                    .forEach(other -> add(resource(SuppliedRoutines.class, "float-float.ll"), pair(format, other)));
        }
        machine.routines()
                .renamed()
                .forEach((name, renamed) -> addRenamed(
                        name,
                        renamed,
                        String.valueOf(
                                CallingConvention.named(machine.routines().convention()))));
    }

    /** Offers a routine under the name and the convention that the target has for it. */
    private void addRenamed(String name, String renamed, String convention) {
        Matcher head = HEAD.matcher(entities.getOrDefault(name, ""));
        if (head.lookingAt()) {
            entities.put(renamed, """
    define %1$s %2$s @%3$s(%4$s) {
      %%result = call %2$s @%5$s(%4$s)
      ret %2$s %%result
    }""".formatted(convention, head.group(1), renamed, head.group(2), name));
        }
    }

    /** Adds routines, which replace those of the same names. The values fill holes of the template's own. */
    public void override(String template, Map<String, Integer> values) {
        Map<String, Object> all = new HashMap<>(common);
        all.putAll(values);
        add(template, all);
    }

    public boolean offers(String name) {
        return isExported(entities.getOrDefault(name, "declare"));
    }

    /** A module with the named routines and all that their text names. Each is weak, so that a program's own wins. */
    public String module(Collection<String> names) {
        Set<String> seen = new HashSet<>(names);
        Deque<String> waiting = new ArrayDeque<>(new TreeSet<>(names));
        StringBuilder module = new StringBuilder();
        while (!waiting.isEmpty()) {
            String text = requireNonNull(entities.get(waiting.remove()));
            module.append(isExported(text) ? text.replaceFirst("^define |^@\\S+ = ", "$0weak dso_local ") : text)
                    .append('\n');
            GLOBAL.matcher(text)
                    .results()
                    .map(found -> found.group(1))
                    .filter(name -> entities.containsKey(name) && seen.add(name))
                    .forEach(waiting::add);
        }
        return module.toString();
    }

    private static boolean isExported(String text) {
        String head = text.lines().findFirst().orElseThrow();
        return !head.startsWith("declare") && !head.contains(" internal ") && !head.contains(" external ");
    }

    public static String resource(Class<?> beside, String name) {
        try (InputStream in = requireNonNull(beside.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void add(String template, Map<String, Object> values) {
        String filled = HOLE.matcher(template)
                .replaceAll(hole ->
                        requireNonNull(values.get(hole.group(1)), hole.group()).toString());
        Matcher entity = ENTITY.matcher(RESIZE.matcher(filled).replaceAll(SuppliedRoutines::cast));
        while (entity.find()) {
            entities.put(
                    GLOBAL.matcher(entity.group())
                            .results()
                            .findFirst()
                            .orElseThrow()
                            .group(1),
                    entity.group());
        }
    }

    private static String cast(MatchResult resize) {
        int growth = Integer.parseInt(resize.group(3)) - Integer.parseInt(resize.group(1));
        return (growth > 0 ? "zext" : growth < 0 ? "trunc" : "bitcast") + " i$1 $2 to i$3";
    }

    private static Map<String, Object> integer(int bits, String mode) {
        return Map.of("I", "i" + bits, "BITS", bits, "MODE", mode);
    }

    private static Map<String, Object> floating(String type, String mode, String suffix, int bits, int exponentBits) {
        int fractionBits = bits - 1 - exponentBits;
        int bias = (1 << exponentBits - 1) - 1;
        BigInteger leadingOne = BigInteger.ONE.shiftLeft(fractionBits);
        BigInteger sign = BigInteger.ONE.shiftLeft(bits - 1);
        BigInteger infinity = sign.subtract(leadingOne);
        Map<String, Object> values = new HashMap<>(integer(bits, mode));
        values.put("F", type);
        values.put("SUFFIX", suffix);
        values.put("TWICE", "i" + 2 * bits);
        values.put("TOP", bits - 1);
        values.put("POINT", bits - 2);
        values.put("EXPONENT_BITS", exponentBits);
        values.put("FRACTION_BITS", fractionBits);
        values.put("GUARD", exponentBits - 1);
        values.put("BELOW_HALF", (1 << exponentBits - 2) - 1);
        values.put("BIAS", bias);
        values.put("GREATEST_EXPONENT", 2 * bias);
        values.put("SIGN", sign.negate());
        values.put("MAGNITUDE", sign.subtract(BigInteger.ONE));
        values.put("LEADING_ONE", leadingOne);
        values.put("FRACTION_MASK", leadingOne.subtract(BigInteger.ONE));
        values.put("INFINITY", infinity);
        values.put("GREATEST", infinity.subtract(BigInteger.ONE));
        values.put("QUIET_NAN", infinity.setBit(fractionBits - 1));
        values.put("ONE", BigInteger.valueOf(bias).shiftLeft(fractionBits));
        values.put("FIRST_WHOLE", BigInteger.valueOf((long) bias + fractionBits).shiftLeft(fractionBits));
        return values;
    }

    /** The values for a conversion between a float and another type, whose own begin with {@code OTHER_}. */
    private static Map<String, Object> pair(Map<String, Object> format, Map<String, Object> other) {
        Map<String, Object> values = new HashMap<>(format);
        other.forEach((name, value) -> values.put("OTHER_" + name, value));
        int wider = Math.max(bitsOf(format), bitsOf(other));
        values.put("WIDER", "i" + wider);
        values.put("WIDER_POINT", wider - 2);
        values.put("DIRECTION", bitsOf(format) > bitsOf(other) ? "extend" : "trunc");
        return values;
    }

    private static int bitsOf(Map<String, Object> type) {
        return (Integer) requireNonNull(type.get("BITS"));
    }
}
