package dev.inlay.internal.driver;

import dev.inlay.internal.ir.Body;
import dev.inlay.internal.ir.Function;
import dev.inlay.internal.ir.IrModule;
import dev.inlay.internal.ir.source.ModuleSource;
import dev.inlay.internal.machine.Features;
import dev.inlay.internal.machine.TableMachine;
import dev.inlay.internal.support.CompileError;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One target under one set of options, with the pipelines that its compilations have finished with. */
final class Backend {
    final TableMachine machine;
    final Options options;

    private final Features features;
    private final Map<List<String>, Long> knownFeatures = new ConcurrentHashMap<>();
    private final Queue<Pipeline> idle = new ConcurrentLinkedQueue<>();

    Backend(TableMachine machine, Options options) {
        this.machine = machine;
        this.options = options;
        this.features = new Features(machine);
    }

    long moduleFeatures() {
        return features.withAttributes(features.withCpu(features.baseline(), options.cpu()), options.features());
    }

    /** As in llc, a function's own processor wins over the flag, and the flag's features over its own. */
    long featuresOf(Function function) {
        Map<String, String> strings = function.attributes().strings();
        String cpu = strings.getOrDefault("target-cpu", options.cpu());
        String own = strings.getOrDefault("target-features", "");
        List<String> key = List.of(cpu, own);
        Long known = knownFeatures.get(key);
        if (known == null) {
            requireAssumed(own + "," + options.features(), function.position());
            long declared = features.withAttributes(features.withCpu(features.baseline(), cpu), own);
            known = features.withAttributes(declared, options.features());
            knownFeatures.put(key, known);
        }
        return known;
    }

    private void requireAssumed(String attributes, int position) {
        String missing = features.missing(attributes);
        if (missing != null) {
            throw new CompileError(
                    position, "the feature -" + missing + " is not supported: " + machine.name() + " needs it on");
        }
    }

    /** Refuses a function that asks for code which Inlay does not make. */
    void check(Body body, long enabled) {
        UnmetRequests.check(body.function());
        if ((enabled & features.wideningVectors()) != 0) {
            WideVectors.check(
                    body, features.names(enabled & features.wideningVectors()).get(0));
        }
    }

    Pipeline borrow() {
        Pipeline pipeline = idle.poll();
        return pipeline != null ? pipeline : new Pipeline(this);
    }

    /** Keeps a pipeline for another module. One that has thrown may be in any state, and must not come back. */
    void giveBack(Pipeline pipeline) {
        if (pipeline.isSmall()) {
            idle.add(pipeline);
        }
    }

    void trim() {
        idle.clear();
    }

    /** Refuses a module that was written for another kind of machine. */
    void check(IrModule module, ModuleSource.Header header) {
        UnmetRequests.check(module);
        requireAssumed(options.features(), CompileError.NO_POSITION);
        if (module.layout().pointerBits() != machine.pointer().bits()
                || module.layout().isBigEndian() != machine.bigEndian()) {
            throw new CompileError(
                    header.layoutPosition(),
                    "this data layout does not fit " + machine.name() + ", which is "
                            + machine.pointer().bits() + "-bit and " + (machine.bigEndian() ? "big" : "little")
                            + "-endian");
        }
        String supported = machine.isa().abi();
        for (String abi : List.of(options.abi(), module.flags().getOrDefault("target-abi", ""))) {
            if (!abi.isEmpty() && !abi.equals(supported)) {
                throw new CompileError(
                        CompileError.NO_POSITION,
                        "the ABI '" + abi + "' is not supported on " + machine.name()
                                + (supported.isEmpty() ? "" : "; use '" + supported + "'"));
            }
        }
    }
}
