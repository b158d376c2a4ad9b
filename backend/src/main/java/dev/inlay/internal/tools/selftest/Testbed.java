package dev.inlay.internal.tools.selftest;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.driver.Driver;
import dev.inlay.internal.driver.Observer;
import dev.inlay.internal.driver.Options;
import dev.inlay.internal.driver.Outcome;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.elf.ElfImageReader;
import dev.inlay.internal.object.image.Image;
import dev.inlay.internal.object.image.ImageSection;
import dev.inlay.internal.object.image.LinkedProgram;
import dev.inlay.internal.object.image.Section;
import dev.inlay.internal.object.image.SectionChunk;
import dev.inlay.internal.object.link.ImageLinker;
import dev.inlay.internal.object.link.LinkFailure;
import dev.inlay.internal.object.link.LinkInput;
import dev.inlay.internal.support.Source;
import dev.inlay.internal.tools.program.ProgramLinker;
import dev.inlay.internal.tools.program.SuppliedRoutines;
import dev.inlay.internal.tools.simulate.SimulatedMemory;
import dev.inlay.internal.tools.simulate.SimulatedProcessor;
import dev.inlay.internal.tools.simulate.SimulationFault;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where experiments run: in the simulator, and first on the real thing or an emulator if there is one. Since both are
 * held to the same terms, a fault that only the simulator finds is a disagreement between the two.
 */
record Testbed(TableMachine machine, Toolchain tools, boolean compares, Set<String> unassembled) {
    /** The symbol that stands wherever an instruction takes one. */
    static final String SYMBOL = "inlay_symbol";

    /** The functions of some experiments, in whichever form is asked for. */
    interface Code {
        String assembly();

        Image image();

        /** As an object file; empty if it cannot be had so. */
        default byte[] object() {
            return new byte[0];
        }
    }

    private static final String ROW_SECTION = ".inlay";
    /** The row, and behind it the stack. */
    private static final int ROOM = 1 << 16;

    private static final long CODE_ROOM = 1 << 24;
    private static final long MOST_STEPS = 1_000_000;

    /** Ends a summary by saying what ran the code. */
    String where() {
        Emulation emulation = tools.emulation();
        return emulation == null
                ? ", in the simulator, which knows only what the records say"
                : ", on " + emulation.name() + (compares ? " and in the simulator" : "");
    }

    /** Runs the experiments, and notes each one that does not do as its term says. */
    void run(List<Experiment> experiments, Code code, Findings findings) throws IOException {
        Emulation emulation = tools.emulation();
        if (emulation != null) {
            emulation.run(experiments, folder -> input(code, folder), findings);
        }
        if (experiments.isEmpty() || (emulation != null && !compares)) {
            return;
        }
        LinkedProgram program;
        try {
            program = link(code.image(), experiments.get(0).function);
        } catch (LinkFailure failure) {
            String reason =
                    String.valueOf(failure.getMessage()).lines().findFirst().orElseThrow();
            if (emulation == null) {
                findings.skip("the simulator cannot link: " + reason);
            } else {
                findings.list("not compared with the simulator, which cannot link", reason);
            }
            return;
        }
        findings.noteRun();
        simulate(experiments, program, findings);
    }

    /** Where the assembler rejects some record's text, the compiler's own object stands in, if there is one. */
    private String input(Code code, ScratchFolder folder) throws IOException {
        return unassembled.isEmpty() || code.object().length == 0
                ? tools.input(folder, code.assembly())
                : folder.write("code.o", code.object());
    }

    private LinkedProgram link(Image image, String entry) {
        SectionChunk room = new SectionChunk(
                new Section(ROW_SECTION, Section.Kind.ZEROS, Section.ALLOCATE | Section.WRITE, 0, null));
        room.trailingZeros = ROOM;
        ImageSection row = new ImageSection(room.section);
        row.add(room);
        List<LinkInput> inputs = List.of(
                new LinkInput("trials", image, false),
                new LinkInput("row", new Image("", List.of(row), List.of()), false));
        ProgramLinker.Placement placement = new ProgramLinker.Placement(
                Experiment.ADDRESS - CODE_ROOM,
                Map.of(ROW_SECTION, Experiment.ADDRESS),
                Map.of(SYMBOL, Interpreter.SYMBOL_ADDRESS),
                ROOM,
                new ImageLinker.Settings(SimulatedMemory.PAGE, entry, false));
        return ProgramLinker.link(machine, inputs, placement, new SuppliedRoutines(machine, false), this::compile);
    }

    private Image compile(String name, String ir) {
        Driver driver = new Driver(
                Options.forTools(machine.name(), "", true),
                List.of(machine.tables().target()));
        Outcome outcome = driver.compile(new ModuleReader(Source.of(name, ir)), Observer.NONE);
        if (!outcome.errors().isEmpty()) {
            throw new LinkFailure("the supplied routines do not compile: "
                    + outcome.errors().get(0).getMessage());
        }
        return ElfImageReader.read(machine, new ElfFile(outcome.output()));
    }

    private void simulate(List<Experiment> experiments, LinkedProgram program, Findings findings) {
        Emulation emulation = tools.emulation();
        SimulatedMemory memory = new SimulatedMemory(machine, program, 2 * CODE_ROOM);
        SimulatedProcessor processor = new SimulatedProcessor(machine, program, memory);
        Map<String, Long> addresses = new HashMap<>();
        program.symbols().forEach(each -> addresses.put(each.symbol().name, each.address()));
        String prefix = emulation == null ? "" : "the simulator disagrees with " + emulation.name() + ": ";
        for (Experiment each : experiments) {
            if (findings.hasFailed(each.subject)) {
                continue;
            }
            try {
                byte[] rows = runRows(each, requireNonNull(addresses.get(each.function)), processor, memory);
                each.judge(rows, 0).ifPresent(fault -> findings.fail(each.subject, prefix + fault));
            } catch (SimulationFault fault) {
                if (fault.isUnsupported()) {
                    findings.list("the simulator cannot run", each.subject);
                } else {
                    findings.fail(
                            each.subject, prefix + each.label + ": " + each.term + " stops with " + fault.getMessage());
                }
            }
        }
    }

    /** Gives the rows as the function left them. */
    private static byte[] runRows(
            Experiment experiment, long function, SimulatedProcessor processor, SimulatedMemory memory) {
        ByteArrayOutputStream given = new ByteArrayOutputStream();
        experiment.writeRows(given);
        byte[] rows = given.toByteArray();
        int size = experiment.rowBytes();
        for (int at = 0; at < rows.length; at += size) {
            memory.write(Experiment.ADDRESS, Arrays.copyOfRange(rows, at, at + size));
            processor.call(function, Experiment.ADDRESS, Experiment.ADDRESS + ROOM, MOST_STEPS);
            System.arraycopy(memory.read(Experiment.ADDRESS, size), 0, rows, at, size);
        }
        return rows;
    }
}
