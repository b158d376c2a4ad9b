package dev.inlay.internal.dag.lower.operation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.model.Model;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Joins bytes into a number and parts them again, in orders that can be merged and in some that nearly can. */
class ByteMergingTest {
    /** Constant addresses would share no base. The first word of memory is zero. */
    private static final String BASES = """
            %zero = load i32, ptr null, align 4
            %source = getelementptr i8, ptr %in, i32 %zero
            %destination = getelementptr i8, ptr %out, i32 %zero
            """;

    private final Random random = new Random(11);

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "SMALL", "SMALL_WITH_FLOATS"})
    void everyByteEndsWhereItShould(Model model) {
        int mergedLoads = 0;
        int mergedStores = 0;
        for (int round = 0; round < 400; round++) {
            int bytes = 2 << random.nextInt(3);
            int[] from = places(bytes);
            int[] to = places(bytes);
            String text = (BASES + loads(from) + stores(to)).replace("T", "i" + Math.max(8 * bytes, 32 << round % 2));
            Program program = new Program(model, text);
            program.combine();
            byte[] memory = program.interpreter.memory;
            random.nextBytes(memory);
            Arrays.fill(memory, 0, Integer.BYTES, (byte) 0);
            byte[] expected = Arrays.copyOfRange(memory, Program.OUT, Program.OUT + 16);
            for (int index = 0; index < bytes; index++) {
                expected[to[index]] = memory[Program.IN + from[index]];
            }
            program.interpreter.run();
            assertThat(Arrays.copyOfRange(memory, Program.OUT, Program.OUT + 16))
                    .as(text)
                    .isEqualTo(expected);
            mergedLoads += program.count(Op.ULOAD8) == 0 ? 1 : 0;
            mergedStores += program.count(Op.STORE8) == 0 ? 1 : 0;
        }
        assertThat(List.of(mergedLoads, mergedStores)).allMatch(count -> count > 20);
    }

    /** The offset of each byte of the number, from the least significant. */
    private int[] places(int bytes) {
        boolean descending = random.nextBoolean();
        int start = random.nextInt(4) == 0 ? 1 : 0;
        int[] places = IntStream.range(0, bytes)
                .map(index -> start + (descending ? bytes - 1 - index : index))
                .toArray();
        if (random.nextInt(4) == 0) {
            places[random.nextInt(bytes)] = start + bytes;
        }
        return places;
    }

    private String loads(int[] offsets) {
        StringBuilder text = new StringBuilder("%n0 = or T 0, 0\n");
        int joined = 0;
        for (int index : sequence(offsets.length)) {
            text.append("""
                    %%from%1$d = getelementptr i8, ptr %%source, i32 %2$d
                    %%b%1$d = load i8, ptr %%from%1$d, align %3$d
                    %%w%1$d = zext i8 %%b%1$d to T
                    %%s%1$d = shl T %%w%1$d, %4$d
                    %%n%6$d = or T %%n%5$d, %%s%1$d
                    """.formatted(index, offsets[index], alignment(offsets[index]), 8 * index, joined, ++joined));
        }
        return text + "%number = freeze T %n" + joined + "\n";
    }

    private String stores(int[] offsets) {
        StringBuilder text = new StringBuilder();
        for (int index : sequence(offsets.length)) {
            text.append("""
                    %%to%1$d = getelementptr i8, ptr %%destination, i32 %2$d
                    %%r%1$d = %5$s T %%number, %4$d
                    %%t%1$d = trunc T %%r%1$d to i8
                    store i8 %%t%1$d, ptr %%to%1$d, align %3$d
                    """.formatted(
                            index,
                            offsets[index],
                            alignment(offsets[index]),
                            8 * index,
                            random.nextBoolean() ? "lshr" : "ashr"));
        }
        return text.toString();
    }

    private List<Integer> sequence(int count) {
        List<Integer> indices = IntStream.range(0, count).boxed().collect(Collectors.toList());
        switch (random.nextInt(3)) {
            case 0 -> Collections.shuffle(indices, random);
            case 1 -> Collections.reverse(indices);
            default -> {}
        }
        return indices;
    }

    private static int alignment(int offset) {
        return Integer.lowestOneBit(offset | 8);
    }
}
