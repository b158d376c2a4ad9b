package dev.inlay.internal.mir.regalloc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random functions do the same after allocation as before, and the checker agrees. */
class RandomAllocationTest {
    private static final int SEEDS = Integer.getInteger("inlay.seeds", 300);

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 6, 12})
    void allocationKeepsBehaviour(int registers) {
        check(registers, LiveRanges.ALLOWANCE);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void sketchedRangesKeepBehaviour(int allowance) {
        check(4, allowance);
    }

    private static void check(int registers, int allowance) {
        ToyMachine target = new ToyMachine(registers);
        ToyFunction function = new ToyFunction(target);
        RegisterAllocator allocator = new RegisterAllocator(target.machine, function.code, true, allowance);
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomFunction.fill(function, seed);
            function.code.function.options.optimize = seed % 4 != 0;
            List<Long> expected = Simulator.run(function);
            try {
                allocator.run();
                assertThat(Simulator.run(function)).isEqualTo(expected);
            } catch (RuntimeException | AssertionError failure) {
                String after = function.toString();
                RandomFunction.fill(function, seed);
                throw new AssertionError(
                        "seed " + seed + ": " + failure + "\n" + function + "became\n" + after, failure);
            }
        }
    }
}
