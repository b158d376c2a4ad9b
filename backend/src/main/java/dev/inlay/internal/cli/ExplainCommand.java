package dev.inlay.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.api.Diagnostic;
import dev.inlay.api.Inlay;
import dev.inlay.api.InternalCompilerException;
import dev.inlay.internal.driver.Crash;
import dev.inlay.internal.driver.Driver;
import dev.inlay.internal.explain.Explainer;
import dev.inlay.internal.explain.Explanation;
import dev.inlay.internal.machine.Targets;
import dev.inlay.internal.source.Source;
import java.util.List;

/** Shows one function's way through the compiler: as a page if an output is named, and otherwise as text. */
final class ExplainCommand {
    private ExplainCommand() {}

    static int execute(Arguments arguments, Terminal terminal) {
        String file = arguments.soleOperand("a file");
        if (!arguments.has(Flag.FUNCTION)) {
            throw Refusal.usage("explain needs --function NAME");
        }
        String name = arguments.value(Flag.FUNCTION, "");
        byte[] text = FileAccess.read(file, terminal);
        Explainer explainer = new Explainer(name);
        if (!watch(arguments, new Source(file, text), explainer)) {
            return reportFailure(arguments.compiler().build(), file, text, terminal);
        }
        Explanation explanation = explainer
                .explanation()
                .orElseThrow(() -> Refusal.input(file + " defines no function named '" + name + "'"));
        String shown = arguments.has(Flag.OUTPUT) ? explanation.page() : explanation.text();
        FileAccess.write(arguments.value(Flag.OUTPUT, FileAccess.STANDARD), shown.getBytes(UTF_8), terminal);
        return ExitStatus.SUCCESS;
    }

    private static boolean watch(Arguments arguments, Source source, Explainer explainer) {
        Driver driver = new Driver(arguments.optionsForText(), Targets.installed(arguments.targetLoader()));
        try {
            return driver.compile(source, explainer).errors().isEmpty();
        } catch (Crash crash) {
            return false;
        }
    }

    /** Compiles again in the ordinary way, so that a failure reads as it always does. */
    private static int reportFailure(Inlay inlay, String file, byte[] text, Terminal terminal) {
        try {
            List<Diagnostic> diagnostics = inlay.compile(file, text).diagnostics();
            diagnostics.forEach(terminal.err()::println);
            if (!diagnostics.isEmpty()) {
                return ExitStatus.BAD_INPUT;
            }
            terminal.err().println(file + ": internal error: it compiles, but could not be explained");
        } catch (InternalCompilerException crash) {
            terminal.err().println(file + ": " + crash.getMessage());
        }
        return ExitStatus.INTERNAL_ERROR;
    }
}
