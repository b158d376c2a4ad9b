package dev.inlay.conventions;

import dev.inlay.conventions.RandomSignature.Argument;
import java.util.PrimitiveIterator;

/** Writes one function, which makes values out of the driver's noise and sums up those that it sends or gets. */
final class FunctionText {
    private static final int NOISE_BYTES = 16384;
    private static final int SPACING = 16;
    private static final int LARGEST_ALIGNMENT = 64;

    private final StringBuilder text = new StringBuilder();
    private final PrimitiveIterator.OfInt places;
    private int names;

    /** @param places numbers the values of a case, so that no two are equal and one cannot pass for another */
    FunctionText(String header, PrimitiveIterator.OfInt places) {
        this.places = places;
        text.append("define ").append(header).append(" {\nentry:\n");
    }

    @SuppressWarnings("AnnotateFormatMethod") // Some formats are chosen by the type.
    void line(String format, Object... arguments) {
        text.append(format.formatted(arguments)).append('\n');
    }

    String value(String format, Object... arguments) {
        String name = "%v" + names++;
        text.append(name).append(" = ");
        line(format, arguments);
        return name;
    }

    String finish() {
        return text + "}\n";
    }

    String make(Argument argument) {
        return argument.objectBytes() > 0 ? noise(LARGEST_ALIGNMENT) : make(argument.shape());
    }

    /** A value that no compiler can foresee. A narrow integer has more noise above it in its register. */
    String make(Shape shape) {
        if (shape.bits() != 0) {
            return shape.isInteger() && shape.bits() % Long.SIZE != 0
                    ? value("trunc i%d %s to %s", words(shape), make(Shape.integer(words(shape))), shape.text())
                    : value("load volatile %s, ptr %s, align 16", shape.text(), noise(SPACING));
        }
        String whole = "zeroinitializer";
        for (int index = 0; index < shape.members().size(); index++) {
            Shape member = shape.members().get(index);
            String format = shape.isVector() ? "insertelement %s %s, %s %s, i32 %d" : "insertvalue %s %s, %s %s, %d";
            whole = value(format, shape.text(), whole, member.text(), make(member), index);
        }
        return whole;
    }

    /** Stores a sum of all the bits of an argument into an element of one of the driver's arrays. */
    void record(String array, int index, Argument argument, String value) {
        String sum = "1";
        if (argument.objectBytes() > 0) {
            for (int offset : new int[] {0, argument.objectBytes() / 2, argument.objectBytes() - 1}) {
                String place = value("getelementptr i8, ptr %s, i64 %d", value, offset);
                sum = add(sum, Shape.integer(8), value("load volatile i8, ptr %s", place), false);
            }
        } else {
            sum = add(sum, argument.shape(), value, argument.attributes().equals("signext"));
        }
        line("store volatile i64 %s, ptr getelementptr (i64, ptr @%s, i64 %d)", sum, array, index);
    }

    private String add(String before, Shape shape, String value, boolean signed) {
        String sum = before;
        for (int index = 0; index < shape.members().size(); index++) {
            String format = shape.isVector() ? "extractelement %s %s, i32 %d" : "extractvalue %s %s, %d";
            sum = add(sum, shape.members().get(index), value(format, shape.text(), value, index), false);
        }
        if (shape.bits() == 0) {
            return sum;
        }
        String bits = value(
                "%s %s %s to i%d", shape == Shape.POINTER ? "ptrtoint" : "bitcast", shape.text(), value, shape.bits());
        int width = words(shape);
        if (width > shape.bits()) {
            bits = value("%s i%d %s to i%d", signed ? "sext" : "zext", shape.bits(), bits, width);
        }
        for (int low = 0; low < width; low += Long.SIZE) {
            String word = width == Long.SIZE
                    ? bits
                    : value("trunc i%d %s to i64", width, value("lshr i%d %s, %d", width, bits, low));
            sum = value("add i64 %s, %s", value("mul i64 %s, 3", sum), word);
        }
        return sum;
    }

    private String noise(int alignment) {
        int offset = places.nextInt() * SPACING % NOISE_BYTES & -alignment;
        return "getelementptr (i8, ptr @noise, i64 " + offset + ")";
    }

    private static int words(Shape scalar) {
        return (scalar.bits() + Long.SIZE - 1) / Long.SIZE * Long.SIZE;
    }
}
