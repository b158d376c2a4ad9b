package dev.inlay.internal.cli;

import dev.inlay.api.Diagnostic;
import dev.inlay.api.Inlay;
import dev.inlay.api.InternalCompilerException;
import dev.inlay.api.Result;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Compiles the inputs. Many files go to a thread each; a few are taken in turn, each on every thread. */
final class CompileCommand implements Runnable {
    private static final int FILES_PER_THREAD = 4;

    private final Arguments arguments;
    private final Terminal terminal;
    private final List<String> inputs;
    private final int fileThreads;
    private final int[] order;
    private final Inlay inlay;
    private final Reports reports;
    private final AtomicInteger next = new AtomicInteger();

    static CompileCommand compiling(Arguments arguments, Terminal terminal) {
        List<String> inputs = arguments.operands().isEmpty() ? List.of(FileAccess.STANDARD) : arguments.operands();
        if (arguments.has(Flag.FUNCTION)) {
            throw Refusal.usage("--function belongs to 'inlay explain'");
        }
        return new CompileCommand(arguments, terminal, inputs);
    }

    /** The output is one function's explanation: a page if a file is named, and otherwise text. */
    static CompileCommand explaining(Arguments arguments, Terminal terminal) {
        String input = arguments.soleOperand("a file");
        if (!arguments.has(Flag.FUNCTION)) {
            throw Refusal.usage("explain needs --function NAME");
        }
        return new CompileCommand(arguments, terminal, List.of(input));
    }

    private CompileCommand(Arguments arguments, Terminal terminal, List<String> inputs) {
        this.arguments = arguments;
        this.terminal = terminal;
        this.inputs = inputs;
        if (inputs.size() > 1 && arguments.has(Flag.OUTPUT)) {
            throw Refusal.usage("-o needs a single input; without it, each output goes beside its input");
        }
        fileThreads = inputs.size() / FILES_PER_THREAD >= arguments.threads() ? arguments.threads() : 1;
        inlay = arguments.compiler(fileThreads > 1 ? 1 : arguments.threads());
        order = order(fileThreads > 1);
        reports = new Reports(terminal, inputs.size());
    }

    /** With the largest files first, no thread is left with a long one at the end. */
    private int[] order(boolean largestFirst) {
        long[] keys = new long[inputs.size()];
        for (int index = 0; index < keys.length; index++) {
            long size = largestFirst ? Math.min(FileAccess.size(inputs.get(index), terminal), Integer.MAX_VALUE) : 0;
            keys[index] = -size << Integer.SIZE | index;
        }
        Arrays.sort(keys);
        int[] order = new int[keys.length];
        for (int turn = 0; turn < keys.length; turn++) {
            order[turn] = (int) keys[turn];
        }
        return order;
    }

    int execute() {
        if (fileThreads > 1) {
            runOnThreads();
        } else {
            run();
        }
        if (arguments.has(Flag.TIME_PASSES)) {
            terminal.err().print(reports.times());
        }
        if (arguments.has(Flag.RULE_COVERAGE)) {
            FileAccess.write(
                    arguments.value(Flag.RULE_COVERAGE, ""),
                    reports.coverage().getBytes(StandardCharsets.UTF_8),
                    terminal);
        }
        return reports.status();
    }

    private void runOnThreads() {
        ExecutorService threads = Executors.newFixedThreadPool(fileThreads);
        try {
            for (Future<?> done : threads.invokeAll(Collections.nCopies(fileThreads, Executors.callable(this)))) {
                done.get();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the command was interrupted");
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(failed.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    @Override
    public void run() {
        for (int turn = next.getAndIncrement(); turn < inputs.size(); turn = next.getAndIncrement()) {
            int index = order[turn];
            StringBuilder messages = new StringBuilder();
            int status = compile(inputs.get(index), messages);
            reports.finished(index, status, messages.toString());
        }
    }

    private int compile(String input, StringBuilder messages) {
        String name = input.equals(FileAccess.STANDARD) ? "<stdin>" : input;
        try {
            byte[] text = FileAccess.read(input, terminal);
            Result result = arguments.has(Flag.FUNCTION)
                    ? inlay.explain(name, text, arguments.value(Flag.FUNCTION, ""), arguments.has(Flag.OUTPUT))
                    : inlay.compile(name, text);
            reports.add(result);
            messages.append(result.dumps());
            for (Diagnostic diagnostic : result.diagnostics()) {
                messages.append(diagnostic).append('\n');
            }
            if (!result.succeeded()) {
                return ExitStatus.BAD_INPUT;
            }
            if (arguments.wantsOutput()) {
                FileAccess.write(arguments.value(Flag.OUTPUT, defaultOutput(input)), result.bytes(), terminal);
            }
            return ExitStatus.SUCCESS;
        } catch (Refusal refusal) {
            messages.append("inlay: error: ").append(refusal.getMessage()).append('\n');
            return refusal.status();
        } catch (InternalCompilerException crash) {
            messages.append(name).append(": ").append(crash.getMessage()).append('\n');
            messages.append(Reproducer.save(crash, arguments.flags())).append('\n');
            return ExitStatus.INTERNAL_ERROR;
        }
    }

    private String defaultOutput(String input) {
        if (input.equals(FileAccess.STANDARD) || arguments.has(Flag.FUNCTION)) {
            return FileAccess.STANDARD;
        }
        String stem = input.endsWith(".ll") || input.endsWith(".bc")
                ? input.substring(0, input.length() - ".ll".length())
                : input;
        return stem + (arguments.wantsObject() ? ".o" : ".s");
    }
}
