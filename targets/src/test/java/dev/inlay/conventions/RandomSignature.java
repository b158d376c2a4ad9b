package dev.inlay.conventions;

import dev.inlay.testing.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A function's convention and types.
 *
 * @param result null for {@code void}
 * @param named how many of the arguments have parameters; all of them, unless it is variadic
 */
record RandomSignature(String convention, @Nullable Argument result, List<Argument> arguments, int named) {
    /** @param objectBytes the size of what a {@code byval} pointer points to; else 0 */
    record Argument(Shape shape, String attributes, int objectBytes) {
        static Argument plain(Shape shape) {
            return new Argument(shape, "", 0);
        }

        @Override
        public String toString() {
            return (shape.text() + " " + attributes).strip();
        }
    }

    private static final List<String> DEDICATED = List.of("nest", "swiftself", "swiftasync");
    private static final List<Shape> UNNAMED = List.of(Shape.integer(32), Shape.WORD, Shape.POINTER, Shape.DOUBLE);

    /** The conventions that llc has on a platform, with the plain one more often. */
    static List<String> conventions(Platform platform) {
        String common = "ccc ccc ccc fastcc preserve_mostcc ghccc";
        String further = " swiftcc tailcc swifttailcc preserve_allcc preserve_nonecc cxx_fast_tlscc";
        return List.of((switch (platform) {
                    case X86_64 -> common + further + " coldcc win64cc";
                    case AARCH64 -> common + further;
                    case RISCV64 -> common + " fastcc";
                })
                .split(" "));
    }

    static RandomSignature of(Random random, Platform platform, String convention) {
        // The convention of GHC has no stack, and so room for only a few small arguments.
        boolean few = convention.equals("ghccc");
        List<Argument> arguments = new ArrayList<>();
        Argument result =
                random.nextInt(5) == 0 || (few && platform == Platform.RISCV64) ? null : value(random, platform);
        if (result == null && random.nextBoolean()) {
            arguments.add(new Argument(Shape.POINTER, random.nextInt(3) == 0 ? "sret(i64) inreg" : "sret(i64)", 0));
        }
        // A guaranteed tail call cannot pass an argument in a preserved register, as Swift's are elsewhere.
        boolean swift = convention.matches("ccc|swift.*|win64cc");
        List<String> dedicated = new ArrayList<>(swift ? DEDICATED : DEDICATED.subList(0, 1));
        int count = random.nextInt(few ? 5 : 16);
        int crowd = random.nextInt(4);
        while (arguments.size() < count) {
            int choice = random.nextInt(20);
            if (choice < 8 && crowd < 2) {
                arguments.add(Argument.plain(crowd == 0 ? Shape.WORD : Shape.DOUBLE));
            } else if (choice == 8 && !few) {
                arguments.add(object(random));
            } else if (choice == 9 && !dedicated.isEmpty()) {
                arguments.add(new Argument(Shape.POINTER, dedicated.remove(random.nextInt(dedicated.size())), 0));
            } else {
                Argument value = value(random, platform);
                if (!few || (value.shape.scalars() <= 2 && !value.toString().matches(".*(fp|half|bfloat).*"))) {
                    arguments.add(value);
                }
            }
        }
        int named = arguments.size();
        if ((convention.equals("ccc") || convention.equals("win64cc")) && random.nextInt(4) == 0) {
            for (int more = 1 + random.nextInt(12); more > 0; more--) {
                arguments.add(Argument.plain(UNNAMED.get(random.nextInt(UNNAMED.size()))));
            }
        }
        return new RandomSignature(convention, result, arguments, named);
    }

    boolean isVariadic() {
        return named < arguments.size();
    }

    String resultType() {
        return result == null ? "void" : result.shape.text();
    }

    /** What precedes the name in a definition, a declaration or a call. */
    String head() {
        return convention + " " + (result == null ? "" : result.attributes + " ") + resultType();
    }

    /** The first so many arguments as parameters, which are called {@code %p0} and so on. */
    String parameters(int count) {
        List<String> parameters = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            parameters.add(arguments.get(index) + " %p" + index);
        }
        if (count < arguments.size()) {
            parameters.add("...");
        }
        return "(" + String.join(", ", parameters) + ")";
    }

    /** What a call needs between its head and its callee. */
    String calleeType() {
        return isVariadic()
                ? arguments.stream()
                        .limit(named)
                        .map(argument -> argument.shape.text() + ", ")
                        .collect(Collectors.joining("", " (", "...)"))
                : "";
    }

    @Override
    public String toString() {
        return head() + " " + arguments + (isVariadic() ? ", of which " + named + " are named" : "");
    }

    private static Argument value(Random random, Platform platform) {
        Shape shape = Shape.random(random, platform, 0);
        int choice = random.nextInt(4);
        if (shape.isInteger() && choice < 2) {
            return new Argument(shape, choice == 0 ? "signext" : "zeroext", 0);
        }
        return shape.text().startsWith("[") && choice == 0
                ? new Argument(shape, "alignstack(" + (8 << random.nextInt(2)) + ")", 0)
                : Argument.plain(shape);
    }

    private static Argument object(Random random) {
        int bytes = 1 + random.nextInt(40);
        return new Argument(Shape.POINTER, "byval([" + bytes + " x i8]) align " + (1 << random.nextInt(7)), bytes);
    }
}
