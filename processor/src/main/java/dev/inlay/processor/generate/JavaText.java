package dev.inlay.processor.generate;

import java.util.Locale;

/** Literals and comments, safe whatever the author wrote and whatever encoding javac is given. */
final class JavaText {
    private static final int COMMENT_COLUMNS = 110;

    private JavaText() {}

    static String literal(String text) {
        StringBuilder escaped = new StringBuilder("\"");
        for (int letter : text.chars().toArray()) {
            int special = "\\\"\n\t\r".indexOf(letter);
            if (special >= 0) {
                escaped.append('\\').append("\\\"ntr".charAt(special));
            } else {
                escaped.append(
                        letter >= ' ' && letter <= '~' ? Character.toString(letter) : "\\u%04x".formatted(letter));
            }
        }
        return escaped.append('"').toString();
    }

    /** A number in decimal if it is small, and otherwise as bits. */
    static String number(long value) {
        if (value > -0x10000 && value < 0x100) {
            return Long.toString(value);
        }
        return value < 0 && value >= Integer.MIN_VALUE ? "-" + hex(-value) : hex(value);
    }

    /** Whole bytes in hexadecimal. */
    static String hex(long value) {
        String digits = Long.toHexString(value).toUpperCase(Locale.ROOT);
        return "0x" + "0".repeat(digits.length() % 2) + digits + (value >= 0 && value <= Integer.MAX_VALUE ? "" : "L");
    }

    static String code(String text) {
        return "{@code " + text.replace("\\", "/").replace("*/", "* /") + "}";
    }

    /** A comment's text, broken at spaces. */
    static String paragraph(String text) {
        int end = text.length() <= COMMENT_COLUMNS ? -1 : text.lastIndexOf(' ', COMMENT_COLUMNS);
        return end <= 0 ? text + "\n" : text.substring(0, end) + "\n" + paragraph(text.substring(end + 1));
    }
}
