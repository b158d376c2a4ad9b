package dev.inlay.internal.driver;

import dev.inlay.internal.driver.requests.Warnings;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.Spelling;
import dev.inlay.internal.ir.gc.ShadowStackSource;
import dev.inlay.internal.ir.requests.Triple;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.ir.verify.Verifier;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.machine.Targets;
import dev.inlay.internal.object.elf.ElfFile;
import dev.inlay.internal.object.elf.ElfImageReader;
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
        return compile(source, observer, false);
    }

    /** As {@link #compile}, to an image for this process. The options must ask for a position-independent object. */
    public Outcome compileForLoading(ModuleSource source) {
        return compile(source, Observer.NONE, true);
    }

    private Outcome compile(ModuleSource source, Observer observer, boolean loaded) {
        Stage stage = Stage.SCAN;
        try {
            long start = System.nanoTime();
            ModuleSource.Header header = source.header();
            Backend backend = backendFor(header, options.abi(), loaded);
            boolean optimizes = !options.passes().isEmpty();
            if (optimizes) {
                source.keepOptimizerFacts();
            }
            IrModule module = source.read(backend.machine.platform().dataLayout());
            String abi = module.flags().get("target-abi");
            if (abi != null && options.abi().isEmpty()) {
                backend = backendFor(header, abi, loaded);
            }
            backend.check(module, header);
            Warnings warnings = new Warnings();
            backend.requests.admit(module, warnings);
            Verifier.verify(module);
            ModuleSource bodies = ShadowStackSource.around(source, module);
            if (loaded) {
                Loadable.assumeNothingIsNear(module);
            }
            observer.took(stage, System.nanoTime() - start);
            stage = Stage.WRITE;
            if (optimizes) {
                bodies = new Optimization(backend, bodies, module, observer).complete();
            }
            return emit(backend, bodies, module, warnings, observer, loaded).with(warnings);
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

    private Outcome emit(
            Backend backend, ModuleSource source, IrModule module, Warnings warnings, Observer observer, boolean loaded)
            throws IOException {
        EmitOptions wanted = new EmitOptions(
                options.object(),
                backend.positionIndependent,
                options.functionSections(),
                options.dataSections(),
                options.verbose(),
                backend.requests.moduleFeatures());
        try {
            return new Compilation(backend, source, module, wanted, warnings, observer).complete(loaded);
        } catch (NeedsAssembler needed) {
            Outcome text =
                    new Compilation(backend, source, module, wanted.asText(), warnings, observer).complete(false);
            if (!text.errors().isEmpty()) {
                return text;
            }
            byte[] object = SystemAssembler.assemble(backend.machine, text.output(), options.toolPath());
            return loaded
                    ? Outcome.of(new Loadable(
                            backend.machine, module, ElfImageReader.read(backend.machine, new ElfFile(object))))
                    : new Outcome(object, List.of());
        }
    }

    private synchronized Backend backendFor(ModuleSource.Header header, String abi, boolean loaded) {
        String stated = options.triple().isEmpty() ? header.triple() : options.triple();
        String text = stated.isEmpty() ? System.getProperty("os.arch") : stated;
        int position = options.triple().isEmpty() ? header.triplePosition() : CompileError.NO_POSITION;
        Target target = targetFor(text, position);
        if (loaded && !stated.isEmpty() && target != Targets.find(targets, System.getProperty("os.arch"))) {
            throw new CompileError(position, "code for " + target.names().get(0) + " cannot run in this process");
        }
        Triple triple = target.names().contains(text) ? Triple.LINUX : Triple.of(text, position);
        List<String> parts = new ArrayList<>(triple.parts());
        parts.add(text.split("-", 2)[0]);
        Backend backend = backendFor(target, triple, parts);
        Target other = abi.isEmpty() || abi.equals(backend.machine.isa().abi())
                ? null
                : Targets.withAbi(targets, target.names().get(0), abi);
        return other == null ? backend : backendFor(other, triple, parts);
    }

    private Backend backendFor(Target target, Triple triple, List<String> parts) {
        List<Object> key = List.of(target, parts, triple.emulatesThreadLocals());
        Backend backend = backends.get(key);
        if (backend == null) {
            backend = new Backend(new TableMachine(target, parts), triple, options);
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
