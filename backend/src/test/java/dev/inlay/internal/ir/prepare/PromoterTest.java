package dev.inlay.internal.ir.prepare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Interpreter;
import dev.inlay.internal.ir.RandomFlow;
import dev.inlay.internal.ir.Snippet;
import dev.inlay.internal.ir.print.IrPrinter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PromoterTest {
    private static final int SLOT_BYTES = 16;

    private static List<String> optimized(String text) {
        return Snippet.lines(new Snippet(text).prepared(true));
    }

    @Test
    void aLoopVariableBecomesAPhi() {
        assertThat(optimized("""
                define i32 @f(i32 %n) {
                entry:
                  %i = alloca i32
                  store i32 0, ptr %i
                  br label %loop
                loop:
                  %old = load i32, ptr %i
                  %new = add i32 %old, 1
                  store i32 %new, ptr %i
                  %more = icmp slt i32 %new, %n
                  br i1 %more, label %loop, label %done
                done:
                  %last = load i32, ptr %i
                  ret i32 %last
                }"""))
                .contains("%0 = phi i32 [ 0, %entry ], [ %new, %loop ]", "ret i32 %new")
                .noneMatch(line -> line.contains("alloca"));
    }

    @Test
    void aStructIsFollowedThroughCopiesAndPointersInOtherSlots() {
        assertThat(optimized("""
                define double @f({ i32, double } %pair) {
                entry:
                  %a = alloca { i32, double }
                  %b = alloca { i32, double }
                  %p = alloca ptr
                  store { i32, double } %pair, ptr %a
                  store ptr %b, ptr %p
                  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
                  %q = load ptr, ptr %p
                  %field = getelementptr { i32, double }, ptr %q, i32 0, i32 1
                  %value = load double, ptr %field
                  ret double %value
                }"""))
                .containsExactly("entry:", "%0 = extractvalue { i32, double } %pair, 1", "ret double %0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "store ptr %a, ptr %p",
                "call void %p(ptr %a)",
                "store volatile i32 1, ptr %a",
                "store i64 1, ptr %a",
                "%q = getelementptr i8, ptr %a, i32 %i\nstore i8 0, ptr %q",
                "%q = getelementptr i8, ptr %a, i32 -1\nstore i8 0, ptr %q",
                "call void @llvm.memset.p0.i32(ptr %a, i8 0, i32 %i, i1 false)"
            })
    void aSlotThatEscapesStays(String use) {
        assertThat(optimized("define i32 @f(ptr %p, i32 %i) {\n%a = alloca i32\n" + use
                        + "\n%v = load i32, ptr %a\nret i32 %v\n}"))
                .contains("%v = load i32, ptr %a, align 4");
    }

    @Test
    void anOptnoneFunctionIsLeftAlone() {
        assertThat(optimized("define i8 @f() noinline optnone {\n%a = alloca i8\n%v = load i8, ptr %a\nret i8 %v\n}"))
                .contains("%a = alloca i8, align 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"e", "E"})
    void overlappingAccessesKeepTheirMeaningInEitherByteOrder(String order) {
        for (long seed = 0; seed < 150; seed++) {
            RandomFlow flow = new RandomFlow(seed);
            List<String> slots = List.of(slot(flow), slot(flow), slot(flow));
            Snippet snippet = new Snippet(
                    "target datalayout = \"" + order + "\"\n" + flow.finish("", unused -> statement(flow, slots)));
            Body promoted = snippet.prepared(true);
            assertThat(IrPrinter.print(promoted)).as("seed %d", seed).doesNotContain("alloca");
            assertThat(run(promoted, seed)).as("seed %d", seed).isEqualTo(run(snippet.body(), seed));
        }
    }

    private static long run(Body body, long argument) {
        return new Interpreter(body, (interpreter, call) -> 0).run(argument);
    }

    private static String slot(RandomFlow flow) {
        String slot = flow.alloca("[" + SLOT_BYTES + " x i8]");
        flow.line("call void @llvm.memset.p0.i64(ptr " + slot + ", i8 7, i64 " + SLOT_BYTES + ", i1 false)");
        return slot;
    }

    private static void statement(RandomFlow flow, List<String> slots) {
        int size = flow.pick(List.of(1, 2, 3, 4, 8));
        String integer = "i" + size * Byte.SIZE;
        String address = address(flow, slots, size);
        switch (flow.random.nextInt(6)) {
            case 0 ->
                flow.line("call void @llvm.memmove.p0.p0.i64(ptr " + address + ", ptr " + address(flow, slots, size)
                        + ", i64 " + size + ", i1 false)");
            case 1 ->
                flow.line("call void @llvm.memset.p0.i64(ptr " + address + ", i8 "
                        + flow.value("trunc i64 " + flow.hash() + " to i8") + ", i64 " + size + ", i1 false)");
            case 2 ->
                flow.line("store " + integer + " "
                        + (size == 8 ? flow.hash() : flow.value("trunc i64 " + flow.hash() + " to " + integer))
                        + ", ptr " + address);
            default -> {
                String type = size == 8 ? flow.pick(List.of("double", "ptr", "<2 x i32>")) : integer;
                String cast = size != 8 ? "zext " : type.equals("ptr") ? "ptrtoint " : "bitcast ";
                flow.observe(
                        flow.value(cast + type + " " + flow.value("load " + type + ", ptr " + address) + " to i64"));
            }
        }
    }

    private static String address(RandomFlow flow, List<String> slots, int size) {
        return flow.value(
                "getelementptr i8, ptr " + flow.pick(slots) + ", i64 " + flow.random.nextInt(SLOT_BYTES - size + 1));
    }
}
