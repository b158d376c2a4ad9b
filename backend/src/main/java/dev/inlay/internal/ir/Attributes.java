package dev.inlay.internal.ir;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of one function, result or parameter.
 *
 * @param mask the union of the {@link Attribute#mask}s
 * @param type the argument of {@code byval}, {@code sret} or {@code elementtype}
 * @param alignment the argument of {@code align}, or 0
 * @param stackAlignment the argument of {@code alignstack}, or 0
 * @param dereferenceable the argument of {@code dereferenceable}, or 0
 * @param strings the quoted attributes, such as {@code "target-features"}; one without a value maps to ""
 */
public record Attributes(
        long mask,
        @Nullable Type type,
        long alignment,
        int stackAlignment,
        long dereferenceable,
        Map<String, String> strings) {
    public static final Attributes NONE = new Attributes(0, null, 0, 0, 0, Map.of());

    /** One quoted attribute. */
    public static Attributes quoted(String key, String value) {
        return new Attributes(0, null, 0, 0, 0, Map.of(key, value));
    }

    /** The key under which {@code allocsize} keeps its arguments among the quoted attributes, with commas between. */
    public static final String ALLOCSIZE = "allocsize";

    public static Attributes quoted(Map<String, String> strings) {
        return new Attributes(0, null, 0, 0, 0, strings);
    }

    public boolean has(Attribute attribute) {
        return (mask & attribute.mask()) != 0;
    }

    public boolean has(String key) {
        return strings.containsKey(key);
    }

    public @Nullable String string(String key) {
        return strings.get(key);
    }

    /** A quoted attribute's value, if that is a decimal number that is not negative. */
    public long number(String key, long otherwise) {
        String value = strings.get(key);
        return value == null ? otherwise : parse(value, otherwise);
    }

    /** The indexes of the arguments whose product is the size that a function allocates; none if that is unknown. */
    public int[] sizeArguments() {
        String value = strings.get(ALLOCSIZE);
        String[] words = value == null ? new String[0] : value.split(",", -1);
        int[] indexes = new int[words.length];
        for (int index = 0; index < indexes.length; index++) {
            indexes[index] = (int) Math.min(parse(words[index], Integer.MAX_VALUE), Integer.MAX_VALUE);
        }
        return indexes;
    }

    private static long parse(String text, long otherwise) {
        try {
            long value = Long.parseLong(text);
            return value < 0 ? otherwise : value;
        } catch (NumberFormatException notANumber) {
            return otherwise;
        }
    }

    public Attributes with(Attribute attribute) {
        return new Attributes(mask | attribute.mask(), type, alignment, stackAlignment, dereferenceable, strings);
    }

    public Attributes with(Attribute attribute, Type argument) {
        return new Attributes(mask | attribute.mask(), argument, alignment, stackAlignment, dereferenceable, strings);
    }

    /** These attributes without the {@link Attribute}s whose masks are not in {@code kept}. */
    public Attributes keeping(long kept) {
        return new Attributes(mask & kept, type, alignment, stackAlignment, dereferenceable, strings);
    }

    /** These attributes without the keywords and the quoted ones that {@code other} has too. */
    public Attributes without(Attributes other) {
        Map<String, String> own = new LinkedHashMap<>(strings);
        own.entrySet().removeAll(other.strings.entrySet());
        return new Attributes(mask & ~other.mask, type, alignment, stackAlignment, dereferenceable, own);
    }

    public Attributes withType(Type argument) {
        return new Attributes(mask, argument, alignment, stackAlignment, dereferenceable, strings);
    }

    public Attributes withAlignment(long bytes) {
        return new Attributes(mask, type, bytes, stackAlignment, dereferenceable, strings);
    }

    /** These attributes and {@code other}'s; where both have an argument, {@code other}'s wins. */
    public Attributes merge(Attributes other) {
        if (isEmpty() || includes(other)) {
            return isEmpty() ? other : this;
        }
        Map<String, String> merged = strings.isEmpty() ? other.strings : strings;
        if (!strings.isEmpty() && !other.strings.isEmpty()) {
            merged = new LinkedHashMap<>(strings);
            merged.putAll(other.strings);
        }
        return new Attributes(
                mask | other.mask,
                other.type != null ? other.type : type,
                other.alignment != 0 ? other.alignment : alignment,
                other.stackAlignment != 0 ? other.stackAlignment : stackAlignment,
                Math.max(dereferenceable, other.dereferenceable),
                merged);
    }

    /** Whether {@code other} plainly adds nothing to these. */
    public boolean includes(Attributes other) {
        return (other.mask & ~mask) == 0
                && (other.type == null || other.type == type)
                && (other.alignment == 0 || other.alignment == alignment)
                && (other.stackAlignment == 0 || other.stackAlignment == stackAlignment)
                && other.dereferenceable <= dereferenceable
                && other.strings.isEmpty();
    }

    public boolean isEmpty() {
        return mask == 0 && alignment == 0 && stackAlignment == 0 && dereferenceable == 0 && strings.isEmpty();
    }
}
