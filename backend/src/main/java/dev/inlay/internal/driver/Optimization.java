package dev.inlay.internal.driver;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.optimize.ModuleOptimizer;
import dev.inlay.internal.ir.optimize.OptimizerHost;
import dev.inlay.internal.ir.optimize.OptimizerWorker;
import dev.inlay.internal.ir.optimize.Pass;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.support.Abandoned;
import dev.inlay.internal.support.Cancellation;
import dev.inlay.internal.support.CompileError;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs the optimiser on one module, sharing out each of its steps among threads. */
final class Optimization implements Runnable, OptimizerHost {
    private final Backend backend;
    private final Options options;
    private final ModuleSource source;
    private final IrModule module;
    private final Observer observer;
    private final ModuleOptimizer optimizer;
    private final Queue<OptimizerWorker> idle = new ConcurrentLinkedQueue<>();

    // Of the step under way.
    private final AtomicInteger next = new AtomicInteger();
    private List<Function> functions = List.of();
    private @Nullable RuntimeException[] failures = {};
    private boolean loading = true;

    Optimization(Backend backend, ModuleSource source, IrModule module, Observer observer) {
        this.backend = backend;
        this.options = backend.options;
        this.source = source;
        this.module = module;
        this.observer = observer;
        optimizer = new ModuleOptimizer(module, source, this);
    }

    /** The source to compile. A faulty module stays as it is, so that compiling it reports its errors as at any level. */
    ModuleSource complete() {
        List<Function> defined = new ArrayList<>();
        for (Function function : module.functions()) {
            if (function.hasBody()) {
                defined.add(function);
            }
        }
        if (!step(defined)) {
            return source;
        }
        loading = false;
        for (List<Function> level : optimizer.levels()) {
            step(level);
            optimizer.publish(level);
        }
        return optimizer.finish();
    }

    /** Says whether all went well. */
    private boolean step(List<Function> work) {
        functions = work;
        failures = new RuntimeException[work.size()];
        next.set(0);
        WorkerThreads.run(Compilation.usefulThreads(options, source, work), this);
        for (RuntimeException failure : failures) {
            if (failure instanceof CompileError) {
                return false;
            } else if (failure != null) {
                throw failure;
            }
        }
        return true;
    }

    @Override
    public void run() {
        OptimizerWorker worker = idle.poll();
        worker = worker != null ? worker : optimizer.newWorker();
        for (int task = next.getAndIncrement(); task < functions.size(); task = next.getAndIncrement()) {
            Function function = functions.get(task);
            try {
                Cancellation.check();
                if (loading) {
                    long start = System.nanoTime();
                    worker.load(function);
                    observer.took(Stage.PARSE, System.nanoTime() - start);
                } else {
                    worker.optimize(function);
                }
            } catch (RuntimeException | AssertionError | StackOverflowError thrown) {
                String subject = "function " + Spelling.forMessage(function.name());
                failures[task] = (loading && thrown instanceof CompileError) || thrown instanceof Abandoned
                        ? (RuntimeException) thrown
                        : new Crash(loading ? Stage.PARSE : worker.pass(), subject, source.reproducer(), thrown);
                next.set(functions.size());
                return;
            }
        }
        idle.add(worker);
    }

    @Override
    public boolean hasFeaturesOf(Function caller, Function callee) {
        return backend.requests.hasFeaturesOf(caller, callee);
    }

    @Override
    public boolean placesSafepoints() {
        return options.placeSafepoints();
    }

    @Override
    public boolean runs(Pass pass) {
        return options.passes().contains(pass);
    }

    @Override
    public boolean verifies() {
        return options.check();
    }

    @Override
    public @Nullable List<String> rewritesOf(Function function) {
        return observer.rewritesOf(function);
    }

    @Override
    public void after(Pass pass, Body body, long nanoseconds) {
        observer.after(pass, body, nanoseconds);
    }
}
