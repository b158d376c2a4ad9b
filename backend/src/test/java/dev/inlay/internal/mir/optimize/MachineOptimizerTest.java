package dev.inlay.internal.mir.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.mir.regalloc.RandomFunction;
import dev.inlay.internal.mir.regalloc.Simulator;
import dev.inlay.internal.mir.regalloc.ToyFunction;
import dev.inlay.internal.mir.regalloc.ToyMachine;
import dev.inlay.internal.mir.regalloc.ToyMachine.Toy;
import java.util.List;
import org.junit.jupiter.api.Test;

class MachineOptimizerTest {
    private final ToyFunction f = new ToyFunction(new ToyMachine(6));
    private final MachineOptimizer optimizer = new MachineOptimizer(f.target.machine, f.code);

    @Test
    void randomFunctionsKeepTheirBehaviour() {
        for (int seed = 0; seed < Integer.getInteger("inlay.seeds", 500); seed++) {
            RandomFunction.fill(f, seed);
            List<Long> expected = Simulator.run(f);
            optimizer.run();
            assertThat(Simulator.run(f)).as("seed %d", seed).isEqualTo(expected);
            f.allocate();
            assertThat(Simulator.run(f)).as("seed %d, allocated", seed).isEqualTo(expected);
        }
    }

    @Test
    void liftsInvariantsAndDelaysTheIncrement() {
        int[] in = f.arguments(2);
        int loop = f.newBlock();
        int exit = f.newBlock();
        f.jump(loop);
        f.block = loop;
        int next = f.code.registerLimit() + 3;
        int counter = f.define(Pseudo.PHI, f.newValue(), in[0], next);
        int step = f.add(Toy.SUB, in[1], f.add(Toy.CONST, 7));
        f.add(Toy.SUB, counter, step);
        f.add(Toy.OUTPUT, counter);
        f.branch(next, in[1], loop, exit, Blocks.DEFAULT_WEIGHT);
        f.block = exit;
        f.finish();

        optimizer.run();

        assertThat(f.listing(Blocks.ENTRY)).endsWith("%3:i64 = CONST 7", "%4:i64 = SUB %1, %3", "JUMP b1");
        assertThat(f.listing(loop)).startsWith("%2:i64 = phi %0, %5", "OUTPUT %2", "%5:i64 = SUB %2, %4");
    }

    @Test
    void sharesResultsButNotAcrossCalls() {
        int[] in = f.arguments(2);
        f.add(Toy.OUTPUT, f.add(Toy.SUB, in[0], in[1]));
        f.add(Toy.OUTPUT, f.add(Toy.SUB, in[0], in[1]));
        f.call();
        f.add(Toy.OUTPUT, f.add(Toy.SUB, in[0], in[1]));
        f.finish();

        optimizer.run();

        assertThat(f.listing(Blocks.ENTRY)).containsSubsequence("OUTPUT %2", "OUTPUT %2", "OUTPUT %5");
    }

    @Test
    void leavesReferencesAlone() {
        int[] in = f.arguments(2);
        f.code.markReference(in[0]);
        f.add(Toy.OUTPUT, f.add(Toy.SUB, in[0], in[1]));
        f.add(Toy.OUTPUT, f.add(Toy.SUB, in[0], in[1]));
        f.finish();

        optimizer.run();

        assertThat(f.listing(Blocks.ENTRY)).containsSubsequence("OUTPUT %2", "OUTPUT %3");
    }

    @Test
    void sinksIntoTheBranchThatUsesTheResult() {
        int[] in = f.arguments(2);
        int rare = f.newBlock();
        int exit = f.newBlock();
        int difference = f.add(Toy.SUB, in[0], in[1]);
        f.branch(in[0], in[1], rare, exit, Blocks.DEFAULT_WEIGHT);
        f.block = rare;
        f.add(Toy.OUTPUT, difference);
        f.jump(exit);
        f.block = exit;
        f.finish();

        optimizer.run();

        assertThat(f.listing(rare)).containsExactly("%2:i64 = SUB %0, %1", "OUTPUT %2", "JUMP b2");
    }

    @Test
    void comparesOnceUntilTheFlagsChange() {
        int[] in = f.arguments(2);
        for (int round = 0; round < 3; round++) {
            f.add(Toy.COMPARE, in[0], in[1]);
            int chosen = f.add(Toy.SELECT, in[0], in[1]);
            f.add(Toy.OUTPUT, round == 1 ? f.add(Toy.ADD, chosen, chosen) : chosen);
        }
        f.finish();

        optimizer.run();

        assertThat(f.listing(Blocks.ENTRY)).filteredOn("COMPARE %0, %1"::equals).hasSize(2);
    }
}
