package dev.inlay.internal.ir;

import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** How LLVM IR writes names, strings and types. */
public final class Spelling {
    private static final String HEX = "0123456789ABCDEF";

    private Spelling() {}

    /** The symbol that a global's name stands for. A leading byte 1 only tells LLVM not to mangle it. */
    public static String symbol(String name) {
        return name.length() > 1 && name.charAt(0) == 1 ? name.substring(1) : name;
    }

    /** Appends {@code name} after its sigil, in quotes if it needs them. */
    public static StringBuilder name(StringBuilder out, String sigil, String name) {
        out.append(sigil);
        return isPlain(name) ? out.append(name) : string(out, name);
    }

    public static String name(String sigil, String name) {
        return name(new StringBuilder(), sigil, name).toString();
    }

    /** Appends {@code text} in quotes, with unprintable bytes escaped. */
    public static StringBuilder string(StringBuilder out, String text) {
        out.append('"');
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next < ' ' || next > '~' || next == '"' || next == '\\') {
                hex(out.append('\\'), next, 2);
            } else {
                out.append(next);
            }
        }
        return out.append('"');
    }

    /** A Java string as the model holds it: one character for each byte of its UTF-8. */
    public static String raw(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    /** The inverse of {@link #raw}. */
    public static String decoded(String raw) {
        return new String(raw.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    }

    /** Decodes raw bytes of the input as UTF-8, with a question mark for each control character. */
    public static String forMessage(String raw) {
        char[] text = decoded(raw).toCharArray();
        for (int index = 0; index < text.length; index++) {
            text[index] = Character.isISOControl(text[index]) ? '?' : text[index];
        }
        return new String(text);
    }

    /** Appends the low {@code digits} hexadecimal digits of {@code bits}. */
    public static StringBuilder hex(StringBuilder out, long bits, int digits) {
        for (int digit = digits - 1; digit >= 0; digit--) {
            out.append(HEX.charAt((int) (bits >>> 4 * digit) & 15));
        }
        return out;
    }

    /** Appends the double with these bits: in decimal if it is finite, and otherwise in hexadecimal. */
    public static StringBuilder floating(StringBuilder out, long bits) {
        double value = Double.longBitsToDouble(bits);
        return Double.isFinite(value) ? out.append(value) : hex(out.append("0x"), bits, 16);
    }

    /** The bits of the double that stands for a float. Unlike a conversion, this leaves a signalling NaN as it is. */
    public static long widen(int bits) {
        float value = Float.intBitsToFloat(bits);
        return Float.isNaN(value)
                ? (long) (bits >>> 31) << 63 | 0x7FFL << 52 | (bits & 0x7FFFFFL) << 29
                : Double.doubleToRawLongBits(value);
    }

    public static boolean isNameCharacter(int character) {
        return (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z')
                || (character >= '0' && character <= '9')
                || "-$._".indexOf(character) >= 0;
    }

    private static boolean isPlain(String name) {
        for (int index = 0; index < name.length(); index++) {
            if (!isNameCharacter(name.charAt(index))) {
                return false;
            }
        }
        return !name.isEmpty() && !Character.isDigit(name.charAt(0));
    }

    public static StringBuilder type(StringBuilder out, Type type) {
        return switch (type.kind()) {
            case INTEGER -> out.append('i').append(type.bits());
            case FP80 -> out.append(Keywords.FP80);
            case DOUBLE_DOUBLE -> out.append(Keywords.DOUBLE_DOUBLE);
            case POINTER ->
                type.addressSpace() == 0
                        ? out.append("ptr")
                        : out.append("ptr addrspace(")
                                .append(type.addressSpace())
                                .append(')');
            case VECTOR ->
                type(out.append('<').append(type.length()).append(" x "), type.element())
                        .append('>');
            case ARRAY ->
                type(out.append('[').append(type.length()).append(" x "), type.element())
                        .append(']');
            case STRUCT -> {
                String name = type.name();
                yield name == null ? fields(out, type) : name(out, "%", name);
            }
            case FUNCTION -> function(out, type);
            default -> out.append(keyword(type.kind()));
        };
    }

    /** Appends the braces and fields of a struct. */
    public static StringBuilder fields(StringBuilder out, Type struct) {
        out.append(struct.isPacked() ? "<{" : "{");
        for (int index = 0; index < struct.fieldCount(); index++) {
            type(out.append(index == 0 ? " " : ", "), struct.field(index));
        }
        return out.append(struct.isPacked() ? " }>" : " }");
    }

    /** Appends a value's type as it is written in the name of an intrinsic, such as {@code v4f32}. */
    static StringBuilder suffix(StringBuilder out, Type type) {
        return switch (type.kind()) {
            case INTEGER -> out.append('i').append(type.bits());
            case BFLOAT -> out.append("bf16");
            case POINTER -> out.append('p').append(type.addressSpace());
            case VECTOR, ARRAY -> suffix(out.append(type.isVector() ? 'v' : 'a').append(type.length()), type.element());
            case STRUCT ->
                type.name() == null
                        ? fieldSuffixes(out, type)
                        : out.append("s_").append(type.name()).append('s');
            default -> type.isFloat() ? out.append('f').append(type.bits()) : type(out, type);
        };
    }

    private static StringBuilder fieldSuffixes(StringBuilder out, Type struct) {
        out.append("sl_");
        for (int index = 0; index < struct.fieldCount(); index++) {
            suffix(out, struct.field(index));
        }
        return out.append('s');
    }

    /** The keyword of a constant that is named after it. */
    public static String keyword(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static StringBuilder function(StringBuilder out, Type type) {
        type(out, type.returnType()).append(" (");
        for (int index = 0; index < type.parameterCount(); index++) {
            type(out.append(index == 0 ? "" : ", "), type.parameter(index));
        }
        if (type.isVariadic()) {
            out.append(type.parameterCount() == 0 ? "..." : ", ...");
        }
        return out.append(')');
    }
}
