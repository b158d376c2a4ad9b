package dev.inlay.random;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A module as it is written: its text, and beside each instruction the step that does what the instruction means. */
final class Draft {
    private static final List<Integer> COMMON_WIDTHS = List.of(8, 16, 32, 32, 64, 64);
    private static final List<Integer> RARE_WIDTHS = List.of(1, 1, 3, 7, 17, 24, 33, 48, 63, 65, 96, 128, 128, 200);

    final Random random;
    final StringBuilder text = new StringBuilder();
    private final Set<String> declarations = new TreeSet<>();

    /** The values that the next instruction may use. */
    final List<Value> scope = new ArrayList<>();

    /** The types that the current function favours, so that its values meet. */
    private final List<Type> palette = new ArrayList<>();

    /** The flags offered so far. One that a run has shown to be false is empty. */
    private final List<String> flags = new ArrayList<>();

    private List<Consumer<Frame>> steps = new ArrayList<>();
    private String block = "";
    private int names;

    Draft(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String word(String choices) {
        return pick(List.of(choices.split(" ")));
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    void choosePalette() {
        palette.clear();
        palette.add(Type.I32);
        palette.add(Type.I64);
        boolean hasVectors = random.nextBoolean();
        for (int left = 4; left > 0; left--) {
            Type lane = laneType(oneIn(4));
            boolean isVector = hasVectors && lane.bits() <= Long.SIZE && !oneIn(4);
            int filling = Math.min(16, 128 / lane.bits()) * (oneIn(3) ? 2 : 1);
            palette.add(isVector ? lane.times(oneIn(2) ? filling : pick(List.of(1, 2, 3, 4, 5, 8, 16))) : lane);
        }
    }

    Type type() {
        return pick(palette);
    }

    Type laneType(boolean floating) {
        return floating
                ? new Type(true, oneIn(2) ? Float.SIZE : Double.SIZE, 0)
                : Type.integer(pick(oneIn(4) ? RARE_WIDTHS : COMMON_WIDTHS));
    }

    /** A value in scope, most often a recent one. */
    Value recent() {
        return scope.get(scope.size() - 1 - random.nextInt(oneIn(4) ? scope.size() : Math.min(3, scope.size())));
    }

    /** A value of the type, which is a constant now and then or if the scope has none. */
    Value operand(Type type) {
        List<Value> fitting =
                scope.stream().filter(value -> value.type().equals(type)).toList();
        return fitting.isEmpty() || oneIn(4) ? constant(type) : pick(fitting);
    }

    Value constant(Type type) {
        BigInteger common = sample(type);
        boolean isSplat = random.nextBoolean();
        return Value.constant(type, type.each(lane -> isSplat ? common : sample(type)));
    }

    private BigInteger sample(Type type) {
        int bits = random.nextInt(type.bits() + 1);
        BigInteger value = switch (random.nextInt(4)) {
            case 0 -> BigInteger.valueOf(random.nextInt(10));
            case 1 ->
                BigInteger.ONE.shiftLeft(oneIn(2) ? bits : bits & -8).subtract(BigInteger.valueOf(random.nextInt(2)));
            case 2 -> new BigInteger(bits, random);
            default -> new BigInteger(type.bits(), random);
        };
        value = oneIn(4) ? value.negate() : value;
        if (!type.floating()) {
            return value;
        }
        double special = pick(List.of(Double.NaN, -0.0, Double.POSITIVE_INFINITY, 1e-40));
        return type.fromDouble(oneIn(12) ? special : value.doubleValue() / (1 << random.nextInt(3)));
    }

    String name() {
        return "%v" + names++;
    }

    Value fresh(Type type) {
        return new Value(type, name(), List.of());
    }

    void line(String instruction) {
        text.append("  ").append(instruction).append('\n');
    }

    void start(String label) {
        block = label;
        text.append(label.substring(1)).append(":\n");
    }

    String block() {
        return block;
    }

    void step(Consumer<Frame> step) {
        steps.add(step);
    }

    /** Gives the steps of what the writer adds, in place of running them next. */
    List<Consumer<Frame>> capture(Runnable writer) {
        List<Consumer<Frame>> outer = steps;
        List<Consumer<Frame>> inner = new ArrayList<>();
        steps = inner;
        writer.run();
        steps = outer;
        return inner;
    }

    Value define(Type type, String instruction, Function<Frame, List<BigInteger>> meaning) {
        Value value = fresh(type);
        line(value.name() + " = " + instruction);
        step(frame -> frame.set(value, meaning.apply(frame)));
        return value;
    }

    /** Defines a value whose every lane depends on that lane of the operands. A scalar serves all lanes. */
    Value lanewise(Type type, String instruction, Function<BigInteger[], BigInteger> meaning, Value... operands) {
        return define(type, instruction, frame -> type.each(lane -> meaning.apply(across(frame, operands, lane))));
    }

    /** Gives a mark for a flag such as {@code nsw}, which stays if it holds in every lane whenever the next step runs. */
    String flag(String flag, Predicate<BigInteger[]> holds, Value... operands) {
        int number = flags.size();
        flags.add(oneIn(4) ? "" : " " + flag);
        step(frame -> {
            for (int lane = 0; lane < operands[0].type().lanes(); lane++) {
                if (!holds.test(across(frame, operands, lane))) {
                    flags.set(number, "");
                }
            }
        });
        return "#" + number;
    }

    /** The functions and declarations, once the program has been run. */
    String finish() {
        return Pattern.compile("#(\\d+)").matcher(text).replaceAll(mark -> flags.get(Integer.parseInt(mark.group(1))))
                + String.join("\n", declarations) + "\n";
    }

    private static BigInteger[] across(Frame frame, Value[] operands, int lane) {
        return Stream.of(operands)
                .map(operand -> frame.get(operand).get(lane % operand.type().lanes()))
                .toArray(BigInteger[]::new);
    }

    void declare(String signature) {
        declarations.add("declare " + signature);
    }

    /** Declares an intrinsic, and gives the text of its call. */
    String intrinsic(Object result, String name, Value... arguments) {
        String head = result + " @llvm." + name;
        declare(head + listed(Stream.of(arguments).map(Value::type)));
        return "call " + head + listed(Stream.of(arguments));
    }

    static String listed(Stream<?> items) {
        return items.map(Object::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
