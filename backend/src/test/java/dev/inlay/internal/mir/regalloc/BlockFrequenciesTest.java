package dev.inlay.internal.mir.regalloc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.inlay.internal.machine.code.BlockFrequencies;
import dev.inlay.internal.machine.code.Blocks;
import org.junit.jupiter.api.Test;

class BlockFrequenciesTest {
    @Test
    void nestedLoopsMultiplyAndTheExitRunsOnce() {
        ToyFunction f = new ToyFunction(new ToyMachine(4));
        int value = f.arguments(1)[0];
        int outer = f.newBlock();
        int inner = f.newBlock();
        int latch = f.newBlock();
        int exit = f.newBlock();
        f.jump(outer);
        f.block = outer;
        f.jump(inner);
        f.block = inner;
        f.branch(value, value, inner, latch, Blocks.DEFAULT_WEIGHT / 2);
        f.block = latch;
        f.branch(value, value, outer, exit, Blocks.DEFAULT_WEIGHT);
        f.block = exit;
        f.finish();

        BlockFrequencies frequencies = new BlockFrequencies(f.code);
        frequencies.compute();

        assertThat(frequencies.of(outer)).as("a guessed loop").isCloseTo(25, withinPercentage(1));
        assertThat(frequencies.of(inner)).as("a weighted loop").isCloseTo(25 * 1.5f, withinPercentage(1));
        assertThat(frequencies.of(exit)).isCloseTo(1, withinPercentage(1));
    }
}
