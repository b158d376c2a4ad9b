package dev.inlay.gc;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a random program for the runtime in {@code examples/gc}, as plain IR without statepoints. It keeps references
 * and pointers derived from them live across allocations, calls, branches and loops, and prints what it finds through
 * them. What it prints never depends on an address.
 */
final class RandomMutator {
    private static final String REF = "ptr addrspace(1)";
    private static final String GC = " gc \"statepoint-example\"";

    /** Every object has two references, never null, and then two words. */
    private static final int WORDS = 16;

    /** A derived pointer lies this far beyond the word that it stands for, well outside its object. */
    private static final int BIAS = 4096;

    private final Random random;
    private final StringBuilder out = new StringBuilder();
    private int functions;
    private int names;
    private String block = "";

    /** The live values: a checksum, then {@link #references} references, then derived pointers. */
    private List<String> values = new ArrayList<>();

    private int references;

    private RandomMutator(long seed) {
        random = new Random(seed);
    }

    static String program(long seed, int functionCount) {
        RandomMutator mutator = new RandomMutator(seed);
        mutator.line("@label = private constant [4 x i8] c\"sum\\00\"");
        mutator.line("declare " + REF + " @gc_allocate(i32, i32)");
        mutator.line("declare void @print_number(ptr, i64) \"gc-leaf-function\"");
        while (mutator.functions < functionCount) {
            mutator.function();
        }
        mutator.entryPoint();
        return mutator.out.toString();
    }

    private void function() {
        line("define internal %s @f%d(%1$s %%a, %1$s %%b, i64 %%sum)%s {".formatted(REF, functions, GC));
        start(label());
        references = 2 + random.nextInt(random.nextInt(4) == 0 ? 24 : 5);
        values = new ArrayList<>(List.of("%sum", "%a", "%b"));
        while (values.size() <= references) {
            values.add(allocate(values.get(values.size() - 1), "%a"));
        }
        for (int derived = 1 + random.nextInt(4); derived > 0; derived--) {
            values.add(derive());
        }
        statements(3);
        for (int index = 1; index < values.size(); index++) {
            if (random.nextInt(4) != 0) {
                mix(load("i64", offset(values.get(index), index <= references ? WORDS : -BIAS)));
            }
        }
        line("call void @print_number(ptr @label, i64 " + values.get(0) + ")");
        line("ret " + REF + " " + reference() + "\n}");
        functions++;
    }

    private void entryPoint() {
        line("define void @program()" + GC + " {");
        String first = define("call " + REF + " @gc_allocate(i32 2, i32 2)");
        store(REF, first, first);
        store(REF, first, offset(first, 8));
        String latest = first;
        for (int function = 0; function < functions; function++) {
            latest = call(function, first, latest, Integer.toString(function));
        }
        line("ret void\n}");
    }

    private void statements(int depth) {
        for (int left = 1 + random.nextInt(3 + depth); left > 0; left--) {
            switch (random.nextInt(depth > 0 ? 14 : 11)) {
                case 0, 1, 2 -> setReference(allocate(reference(), reference()));
                case 3 -> setReference(load(REF, offset(reference(), 8 * random.nextInt(2))));
                case 4 -> store(REF, reference(), offset(reference(), 8 * random.nextInt(2)));
                case 5 -> values.set(derivedIndex(), derive());
                case 6 -> mix(load("i64", offset(values.get(derivedIndex()), -BIAS)));
                case 7 -> store("i64", values.get(0), offset(values.get(derivedIndex()), -BIAS));
                case 8 -> compare();
                case 9 -> select();
                case 10 -> callEarlier(depth);
                case 11, 12 -> branch(depth - 1);
                default -> loop(depth - 1);
            }
        }
    }

    private void compare() {
        mix(define("zext i1 " + define("icmp eq " + REF + " " + reference() + ", " + reference()) + " to i64"));
    }

    private void select() {
        boolean derived = random.nextBoolean();
        int first = derived ? derivedIndex() : referenceIndex();
        int second = derived ? derivedIndex() : referenceIndex();
        String operands = "%s %s, %1$s %s".formatted(REF, values.get(first), values.get(second));
        values.set(first, define("select i1 " + condition() + ", " + operands));
    }

    /** Callees call no further, which bounds the run. */
    private void callEarlier(int depth) {
        if (functions >= 2 && depth > 0) {
            setReference(call(random.nextInt(2), reference(), reference(), values.get(0)));
        } else {
            setReference(reference());
        }
    }

    private void branch(int depth) {
        String taken = label();
        String other = label();
        String join = label();
        List<String> before = List.copyOf(values);
        line("br i1 %s, label %%%s, label %%%s".formatted(condition(), taken, other));
        start(taken);
        statements(depth);
        List<String> afterTaken = values;
        String takenEnd = jump(join);
        start(other);
        values = new ArrayList<>(before);
        if (random.nextBoolean()) {
            statements(depth);
        }
        String otherEnd = jump(join);
        start(join);
        for (int index = 0; index < values.size(); index++) {
            if (!values.get(index).equals(afterTaken.get(index))) {
                values.set(
                        index, define(phi(type(index), afterTaken.get(index), takenEnd, values.get(index), otherEnd)));
            }
        }
    }

    /** Some values are carried round the loop; the others are the same in every iteration. */
    private void loop(int depth) {
        String header = label();
        List<String> before = List.copyOf(values);
        String entry = jump(header);
        start(header);
        int phis = out.length();
        values.replaceAll(value -> random.nextInt(3) == 0 ? value : name());
        List<String> carried = List.copyOf(values);
        String counter = name();
        statements(depth);
        String next = define("add i32 " + counter + ", 1");
        String exit = label();
        String again = define("icmp ult i32 " + next + ", " + (1 + random.nextInt(3)));
        line("br i1 %s, label %%%s, label %%%s".formatted(again, header, exit));
        out.insert(phis, counter + " = " + phi("i32", "0", entry, next, block) + "\n");
        for (int index = 0; index < values.size(); index++) {
            if (!carried.get(index).equals(before.get(index))) {
                String phi = phi(type(index), before.get(index), entry, values.get(index), block);
                out.insert(phis, carried.get(index) + " = " + phi + "\n");
            }
        }
        start(exit);
    }

    private String allocate(String first, String second) {
        String object = define("call " + REF + " @gc_allocate(i32 2, i32 2)");
        store(REF, first, object);
        store(REF, second, offset(object, 8));
        mix(Integer.toString(names));
        store("i64", values.get(0), offset(object, WORDS));
        return object;
    }

    private String call(int function, String first, String second, String sum) {
        return define("call %s @f%d(%1$s %s, %1$s %s, i64 %s)".formatted(REF, function, first, second, sum));
    }

    private String derive() {
        String word = random.nextBoolean() ? "0" : define("and i64 " + values.get(0) + ", 8");
        return offset(define("getelementptr i8, " + REF + " " + reference() + ", i64 " + word), WORDS + BIAS);
    }

    private void mix(String number) {
        values.set(0, define("add i64 " + define("mul i64 " + values.get(0) + ", 1000003") + ", " + number));
    }

    private String condition() {
        return define("icmp eq i64 " + define("and i64 " + values.get(0) + ", " + (1 << random.nextInt(12))) + ", 0");
    }

    private int referenceIndex() {
        return 1 + random.nextInt(references);
    }

    private int derivedIndex() {
        return random.nextInt(references + 1, values.size());
    }

    private String reference() {
        return values.get(referenceIndex());
    }

    private void setReference(String value) {
        values.set(referenceIndex(), value);
    }

    private static String type(int index) {
        return index == 0 ? "i64" : REF;
    }

    private static String phi(String type, String first, String firstBlock, String second, String secondBlock) {
        return "phi %s [%s, %%%s], [%s, %%%s]".formatted(type, first, firstBlock, second, secondBlock);
    }

    private String offset(String pointer, int bytes) {
        return define("getelementptr i8, " + REF + " " + pointer + ", i64 " + bytes);
    }

    private String load(String type, String pointer) {
        return define("load " + type + ", " + REF + " " + pointer);
    }

    private void store(String type, String value, String pointer) {
        line("store " + type + " " + value + ", " + REF + " " + pointer);
    }

    /** Gives the block that the jump ends. */
    private String jump(String target) {
        line("br label %" + target);
        return block;
    }

    private void start(String label) {
        block = label;
        line(label + ":");
    }

    private String define(String instruction) {
        String name = name();
        line(name + " = " + instruction);
        return name;
    }

    private String name() {
        return "%v" + names++;
    }

    private String label() {
        return "b" + names++;
    }

    private void line(String text) {
        out.append(text).append('\n');
    }
}
