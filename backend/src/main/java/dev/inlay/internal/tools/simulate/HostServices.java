package dev.inlay.internal.tools.simulate;

import dev.inlay.internal.machine.Machine;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.tools.program.SuppliedRoutines;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a simulated program can ask of the outside. The C functions of {@code host.ll} put a service and three
 * arguments in memory and call an empty function, so nothing here depends on a calling convention.
 */
public final class HostServices {
    /** The standard input, output and error of a program. */
    public record Streams(InputStream in, OutputStream out, OutputStream err) {}

    /** {@code host.ll} names these. */
    private enum Service {
        EXIT,
        ABORT,
        READ,
        WRITE,
        ALLOCATE,
        REALLOCATE,
        FREE,
        FORMAT,
        FORMAT_ARGUMENT,
        FORMAT_TO_FILE,
        FORMAT_TO_MEMORY
    }

    private static final int LONGEST_READ = 1 << 16;

    private final SimulatedProcessor processor;
    private final SimulatedMemory memory;
    private final Streams streams;
    private final HostHeap heap;
    private @Nullable PrintfFormat format;
    private int status;

    HostServices(SimulatedProcessor processor, LinkedProgram program, SimulatedMemory memory, Streams streams) {
        this.processor = processor;
        this.memory = memory;
        this.streams = streams;
        heap = new HostHeap(memory);
        LinkedProgram.Located door = program.global("__inlay_host");
        LinkedProgram.Located request = program.global("__inlay_request");
        if (door != null && request != null) {
            processor.hook(door.address(), () -> serve(request.address()));
        }
    }

    /** The supplied routines, with the C functions that reach the outside. */
    public static SuppliedRoutines routines(Machine machine) {
        SuppliedRoutines routines = new SuppliedRoutines(machine, false);
        routines.override(
                SuppliedRoutines.resource(HostServices.class, "host.ll"),
                Stream.of(Service.values()).collect(Collectors.toMap(Service::name, Service::ordinal)));
        return routines;
    }

    int status() {
        return status;
    }

    private void serve(long request) {
        long[] words = LongStream.range(0, 4)
                .map(index -> memory.load(request + index * Long.BYTES, Long.BYTES))
                .toArray();
        if (words[0] < 0 || words[0] >= Service.values().length) {
            throw new SimulationFault("the host has no service " + words[0]);
        }
        memory.store(request, Long.BYTES, answer(Service.values()[(int) words[0]], words[1], words[2], words[3]));
    }

    private long answer(Service service, long first, long second, long third) {
        switch (service) {
            case EXIT -> {
                status = (int) first & 0xff;
                processor.halt();
            }
            case ABORT -> throw new SimulationFault("the program called abort");
            case FREE -> heap.free(first);
            case FORMAT ->
                format = new PrintfFormat(
                        memory, processor.machine.pointer().bits(), memory.string(first, Long.MAX_VALUE));
            default -> {}
        }
        return switch (service) {
            case READ -> first == 0 ? read(second, third) : -1;
            case WRITE -> write(first, memory.read(second, third));
            case ALLOCATE -> heap.allocate(first);
            case REALLOCATE -> heap.reallocate(first, second);
            case FORMAT -> format().advance().ordinal();
            case FORMAT_ARGUMENT -> format().accept(first).ordinal();
            case FORMAT_TO_FILE -> write(first, formatted());
            case FORMAT_TO_MEMORY -> storeFormatted(first, second);
            case EXIT, ABORT, FREE -> 0;
        };
    }

    private long read(long buffer, long count) {
        try {
            streams.out.flush();
            byte[] bytes = new byte[count < 0 || count > LONGEST_READ ? LONGEST_READ : (int) count];
            int got = Math.max(0, streams.in.read(bytes));
            memory.write(buffer, Arrays.copyOf(bytes, got));
            return got;
        } catch (IOException failure) {
            return -1;
        }
    }

    private long write(long file, byte[] bytes) {
        if (file != 1 && file != 2) {
            return -1;
        }
        try {
            (file == 1 ? streams.out : streams.err).write(bytes);
            return bytes.length;
        } catch (IOException failure) {
            return -1;
        }
    }

    private long storeFormatted(long buffer, long size) {
        byte[] text = formatted();
        if (size != 0) {
            int kept = size < 0 ? text.length : (int) Math.min(text.length, size - 1);
            memory.write(buffer, Arrays.copyOf(Arrays.copyOf(text, kept), kept + 1));
        }
        return text.length;
    }

    private byte[] formatted() {
        return format().text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    private PrintfFormat format() {
        if (format == null) {
            throw new SimulationFault("the host is asked for formatted text, and has no format");
        }
        return format;
    }
}
