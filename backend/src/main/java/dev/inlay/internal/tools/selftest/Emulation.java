package dev.inlay.internal.tools.selftest;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Links experiments with a driver in C and runs them. The driver needs {@code write} and a caller of {@code main}.
 *
 * @param linker the target's C compiler, with any flags, files and libraries that a static program needs
 * @param emulator what precedes the program in the command that runs it; empty on the target itself
 */
public record Emulation(List<String> linker, List<String> emulator) {
    /** The file in the folder that {@link #link} makes. */
    static final String PROGRAM = "program";

    /** What a failure to link counts against. */
    static final String LINKING = "linking";

    private static final int SECONDS = 120;
    private static final int MOST_CRASHES = 8;

    /** Writes code as a file that the C compiler takes, and gives its name. */
    interface Input {
        String writeTo(ScratchFolder folder) throws IOException;
    }

    /** Makes a static program of some files, among which may be flags. */
    ScratchFolder.Outcome link(ScratchFolder folder, List<String> inputs) throws IOException {
        List<String> command = new ArrayList<>(List.of(linker.get(0), "-O", "-static", "-o", folder.path(PROGRAM)));
        command.addAll(inputs);
        command.addAll(linker.subList(1, linker.size()));
        return folder.run(command, SECONDS);
    }

    /** Runs the program that was last linked. */
    ScratchFolder.Outcome execute(ScratchFolder folder, int seconds) throws IOException {
        List<String> command = new ArrayList<>(emulator);
        command.add(folder.path(PROGRAM));
        return folder.run(command, seconds);
    }

    String name() {
        return emulator.isEmpty() ? "this machine" : new File(emulator.get(0)).getName();
    }

    /** Runs the functions that the code defines, and notes each one that does not do as its term says. */
    void run(List<Experiment> experiments, Input code, Findings findings) throws IOException {
        try (ScratchFolder workshop = new ScratchFolder();
                InputStream driver = Objects.requireNonNull(Emulation.class.getResourceAsStream("driver.c"))) {
            List<String> files = List.of(workshop.write("driver.c", driver.readAllBytes()), code.writeTo(workshop));
            List<Experiment> left = experiments;
            for (int crashes = 0; !left.isEmpty(); crashes++) {
                if (crashes == MOST_CRASHES) {
                    findings.skip("after " + crashes + " crashes, " + left.size() + " trials were not run");
                    return;
                }
                ScratchFolder.Outcome linked = linkExperiments(workshop, files, left);
                if (!linked.succeeded()) {
                    findings.fail(LINKING, "cannot link with " + String.join(" ", linker) + ":\n" + linked.messages());
                    return;
                }
                findings.noteRun();
                left = judge(left, execute(workshop, SECONDS), findings);
            }
        }
    }

    private ScratchFolder.Outcome linkExperiments(
            ScratchFolder workshop, List<String> files, List<Experiment> experiments) throws IOException {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        StringBuilder table = new StringBuilder();
        for (Experiment each : experiments) {
            each.writeRows(rows);
            table.append(".dc.a " + each.function + ", " + each.rowBytes() + ", " + each.rowCount() + "\n");
        }
        String rowFile =
                workshop.write("rows", rows.toByteArray()).replace("\\", "\\\\").replace("\"", "\\\"");
        String data = """
                .globl inlay_experiments, inlay_rows, inlay_row, %s
                .data
                .balign 16
                inlay_rows: .incbin "%s"
                inlay_experiments: %s .dc.a 0
                .section .inlay, "aw"
                inlay_row: .zero %d
                %1$s: .zero 8192
                .section .note.GNU-stack, ""
                """.formatted(Testbed.SYMBOL, rowFile, table, Interpreter.SYMBOL_ADDRESS - Experiment.ADDRESS);
        List<String> inputs = new ArrayList<>(files);
        inputs.add(workshop.write("data.s", data));
        inputs.add("-Wl,--section-start=.inlay=0x" + Long.toHexString(Experiment.ADDRESS));
        return link(workshop, inputs);
    }

    /** Gives the experiments that are still to run, because one before them crashed. */
    private static List<Experiment> judge(
            List<Experiment> experiments, ScratchFolder.Outcome outcome, Findings findings) {
        int start = 0;
        for (int index = 0; index < experiments.size(); index++) {
            Experiment each = experiments.get(index);
            int end = start + each.rowBytes() * each.rowCount();
            if (end > outcome.output().length) {
                findings.fail(
                        each.subject,
                        (each.label + ": " + each.term + " crashes or hangs " + outcome.messages()).strip());
                return experiments.subList(index, experiments.size()).stream()
                        .filter(later -> !findings.hasFailed(later.subject))
                        .toList();
            }
            each.judge(outcome.output(), start).ifPresent(fault -> findings.fail(each.subject, fault));
            start = end;
        }
        return List.of();
    }
}
