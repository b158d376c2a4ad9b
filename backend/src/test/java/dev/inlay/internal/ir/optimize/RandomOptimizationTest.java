package dev.inlay.internal.ir.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Interpreter;
import dev.inlay.internal.ir.RandomFlow;
import dev.inlay.internal.ir.Snippet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Random functions give the same results before and after the optimiser. They are rich in what it reasons about: small
 * ranges, related comparisons, and accesses that overlap through pointers which phis and selects choose.
 */
class RandomOptimizationTest {
    private static final int SEEDS = Integer.getInteger("seeds", 150);
    private static final List<String> PREDICATES = List.of("eq ne slt sle sgt sge ult ule ugt uge".split(" "));
    private static final List<String> OPERATIONS =
            List.of("add sub mul and or xor shl lshr ashr udiv urem sdiv srem".split(" "));
    private static final List<Long> CONSTANTS = List.of(0L, 1L, 2L, 3L, 4L, 7L, 8L, 100L, 127L, -128L, -1L, -2L);
    private static final int OBJECT_BYTES = 32;

    private RandomFlow flow;
    private String type;
    private List<String> numbers;
    private List<String> objects;
    private String cursor;
    private int labels;

    @Test
    void optimisingChangesNoResult() {
        for (int seed = 0; seed < SEEDS; seed++) {
            String text = function(seed);
            Body before = new Snippet(text).body();
            Body after = new Optimized(text, Set.of(), false).body();
            for (long argument :
                    new long[] {0, 1, -1, 0x7F7F_FFFF_7FFF_FF7FL, 0x8000_0000_8000_0080L, seed * 0x9E3779B97F4A7C15L}) {
                assertThat(run(after, argument))
                        .as("seed %d on %d", seed, argument)
                        .isEqualTo(run(before, argument));
            }
        }
    }

    private static long run(Body body, long argument) {
        return new Interpreter(body, (interpreter, call) -> interpreter.operand(call, 1)).run(argument);
    }

    private String function(int seed) {
        flow = new RandomFlow(seed);
        type = flow.pick(List.of("i8", "i8", "i32", "i64"));
        numbers = List.of(flow.alloca(type), flow.alloca(type), flow.alloca(type));
        objects = List.of(flow.alloca("[4 x i64]"), flow.alloca("[4 x i64]"));
        cursor = flow.alloca("ptr");
        numbers.forEach(number -> assign(number, fromLong(flow.value("lshr i64 %x, " + 8 * numbers.indexOf(number)))));
        objects.forEach(object -> flow.line(
                "call void @llvm.memset.p0.i64(ptr " + object + ", i8 0, i64 " + OBJECT_BYTES + ", i1 false)"));
        flow.line("store ptr " + objects.get(0) + ", ptr " + cursor);
        return "declare ptr @same(ptr)\n" + flow.finish("", unused -> statement(2));
    }

    private void statement(int depth) {
        switch (flow.random.nextInt(depth == 0 ? 8 : 12)) {
            case 0, 1 -> assign(flow.pick(numbers), arithmetic());
            case 2 ->
                observe(
                        flow.random.nextBoolean()
                                ? arithmetic()
                                : flow.value("sext i1 " + comparison() + " to " + type));
            case 3, 4 -> flow.line("store " + type + " " + number() + ", ptr " + address() + ", align 1");
            case 5 -> assign(flow.pick(numbers), flow.value("load " + type + ", ptr " + address() + ", align 1"));
            case 6 -> flow.observe(flow.value("load i64, ptr " + address() + ", align 1"));
            case 7 -> flow.line("store ptr " + object() + ", ptr " + cursor);
            case 8 -> countedLoop(depth);
            default -> {
                String id = "c" + labels++;
                flow.line("br i1 %s, label %%%sa, label %%%2$sb\n%2$sa:".formatted(comparison(), id));
                statement(depth - 1);
                flow.line("br label %%%sc\n%1$sb:".formatted(id));
                statement(depth - 1);
                flow.line("br label %%%sc\n%1$sc:".formatted(id));
            }
        }
    }

    /** A loop that tests first, whose counter indexes an object. */
    private void countedLoop(int depth) {
        String id = "l" + labels++;
        String counter = flow.alloca("i32");
        String limit = flow.random.nextBoolean()
                ? "3"
                : flow.value("and i32 " + flow.value("trunc i64 " + flow.hash() + " to i32") + ", 3");
        flow.line("store i32 0, ptr %s\nbr label %%%sa\n%2$sa:".formatted(counter, id));
        String count = flow.value("load i32, ptr " + counter);
        flow.line("br i1 %s, label %%%sb, label %%%2$sc\n%2$sb:"
                .formatted(flow.value("icmp slt i32 " + count + ", " + limit), id));
        String element = flow.value("getelementptr i64, ptr " + object() + ", i32 " + count);
        observe(flow.value("load " + type + ", ptr " + element));
        statement(depth - 1);
        flow.line("store " + type + " " + number() + ", ptr "
                + flow.value("getelementptr i8, ptr " + element + ", i64 8"));
        flow.line("store i32 %s, ptr %s\nbr label %%%sa\n%3$sc:"
                .formatted(flow.value("add i32 " + count + ", 1"), counter, id));
    }

    private String object() {
        return switch (flow.random.nextInt(12)) {
            case 0 -> flow.value("call ptr @same(ptr " + objects.get(1) + ")");
            case 1 -> flow.value("select i1 " + comparison() + ", ptr " + objects.get(0) + ", ptr " + objects.get(1));
            case 2, 3, 4, 5 -> flow.value("load ptr, ptr " + cursor);
            default -> flow.pick(objects);
        };
    }

    private String address() {
        String base = flow.value("getelementptr i8, ptr " + object() + ", i64 " + flow.pick(List.of(0, 0, 0, 1, 4, 8)));
        return flow.random.nextInt(3) > 0
                ? base
                : flow.value("getelementptr i64, ptr %s, %s %s"
                        .formatted(base, type, flow.value("and " + type + " " + number() + ", 1")));
    }

    private String number() {
        return flow.random.nextInt(4) == 0
                ? flow.pick(CONSTANTS).toString()
                : flow.value("load " + type + ", ptr " + flow.pick(numbers));
    }

    private String comparison() {
        String right = flow.random.nextBoolean() ? flow.pick(CONSTANTS).toString() : number();
        return flow.value("icmp %s %s %s, %s".formatted(flow.pick(PREDICATES), type, number(), right));
    }

    private String arithmetic() {
        String operation = flow.pick(OPERATIONS);
        String right = flow.random.nextBoolean() ? flow.pick(CONSTANTS).toString() : number();
        if (operation.matches("shl|.shr|.div|.rem")) {
            right = flow.value("add %s %s, 1".formatted(type, flow.value("and " + type + " " + right + ", 5")));
        }
        return flow.value("%s %s %s, %s".formatted(operation, type, number(), right));
    }

    private void assign(String number, String value) {
        flow.line("store " + type + " " + value + ", ptr " + number);
    }

    private void observe(String value) {
        flow.observe(
                type.equals("i64")
                        ? value
                        : flow.value(
                                (flow.random.nextBoolean() ? "s" : "z") + "ext " + type + " " + value + " to i64"));
    }

    private String fromLong(String value) {
        return type.equals("i64") ? value : flow.value("trunc i64 " + value + " to " + type);
    }
}
