package dev.inlay.internal.tools.simulate;

import dev.inlay.dsl.internal.table.OpcodeRow;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Symbol;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a simulated program ended, and what it ran.
 *
 * @param fault what stopped it, or null if it exited
 */
public record ProgramRun(int status, @Nullable String fault, List<String> warnings, List<Tally> tallies) {
    /** How often one instruction ran, and what its record says that it costs each time. */
    public record Tally(String function, String record, long count, int cost) {}

    /** Runs a program that was linked with {@link HostServices#routines}. */
    public static ProgramRun of(
            TableMachine machine,
            LinkedProgram program,
            long entry,
            HostServices.Streams streams,
            long mostSteps,
            long mostMemory,
            @Nullable Consumer<String> trace) {
        SimulatedMemory memory;
        try {
            memory = new SimulatedMemory(machine, program, mostMemory);
        } catch (SimulationFault tooLarge) {
            return new ProgramRun(0, tooLarge.getMessage(), List.of(), List.of());
        }
        SimulatedProcessor processor = new SimulatedProcessor(machine, program, memory);
        HostServices host = new HostServices(processor, program, memory, streams);
        if (trace != null) {
            processor.watch(new ExecutionTrace(processor, trace));
        }
        String fault = null;
        try {
            processor.run(entry, mostSteps, false);
        } catch (SimulationFault stopped) {
            fault = stopped.getMessage();
        }
        return new ProgramRun(
                host.status(),
                fault,
                List.copyOf(processor.warnings),
                processor.reached.stream().map(each -> tally(processor, each)).toList());
    }

    private static Tally tally(SimulatedProcessor processor, SimulatedProcessor.Reached instruction) {
        Map.Entry<Long, Symbol> around = processor.names.around(instruction.address);
        OpcodeRow row = instruction.decoded.row();
        return new Tally(
                around == null ? "(no symbol)" : Spelling.forMessage(around.getValue().name),
                row.name(),
                instruction.count,
                row.cost());
    }
}
