package dev.inlay.internal.ir;

import java.util.Locale;

/** How LLVM IR writes names, strings and types. */
public final class Spelling {
    private static final String HEX = "0123456789ABCDEF";

    private Spelling() {}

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
                out.append('\\').append(HEX.charAt(next >> 4 & 15)).append(HEX.charAt(next & 15));
            } else {
                out.append(next);
            }
        }
        return out.append('"');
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
