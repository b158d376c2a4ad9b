package dev.inlay.internal.driver;

import dev.inlay.internal.driver.requests.Warnings;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.requests.Triple;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.Targets;
import dev.inlay.internal.object.emit.EmitOptions;
import dev.inlay.internal.object.output.NeedsAssembler;
import dev.inlay.internal.object.text.SystemAssembler;
import dev.inlay.internal.support.Abandoned;
import dev.inlay.internal.support.Cancellation;
import dev.inlay.internal.support.CompileError;
import dev.inlay.target.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compiles modules under one set of options. Any number of threads may share it. */
public final class Driver {

    private final Options options;
    private final List<Target> targets;
    private final Map<List<Object>, Backend> backends = new HashMap<>();

    public Driver(Options options, List<Target> targets) {
        this.options = options;
        this.targets = targets;
    }

    /**
     * Compiles one module.
     *
     * @throws Abandoned if the thread is interrupted or needs a deeper stack
     * @throws Crash for a fault in Inlay itself
     */
    public Outcome compile(ModuleSource source, Observer observer) {
        Stage stage = Stage.SCAN;
        try {
            long start = System.nanoTime();
            ModuleSource.Header header = source.header();
            Backend backend = backendFor(header);
            IrModule module = source.read(backend.machine.platform().dataLayout());
            backend.check(module, header);
            Warnings warnings = new Warnings();
            backend.requests.admit(module, warnings);
            Verifier.verify(module);
            observer.took(stage, System.nanoTime() - start);
            stage = Stage.WRITE;
            return emit(backend, source, module, warnings, observer).with(warnings);
        } catch (CompileError error) {
            return Outcome.failed(List.of(error));
        } catch (IOException failure) {
            Cancellation.check();
            return Outcome.failed(List.of(
                    new CompileError(CompileError.NO_POSITION, "cannot run the assembler: " + failure.getMessage())));
        } catch (Crash | Abandoned passed) {
            throw passed;
        } catch (RuntimeException | AssertionError | StackOverflowError fault) {
            throw new Crash(stage, "the module", source.reproducer(), fault);
        }
    }

    /** Frees the working memory that earlier compilations have left, and with it all that it refers to. */
    public synchronized void trim() {
        for (Backend backend : backends.values()) {
            backend.trim();
        }
    }

    private Outcome emit(Backend backend, ModuleSource source, IrModule module, Warnings warnings, Observer observer)
            throws IOException {
        EmitOptions wanted = new EmitOptions(
                options.object(),
                options.positionIndependent(),
                options.functionSections(),
                options.dataSections(),
                options.verbose(),
                backend.requests.moduleFeatures());
        try {
            return new Compilation(backend, source, module, wanted, warnings, observer).complete();
        } catch (NeedsAssembler needed) {
            Outcome text = new Compilation(backend, source, module, wanted.asText(), warnings, observer).complete();
            return text.errors().isEmpty()
                    ? new Outcome(
                            SystemAssembler.assemble(backend.machine, text.output(), options.toolPath()), List.of())
                    : text;
        }
    }

    private synchronized Backend backendFor(ModuleSource.Header header) {
        String stated = options.triple().isEmpty() ? header.triple() : options.triple();
        String text = stated.isEmpty() ? System.getProperty("os.arch") : stated;
        int position = options.triple().isEmpty() ? header.triplePosition() : CompileError.NO_POSITION;
        Target target = targetFor(text, position);
        Triple triple = target.names().contains(text) ? Triple.LINUX : Triple.of(text, position);
        List<Object> key = List.of(target, triple.parts(), triple.emulatesThreadLocals());
        Backend backend = backends.get(key);
        if (backend == null) {
            backend = new Backend(new TableMachine(target, triple.parts()), triple, options);
            backends.put(key, backend);
        }
        return backend;
    }

    private Target targetFor(String triple, int position) {
        Target target = Targets.find(targets, triple);
        if (target == null) {
            List<String> names = new ArrayList<>();
            for (Target known : targets) {
                names.add(known.names().get(0));
            }
            throw new CompileError(
                    position,
                    "no target for " + Spelling.forMessage(triple) + "; the targets are " + String.join(", ", names));
        }
        return target;
    }
}
