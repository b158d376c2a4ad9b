package dev.inlay.internal.ir.optimize;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.ir.text.ModuleReader;
import dev.inlay.internal.support.Source;
import java.util.List;
import java.util.Set;

/** A module after the optimiser has run on one thread, with verification after each pass. */
final class Optimized implements OptimizerHost {
    final IrModule module;

    private final Set<Pass> skipped;
    private final boolean polls;
    private final ModuleSource bodies;

    Optimized(String text, Set<Pass> skipped, boolean polls) {
        this.skipped = skipped;
        this.polls = polls;
        ModuleSource source = new ModuleReader(Source.of("test.ll", text));
        source.keepOptimizerFacts();
        module = source.read("e-i64:64");
        ModuleOptimizer optimizer = new ModuleOptimizer(module, source, this);
        OptimizerWorker worker = optimizer.newWorker();
        module.functions().stream().filter(Function::hasBody).forEach(worker::load);
        for (List<Function> level : optimizer.levels()) {
            level.forEach(worker::optimize);
            optimizer.publish(level);
        }
        bodies = optimizer.finish();
    }

    /** The body of {@code @f}. */
    Body body() {
        return bodies.newBodyReader().read((Function) module.global("f"));
    }

    @Override
    public boolean hasFeaturesOf(Function caller, Function callee) {
        return !callee.attributes().has("target-features");
    }

    @Override
    public boolean placesSafepoints() {
        return polls;
    }

    @Override
    public boolean runs(Pass pass) {
        return !skipped.contains(pass);
    }

    @Override
    public boolean verifies() {
        return true;
    }

    @Override
    public List<String> rewritesOf(Function function) {
        return null;
    }

    @Override
    public void after(Pass pass, Body body, long nanoseconds) {}
}
