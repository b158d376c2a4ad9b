package dev.inlay.internal.cli;

import dev.inlay.api.Inlay;
import java.util.List;
import java.util.ServiceConfigurationError;

/** The {@code inlay} command. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(List.of(arguments), Terminal.system()));
    }

    /** Runs one command and gives its exit status. */
    public static int run(List<String> arguments, Terminal terminal) {
        try {
            return runWithinMemory(arguments, terminal);
        } catch (OutOfMemoryError exhausted) {
            long megabytes = Runtime.getRuntime().maxMemory() >> 20;
            terminal.err()
                    .println("inlay: error: out of memory at " + megabytes
                            + " MB; allow more, as in INLAY_JAVA_OPTS=-Xmx" + 2 * megabytes + "m");
            return ExitStatus.BAD_INPUT;
        }
    }

    /** As {@link #run}, but leaves an {@link OutOfMemoryError} to the caller. */
    public static int runWithinMemory(List<String> arguments, Terminal terminal) {
        try {
            if (arguments.contains(PersistentWorker.FLAG)) {
                terminal.environment().requireOwnProcess();
                return new PersistentWorker(arguments, terminal, Main::run).serve();
            }
            return dispatch(new Arguments(arguments, terminal.environment()), terminal);
        } catch (Refusal refusal) {
            terminal.err().println("inlay: error: " + refusal.getMessage());
            return refusal.status();
        } catch (ServiceConfigurationError unusableTarget) {
            terminal.err().println("inlay: error: " + unusableTarget.getMessage());
            return ExitStatus.BAD_INPUT;
        }
    }

    private static int dispatch(Arguments arguments, Terminal terminal) {
        if (arguments.has(Flag.HELP)) {
            terminal.out().print(Flag.help());
            return ExitStatus.SUCCESS;
        }
        if (arguments.has(Flag.VERSION)) {
            String version = Main.class.getPackage().getImplementationVersion();
            terminal.out().println("Inlay " + (version == null ? "(not packaged)" : version));
            return ExitStatus.SUCCESS;
        }
        return switch (arguments.operands().isEmpty()
                ? ""
                : arguments.operands().get(0)) {
            case "explain" -> CompileCommand.explaining(arguments, terminal).execute();
            case "verify-target" -> VerifyCommand.execute(arguments, terminal);
            case "link" -> LinkCommand.execute(arguments, terminal);
            case "run" -> RunCommand.execute(arguments, terminal);
            case "disassemble" -> DisassembleCommand.execute(arguments, terminal);
            case "targets" -> listTargets(arguments, terminal);
            case "stackmaps" -> printStackMaps(arguments, terminal);
            default -> CompileCommand.compiling(arguments, terminal).execute();
        };
    }

    private static int printStackMaps(Arguments arguments, Terminal terminal) {
        String file = arguments.soleOperand("a file");
        Inlay inlay = arguments.compiler().build();
        try {
            terminal.out().print(StackMapListing.of(FileAccess.read(file, terminal), inlay));
        } catch (IllegalArgumentException malformed) {
            throw Refusal.input(file + ": " + malformed.getMessage());
        }
        return ExitStatus.SUCCESS;
    }

    private static int listTargets(Arguments arguments, Terminal terminal) {
        for (String name : arguments.compiler().build().targets()) {
            terminal.out().println(name);
        }
        return ExitStatus.SUCCESS;
    }
}
