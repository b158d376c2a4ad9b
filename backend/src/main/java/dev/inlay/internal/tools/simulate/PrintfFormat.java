package dev.inlay.internal.tools.simulate;

import dev.inlay.internal.ir.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One call of {@code printf}. Only the program knows its convention, so this asks it for one argument at a time. The
 * text has a character for each byte.
 */
final class PrintfFormat {
    /** What the program must fetch next. It knows them by their ordinals. */
    enum Argument {
        NONE,
        INT,
        LONG,
        DOUBLE
    }

    private static final Pattern CONVERSION =
            Pattern.compile("%([-+ #0]*+)(\\*|\\d*+)(?:\\.(\\*|\\d*+))?(hh|h|ll|l|j|z|t|)(.?)", Pattern.DOTALL);
    private static final int WIDEST = 1 << 20;
    private static final int USUAL_PRECISION = 6;

    final StringBuilder text = new StringBuilder();

    private final SimulatedMemory memory;
    private final int pointerBits;
    private final String format;
    private final Matcher conversion;
    private final Deque<Argument> wanted = new ArrayDeque<>();
    private final Deque<Long> given = new ArrayDeque<>();
    private int copied;

    PrintfFormat(SimulatedMemory memory, int pointerBits, String format) {
        this.memory = memory;
        this.pointerBits = pointerBits;
        this.format = format;
        conversion = CONVERSION.matcher(format);
    }

    /** Goes on to the next conversion that needs arguments, or to the end. */
    Argument advance() {
        while (conversion.find()) {
            text.append(format, copied, conversion.start());
            copied = conversion.end();
            String letter = conversion.group(5);
            if (letter.equals("%")) {
                text.append('%');
            } else if (letter.isEmpty() || !"diuoxXcspfFeEgG".contains(letter)) {
                throw new SimulationFault("printf has no conversion " + Spelling.forMessage(conversion.group()), true);
            } else {
                Stream.of(conversion.group(2), conversion.group(3))
                        .filter("*"::equals)
                        .forEach(star -> wanted.add(Argument.INT));
                wanted.add(
                        "fFeEgG".contains(letter)
                                ? Argument.DOUBLE
                                : bits() == Long.SIZE ? Argument.LONG : Argument.INT);
                return wanted.remove();
            }
        }
        text.append(format, copied, format.length());
        return Argument.NONE;
    }

    /** Takes the argument that was asked for; an {@code int} is sign-extended. */
    Argument accept(long argument) {
        given.add(argument);
        if (!wanted.isEmpty()) {
            return wanted.remove();
        }
        convert();
        return advance();
    }

    private int bits() {
        return switch ("sp".contains(conversion.group(5)) ? "z" : conversion.group(4)) {
            case "hh" -> Byte.SIZE;
            case "h" -> Short.SIZE;
            case "" -> Integer.SIZE;
            case "ll", "j" -> Long.SIZE;
            default -> pointerBits;
        };
    }

    private void convert() {
        int width = number(conversion.group(2));
        int precision = conversion.group(3) == null ? -1 : number(conversion.group(3));
        long value = given.remove();
        long unsigned = value & -1L >>> -bits();
        String flags = conversion.group(1) + (width < 0 ? "-" : "");
        boolean alternate = flags.contains("#");
        String plus = flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
        char letter = conversion.group(5).charAt(0);
        int room = Math.abs(width);
        boolean zeros = flags.contains("0") && precision < 0;
        String field = switch (Character.toLowerCase(letter)) {
            case 'c' -> pad("", Character.toString((int) value & 0xff), room, flags, false);
            case 's' ->
                pad(
                        "",
                        unsigned == 0 ? "(null)" : memory.string(unsigned, precision < 0 ? Long.MAX_VALUE : precision),
                        room,
                        flags,
                        false);
            case 'p' -> pad("", unsigned == 0 ? "(nil)" : "0x" + Long.toHexString(unsigned), room, flags, false);
            case 'u' -> pad("", digits(unsigned, 10, precision), room, flags, zeros);
            case 'x' ->
                pad(alternate && unsigned != 0 ? "0x" : "", digits(unsigned, 16, precision), room, flags, zeros);
            case 'o' -> {
                String digits = digits(unsigned, 8, precision);
                yield pad(alternate && !digits.startsWith("0") ? "0" : "", digits, room, flags, zeros);
            }
            case 'd', 'i' -> {
                long signed = value << -bits() >> -bits();
                yield pad(signed < 0 ? "-" : plus, digits(Math.abs(signed), 10, precision), room, flags, zeros);
            }
            default -> {
                double number = Math.abs(Double.longBitsToDouble(value));
                String digits = floating(
                        number, Character.toLowerCase(letter), precision < 0 ? USUAL_PRECISION : precision, alternate);
                yield pad(value < 0 ? "-" : plus, digits, room, flags, flags.contains("0") && Double.isFinite(number));
            }
        };
        text.append(Character.isUpperCase(letter) ? field.toUpperCase(Locale.ROOT) : field);
    }

    private int number(String written) {
        BigInteger number = written.equals("*") ? BigInteger.valueOf(given.remove()) : new BigInteger("0" + written);
        if (number.abs().compareTo(BigInteger.valueOf(WIDEST)) > 0) {
            throw new SimulationFault("printf takes widths and precisions up to " + WIDEST + ", not " + number, true);
        }
        return number.intValue();
    }

    private static String digits(long unsigned, int radix, int precision) {
        String digits = unsigned == 0 && precision == 0 ? "" : Long.toUnsignedString(unsigned, radix);
        return "0".repeat(Math.max(0, precision - digits.length())) + digits;
    }

    /** C rounds the exact binary value, where Java's own formatter rounds the shortest decimal. */
    private static String floating(double number, char letter, int precision, boolean alternate) {
        if (!Double.isFinite(number)) {
            return Double.isNaN(number) ? "nan" : "inf";
        }
        BigDecimal exact = new BigDecimal(number);
        int significant = letter == 'g' ? Math.max(precision, 1) : precision + 1;
        BigDecimal rounded = exact.round(new MathContext(significant, RoundingMode.HALF_EVEN));
        int exponent = number == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
        boolean plain = letter == 'f' || (letter == 'g' && exponent >= -4 && exponent < significant);
        int decimals = letter == 'f' ? precision : significant - 1 - (plain ? exponent : 0);
        BigDecimal shown = (plain ? exact : exact.movePointLeft(exponent)).setScale(decimals, RoundingMode.HALF_EVEN);
        String digits = (letter == 'g' && !alternate ? shown.stripTrailingZeros() : shown).toPlainString();
        return digits
                + (alternate && !digits.contains(".") ? "." : "")
                + (plain ? "" : String.format(Locale.ROOT, "e%+03d", exponent));
    }

    private static String pad(String sign, String body, int width, String flags, boolean zeros) {
        int lacking = Math.max(0, width - sign.length() - body.length());
        if (flags.contains("-")) {
            return sign + body + " ".repeat(lacking);
        }
        return zeros ? sign + "0".repeat(lacking) + body : " ".repeat(lacking) + sign + body;
    }
}
