package dev.inlay.internal.tools.selftest;

import dev.inlay.dsl.internal.ops.Op;
import dev.inlay.internal.driver.Crash;
import dev.inlay.internal.driver.Driver;
import dev.inlay.internal.driver.Observer;
import dev.inlay.internal.driver.Options;
import dev.inlay.internal.driver.Outcome;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.machine.Features;
import dev.inlay.internal.machine.MachineOpcode;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.support.CompileError;
import dev.inlay.internal.support.Source;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Checks that compiled code and the platform's C compiler agree: on calls, frames, addresses and object files. */
final class PlatformCheck {
    private static final int SECONDS = 10;
    private static final int MOST_CRASHES = 4;
    private static final String UNCHECKED = "not checked";
    private static final String EMPTY = "int main(void) { return 0; }\n";

    private final Catalog catalog;
    private final TableMachine machine;
    private final Toolchain tools;
    private final ScratchFolder folder;
    private final Findings findings = new Findings("platform");
    private int probesRun;

    private PlatformCheck(Catalog catalog, Toolchain tools, ScratchFolder folder) {
        this.catalog = catalog;
        this.machine = catalog.machine;
        this.tools = tools;
        this.folder = folder;
    }

    static Findings run(Catalog catalog, Toolchain tools) throws IOException {
        try (ScratchFolder folder = new ScratchFolder()) {
            PlatformCheck check = new PlatformCheck(catalog, tools, folder);
            check.checkAll();
            return check.findings;
        }
    }

    private void checkAll() throws IOException {
        Optional<byte[]> sample = compile("the usual operations of C", Suite.resource("runtime.ll"), true);
        sample.ifPresent(object -> new ElfFile(object)
                .symbols().stream()
                        .filter(symbol ->
                                symbol.section() == 0 && !symbol.name().isEmpty())
                        .forEach(symbol ->
                                findings.list("for C's usual operations the runtime must supply", symbol.name())));
        RegisterChecks registers = new RegisterChecks(machine, tools, folder, findings);
        registers.checkDwarfNumbers();
        Emulation emulation = tools.emulation();
        if (emulation == null) {
            findings.summarize("not compared with a C compiler");
            return;
        }
        ScratchFolder.Outcome empty = emulation.link(folder, List.of(folder.write("main.c", EMPTY)));
        if (!empty.succeeded()) {
            findings.fail(
                    Emulation.LINKING,
                    "cannot link a C program with " + String.join(" ", emulation.linker()) + ":\n" + empty.messages());
            return;
        }
        if (sample.isPresent()) {
            checkHeader(
                    new ElfFile(sample.get()),
                    new ElfFile(Files.readAllBytes(Path.of(folder.path(Emulation.PROGRAM)))));
        }
        registers.checkPreserved(emulation);
        run(RandomCalls.suite(), emulation);
        run(Suite.read("frames"), emulation);
        run(Suite.read("addresses"), emulation);
        runIf(
                catalog.opcodes().anyMatch(opcode -> opcode.flow() == MachineOpcode.Flow.TAIL_CALL),
                "tail-calls",
                emulation);
        runIf(
                covers(Op.TLS_LOCAL_EXEC) || covers(Op.TLS_INITIAL_EXEC) || covers(Op.TLS_GENERAL_DYNAMIC),
                "thread-locals",
                emulation);
        runIf(Objects.requireNonNull(machine.convention("c")).exception().length > 0, "unwinding", emulation);
        findings.summarize(probesRun + " probes run with C on " + emulation.name());
    }

    private boolean covers(Op op) {
        return machine.nativeOps(new Features(machine).baseline()).covers(op, machine.pointer(), machine.pointer());
    }

    /** Runs a suite if the target claims what it checks, and if its control, which is all C, works in this runtime. */
    private void runIf(boolean claimed, String name, Emulation emulation) throws IOException {
        Suite suite = Suite.read(name);
        if (!claimed) {
            findings.list(UNCHECKED + ", since the target has none", name);
        } else if (suite.c().contains("#ifdef CONTROL")
                && !(emulation
                                .link(folder, List.of("-DCONTROL", "-fexceptions", folder.write("main.c", suite.c())))
                                .succeeded()
                        && emulation.execute(folder, SECONDS).succeeded())) {
            findings.list(UNCHECKED + ", since C has none in this runtime", name);
        } else {
            run(suite, emulation);
        }
    }

    /** A linker may add flags of its own, so those of the assembler's object are right too. */
    private void checkHeader(ElfFile ours, ElfFile program) throws IOException {
        if (!program.isFor(machine)) {
            findings.fail(
                    "ELF header",
                    "ELF header: the C compiler's programs have another elfMachine, pointerBits or byte order");
            return;
        }
        Optional<ElfFile> assembled = tools.tryAssemble(Listing.preamble(machine) + ".data\n.dc.a elsewhere\n");
        if (ours.flags() != program.flags()
                && assembled.filter(file -> file.flags() == ours.flags()).isEmpty()) {
            findings.fail(
                    "ELF header",
                    "ELF header: elfFlags is %#x, but the C compiler's are %#x"
                            .formatted(ours.flags(), program.flags()));
        }
        assembled.stream()
                .flatMap(file -> file.sections().stream()
                        .filter(ElfFile.Header::holdsRelocations)
                        .flatMap(table -> file.relocations(table).stream()))
                .filter(entry -> entry.implicit() != machine.isa().implicitAddends())
                .forEach(entry -> findings.fail(
                        "ELF relocations",
                        "ELF relocations: the assembler's need implicitAddends = " + entry.implicit()));
    }

    private void run(Suite suite, Emulation emulation) throws IOException {
        String subject = suite.probes().get(0).subject();
        Optional<byte[]> object = compile(subject, suite.ir(), true);
        if (object.isEmpty() || !runProbes(suite, folder.write("code.o", object.get()), "", emulation)) {
            return;
        }
        Optional<byte[]> text = compile(subject, suite.ir(), false);
        if (text.isPresent()) {
            try {
                runProbes(
                        suite,
                        tools.input(folder, new String(text.get(), StandardCharsets.UTF_8)),
                        ", as assembly text",
                        emulation);
            } catch (CompileError rejection) {
                findings.fail(subject, subject + ": " + rejection.getMessage());
            }
        }
    }

    /** Says whether all passed. After a crash, it goes on with the next subject. */
    private boolean runProbes(Suite suite, String code, String form, Emulation emulation) throws IOException {
        List<Suite.Probe> probes = suite.probes();
        int next = 0;
        for (int crashes = 0; next < probes.size() && crashes < MOST_CRASHES; crashes++) {
            ScratchFolder.Outcome linked =
                    emulation.link(folder, List.of("-fexceptions", folder.write("main.c", suite.program(next)), code));
            if (!linked.succeeded()) {
                fail(
                        new Suite.Probe(probes.get(0).subject(), "the code does not link" + form),
                        "\n" + linked.messages());
                return false;
            }
            byte[] verdicts = emulation.execute(folder, SECONDS).output();
            for (int index = 0; index < verdicts.length && next < probes.size(); index++, next++, probesRun++) {
                if (verdicts[index] != 0) {
                    fail(
                            probes.get(next),
                            form
                                    + (verdicts[index] == Suite.WRONG_RESULT
                                            ? " gives a wrong result"
                                            : " loses argument " + verdicts[index]));
                }
            }
            if (next < probes.size()) {
                fail(probes.get(next), form + " crashes or hangs");
            }
            while (next < probes.size() && findings.hasFailed(probes.get(next).subject())) {
                next++;
            }
        }
        probes.subList(next, probes.size())
                .forEach(probe -> findings.list(UNCHECKED + ", after so many crashes", probe.subject()));
        return probes.stream().noneMatch(probe -> findings.hasFailed(probe.subject()));
    }

    private void fail(Suite.Probe probe, String outcome) {
        findings.fail(probe.subject(), probe.subject() + ": " + probe.description() + outcome);
    }

    private Optional<byte[]> compile(String subject, String ir, boolean object) {
        Driver driver = new Driver(
                Options.forTools(machine.name(), "", object),
                List.of(machine.tables().target()));
        String reason;
        try {
            Outcome outcome = driver.compile(new ModuleReader(Source.of("platform.ll", ir)), Observer.NONE);
            if (outcome.errors().isEmpty()) {
                return Optional.of(outcome.output());
            }
            reason = outcome.errors().get(0).getMessage();
        } catch (Crash crash) {
            reason = crash.getMessage();
        }
        findings.fail(subject, subject + ": the code does not compile: " + reason);
        return Optional.empty();
    }
}
