package dev.inlay.internal.cli;

import dev.inlay.api.LinkException;
import dev.inlay.api.Simulator;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code inlay run FILE...}. */
final class RunCommand {
    private RunCommand() {}

    static int execute(Arguments arguments, Terminal terminal) {
        terminal.environment().requireOwnProcess();
        PrintStream trace = new PrintStream(new BufferedOutputStream(terminal.err()), false, StandardCharsets.UTF_8);
        Simulator simulator = Simulator.of(LinkCommand.linker(arguments, terminal))
                .input(terminal.in())
                .output(terminal.out())
                .errors(arguments.has(Flag.TRACE) ? trace : terminal.err());
        LinkCommand.withNumber(arguments, Flag.MAX_STEPS, simulator::maxSteps);
        LinkCommand.withNumber(arguments, Flag.MAX_MEMORY, simulator::maxMemory);
        if (arguments.has(Flag.TRACE)) {
            simulator.trace(trace::println);
        }
        Simulator.Run run;
        try {
            run = simulator.run();
        } catch (LinkException failure) {
            return LinkCommand.report(failure, terminal);
        } finally {
            trace.flush();
        }
        if (arguments.has(Flag.PROFILE)) {
            terminal.err()
                    .print(table("function", run.byFunction(), run) + "\n" + table("record", run.byRecord(), run));
        }
        run.warnings().forEach(warning -> terminal.err().println("inlay: warning: " + warning));
        run.fault().ifPresent(fault -> terminal.err().println("inlay: the program stopped: " + fault));
        return run.fault().isPresent() ? ExitStatus.PROGRAM_STOPPED : run.status();
    }

    private static String table(String heading, List<Simulator.Share> shares, Simulator.Run run) {
        StringBuilder text =
                new StringBuilder(String.format("%14s %14s %6s  %s\n", "instructions", "cost", "share", heading));
        List<Simulator.Share> rows = new ArrayList<>(shares);
        rows.add(new Simulator.Share("(total)", run.instructions(), run.cost()));
        for (Simulator.Share row : rows) {
            double percent = 100.0 * row.cost() / Math.max(run.cost(), 1);
            text.append(String.format(
                    Locale.ROOT, "%14d %14d %5.1f%%  %s\n", row.count(), row.cost(), percent, row.name()));
        }
        return text.toString();
    }
}
