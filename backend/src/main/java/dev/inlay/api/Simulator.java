package dev.inlay.api;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.link.LinkFailure;
import dev.inlay.internal.support.Cancellation;
import dev.inlay.internal.tools.program.ProgramLinker;
import dev.inlay.internal.tools.simulate.HostServices;
import dev.inlay.internal.tools.simulate.ProgramRun;
import dev.inlay.internal.tools.simulate.SimulatedMemory;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program by its target's records, as {@code inlay run} does: it links the inputs, decodes the real bytes and
 * executes each record's meaning. The program reaches the outside only through the streams given here.
 *
 * <pre>{@code
 * Simulator.Run run = Simulator.of(Linker.of(Inlay.builder().target("mytarget")).add(Path.of("hello.ll")))
 *         .output(System.out)
 *         .run();
 * System.out.println(run.instructions() + " instructions");
 * }</pre>
 *
 * <p>An instance is not safe to share between threads.
 */
public final class Simulator {
    /**
     * The instructions that ran in one function, or of one record. A record that is a sequence counts once.
     *
     * @param cost the sum of their records' costs
     */
    public record Share(String name, long count, long cost) {}

    /**
     * How a program ended, and what it ran.
     *
     * @param status what it passed to {@code exit} or returned from {@code main}, from 0 to 255
     * @param fault what stopped it instead, with the address, the function and the instruction
     * @param warnings what real hardware might not have done: the first misaligned access on a target that is strict
     * @param byFunction the costliest first
     * @param byRecord likewise
     */
    public record Run(
            int status, Optional<String> fault, List<String> warnings, List<Share> byFunction, List<Share> byRecord) {
        /** How many instructions ran. */
        public long instructions() {
            return byRecord.stream().mapToLong(Share::count).sum();
        }

        /** The sum of their costs. */
        public long cost() {
            return byRecord.stream().mapToLong(Share::cost).sum();
        }
    }

    private static final long BASE = 1 << 16;
    private static final long STACK_SIZE = 1 << 23;
    private static final long MOST_MEMORY = 2047L << 20;

    private final Linker linker;
    private InputStream input = InputStream.nullInputStream();
    private OutputStream output = OutputStream.nullOutputStream();
    private OutputStream errors = OutputStream.nullOutputStream();
    private long mostSteps = Long.MAX_VALUE;
    private long mostMemory = 1 << 28;
    private @Nullable Consumer<String> trace;

    private Simulator(Linker linker) {
        this.linker = linker;
    }

    /** A simulator for a linker's inputs, at its addresses. The program has no input, and its output is dropped. */
    public static Simulator of(Linker linker) {
        return new Simulator(requireNonNull(linker));
    }

    /** What the program reads as its standard input. */
    public Simulator input(InputStream stream) {
        input = requireNonNull(stream);
        return this;
    }

    /** Where its standard output goes. */
    public Simulator output(OutputStream stream) {
        output = requireNonNull(stream);
        return this;
    }

    /** Where its standard error goes. */
    public Simulator errors(OutputStream stream) {
        errors = requireNonNull(stream);
        return this;
    }

    /** {@code -max-steps}: the program is stopped after so many instructions. By default it never is. */
    public Simulator maxSteps(long count) {
        if (count < 1) {
            throw new IllegalArgumentException("the limit on steps must be at least 1, not " + count);
        }
        mostSteps = count;
        return this;
    }

    /** {@code -max-memory}: the bytes of the program, its stack and its heap together. By default 256 MiB. */
    public Simulator maxMemory(long bytes) {
        if (bytes < 1 || bytes > MOST_MEMORY) {
            throw new IllegalArgumentException("the limit on memory must be 1 byte to 2047 MiB, not " + bytes);
        }
        mostMemory = bytes;
        return this;
    }

    /** {@code -trace}: receives a line for each instruction, with what it changed. The form of the lines may change. */
    public Simulator trace(Consumer<String> listener) {
        trace = requireNonNull(listener);
        return this;
    }

    /**
     * Links the program and runs it.
     *
     * @throws LinkException if an input is faulty, or a symbol is missing or doubled
     * @throws CancellationException if the thread is interrupted
     */
    public Run run() {
        LinkSession session = linker.open();
        ProgramLinker.Placement placement =
                linker.placement(BASE, STACK_SIZE, SimulatedMemory.STACK_GUARD, SimulatedMemory.PAGE, false);
        LinkedProgram program;
        try {
            program = session.link(placement, HostServices.routines(session.machine));
        } catch (LinkFailure failure) {
            throw new LinkException(String.valueOf(failure.getMessage()));
        }
        long entry =
                requireNonNull(program.global(placement.settings().entry())).address();
        ProgramRun run;
        try {
            run = ProgramRun.of(
                    session.machine,
                    program,
                    entry,
                    new HostServices.Streams(input, output, errors),
                    mostSteps,
                    mostMemory,
                    trace);
        } catch (Cancellation interrupted) {
            throw new CancellationException("the simulation was interrupted");
        }
        return new Run(
                run.status(),
                Optional.ofNullable(run.fault()),
                run.warnings(),
                shares(run, ProgramRun.Tally::function),
                shares(run, ProgramRun.Tally::record));
    }

    private static List<Share> shares(ProgramRun run, Function<ProgramRun.Tally, String> key) {
        Map<String, Share> shares = new TreeMap<>();
        for (ProgramRun.Tally each : run.tallies()) {
            shares.merge(
                    key.apply(each),
                    new Share(key.apply(each), each.count(), each.count() * each.cost()),
                    (some, more) -> new Share(some.name, some.count + more.count, some.cost + more.cost));
        }
        return shares.values().stream()
                .filter(share -> share.count > 0)
                .sorted(Comparator.comparingLong(Share::cost).reversed())
                .toList();
    }
}
