package dev.inlay.internal.dag.combine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.inlay.dsl.internal.legal.Legality;
import dev.inlay.internal.model.Bits;
import dev.inlay.internal.model.Graph;
import dev.inlay.internal.model.Model;
import dev.inlay.internal.model.RandomGraph;
import dev.inlay.internal.model.SparseTarget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rewriting a random function does not change what it leaves in memory. {@code -Dseeds=N} tries more. */
class RandomGraphTest {
    private static final int SEEDS = Integer.getInteger("seeds", 100);
    private static final int SEEDS_PER_TARGET = 25;

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "SMALL", "PICKING"})
    void combiningAndLegalisingKeepTheMeaning(Model model) {
        for (int first = 0; first < SEEDS; first += SEEDS_PER_TARGET) {
            Legality legality = new Legality(new SparseTarget(model, first));
            for (int seed = first; seed < first + SEEDS_PER_TARGET; seed++) {
                long chosen = seed;
                assertDoesNotThrow(() -> check(model, legality, chosen), "seed " + seed);
            }
        }
    }

    private static void check(Model model, Legality legality, long seed) {
        Graph plain = new Graph(model);
        RandomGraph.fill(plain, seed);
        Graph rewritten = new Graph(model);
        rewritten.build.use(new Simplifications(rewritten.build, legality, seed % 2 == 0));
        RandomGraph.fill(rewritten, seed);
        compare(plain, rewritten, seed, "simplified");
        rewritten.combine();
        compare(plain, rewritten, seed, "combined");
        rewritten.legalize(legality);
        compare(plain, rewritten, seed, "legalised");
    }

    private static void compare(Graph plain, Graph rewritten, long seed, String stage) {
        Random random = new Random(seed);
        for (int round = 0; round < 3; round++) {
            ByteBuffer data = ByteBuffer.allocate(Graph.SIZE).order(ByteOrder.LITTLE_ENDIAN);
            while (data.position() < Graph.SIZE / 8) {
                data.putLong(Bits.sample(random, Long.SIZE).longValue());
            }
            assertArrayEquals(plain.run(data.array()), rewritten.run(data.array()), stage);
        }
    }
}
