package dev.inlay.conventions;

import dev.inlay.testing.Platform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * An IR type that a signature may hold.
 *
 * @param bits the width of a scalar, and 0 for any other type
 * @param members the lanes, elements or fields
 */
record Shape(String text, int bits, List<Shape> members) {
    static final Shape POINTER = scalar("ptr", 64);
    static final Shape WORD = integer(64);
    static final Shape DOUBLE = scalar("double", 64);

    private static final int[] WIDTHS = {1, 7, 8, 8, 16, 24, 32, 32, 33, 64, 64, 64, 65, 96, 128, 128, 160, 256};
    private static final int[] LANE_WIDTHS = {1, 1, 4, 8, 8, 16, 16, 24, 32, 32, 64, 64, 128};
    private static final int[] LANES = {1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 8, 8, 16, 32};

    static Shape integer(int bits) {
        return scalar("i" + bits, bits);
    }

    static Shape random(Random random, Platform platform, int depth) {
        int choice = random.nextInt(depth < 2 ? 20 : 16);
        if (choice < 7) {
            return choice == 0 ? POINTER : integer(pick(random, WIDTHS));
        } else if (choice < 11) {
            return floating(random, platform == Platform.X86_64 ? 9 : 8);
        } else if (choice < 16) {
            int kind = random.nextInt(10);
            Shape lane = kind == 0 ? POINTER : kind < 4 ? floating(random, 8) : integer(pick(random, LANE_WIDTHS));
            int lanes = Math.min(pick(random, LANES), lane.bits > 16 ? 8 : 32);
            return new Shape("<" + lanes + " x " + lane.text + ">", 0, Collections.nCopies(lanes, lane));
        } else if (choice < 18) {
            Shape element = random(random, platform, depth + 1);
            int length = 1 + random.nextInt(element.scalars() > 4 ? 2 : 4);
            return new Shape("[" + length + " x " + element.text + "]", 0, Collections.nCopies(length, element));
        }
        List<Shape> fields = new ArrayList<>();
        for (int count = random.nextInt(5); count > 0; count--) {
            fields.add(random(random, platform, depth + 1));
        }
        return new Shape(fields.stream().map(Shape::text).collect(Collectors.joining(", ", "{", "}")), 0, fields);
    }

    boolean isInteger() {
        return text.startsWith("i");
    }

    boolean isVector() {
        return text.startsWith("<");
    }

    int scalars() {
        return bits != 0 ? 1 : members.stream().mapToInt(Shape::scalars).sum();
    }

    private static Shape floating(Random random, int kinds) {
        return switch (random.nextInt(kinds)) {
            case 0, 1, 2 -> scalar("float", 32);
            case 3, 4 -> DOUBLE;
            case 5 -> scalar("half", 16);
            case 6 -> scalar("bfloat", 16);
            case 7 -> scalar("fp128", 128);
            default -> scalar("x86_fp80", 80);
        };
    }

    private static Shape scalar(String text, int bits) {
        return new Shape(text, bits, List.of());
    }

    private static int pick(Random random, int[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
