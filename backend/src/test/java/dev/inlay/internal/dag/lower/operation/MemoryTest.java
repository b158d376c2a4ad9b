package dev.inlay.internal.dag.lower.operation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.inlay.internal.model.Interpreter;
import dev.inlay.internal.model.Model;
import dev.inlay.internal.support.CompileError;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks that accesses move the right bytes and touch no others. */
class MemoryTest {
    private static final String POINTERS =
            "%from = getelementptr i8, ptr %in, i32 1\n%to = getelementptr i8, ptr %out, i32 3\n";

    @ParameterizedTest
    @EnumSource
    void aValueMovesExactlyItsBytes(Model model) {
        Map<String, Integer> sizes = Map.of(
                "i24",
                3,
                "i56",
                7,
                "i136",
                17,
                "double",
                8,
                "x86_fp80",
                10,
                "<7 x i8>",
                7,
                "<7 x float>",
                28,
                "<16 x i1>",
                2,
                "<3 x i24>",
                9,
                "<{i8, [2 x <{i16, i64}>], {}}>",
                21);
        sizes.forEach((type, size) -> check(
                model,
                "%v = load T, ptr %from, align 1\nstore T %v, ptr %to, align 1".replace("T", type),
                memory -> System.arraycopy(memory, Program.IN + 1, memory, Program.OUT + 3, size)));
    }

    @ParameterizedTest
    @EnumSource
    void transfers(Model model) {
        for (int size : new int[] {0, 1, 3, 7, 8, 13, 16, 31, 40, 129, 1100}) {
            for (String form : List.of("", ".inline")) {
                check(
                        model,
                        "call void @llvm.memcpy" + form + "(ptr align 8 %out, ptr align 4 %in, i32 " + size
                                + ", i1 false)",
                        memory -> System.arraycopy(memory, Program.IN, memory, Program.OUT, size));
                check(
                        model,
                        "%v = load i8, ptr %in\ncall void @llvm.memset" + form + "(ptr %to, i8 %v, i32 " + size
                                + ", i1 false)",
                        memory -> Arrays.fill(memory, Program.OUT + 3, Program.OUT + 3 + size, memory[Program.IN]));
            }
            check(
                    model,
                    "call void @llvm.memmove(ptr %from, ptr %in, i32 " + size + ", i1 false)",
                    memory -> System.arraycopy(memory, Program.IN, memory, Program.IN + 1, size));
        }
    }

    @ParameterizedTest
    @EnumSource
    void maskedLanesAreLeftAlone(Model model) {
        check(model, """
                %m = trunc <4 x i8> <i8 1, i8 0, i8 0, i8 1> to <4 x i1>
                %v = call <4 x i16> @llvm.masked.expandload(ptr %from, <4 x i1> %m, <4 x i16> poison)
                call void @llvm.masked.store(<4 x i16> %v, ptr %to, <4 x i1> %m)
                """, memory -> {
            System.arraycopy(memory, Program.IN + 1, memory, Program.OUT + 3, 2);
            System.arraycopy(memory, Program.IN + 3, memory, Program.OUT + 9, 2);
        });
    }

    @ParameterizedTest
    @EnumSource
    void indicesAreSignedAndScaled(Model model) {
        String instructions = """
                %p = getelementptr {i8, [3 x i32]}, ptr null, i8 %a, i32 1, i128 %b
                %r = ptrtoint ptr %p to i32
                """;
        Program.computing(model, instructions, Shaped.integer(32), Shaped.integer(8), Shaped.integer(128))
                .check(BigInteger.valueOf(-2 * 16 + 4 + 5 * 4), BigInteger.valueOf(0xFE), BigInteger.valueOf(5));
    }

    @Test
    void aSegmentIsRefused() {
        CompileError error = assertThrows(
                CompileError.class, () -> new Program(Model.SCALAR, "%v = load i8, ptr addrspace(257) null"));
        assertEquals("memory in address space 257 is not supported", error.getMessage());
    }

    private static void check(Model model, String instructions, Consumer<byte[]> meaning) {
        Interpreter interpreter = new Program(model, POINTERS + instructions).interpreter;
        new Random(5).nextBytes(interpreter.memory);
        byte[] expected = Arrays.copyOf(interpreter.memory, Program.OUT + 0x1000);
        meaning.accept(expected);
        interpreter.run();
        assertArrayEquals(expected, Arrays.copyOf(interpreter.memory, expected.length), instructions);
    }
}
