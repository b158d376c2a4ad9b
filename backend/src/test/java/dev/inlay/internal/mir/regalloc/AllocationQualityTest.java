package dev.inlay.internal.mir.regalloc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.machine.code.Blocks;
import dev.inlay.internal.machine.code.Constraint;
import dev.inlay.internal.machine.code.Pseudo;
import dev.inlay.internal.mir.regalloc.ToyMachine.Toy;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where the allocator puts copies, spills and reloads, on a machine with two volatile and two preserved registers. */
class AllocationQualityTest {
    private final ToyFunction f = new ToyFunction(new ToyMachine(4));

    @Test
    void aLoopVariableStaysInOneRegister() {
        int[] in = f.arguments(2);
        int loop = f.newBlock();
        int exit = f.newBlock();
        f.jump(loop);
        f.block = loop;
        int sum = f.define(Pseudo.PHI, f.newValue(), in[0], f.code.registerLimit());
        int next = f.add(Toy.ADD, in[1], sum);
        f.branch(next, in[1], loop, exit, Blocks.DEFAULT_WEIGHT);
        f.block = exit;
        f.finish();

        f.allocate();

        assertThat(f.listing(loop)).containsExactly("r0 = ADD r0, r1", "COMPARE r0, r1", "BRANCH b1", "JUMP b2");
    }

    @Test
    void spillsAndReloadsKeepToTheRarePathThatCalls() {
        int[] in = f.arguments(4);
        int loop = f.newBlock();
        int rare = f.newBlock();
        int latch = f.newBlock();
        int exit = f.newBlock();
        f.jump(loop);
        f.block = loop;
        f.branch(in[0], in[1], rare, latch, Blocks.COLD_WEIGHT);
        f.block = rare;
        f.call();
        f.jump(latch);
        f.block = latch;
        f.branch(in[2], in[3], loop, exit, Blocks.DEFAULT_WEIGHT);
        f.block = exit;
        f.finish();

        f.allocate();

        assertThat(f.listing(loop)).noneMatch(line -> line.contains("copy"));
        assertThat(f.listing(latch)).noneMatch(line -> line.contains("copy"));
        assertThat(f.listing(rare)).anyMatch(line -> line.contains("copy [slot"));
    }

    @Test
    void constantsAreRecomputedInsteadOfSpilled() {
        f.arguments(0);
        int[] constants = IntStream.range(0, 6).map(n -> f.add(Toy.CONST, n)).toArray();
        f.call();
        IntStream.of(constants).forEach(constant -> f.add(Toy.OUTPUT, constant));
        f.finish();

        f.allocate();

        assertThat(f.code.function.slots.count()).isZero();
        assertThat(f.listing(Blocks.ENTRY))
                .filteredOn(line -> line.contains("CONST"))
                .hasSize(6);
    }

    @Test
    void aConstantRecomputedAmidFlagsKeepsThem() {
        int[] in = f.arguments(2);
        int zero = f.add(Toy.CHEAP_CONST, 0);
        f.add(Toy.COMPARE, in[0], in[1]);
        f.add(Toy.OUTPUT, f.add(Toy.SHIFT, in[1], zero));
        f.add(Toy.OUTPUT, f.add(Toy.SELECT, in[0], in[0]));
        f.finish();

        f.allocate();

        assertThat(f.listing(Blocks.ENTRY)).contains("r0 = CONST 0").noneMatch(line -> line.contains("CHEAP"));
    }

    @Test
    void spilledValuesAreReadInPlaceAndShareSlots() {
        int seed = f.arguments(1)[0];
        for (int round = 0; round < 3; round++) {
            int[] held = IntStream.range(0, 4).map(n -> f.call()).toArray();
            int total = f.call();
            for (int value : held) {
                total = f.add(Toy.SUB, total, value);
            }
            f.add(Toy.OUTPUT, total);
        }
        f.add(Toy.OUTPUT, seed);
        f.finish();

        f.allocate();

        assertThat(f.code.function.slots.count()).isLessThanOrEqualTo(3);
        assertThat(f.toString()).contains("SUB_LOADED");
    }

    @Test
    void aTiedInputThatLivesOnTakesTheUntiedTwin() {
        int[] in = f.arguments(2);
        f.add(Toy.OUTPUT, f.add(Toy.ADD, in[0], in[1]));
        f.add(Toy.COMPARE, in[0], in[1]);
        f.finish();

        f.allocate();

        assertThat(f.listing(Blocks.ENTRY)).contains("r2 = ADD_UNTIED r0, r1").noneMatch(line -> line.contains("copy"));
    }

    @Test
    void aRootIsStoredOnceAndReloadedOnlyWhereItIsUsed() {
        int root = f.arguments(1)[0];
        f.code.markReference(root);
        for (int round = 0; round < 3; round++) {
            root = f.call(Blocks.NONE, List.of(root), Constraint.STACK).get(1);
            if (round > 0) {
                f.add(Toy.OUTPUT, root);
            }
        }
        f.finish();

        f.allocate();

        assertThat(f.listing(Blocks.ENTRY))
                .filteredOn(line -> line.contains("copy"))
                .containsExactly("[slot0] = copy r0, i64", "r0 = copy [slot0], i64", "r0 = copy [slot0], i64");
    }
}
