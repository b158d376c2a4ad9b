package dev.inlay.bench;

import dev.inlay.api.Inlay;
import dev.inlay.api.Linker;
import dev.inlay.api.Simulator;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;

/** Prints how fast the simulator runs each target on the class path, by the CPU time of its thread. */
public final class SimulatorSpeed {
    private static final long STEPS = 100_000_000;
    private static final int WARMING_RUNS = 2;
    private static final int RUNS = 3;

    /** Hashes into a table for ever: a call, a multiplication, shifts, loads, a store and an uneven branch. */
    private static final String PROGRAM = """
            @table = global [65536 x i32] zeroinitializer, align 4

            define i32 @mix(i32 %state) noinline {
              %upper = lshr i32 %state, 15
              %folded = xor i32 %state, %upper
              %product = mul i32 %folded, -1640531535
              %mixed = add i32 %product, 12345
              ret i32 %mixed
            }

            define i32 @main() {
            entry:
              br label %step
            step:
              %state = phi i32 [ 1, %entry ], [ %hash, %step ], [ %sum, %update ]
              %hash = call i32 @mix(i32 %state)
              %index = lshr i32 %hash, 16
              %cell = getelementptr i32, ptr @table, i32 %index
              %old = load i32, ptr %cell, align 4
              %less = icmp slt i32 %hash, %old
              br i1 %less, label %step, label %update
            update:
              %byte = load volatile i8, ptr %cell
              %wide = zext i8 %byte to i32
              %sum = add i32 %hash, %wide
              %next = sub i32 %old, %sum
              store i32 %next, ptr %cell, align 4
              br label %step
            }
            """;

    private SimulatorSpeed() {}

    public static void main(String[] arguments) {
        System.out.println("| Target | Million instructions a second |\n| --- | --- |");
        for (String target : Inlay.builder().build().targets()) {
            double[] speeds = new double[WARMING_RUNS + RUNS];
            Arrays.setAll(speeds, unused -> speed(target));
            Arrays.sort(speeds, WARMING_RUNS, speeds.length);
            System.out.printf("| `%s` | %.0f |%n", target, speeds[WARMING_RUNS + RUNS / 2]);
        }
    }

    /** Compiling, linking and decoding are part of the time. */
    private static double speed(String target) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Linker linker = Linker.of(Inlay.builder().target(target).threads(1)).add("speed.ll", PROGRAM);
        long start = threads.getCurrentThreadCpuTime();
        Simulator.Run run = Simulator.of(linker).maxSteps(STEPS).run();
        long nanoseconds = threads.getCurrentThreadCpuTime() - start;
        if (run.instructions() != STEPS) {
            throw new IllegalStateException(
                    target + " stopped early: " + run.fault().orElse("it exited"));
        }
        return 1e3 * STEPS / nanoseconds;
    }
}
