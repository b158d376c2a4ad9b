package dev.inlay.internal.ir;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Writes a random function with nested branches and loops around a test's statements. State is kept in allocas. */
public final class RandomFlow {
    public final Random random;
    private final StringBuilder allocas = new StringBuilder();
    private final StringBuilder text = new StringBuilder();
    private final String hash;
    private int names;

    public RandomFlow(long seed) {
        random = new Random(seed);
        hash = alloca("i64");
        line("store i64 %x, ptr " + hash);
    }

    public String alloca(String type) {
        String name = "%a" + names++;
        allocas.append(name).append(" = alloca ").append(type).append('\n');
        return name;
    }

    public void line(String line) {
        text.append(line).append('\n');
    }

    /** Writes an instruction and returns the name of its value. */
    public String value(String instruction) {
        String name = "%v" + names++;
        line(name + " = " + instruction);
        return name;
    }

    /** An i64 that depends on everything observed so far. */
    public String hash() {
        return value("load i64, ptr " + hash);
    }

    /** Makes the function's result depend on an i64. */
    public void observe(String value) {
        String mixed = value("mul i64 " + value("xor i64 " + hash() + ", " + value) + ", 6364136223846793005");
        line("store i64 " + value("add i64 " + mixed + ", " + value("lshr i64 " + mixed + ", 33")) + ", ptr " + hash);
    }

    public String condition() {
        return value("trunc i64 " + hash() + " to i1");
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Completes {@code i64 @f(i64 %x)}. */
    public String finish(String attributes, Consumer<RandomFlow> statement) {
        sequence(3, statement);
        line("ret i64 " + hash());
        return "define i64 @f(i64 %x) " + attributes + " {\n" + allocas + text + "}\n";
    }

    private void sequence(int depth, Consumer<RandomFlow> statement) {
        for (int count = 2 + random.nextInt(5); count > 0; count--) {
            int id = names++;
            switch (depth == 0 ? 2 : random.nextInt(6)) {
                case 0 -> {
                    line("br i1 " + condition() + ", label %then" + id + ", label %end" + id + "\nthen" + id + ":");
                    sequence(depth - 1, statement);
                    line("br label %end" + id + "\nend" + id + ":");
                }
                case 1 -> loop(id, depth, statement);
                default -> statement.accept(this);
            }
        }
    }

    private void loop(int id, int depth, Consumer<RandomFlow> statement) {
        String counter = alloca("i8");
        line("store i8 3, ptr " + counter + "\nbr label %loop" + id + "\nloop" + id + ":");
        sequence(depth - 1, statement);
        String left = value("add i8 " + value("load i8, ptr " + counter) + ", -1");
        line("store i8 " + left + ", ptr " + counter);
        line("br i1 " + value("icmp ne i8 " + left + ", 0") + ", label %loop" + id + ", label %end" + id + "\nend" + id
                + ":");
    }
}
