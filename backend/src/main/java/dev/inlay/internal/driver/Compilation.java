package dev.inlay.internal.driver;

import dev.inlay.internal.driver.requests.Warnings;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.gc.GcPasses;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.object.emit.EmitOptions;
import dev.inlay.internal.object.emit.FunctionEmitter;
import dev.inlay.internal.object.emit.ModuleEmitter;
import dev.inlay.internal.support.Abandoned;
import dev.inlay.internal.support.CompileError;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One module's functions and data, shared out among threads. */
final class Compilation implements Runnable {
    private static final int MOST_ERRORS = 10;

    /** Less text than this does not pay for a thread. */
    private static final int BYTES_PER_THREAD = 32 << 10;

    private final Backend backend;
    private final ModuleSource source;
    private final IrModule module;
    private final ModuleEmitter emitter;
    private final Observer observer;
    private final Warnings warnings;
    private final List<Function> functions = new ArrayList<>();

    /** The next task: a function's place, or one past the last for the data. */
    private final AtomicInteger next = new AtomicInteger();

    private final AtomicInteger errorCount = new AtomicInteger();
    private final @Nullable RuntimeException[] failures;

    Compilation(
            Backend backend,
            ModuleSource source,
            IrModule module,
            EmitOptions options,
            Warnings warnings,
            Observer observer) {
        this.backend = backend;
        this.source = source;
        this.module = module;
        this.emitter = new ModuleEmitter(module, backend.machine, options);
        this.observer = observer;
        this.warnings = warnings;
        for (Function function : module.functions()) {
            if (function.hasBody()) {
                functions.add(function);
            }
        }
        failures = new RuntimeException[functions.size() + 1];
    }

    static int usefulThreads(Options options, ModuleSource source, List<Function> functions) {
        long bytes = 0;
        for (Function function : functions) {
            bytes += source.bodySize(function);
        }
        return (int) Math.min(Math.min(options.threads(), functions.size()), bytes / BYTES_PER_THREAD + 1);
    }

    /** @param loaded whether the output is an image to load, and not a file */
    Outcome complete(boolean loaded) throws IOException {
        WorkerThreads.run(usefulThreads(backend.options, source, functions), this);
        List<CompileError> errors = errors();
        if (!errors.isEmpty()) {
            return Outcome.failed(errors);
        }
        if (loaded) {
            return Outcome.of(new Loadable(backend.machine, module, emitter.image()));
        }
        long start = System.nanoTime();
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        emitter.write(output);
        observer.took(Stage.WRITE, System.nanoTime() - start);
        return new Outcome(output.toByteArray(), errors);
    }

    /** Tasks are taken in source order, so stopping early never loses an error that comes before one found. */
    @Override
    public void run() {
        Pipeline.ModuleStages stages = newStages();
        Pipeline pipeline = null;
        while (errorCount.get() < MOST_ERRORS) {
            int task = next.getAndIncrement();
            if (task >= functions.size()) {
                if (task == functions.size()) {
                    emitData();
                }
                break;
            }
            pipeline = pipeline == null ? backend.borrow() : pipeline;
            try {
                pipeline.run(functions.get(task), stages, observer);
            } catch (RuntimeException | AssertionError | StackOverflowError thrown) {
                fail(task, thrown, pipeline.stage());
                stages = newStages();
                pipeline = null;
            }
        }
        if (pipeline != null) {
            backend.giveBack(pipeline);
        }
    }

    private Pipeline.ModuleStages newStages() {
        Options options = backend.options;
        GcPasses gc =
                new GcPasses(options.rewriteStatepoints(), options.placeSafepoints() ? source.newBodyReader() : null);
        return new Pipeline.ModuleStages(source.newBodyReader(), gc, new FunctionEmitter(emitter), warnings);
    }

    private void emitData() {
        long start = System.nanoTime();
        try {
            emitter.emitData();
        } catch (CompileError error) {
            failures[functions.size()] = error;
        }
        observer.took(Stage.EMIT, System.nanoTime() - start);
    }

    private void fail(int task, Throwable thrown, Stage stage) {
        errorCount.addAndGet(thrown instanceof CompileError ? 1 : MOST_ERRORS);
        Function function = functions.get(task);
        failures[task] = thrown instanceof CompileError || thrown instanceof Abandoned
                ? (RuntimeException) thrown
                : new Crash(
                        stage, "function " + Spelling.forMessage(function.name()), source.reproducer(function), thrown);
    }

    /** The errors up to the limit, or up to the first failure of another kind, which is thrown if it comes first. */
    private List<CompileError> errors() {
        Map<Integer, CompileError> byPosition = new TreeMap<>();
        int count = 0;
        for (RuntimeException failure : failures) {
            if (failure instanceof CompileError error) {
                byPosition.putIfAbsent(error.position(), error);
                count++;
            } else if (failure != null && (count == 0 || failure instanceof Abandoned)) {
                throw failure;
            }
            if (count == MOST_ERRORS || failure instanceof Crash) {
                break;
            }
        }
        return new ArrayList<>(byPosition.values());
    }
}
